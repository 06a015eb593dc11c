//! Texts for the parser's target to start from. Random bytes would seldom get past the size line.

use shtirlits_puzzles::{Dice, Family, Generator};
use solver_suite::{Puzzle, Shape};

/// One or two small puzzles, as some person or program might have saved them.
pub fn real_text(seed: u64) -> Vec<u8> {
    let mut dice = Dice::new(seed);
    let rows = 1 + dice.below(5);
    let columns = if dice.one_in(2) { rows } else { 1 + dice.below(12) };
    let shape = Shape::new(rows, columns).expect("a small shape");
    let puzzles = Generator::new(Family::Random, shape, seed).take(dice.pick(&[1, 1, 2]));
    let form = dice.below(16);
    let clean: String = puzzles.map(|puzzle| in_form(&puzzle, form)).collect();

    let head =
        dice.pick(&["", "", "", "\u{feff}", "My puzzle\n", "# seed 7\n\n", "sep=;\n", "```text\n"]);
    let separator = dice.pick(&[" ", " ", "\t", ",", "; ", "\u{a0}"]);
    let line_end = dice.pick(&["\n", "\n", "\r\n", "\r", " \n", ",,\n", " # row\n"]);
    let tail = dice.pick(&["", "", "\n", "\u{1a}"]);
    let text = [head, &clean.replace(' ', separator).replace('\n', line_end), tail].concat();

    let marked = || std::iter::once(0xfeff).chain(text.encode_utf16());
    match dice.below(8) {
        0 => marked().flat_map(u16::to_le_bytes).collect(),
        1 => marked().flat_map(u16::to_be_bytes).collect(),
        _ => text.into_bytes(),
    }
}

/// `form` is below 16, and those that are not listed are plain. The caller replaces every space with a
/// separator of its choice.
fn in_form(puzzle: &Puzzle, form: usize) -> String {
    let plain = puzzle.to_string();
    let shape = puzzle.shape();
    let bare = plain.split_once('\n').map_or("", |(_, rows)| rows);
    let lists: Vec<&[u8]> = puzzle.clues().chunks(shape.columns()).collect();
    let header = |label: fn(usize) -> String| (0..shape.columns()).map(label).collect::<String>();
    let rows = |line: fn(usize, &str) -> String| -> String {
        bare.lines().enumerate().map(|(index, row)| line(index, row)).collect()
    };
    match form {
        0 => bare.into(),
        1 => bare.replace('1', "1.0").replace('2', "2.000e+00"),
        2 => format!("{lists:?}\n"),
        3 => format!("a = array({lists:?}, dtype=int)\n").replace("], ", "],\n"),
        4 => format!("{}\n", bare.trim_end().replace(' ', "").replace('\n', "/")),
        5 => format!("{shape}\n{}", bare.replace(' ', "")),
        6 => header(|i| format!(" {i}")) + &rows(|i, row| format!("\n{i} {row}")),
        7 => {
            let header = header(|i| format!(" [,{}]", i + 1));
            header + &rows(|i, row| format!("\n[{},] {row}", i + 1))
        }
        8 => format!("B = [{}];\n", bare.trim_end().replace('\n', ";")),
        9 => rows(|_, row| format!("[{row}]\n")),
        10 => format!("B =\n\n{bare}"),
        11 => format!("{shape} Matrix{{Int64}}:\n{bare}"),
        12 => format!("{{\"clues\":{lists:?},\"max_army\":3}}\n"),
        13 => format!("{lists:?}\n").replace('1', "np.int8(1)").replace('2', "np.uint64(2)"),
        _ => plain,
    }
}
