//! Tables of results, for a terminal, for Markdown or for a web page.

use std::io::Write;

use tabwriter::TabWriter;

/// A header and rows of text.
#[derive(Clone, Debug)]
pub struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    /// A table with these column names and no rows yet.
    pub fn new(header: impl IntoIterator<Item = impl ToString>) -> Self {
        let mut table = Self { rows: Vec::new() };
        table.push(header);
        table
    }

    /// Adds a row.
    pub fn push(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(row.into_iter().map(|cell| cell.to_string()).collect());
    }

    /// The same table with `escape` applied to every cell.
    #[must_use]
    pub fn escaped(&self, escape: fn(&str) -> String) -> Self {
        let escape_row = |row: &Vec<String>| row.iter().map(|cell| escape(cell)).collect();
        Self { rows: self.rows.iter().map(escape_row).collect() }
    }

    /// For a terminal, in aligned columns, also where a character is two columns wide.
    pub fn plain(&self) -> String {
        let text: String =
            self.escaped(printable).rows.iter().map(|row| row.join("\t") + "\n").collect();
        let mut writer = TabWriter::new(Vec::new());
        let aligned = writer.write_all(text.as_bytes()).ok().and(writer.into_inner().ok());
        String::from_utf8(aligned.expect("memory takes every write")).expect("it is still text")
    }

    /// As a Markdown table. The cells are taken to be Markdown already.
    pub fn markdown(&self) -> String {
        let mut lines =
            Vec::from_iter(self.rows.iter().map(|it| format!("| {} |\n", it.join(" | "))));
        lines.insert(1, format!("|{}\n", " --- |".repeat(self.rows[0].len())));
        lines.concat()
    }

    /// As an HTML table, in which every cell stays text.
    pub fn html(&self) -> String {
        let line = |(number, row): (usize, &Vec<String>)| {
            let tag = if number == 0 { "th" } else { "td" };
            let cell = |text| format!("<{tag}>{}</{tag}>", html_escape::encode_text(text));
            format!("<tr>{}</tr>\n", row.iter().map(cell).collect::<String>())
        };
        format!("<table>\n{}</table>\n", self.rows.iter().enumerate().map(line).collect::<String>())
    }
}

/// Text from outside, made safe for a terminal: control characters appear as their escapes.
pub fn printable(text: &str) -> String {
    let escape = |c: char| if c.is_control() { c.escape_debug().to_string() } else { c.into() };
    text.chars().map(escape).collect()
}
