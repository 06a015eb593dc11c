//! Advice on a program that does not start, or that fails. A wrong hint costs more time than none,
//! so each is given only on evidence from the command's files or from the run.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use crate::failure::{Failure, Verdict};
use crate::shell::quoted;
use crate::supervisor::{End, Limits};

const INTERPRETERS: [&str; 10] =
    ["bash", "bun", "deno", "lua", "node", "perl", "php", "pypy", "python", "ruby"];
const VIRTUAL_MACHINES: [&str; 4] = ["dotnet", "java", "kotlin", "mono"];

/// Any of those starts within these limits, so under higher ones its start explains nothing.
const ENOUGH_TO_START: Limits = Limits { time: Duration::from_secs(1), memory_kb: 65_536 };

/// Options under which any of them has room to work.
const MORE_MEMORY: &str = "--memory-limit 262144";
const MORE_TIME: &str = "--time-limit 2";

/// Names that a sanitizer leaves in an executable.
const SANITIZERS: [&str; 3] = ["__asan_init", "__msan_init", "__tsan_init"];

/// How much of a file is searched for a name.
const SEARCHED_BYTES: u64 = 4 << 20;

/// What to do about a command whose first word does not start.
pub(crate) fn start_hint(name: &OsStr) -> Option<String> {
    let path = Path::new(name);
    if path.exists() {
        return language_hint(path).or_else(|| file_hint(name));
    }
    let class = path.with_extension("class");
    if class.is_file() {
        return language_hint(&class);
    }
    let (first_word, _) = name.to_str()?.split_once(' ')?;
    let folders = std::env::var_os("PATH").unwrap_or_default();
    let is_on_path =
        std::env::split_paths(&folders).any(|folder| folder.join(first_word).is_file());
    (is_on_path || Path::new(first_word).is_file())
        .then(|| "leave out the quotes round the whole command".into())
}

/// How to run a file that is no program by itself, going by the end of its name.
fn language_hint(path: &Path) -> Option<String> {
    let file = quoted(path.as_os_str());
    let build = |compiler| {
        format!(
            "it is a source file, so build it first: {compiler} {file} -o solution, then judge ./solution"
        )
    };
    let interpret = |interpreter| {
        format!(
            "it is a source file, so name what runs it: judge {MORE_MEMORY} {interpreter} {file}"
        )
    };
    let java = format!("judge {MORE_MEMORY} {MORE_TIME} java");
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let class = format!("{java} -cp {} {}", quoted(folder.as_os_str()), quoted(path.file_stem()?));
    Some(match path.extension()?.to_str()? {
        "c" => build("cc -O2"),
        "cc" | "cpp" | "cxx" => build("c++ -O2"),
        "rs" => build("rustc -O"),
        "cs" | "go" | "hs" | "kt" | "pas" => "it is a source file, so build it first".into(),
        "java" => format!("it is a source file, so build it first: javac {file}, then {class}"),
        "class" => format!("java runs a class by its name: {class}"),
        "jar" => format!("it is a Java archive, so name what runs it: {java} -jar {file}"),
        "js" => interpret("node"),
        "lua" => interpret("lua"),
        "php" => interpret("php"),
        "pl" => interpret("perl"),
        "py" => interpret("python3"),
        "rb" => interpret("ruby"),
        _ => return None,
    })
}

/// What to do about a file that is there, but does not start.
pub(crate) fn file_hint(name: &OsStr) -> Option<String> {
    let (path, file) = (Path::new(name), quoted(name));
    if !path.is_file() {
        path.is_dir().then(|| "it is a directory".into())
    } else if path.components().count() == 1 {
        Some(format!("a program in this directory is named ./{file}"))
    } else if !is_executable(path) {
        Some(format!("make it executable: chmod +x {file}"))
    } else {
        let text = text_of(path);
        let first_line = text.strip_prefix("#!")?.split('\n').next()?;
        Some(match first_line.ends_with('\r') {
            true => "its first line ends in CR, so save it with Unix line ends".into(),
            false => format!("check the interpreter on its first line, {first_line:?}"),
        })
    }
}

/// A sentence to add to the reason, if the program seems to use files in place of its standard input.
pub(crate) fn files_hint(command: &[OsString], failure: &Failure) -> Option<&'static str> {
    let run = &failure.run;
    let names_the_file = |text: &str| text.to_ascii_lowercase().contains("input.txt");
    let has_evidence = match failure.verdict {
        _ if run.has_read_input => false,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => false,
        _ if run.end == End::Exited && run.stdout.trim().is_empty() => true,
        _ if !run.stderr.is_empty() => names_the_file(&run.stderr),
        _ => command.iter().any(|word| names_the_file(&text_of(word.as_ref()))),
    };
    has_evidence.then_some(
        ". If it opens files such as input.txt, make it use standard input and output; if it tests \
         for ONLINE_JUDGE, build it with -DONLINE_JUDGE",
    )
}

/// What may lie behind a failure.
pub(crate) fn failure_hint(
    command: &[OsString],
    limits: Limits,
    failure: &Failure,
) -> Option<String> {
    let (path, run) = (Path::new(command.first()?), &failure.run);
    let name =
        path.file_name()?.to_str()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
    let text = text_of(path);
    let is_script = text.starts_with("#!");
    let is_virtual_machine = VIRTUAL_MACHINES.contains(&name);
    let needs_runtime = is_script || is_virtual_machine || INTERPRETERS.contains(&name);
    let did_no_work = !run.has_read_input || failure.test.puzzle.shape().cells() == 1;

    match failure.verdict {
        Verdict::MemoryLimit if SANITIZERS.iter().any(|mark| text.contains(mark)) => Some(format!(
            "it was built with a sanitizer, which takes far more memory; build it without -fsanitize, or add {MORE_MEMORY}"
        )),
        Verdict::MemoryLimit if matches!(run.end, End::Segfault(_)) => Some(
            "it also crashed with SIGSEGV, so a recursion may have gone too deep and filled the stack".into(),
        ),
        Verdict::MemoryLimit if did_no_work && limits.memory_kb < ENOUGH_TO_START.memory_kb => {
            let cause = match needs_runtime {
                true => "an interpreter or a virtual machine may need that much just to start",
                false => "it needs that much whatever the puzzle",
            };
            Some(format!("{cause}; to judge the rest, raise the limit, as in {MORE_MEMORY}"))
        }
        Verdict::TimeLimit if is_virtual_machine && did_no_work && limits.time < ENOUGH_TO_START.time => {
            Some(format!(
                "a virtual machine may need that long just to start; to judge the rest, raise the limit, as in {MORE_TIME}"
            ))
        }
        Verdict::RuntimeError if name == "java" && !run.has_read_input => {
            let class = command.iter().find(|word| word.as_encoded_bytes().ends_with(b".class"))?;
            language_hint(class.as_ref())
        }
        // The system hands an executable file that is not a program to the shell, as a script.
        _ if !text.is_empty() && !is_script && !text.starts_with("\x7fELF") => language_hint(path),
        _ => None,
    }
}

/// The start of a file as text, or nothing if it cannot be read.
fn text_of(path: &Path) -> String {
    let mut bytes = Vec::new();
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(SEARCHED_BYTES).read_to_end(&mut bytes));
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

fn is_executable(path: &Path) -> bool {
    #[cfg(unix)]
    return path
        .metadata()
        .is_ok_and(|file| std::os::unix::fs::MetadataExt::mode(&file) & 0o111 != 0);
    #[cfg(not(unix))]
    path.is_file()
}
