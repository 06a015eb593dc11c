//! Advice on a command that does not start. Each hint rests on evidence from the command's files.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::shell::quoted;

/// Options under which any interpreter or virtual machine has room to work.
pub(crate) const MORE_MEMORY: &str = "--memory-limit 262144";
pub(crate) const MORE_TIME: &str = "--time-limit 2";

/// How much of a file is searched for a name.
const SEARCHED_BYTES: u64 = 4 << 20;

/// How to judge a program of this name, if it is a source file, a class or a whole command in quotes.
pub(crate) fn judging_hint(name: &OsStr) -> Option<String> {
    let path = Path::new(name);
    if let Some(file) = [path, &path.with_extension("class")].iter().find(|file| file.exists()) {
        return language_hint(file);
    }
    let (first_word, _) = name.to_str()?.split_once(' ')?;
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut folders = std::env::split_paths(&path).chain([".".into()]);
    let is_command = folders.any(|folder| folder.join(first_word).is_file());
    is_command.then(|| "leave out the quotes round the whole command".into())
}

/// How to run a file that is no program by itself, going by the end of its name.
pub(crate) fn language_hint(path: &Path) -> Option<String> {
    const BUILD: &str = "it is a source file, so build it first";
    const RUN: &str = "it is a source file, so name what runs it";
    let file = quoted(path.as_os_str());
    let build = |compiler| format!("{BUILD}: {compiler} {file} -o solution, then judge ./solution");
    let interpret = |interpreter| format!("{RUN}: judge {MORE_MEMORY} {interpreter} {file}");
    let java = format!("judge {MORE_MEMORY} {MORE_TIME} java");
    let folder = path.parent().map(Path::as_os_str).filter(|folder| !folder.is_empty());
    let class =
        format!("{java} -cp {} {}", folder.map_or(".".into(), quoted), quoted(path.file_stem()?));
    Some(match path.extension()?.to_str()? {
        "c" => build("cc -O2"),
        "cc" | "cpp" | "cxx" => build("c++ -O2"),
        "rs" => build("rustc -O"),
        "cs" | "go" | "hs" | "kt" | "pas" => BUILD.into(),
        "java" => format!("{BUILD}: javac {file}, then {class}"),
        "class" => format!("java runs a class by its name: {class}"),
        "jar" => format!("it is a Java archive, so name what runs it: {java} -jar {file}"),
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
    let (path, file) = (Path::new(name), quoted(name));
    if !path.is_file() {
        path.is_dir().then(|| "it is a directory".into())
    } else if path.components().count() == 1 {
        Some(format!("a program in this directory is named ./{file}"))
    } else if error == io::ErrorKind::PermissionDenied {
        Some(format!("make it executable: chmod +x {file}"))
    } else {
        Some(match text_of(path).strip_prefix("#!")?.split('\n').next()? {
            line if line.ends_with('\r') => {
                "its first line ends in CR, so save it with Unix line ends".into()
            }
            line => format!("check the interpreter on its first line, {line:?}"),
        })
    }
}

/// The start of a file as text, or nothing if it cannot be read.
pub(crate) fn text_of(path: &Path) -> String {
    String::from_utf8_lossy(&start_of_file(path, SEARCHED_BYTES)).into_owned()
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
