//! Words for the commands that a report offers to paste.

use std::ffi::OsStr;

/// A word that a POSIX shell reads back as `word`.
pub fn quoted(word: &OsStr) -> String {
    let is_invisible = |c: char| c.is_control() && c != '\n';
    if let Some(text) = word.to_str()
        && !text.contains(is_invisible)
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into_owned();
    }
    // Bytes that a terminal would not show are spelt out.
    let octal: String =
        word.as_encoded_bytes().iter().map(|byte| format!("\\{byte:03o}")).collect();
    format!("\"$(printf '{octal}')\"")
}
