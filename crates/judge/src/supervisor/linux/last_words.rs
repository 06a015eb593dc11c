//! The end of a program's standard error, which is where the cause of a crash is.
//!
//! Java, Rust and the sanitizers print a long stack trace below the cause. Its lines are indented,
//! so each long run of indented lines is cut short, and the cause stays in view.

const MOST_LINES: usize = 24;

/// A run of indented lines keeps this many at each end.
const FRAMES_AT_EACH_END: usize = 3;

/// A long line keeps this many characters at each end.
const CHARACTERS_AT_EACH_END: usize = 150;

/// A short text stays as it is. In a longer one, `[...]` marks each gap.
pub(super) fn last_words(stderr: &str) -> String {
    let is_frame = |line: &str| line.starts_with([' ', '\t']);
    let mut lines: Vec<&str> = stderr.split_inclusive('\n').collect();
    while lines.last().is_some_and(|line| line.trim().is_empty()) {
        lines.pop();
    }
    if lines.len() > MOST_LINES {
        let runs = lines.chunk_by(|one, next| is_frame(one) && is_frame(next));
        lines = runs.flat_map(|run| ends(run, FRAMES_AT_EACH_END, &["    [...]\n"])).collect();
    }
    if lines.len() > MOST_LINES {
        lines.splice(..lines.len() - MOST_LINES, ["[...]\n"]);
    }
    lines.into_iter().map(shortened).collect()
}

fn shortened(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    let gap: Vec<char> = " [...] ".chars().collect();
    ends(&characters, CHARACTERS_AT_EACH_END, &gap).into_iter().collect()
}

/// The first and the last `count` items with `gap` between them, unless that is no shorter.
fn ends<T: Clone>(items: &[T], count: usize, gap: &[T]) -> Vec<T> {
    if items.len() <= 2 * count + gap.len() {
        return items.to_vec();
    }
    [&items[..count], gap, &items[items.len() - count..]].concat()
}
