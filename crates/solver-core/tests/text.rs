//! The text format: every kind of input that reads, and the exact message for every kind that does not.

use std::error::Error;
use std::io::{self, Read};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use solver_core::{Armies, BatchReader, Puzzle};

const CLEAN: &str = "3\n1 2 1\n1 2 1\n1 1 0\n";

fn sample() -> Puzzle {
    Puzzle::new(3, 3, [1, 2, 1, 1, 2, 1, 1, 1, 0]).unwrap()
}

/// Hands out one byte at a time, so that every character straddles a buffer's end.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Puzzle, String> {
    let whole = Puzzle::read(bytes.as_ref()).map_err(|error| error.to_string());
    assert_eq!(whole, Puzzle::read(Drip(bytes.as_ref())).map_err(|error| error.to_string()));
    whole
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn the_sample_reads_however_it_is_saved() {
    let mut texts: Vec<String> = [
        CLEAN,
        CLEAN.trim_end(),
        "3 1 2 1 1 2 1 1 1 0",
        "3\n1 2\n1 1 2 1 1\n1\n0",
        "3 1 2 1\n1 2 1\n1 1 0",
        "3 3\n1 2 1\n1 2 1\n1 1 0",
        "\n\n 3 \n\n1 2 1 \n\t1  2  1\n1 1 0 \n\n",
        "3,,\r\n1,2,1\r\n1,2,1\r\n1,1,0\r\n,,\r\n",
        "3;3;;\n;;;\n1;2;1;\n1;2;1;\n1;1;0;",
        "\"Sample, first\",\"\"\n\"3\",\"\",\"\"\n\"1\",\"2\",\"1\"\n\" 1 \",2,1\n\"# note\"\n1,1,\"0\"",
        "３\n１　２　１\n１　２　１\n１　１　０",
        "# a = b\n3 # size\n1 2 1#\n1 2 1\n# 4 4\n1 1 0 # end",
        "Sample Input 1\n\nПример 2 # x = 1\n3\n1 2 1\n1 2 1\n1 1 0",
        "\u{200b}3\u{200b}\n1\u{2060} 2 1\n\u{feff}1 2 1\n1 1 0\u{200d}",
    ]
    .map(String::from)
    .into();
    texts
        .extend(["\r\n", "\r", "\r\r\n", "\u{85}", "\u{2028}"].map(|end| CLEAN.replace('\n', end)));
    texts.extend(
        ["\t", ",", ";", " , ", "\u{a0}", "\u{2009}", "\u{200b}"]
            .map(|gap| CLEAN.replace(' ', gap)),
    );
    texts.extend(["\x1a", "\x1a\r\n"].map(|end| format!("{CLEAN}{end}")));
    for text in texts {
        let marked = format!("\u{feff}{text}");
        let encodings = [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)];
        for bytes in encodings.into_iter().chain([text.clone().into(), marked.into()]) {
            assert_eq!(read(bytes), Ok(sample()), "{text:?}");
        }
    }
    let with_one_byte_of_ctrl_z =
        [utf16(&format!("\u{feff}{CLEAN}"), u16::to_le_bytes), vec![0x1a]];
    assert_eq!(read(with_one_byte_of_ctrl_z.concat()), Ok(sample()));
    assert_eq!(read([b"Caf\xe9 # \xff\n", CLEAN.as_bytes()].concat()), Ok(sample()));
}

#[test]
fn a_first_line_of_two_numbers_is_a_size_unless_it_is_all_there_is() {
    assert_eq!(read("1 0"), Ok(Puzzle::new(1, 1, [0]).unwrap()));
    assert_eq!(read("1 3\n\n# no more\n"), Ok(Puzzle::new(1, 1, [3]).unwrap()));
    assert!(BatchReader::new(&b"1 0"[..]).map(Result::ok).eq([read("1 0").ok()]));
    assert_eq!(read("1 3\n0 2 0"), Ok(Puzzle::new(1, 3, [0, 2, 0]).unwrap()));
    assert_eq!(read("2 1\n0\n4"), Ok(Puzzle::new(2, 1, [0, 4]).unwrap()));
}

#[test]
fn each_refusal_says_where_what_and_what_instead() {
    const CLUE: &str = "expected a clue from 0 to 4";
    const SIZE: &str = "expected a size, N or R C";
    const CELLS: &str = "expected 1 to 16777216 cells";
    const NO_SIZE: &str = "is the size line (N, or R C) missing?";
    const TWO: &str = "a grid of two columns needs a size line";
    #[rustfmt::skip]
    let cases: &[(&[u8], [u64; 2], String)] = &[
        (b"", [1, 1], format!("the end of the input, {SIZE}")),
        (b"Title\n# note\n", [3, 1], format!("the end of the input, {SIZE}; line 1 starts with a letter, so is a title")),
        (b"0\n", [1, 1], format!("a size of 0x0, {CELLS}")),
        (b"3 0\n", [1, 1], format!("a size of 3x0, {CELLS}")),
        (b"4097\n0", [1, 1], format!("a size of 4097x4097, {CELLS}")),
        (b"1 16777217\n0", [1, 1], format!("a size of 1x16777217, {CELLS}")),
        (b"99999999999999999999\n0", [1, 1], format!("a number of over 18 digits, {SIZE}")),
        (b"1 5", [1, 3], format!("5, {CLUE}")),
        (b"2\r\n0 1\r\n1 5 \r\n", [3, 3], format!("5, {CLUE}")),
        (b"2\n0 256\n1 0", [2, 3], format!("256, {CLUE}")),
        (b"2\n0 -1\n1 0", [2, 3], format!("\"-1\", {CLUE}")),
        (b"2\n0 +1\n1 0", [2, 3], format!("\"+1\", {CLUE}")),
        (b"2\n0 1\n1 O", [3, 3], format!("\"O\", {CLUE}")),
        (b"2\n0 1\n1 \x1b[m", [3, 3], format!("\"\\u{{1b}}[m\", {CLUE}")),
        (b"2\n0 1.5\n1 0", [2, 3], format!("the fraction \"1.5\", {CLUE}")),
        (b"3\n01 0", [2, 1], format!("\"01\" with a leading zero, {CLUE}")),
        (b"2\n0,,1\n1,0", [2, 3], format!("an empty cell, {CLUE}")),
        (b"2\n0,\"\",1\n1,0", [2, 5], format!("an empty cell, {CLUE}")),
        (b"2\n0;1\n;1;0", [3, 1], format!("an empty cell, {CLUE}")),
        (b"2\n\"0,1\"\n1,0", [2, 2], format!("\"0,1\", {CLUE}")),
        (b"2\n0,\"1\n1,0", [2, 5], "the end of the line, expected a closing quote".into()),
        (b"2\n\"0\"1\n1,0", [2, 4], "\"1\", expected a separator".into()),
        (b"2\nClues\n0 1\n1 0", [2, 1], format!("\"Clues\", {CLUE}")),
        (b"N = 2\n0 1\n1 0", [1, 3], "\"=\", expected a title without it, or the size as a bare number".into()),
        (b"1\n0\n\x1a1", [3, 2], "\"1\", expected the end of the input after Ctrl-Z".into()),
        (b"1\0\n\0", [1, 1], format!("a NUL byte (a binary file, or UTF-16 with no byte-order mark?), {SIZE}")),
        (b"2\n0\xa01\n1 0", [2, 1], format!("bytes that are not UTF-8 or UTF-16 text, {CLUE}")),
        ("1\u{200b}2\n0 0".as_bytes(), [1, 3], format!("a zero-width space between digits, {SIZE}")),
        (b"2\n0 1\n1 0 0 \n", [3, 5], "too many clues, expected 4 for a 2x2 puzzle".into()),
        (b"2\n0\n1 0\n", [4, 1], "the end of the input, expected 4 clues, not 3; line 2 is shorter than a row".into()),
        (b"2\n0 1\n", [3, 1], "the end of the input, expected 4 clues, not 2".into()),
        (b"2 0 1 1\n", [2, 1], "the end of the input, expected 4 clues, not 3".into()),
        (b"2 3\n0 1\n1 0 0 0", [2, 4], "too few clues (2), expected 3 in each row of the 2x3 puzzle".into()),
        (b"2 2\n0 1 1 0", [2, 5], format!("too many clues, expected 2 in each row of the 2x2 puzzle; {TWO}")),
        (b"2 2\n0 1\n", [3, 1], format!("the end of the input, expected row 2 of the 2x2 puzzle; {TWO}")),
        (b"0 1\n1 0", [1, 1], format!("a size of 0x1, {CELLS}; {TWO}")),
        (b"3 2 1\n1 2 1\n1 1 0", [3, 6], format!("the end of the input, expected 9 clues, not 8; line 1 is shorter than a row; {NO_SIZE}")),
        (b"3 0 0 0 0\n0 0 0 0 0", [1, 1], format!("2 rows of 5 clues, {SIZE}; {NO_SIZE}")),
        (b"3 1 2 1 1 ? 1 1 1 0", [1, 11], format!("\"?\", {CLUE}")),
        (b"Say \"when\n2\n0 1\n1 5", [4, 3], format!("5, {CLUE}")),
        (b"1\n0\n1\n0", [3, 1], "more numbers, expected the end of the input after the 1x1 puzzle".into()),
    ];
    for (bytes, [line, column], found) in cases {
        assert_eq!(read(bytes), Err(format!("line {line}, column {column}: found {found}")));
    }
}

#[test]
fn the_sample_reads_as_other_programs_write_it() {
    let savetxt = |digit: &str| format!("{digit}.000000000000000000e+00");
    let floats = "1 2 1\n1 2 1\n1 1 0\n".replace('0', &savetxt("0")).replace('1', &savetxt("1"));
    #[rustfmt::skip]
    let texts = [
        "1 2 1\n1 2 1\n1 1 0", "1,2,1,\r\n1, 2, 1,\r\n1,1,0,\r\n,,,", "1\t2\t1\n\n1\t2\t1\n1\t1\t0",
        "a,b,c\n1,2,1\n1,2,1\n1,1,0", "\"1\",\"2\",\"1\"\n\"1\",\"2\",\"1\"\n\"1\",\"1\",\"0\"",
        &floats, "3.0\n1. 2.00 1e0\n10E-1 0.2e1 1\n1 1 0.0",
        "[[1, 2, 1], [1, 2, 1], [1, 1, 0]]", "[[1. 2. 1.]\n [1. 2. 1.]\n [1. 1. 0.]]",
        "[\n  [1,2,1], # top\n  [\n1,\n2,\n1],\n  [1,1,0,],\n];", "{{1,2,1},{1,2,1},{1,1,0}}",
        "[(1, 2, 1), (1, 2, 1), (1, 1, 0)]", "grid = [[1,2,1],[1,2,1],[1,1,0]]",
        "array([[1, 2, 1],\n       [1, 2, 1],\n       [1, 1, 0]],\n      dtype=uint8)",
        "import numpy as np\na = np.array([[1,2,1],[1,2,1],[1,1,0]])",
        "array([[0]])\n3\n1 2 1\n1 2 1\n1 1 0", "array([x])\n3 1 2 1 1 2 1 1 1 0",
        "{\"clues\": [[1,2,1],[1,2,1],[1,1,0]]}", "{ \"max_army\" : 9,\n\"clues\":\n[[1,2,1],[1,2,1],[1,1,0]] }",
        "121/121/110", "`121/121/110`", "\"121/121/110\"", "3\n121\n121\n110", "3 3\n121\n\n121 # row\n110",
        "3x3\n1 2 1\n1 2 1\n1 1 0", "3 × 3\n121\n121\n110", "3X3 1 2 1 1 2 1 1 1 0",
        "sep=;\r\n1;2;1\r\n1;2;1\r\n1;1;0", "\"sep=|\"\n3||\n1|2|1\n1|2|1\n1|1|0", "sep=\t\n3 1 2 1 1 2 1 1 1 0",
        "```text\n3\n1 2 1\n1 2 1\n1 1 0\n```", "Here:\n~~~\n121/121/110\n~~~\n", "```1 2 1\n1 2 1\n1 1 0```",
    ];
    for text in texts {
        assert_eq!(read(text), Ok(sample()), "{text:?}");
        assert_eq!(read(utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)), Ok(sample()));
        assert!(BatchReader::new(text.as_bytes()).map(Result::unwrap).eq([sample()]), "{text:?}");
    }
}

#[test]
fn every_form_holds_every_shape_that_it_can() {
    let mut words = Xoshiro256PlusPlus::seed_from_u64(2);
    let sides = [1, 2, 3, 4, 5, 6, 19, 70, 700];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        let mut clue = |most: u32| (words.next_u32() % (most + 1)) as u8;
        let mut grid: Vec<Vec<u8>> =
            (0..rows).map(|_| (0..columns).map(|_| clue(4)).collect()).collect();
        // Neither the first row nor the first column counts up.
        (grid[rows - 1][0], grid[0][columns - 1], grid[0][0]) = (0, 0, 2 - clue(1));
        let joined = |within: &str, between: &str| {
            let row =
                |row: &Vec<u8>| row.iter().map(u8::to_string).collect::<Vec<_>>().join(within);
            grid.iter().map(row).collect::<Vec<_>>().join(between)
        };
        let mut texts =
            vec![format!("{grid:?}"), format!("{rows}x{columns}\n{}", joined("", "\n"))];
        for end in ["\n", "\r\n", " \n", " \r\n", "\n\n"] {
            texts.push(format!("{rows} {columns}{end}{}{end}", joined(" ", end)));
            texts.extend((rows > 1 && columns > 2).then(|| joined(" ", end)));
        }
        texts.extend((rows > 1).then(|| joined("", "/")));
        for text in texts.iter().filter(|_| rows * columns < 50_000) {
            assert_eq!(read(text).ok(), Puzzle::from_rows(&grid).ok(), "{text:?}");
            // The fast lanes must keep the place, too.
            assert!(read(format!("{text} ?")).is_err());
        }
    }
}

#[test]
fn a_grid_that_may_be_misread_is_refused() {
    #[rustfmt::skip]
    let cases = [
        ("1 2 1", "1, column 1: found one row of 3 numbers"),
        ("1 2 1\n1 2\n1 1 0", "2, column 1: found a row of 2, expected 3"),
        ("2 2 1\n1 2 1 0\n1 1 0", "2, column 1: found a row of over 3, expected 3"),
        ("0,1,2\n1,2,1\n1,1,0", "1, column 1: found a first row that counts up"),
        ("0;1;2;3;4;5;6\n0;0;0;0;0;0;0", "1, column 11: found 5, expected a clue from 0 to 4; its first row may be a header"),
        (",1,2\n3,1,2\n1,1,2", "2, column 1: found \"3\", expected the next row's label"),
        (",4,2\n0,1,2", "1, column 1: found an empty cell, expected a clue from 0 to 4; leave out any header"),
        ("// the grid\n[[0, 1], [1, 0]]", "1, column 1: found a comment that starts with // (only # starts one)"),
        ("/* the grid */\n[[0]]", "1, column 1: found a comment that starts with /*"),
        ("id,a,b\n0,2,2\n1,1,0", "1, column 1: found a header over a first column"),
        ("NaN,NaN,1\n1,2,1\n1,1,0", "1, column 1: found a title that may be a misspelt row"),
        ("a = np.array([[0]])\nb = [[1]]", "2, column 1: found \"b\""),
        ("array([[0]])\n[[1]]", "2, column 1: found a second array"),
        ("x = np.transpose([[0, 1]])", "1, column 3: found \"=\""),
        ("\"1\" 1 2\n\"2\" 1 2", "1, column 2: found a first column in quotes"),
        ("1,0;2,0;1,0\n1,0;1,0;0,0", "1, column 5: found two kinds of separator"),
        ("1,2,1\n#DIV/0!,2,1\n1,1,0", "2, column 1: found a spreadsheet's error"),
        ("O 2 1\n1 2 1\n1 1 0", "1, column 1: found a title that may be a misspelt row"),
        ("0 0 0\n0 0 0\n\n0 0 0\n0 0 0", "4, column 1: found rows after a gap"),
        ("2 0 0 0 0\n2 0 1 1 0", "2, column 1: found more numbers"),
        ("1 2\n0 1\n1 0", "3, column 1: found more numbers"),
        ("[1, 2, 1]", "1, column 1: found one list, which may be a row or a flattened grid"),
        ("[[[1]]]", "1, column 3: found \"[\", expected a clue"),
        ("{\"clues\": [[0]], \"max_amry\": 1}", "1, column 19: found the field \"max_amry\""),
        ("{\"clues\": [[0]], \"clues\": [[1]]}", "1, column 19: found the field \"clues\""),
        ("{\"max_army\": 10, \"clues\": [[0]]}", "1, column 14: found 10, expected an army"),
        ("{\"max_army\": 1}", "1, column 15: found \"}\", expected \"clues\""),
        ("{\"clues\": [[0]]", "1, column 16: found the end of the input"),
        ("[]", "1, column 1: found an empty row"),
        ("[[0], []]", "1, column 7: found a row of 0"),
        ("[[0, 1], [1]]", "1, column 10: found a row of 1"),
        ("[[0,, 1]]", "1, column 5: found an empty cell"),
        ("[[0 1; 1 0]]", "1, column 8: found a semicolon inside a row"),
        ("[[0, 1)]", "1, column 7: found \")\", expected a clue"),
        ("[[0, 1], [1, 0]", "1, column 16: found the end of the input"),
        ("[[0]] 1", "1, column 7: found \"1\", expected the end of the line"),
        ("[[0 1 ... 0]]", "1, column 7: found \"...\" (only the edges of a large array"),
        ("array([[0]])\narray([[1]])", "2, column 1: found a second array"),
        ("array([[0, 5]])", "1, column 12: found 5"),
        ("01/1", "1, column 4: found a row of 1"),
        ("01/15", "1, column 5: found 5"),
        ("01/10/", "1, column 7: found a row of 0"),
        ("01/10x", "1, column 6: found \"x\""),
        ("2\n01\n1 0", "3, column 1: found a row of another form"),
        ("2\n01\n", "3, column 1: found the end of the input, expected row 2"),
        ("1x3", "1, column 4: found the end of the input, expected row 1"),
        ("2x3\n0 0\n0 0\n0 0", "2, column 4: found too few clues"),
        ("1\n1e-1", "2, column 1: found the fraction"),
        ("1\n1.00000000000000000001", "2, column 1: found the fraction"),
        ("1\n1e999", "2, column 1: found a number of over 18 digits"),
        ("1\n\"~~~\n0\"", "2, column 2: found \"~\", expected a closing quote"),
        ("sep=5\n1\n0", "1, column 5: found \"5\", expected a separator"),
    ];
    for (text, error) in cases {
        let refusal = read(text).expect_err(text);
        assert!(refusal.starts_with(&format!("line {error}")), "{text:?}: {refusal}");
    }
    for fine in ["0,2,2\n1,0,0", "0,1,2,0\n0,0,0,0", "2 3\n0,1,2\n0,0,0"] {
        assert_eq!(read(fine).unwrap().shape().rows(), 2);
    }
    for small_square in ["2;0,1,1,0", "\"2\" 0 1\n1 0", "2 0 1\n1\n0", "2 0 1 1\n0\n\n"] {
        assert_eq!(read(small_square), read("01/10"));
    }
}

#[test]
fn a_refusal_in_brackets_does_not_depend_on_where_the_buffer_ends() {
    let refusal = read("[2\t3\t\t0]\n[0\t0\t4\t\n[0\t1\t1]\n").unwrap_err();
    assert!(refusal.contains("so a cell is empty"), "{refusal}");
}

#[test]
fn a_batch_may_mix_forms_but_a_bare_grid_stands_alone() {
    let sizes = |text: &str| -> Vec<_> {
        let size = |puzzle: Puzzle| puzzle.shape().to_string();
        BatchReader::new(text.as_bytes()).map(|read| read.map_or("error".into(), size)).collect()
    };
    assert_eq!(sizes("01/10\n[[0, 0, 0]]\n2x1\n0\n0\n2\n00\n00"), ["2x2", "1x3", "2x1", "2x2"]);
    assert_eq!(sizes("2 0 0 0 0\n2 0 1 1 0"), ["2x2", "2x2"]);
    assert_eq!(sizes("1\n0\n1 2 1\n1 2 1"), ["1x1", "error"]);
}

#[test]
fn a_batch_streams_and_ends_at_an_error() {
    let text = format!("Title\n{CLEAN}\n1 2\n0 1\n2 0 0 0 0\n1 0\n{CLEAN}");
    let read: Vec<_> =
        BatchReader::new(text.as_bytes()).map(|read| read.map_err(|error| error.line())).collect();
    let (wide, square) = (Puzzle::new(1, 2, [0, 1]).unwrap(), Puzzle::new(2, 2, [0; 4]).unwrap());
    assert_eq!(read, [Ok(sample()), Ok(wide), Ok(square), Err(10)]);

    for refused in ["", "1\n0\nTitle\n1\n0", "2\n0 0 0 0 1\n0"] {
        assert!(BatchReader::new(refused.as_bytes()).any(|read| read.is_err()), "{refused:?}");
    }
}

#[test]
fn a_batch_reads_nothing_past_the_puzzle_asked_for() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let mut batch = BatchReader::new(CLEAN.as_bytes().chain(Broken));
    assert_eq!(batch.next().unwrap().unwrap(), sample());
    let error = batch.next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "line 5, column 1: cannot read: unplugged");
    let source = error.source().and_then(|source| source.downcast_ref::<io::Error>());
    assert_eq!(source.map(io::Error::kind), Some(io::ErrorKind::Other));
    assert!("x".parse::<Puzzle>().unwrap_err().source().is_none());
}

#[test]
fn a_terminal_is_not_read_again_after_its_end() {
    struct Terminal(Option<&'static [u8]>);
    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let count = self.0.as_mut().expect("it would wait for more").read(buffer)?;
            self.0.take_if(|_| count == 0);
            Ok(count)
        }
    }
    for (typed, is_puzzle) in [("", false), ("1\n", false), ("1 0", true), ("[0]\n[0]\n", true)] {
        assert_eq!(Puzzle::read(Terminal(Some(typed.as_bytes()))).is_ok(), is_puzzle, "{typed:?}");
    }
}

#[test]
fn endless_input_is_refused() {
    struct Cycle(&'static [u8], usize);
    impl Read for Cycle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            for byte in buffer.iter_mut() {
                *byte = self.0[self.1 % self.0.len()];
                self.1 += 1;
            }
            Ok(buffer.len())
        }
    }
    for (start, repeated, cause) in [
        ("", " a b\n", "characters of titles"),
        ("B =\n", "\n", "characters of titles"),
        ("", "1", "a number of over 18 digits"),
        ("[0", " 0", "a size of 1x16777217"),
        (",a,b\nrow", ",0", "a size of 1x16777217"),
        ("[0, 0]\n[0", ", 0", "a row of over 2"),
    ] {
        let error = Puzzle::read(start.as_bytes().chain(Cycle(repeated.as_bytes(), 0)));
        let message = error.unwrap_err().to_string();
        assert!(message.contains(cause), "{start:?}: {message}");
    }
}

#[test]
fn an_answer_reads_back_from_its_text() {
    for (rows, columns) in [(1, 1), (1, 2), (2, 1), (2, 2), (1, 10), (3, 300)] {
        let values: Vec<u8> = (1..=9).chain([0]).cycle().take(rows * columns).collect();
        let armies = Armies::new(rows, columns, values).unwrap();
        assert_eq!(armies.to_string().parse().ok().as_ref(), Some(&armies));
        assert_eq!(armies.to_string().replace('\n', "\r\n").parse().ok(), Some(armies));
    }
    for (text, error) in [
        ("", "line 1, column 1: found the end of the input, expected an army from 0 to 9"),
        ("NO SOLUTION\n1 2", "line 1, column 1: found \"NO\", expected an army from 0 to 9"),
        ("1 10", "line 1, column 3: found 10, expected an army from 0 to 9"),
        (
            "1\t\t2\n3\t4\t",
            "line 1, column 4: found tabs that other rows do not have there, so a cell is empty, expected a number in every cell",
        ),
        ("1 2\n3", "line 2, column 1: found a row of 1, expected 2 as in the first"),
        ("1 2\n\n3 4\n", "line 3, column 1: found more rows after a gap, expected one answer"),
    ] {
        assert_eq!(text.parse::<Armies>().unwrap_err().to_string(), error);
    }
}

#[test]
fn line_ends_after_a_final_ctrl_z_are_no_gap_in_an_answer() {
    assert_eq!("1 2\n3 4\x1a\n".parse().ok(), Armies::from_rows([[1, 2], [3, 4]]).ok());
}

#[test]
fn printing_and_then_parsing_gives_the_puzzle_back() {
    let mut words = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut puzzles = Vec::new();
    for round in 0..2000 {
        let most = if round % 100 == 0 { 200 } else { 5 };
        let [rows, columns] = [0; 2].map(|_| (words.next_u32() % most + 1) as usize);
        let clues: Vec<u8> = (0..rows * columns).map(|_| (words.next_u32() % 5) as u8).collect();
        let puzzle = Puzzle::new(rows, columns, clues).unwrap();
        assert_eq!(read(puzzle.to_string()).as_ref(), Ok(&puzzle));
        puzzles.push(puzzle);
    }
    let text: String = puzzles.iter().map(Puzzle::to_string).collect();
    assert_eq!(BatchReader::new(text.as_bytes()).map(Result::unwrap).collect::<Vec<_>>(), puzzles);
}

#[test]
fn numbers_in_a_list_may_carry_any_of_numpys_types() {
    let signed = ["int8", "int16", "int32", "int64", "intc", "intp", "long", "longlong"];
    let unsigned = signed.map(|kind| format!("u{kind}"));
    for kind in signed.into_iter().chain(unsigned.iter().map(String::as_str)).chain(["float64"]) {
        let typed = |text: &str| {
            let wrap =
                |c: char| if c.is_ascii_digit() { format!("np.{kind}({c})") } else { c.into() };
            text.chars().map(wrap).collect::<String>()
        };
        for text in [
            "[[1, 2, 1], [1, 2, 1], [1, 1, 0]]",
            "[(1, 2, 1), (1, 2, 1), (1, 1, 0)]",
            "[1, 2, 1]\n[1, 2, 1]\n[1, 1, 0]\n",
            "grid = np.array([[1, 2, 1], [1, 2, 1], [1, 1, 0]])",
        ] {
            assert_eq!(read(typed(text)), Ok(sample()), "{}", typed(text));
        }
    }
    for cell in
        ["np.int64(5)", "np.int64(-1)", "np.int64(1", "np.sqrt(4)", "np.int64()", "np.int64(1)1"]
    {
        assert!(read(format!("[[0, {cell}]]")).is_err(), "{cell}");
    }
}
