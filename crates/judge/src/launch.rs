//! Advice on a command that does not start. Each hint rests on evidence from the command's files.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::shell::quoted;

/// Options under which any interpreter or virtual machine has room to work.
pub(crate) const MORE_MEMORY: &str = "--memory-limit 262144";
pub(crate) const MORE_TIME: &str = "--time-limit 2";

/// The most that [`text_of`] reads of a file.
const MOST_TEXT_BYTES: u64 = 4 << 20;

/// How to judge a program of this name, if it is a source file, a class or a whole command in quotes.
pub(crate) fn judging_hint(name: &OsStr) -> Option<String> {
    let path = Path::new(name);
    if path.exists() {
        return language_hint(path);
    }
    let class = path.with_extension("class");
    if class.exists() {
        return language_hint(&class);
    }
    let (first_word, _) = name.to_str()?.split_once(' ')?;
    is_command(first_word).then(|| "leave out the quotes round the whole command".into())
}

/// Whether a file of this name is on the `PATH` or in the present directory.
fn is_command(name: &str) -> bool {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = std::env::split_paths(&search_path).chain([".".into()]);
    folders.any(|folder| folder.join(name).is_file())
}

/// How to run a file that is no program by itself, going by the end of its name.
pub(crate) fn language_hint(path: &Path) -> Option<String> {
    const BUILD: &str = "it is a source file, so build it first";
    const RUN: &str = "it is a source file, so name what runs it";
    let file = quoted(path.as_os_str());
    let build = |compiler| format!("{BUILD}: {compiler} {file} -o solution, then judge ./solution");
    let interpret = |interpreter| format!("{RUN}: judge {MORE_MEMORY} {interpreter} {file}");
    let judge_java = format!("judge {MORE_MEMORY} {MORE_TIME} java");
    let folder = match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => quoted(folder.as_os_str()),
        _ => ".".into(),
    };
    let judge_class = format!("{judge_java} -cp {folder} {}", quoted(path.file_stem()?));
    Some(match path.extension()?.to_str()? {
        "c" => build("cc -O2"),
        "cc" | "cpp" | "cxx" => build("c++ -O2"),
        "rs" => build("rustc -O"),
        "cs" | "go" | "hs" | "kt" | "pas" => BUILD.into(),
        "java" => format!("{BUILD}: javac {file}, then {judge_class}"),
        "class" => format!("java runs a class by its name: {judge_class}"),
        "jar" => format!("it is a Java archive, so name what runs it: {judge_java} -jar {file}"),
        "js" => interpret("node"),
        language @ ("lua" | "php") => interpret(language),
        "pl" => interpret("perl"),
        "py" => interpret("python3"),
        "rb" => interpret("ruby"),
        _ => return None,
    })
}

/// What to do about a file that is there, but fails to start with this error.
pub(crate) fn file_hint(name: &OsStr, error: io::ErrorKind) -> Option<String> {
    let path = Path::new(name);
    if path.is_dir() {
        return Some("it is a directory".into());
    }
    if !path.is_file() {
        return None;
    }
    let file = quoted(name);
    if path.components().count() == 1 {
        return Some(format!("a program in this directory is named ./{file}"));
    }
    if error == io::ErrorKind::PermissionDenied {
        return Some(format!("make it executable: chmod +x {file}"));
    }
    script_hint(&text_of(path))
}

/// Why a script does not start, if the text is one.
fn script_hint(text: &str) -> Option<String> {
    let interpreter = text.strip_prefix("#!")?.split('\n').next()?;
    if interpreter.ends_with('\r') {
        return Some("its first line ends in CR, so save it with Unix line ends".into());
    }
    Some(format!("check the interpreter on its first line, {interpreter:?}"))
}

/// The start of a file as text, or nothing if it cannot be read.
pub(crate) fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&start_of_file(path, MOST_TEXT_BYTES)).into_owned()
}

/// At most so many bytes of a file, or none if it cannot be read.
pub(crate) fn start_of_file(path: &Path, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if path.is_file()
        && let Ok(file) = File::open(path)
    {
        let _ = file.take(most).read_to_end(&mut bytes);
    }
    bytes
}
