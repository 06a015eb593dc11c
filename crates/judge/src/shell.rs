//! Words for the commands that a report offers to paste.

use std::ffi::OsStr;

/// A word that a POSIX shell reads back as `word`.
pub fn quoted(word: &OsStr) -> String {
    let text = word.to_str().filter(|text| !text.contains(|c: char| c.is_control() && c != '\n'));
    if let Some(word) = text.and_then(|text| shlex::try_quote(text).ok()) {
        return word.into_owned();
    }
    // Bytes that a terminal would not show are spelt out.
    let octal = word.as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}"));
    format!("\"$(printf '{}')\"", String::from_iter(octal))
}
