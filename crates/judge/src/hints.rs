//! Advice on a program that fails. A wrong hint costs more time than none, so each is given only on
//! evidence from the command's files or from the run.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::Path;
use std::time::Duration;

use elf::ElfBytes;
use elf::endian::AnyEndian;

use crate::attempt::FailedRun;
use crate::launch::{MORE_MEMORY, MORE_TIME, language_hint, start_of_file, text_of};
use crate::ruling::Ruling::{
    self, MemoryLimit, OutputLimit, PresentationError, RuntimeError, TimeLimit,
};
use crate::supervisor::Limits;

const INTERPRETERS: [&str; 10] =
    ["bash", "bun", "deno", "lua", "node", "perl", "php", "pypy", "python", "ruby"];
const VIRTUAL_MACHINES: [&str; 4] = ["dotnet", "java", "kotlin", "mono"];

/// Any of those starts within these limits, so under higher ones its start explains nothing.
const ENOUGH_TO_START: Limits = Limits { time: Duration::from_secs(1), memory_kb: 65_536 };

/// The symbols of a larger executable are not looked at.
const MOST_EXECUTABLE_BYTES: u64 = 256 << 20;

/// The functions that start a sanitizer.
const SANITIZERS: [&str; 3] = ["__asan_init", "__msan_init", "__tsan_init"];

const USES_FILES: &str = ". If it opens files such as input.txt, make it use standard input and output; if it \
    tests for ONLINE_JUDGE, build it with -DONLINE_JUDGE";

/// A sentence to add to the reason, if the program seems to use files in place of its standard input.
pub(crate) fn about_files(command: &[OsString], failure: &FailedRun) -> &'static str {
    if seems_to_use_files(command, failure) { USES_FILES } else { "" }
}

fn seems_to_use_files(command: &[OsString], failure: &FailedRun) -> bool {
    let run = &failure.run;
    let ruling = failure.rejection.ruling;
    if run.has_read_input || matches!(ruling, TimeLimit | MemoryLimit | OutputLimit) {
        return false;
    }
    if ruling == PresentationError && run.stdout.trim().is_empty() {
        return true;
    }
    let names_the_file = |text: &str| text.to_ascii_lowercase().contains("input.txt");
    if !run.stderr.is_empty() {
        return names_the_file(&run.stderr);
    }
    command.iter().any(|word| names_the_file(&text_of(word.as_ref())))
}

/// A sentence to add to the reason of a failure that did not repeat.
pub(crate) fn about_luck(ruling: Ruling, jobs: NonZeroUsize) -> String {
    let cause = if ruling == TimeLimit {
        "a time near the limit, or an uninitialised variable,"
    } else if jobs.get() > 1 {
        "a file that the jobs share, or an uninitialised variable,"
    } else {
        "an uninitialised variable"
    };
    format!(". It did not repeat when the test was run again; {cause} can do that")
}

/// What may lie behind a failure.
pub(crate) fn about_cause(
    command: &[OsString],
    limits: Limits,
    failure: &FailedRun,
) -> Option<String> {
    let path = Path::new(command.first()?);
    let hint = match failure.rejection.ruling {
        MemoryLimit => about_memory(path, limits, failure),
        TimeLimit => about_time(path, limits, failure),
        RuntimeError => about_java_class(command, failure),
        _ => None,
    };
    hint.or_else(|| about_source_file(path))
}

fn about_memory(path: &Path, limits: Limits, failure: &FailedRun) -> Option<String> {
    if has_sanitizer(path) {
        return Some(format!(
            "it was built with a sanitizer, which takes far more memory; build it without -fsanitize, \
             or add {MORE_MEMORY}"
        ));
    }
    if failure.run.exit.as_ref().is_some_and(|exit| exit.is_segfault) {
        let hint = "it also crashed with SIGSEGV, so a recursion may have gone too deep and filled the stack";
        return Some(hint.into());
    }
    if has_done_work(failure) || limits.memory_kb >= ENOUGH_TO_START.memory_kb {
        return None;
    }
    let is_script = text_of(path).starts_with("#!");
    let has_runtime =
        is_script || is_one_of(path, &INTERPRETERS) || is_one_of(path, &VIRTUAL_MACHINES);
    let cause = if has_runtime {
        "an interpreter or a virtual machine may need that much just to start"
    } else {
        "it needs that much whatever the puzzle"
    };
    Some(raise_the_limit(cause, MORE_MEMORY))
}

fn about_time(path: &Path, limits: Limits, failure: &FailedRun) -> Option<String> {
    let may_be_starting = !has_done_work(failure) && limits.time < ENOUGH_TO_START.time;
    if !may_be_starting || !is_one_of(path, &VIRTUAL_MACHINES) {
        return None;
    }
    Some(raise_the_limit("a virtual machine may need that long just to start", MORE_TIME))
}

/// `java Main.class` fails, since `java` wants the name of a class and not that of its file.
fn about_java_class(command: &[OsString], failure: &FailedRun) -> Option<String> {
    if failure.run.has_read_input || !is_one_of(command.first()?.as_ref(), &["java"]) {
        return None;
    }
    let class = command.iter().find(|word| word.as_encoded_bytes().ends_with(b".class"))?;
    language_hint(class.as_ref())
}

/// The system hands an executable file that is not a program to the shell, as a script.
fn about_source_file(path: &Path) -> Option<String> {
    let text = text_of(path);
    if text.is_empty() || text.starts_with("#!") || text.starts_with("\x7fELF") {
        return None;
    }
    language_hint(path)
}

fn raise_the_limit(cause: &str, option: &str) -> String {
    format!("{cause}; to judge the rest, raise the limit, as in {option}")
}

fn has_done_work(failure: &FailedRun) -> bool {
    failure.run.has_read_input && failure.test.puzzle.shape().cells() > 1
}

/// Whether the program has one of these names, with any version after it, as in `python3.11`.
fn is_one_of(program: &Path, names: &[&str]) -> bool {
    let name = program.file_name().unwrap_or_default().to_string_lossy();
    names.contains(&name.trim_end_matches(|c| matches!(c, '0'..='9' | '.')))
}

/// It goes by the executable's symbols, since any program may hold such a name as mere text.
fn has_sanitizer(path: &Path) -> bool {
    let bytes = start_of_file(path, MOST_EXECUTABLE_BYTES);
    let Ok(executable) = ElfBytes::<AnyEndian>::minimal_parse(&bytes) else { return false };
    for table in [executable.dynamic_symbol_table(), executable.symbol_table()] {
        let Ok(Some((symbols, names))) = table else { continue };
        for symbol in symbols {
            if names.get(symbol.st_name as usize).is_ok_and(|name| SANITIZERS.contains(&name)) {
                return true;
            }
        }
    }
    false
}
