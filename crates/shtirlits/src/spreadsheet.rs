//! Names that go into CSV.

/// A spreadsheet would run a cell that starts like a formula, unless an apostrophe comes first. One
/// that splits on semicolons or tabs starts a cell in the middle of a name.
pub(crate) fn as_text(name: &str) -> String {
    let mut text = String::new();
    for cell in name.split_inclusive([';', '\t', '\n', '\r']) {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        if start.starts_with(['=', '+', '-', '@']) {
            text.push('\'');
        }
        text += cell;
    }
    text
}
