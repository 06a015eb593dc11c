//! Advice on a program that fails. A wrong hint costs more time than none, so each is given only on
//! evidence from the command's files or from the run.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use crate::attempt::Failure;
use crate::launch::{MORE_MEMORY, MORE_TIME, language_hint, text_of};
use crate::supervisor::Limits;
use crate::verdict::Verdict::{self, *};

const INTERPRETERS: [&str; 10] =
    ["bash", "bun", "deno", "lua", "node", "perl", "php", "pypy", "python", "ruby"];
const VIRTUAL_MACHINES: [&str; 4] = ["dotnet", "java", "kotlin", "mono"];

/// Any of those starts within these limits, so under higher ones its start explains nothing.
const ENOUGH_TO_START: Limits = Limits { time: Duration::from_secs(1), memory_kb: 65_536 };

/// Names that a sanitizer leaves in an executable.
const SANITIZERS: [&str; 3] = ["__asan_init", "__msan_init", "__tsan_init"];

const USES_FILES: &str = ". If it opens files such as input.txt, make it use standard input and output; if it \
    tests for ONLINE_JUDGE, build it with -DONLINE_JUDGE";

/// A sentence to add to the reason, if the program seems to use files in place of its standard input.
pub(crate) fn about_files(command: &[OsString], failure: &Failure) -> &'static str {
    let Failure { run, fault, .. } = failure;
    let names_the_file = |text: &str| text.to_ascii_lowercase().contains("input.txt");
    let has_evidence = match fault.verdict {
        _ if run.has_read_input => false,
        TimeLimit | MemoryLimit | OutputLimit => false,
        PresentationError if run.stdout.trim().is_empty() => true,
        _ if !run.stderr.is_empty() => names_the_file(&run.stderr),
        _ => command.iter().any(|word| names_the_file(&text_of(word.as_ref()))),
    };
    if has_evidence { USES_FILES } else { "" }
}

/// A sentence to add to the reason of a failure that did not repeat.
pub(crate) fn about_luck(verdict: Verdict, jobs: NonZeroUsize) -> String {
    let cause = match verdict {
        TimeLimit => "a time near the limit, or an uninitialised variable,",
        _ if jobs.get() > 1 => "a file that the jobs share, or an uninitialised variable,",
        _ => "an uninitialised variable",
    };
    format!(". It did not repeat when the test was run again; {cause} can do that")
}

/// What may lie behind a failure.
pub(crate) fn about_cause(command: &[OsString], limits: Limits, of: &Failure) -> Option<String> {
    let (path, Failure { test, run, fault, .. }) = (Path::new(command.first()?), of);
    let name = path.file_name()?.to_str()?.trim_end_matches(|c| matches!(c, '0'..='9' | '.'));
    let text = text_of(path);
    let is_script = text.starts_with("#!");
    let is_virtual_machine = VIRTUAL_MACHINES.contains(&name);
    let needs_runtime = is_script || is_virtual_machine || INTERPRETERS.contains(&name);
    let did_no_work = !run.has_read_input || test.puzzle.shape().cells() == 1;
    let raise =
        |cause, option| format!("{cause}; to judge the rest, raise the limit, as in {option}");
    Some(match fault.verdict {
        MemoryLimit if SANITIZERS.iter().any(|mark| text.contains(mark)) => format!(
            "it was built with a sanitizer, which takes far more memory; build it without -fsanitize, or add {MORE_MEMORY}"
        ),
        MemoryLimit if run.exit.as_ref().is_some_and(|exit| exit.is_segfault) => {
            "it also crashed with SIGSEGV, so a recursion may have gone too deep and filled the stack".into()
        }
        MemoryLimit if did_no_work && limits.memory_kb < ENOUGH_TO_START.memory_kb => match needs_runtime {
            true => raise("an interpreter or a virtual machine may need that much just to start", MORE_MEMORY),
            false => raise("it needs that much whatever the puzzle", MORE_MEMORY),
        },
        TimeLimit if is_virtual_machine && did_no_work && limits.time < ENOUGH_TO_START.time => {
            raise("a virtual machine may need that long just to start", MORE_TIME)
        }
        RuntimeError if name == "java" && !run.has_read_input => {
            let class = command.iter().find(|word| word.as_encoded_bytes().ends_with(b".class"))?;
            language_hint(class.as_ref())?
        }
        // The system hands an executable file that is not a program to the shell, as a script.
        _ if !text.is_empty() && !is_script && !text.starts_with("\x7fELF") => language_hint(path)?,
        _ => return None,
    })
}
