//! Tables of results, which can be written for a terminal or as Markdown.

use std::io::Write;
use std::iter::once;

use tabwriter::TabWriter;

/// A header and rows of text.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these column names and no rows yet.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { header: texts(header), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(texts(row));
    }

    /// The same table with `escape` applied to every cell.
    #[must_use]
    pub fn escaped(&self, escape: fn(&str) -> String) -> Self {
        let escape_row = |row: &Vec<String>| row.iter().map(|cell| escape(cell)).collect();
        Self { header: escape_row(&self.header), rows: self.rows.iter().map(escape_row).collect() }
    }

    /// For a terminal, in aligned columns, also where a character is two columns wide.
    pub fn plain(&self) -> String {
        let Self { header, rows } = self.escaped(printable);
        let mut writer = TabWriter::new(Vec::new());
        for line in once(header).chain(rows) {
            writeln!(writer, "{}", line.join("\t")).expect("memory takes every write");
        }
        let aligned = writer.into_inner().expect("memory takes every write");
        String::from_utf8(aligned).expect("it is still text")
    }

    /// As a Markdown table. The cells are taken to be Markdown already.
    pub fn markdown(&self) -> String {
        let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
        let mut markdown = line(&self.header);
        markdown += &format!("|{}\n", " --- |".repeat(self.header.len()));
        for row in &self.rows {
            markdown += &line(row);
        }
        markdown
    }
}

fn texts(cells: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    cells.into_iter().map(|cell| cell.to_string()).collect()
}

/// Text from outside, made safe for a terminal: control characters appear as their escapes.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
