//! Tables and matrices as pandas, R, MATLAB, Julia and Python write them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use solver_core::{BatchReader, Puzzle};

fn read(text: &str) -> Result<Puzzle, String> {
    text.parse::<Puzzle>().map_err(|error| error.to_string())
}

fn remark(text: &str) -> String {
    Puzzle::read_with_remark(&mut text.as_bytes()).unwrap().1.unwrap_or_default()
}

#[test]
fn each_form_reads_however_it_is_saved() {
    let puzzle = Puzzle::from_rows([[2, 0, 3], [1, 4, 0]]).unwrap();
    for text in [
        // pandas
        ",0,1,2\n0,2,0,3\n1,1,4,0\n",
        "\t0\t1\t2\n0\t2\t0\t3\n1\t1\t4\t0\n",
        "row,0,1,2\n0,2,0,3\n1,1,4,0\n",
        ",far left,middle,far right\n17,2,0,3\n2031-05-04 10:00,1,4,0\n",
        "id,a,b,c\nnorth,2,0,3\nsouth,1,4,0\n",
        "id,column 1,column 2,column 3\nrow 1,2,0,3\nrow 2,1,4,0\n",
        "     0    1    2\n0  2.0  0.0  3.0\n1  1.0  4.0  0.0\n",
        "   left  middle  right\n0     2       0      3\n1     1       4      0\n",
        // R
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2,0,3\n\"2\",1,4,0\n",
        "\"\";\"X1\";\"X2\";\"X3\"\n\"1\";2;0;3\n\"2\";1;4;0\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 2 0 3\n\"2\" 1 4 0\n",
        "V1 V2 V3\n1 2 0 3\n2 1 4 0\n",
        "     [,1] [,2] [,3]\n[1,]    2    0    3\n[2,]    1    4    0\n",
        ",[,1],[,2],[,3]\n[1,],2,0,3\n[2,],1,4,0\n",
        "  a b c\nx 2 0 3\ny 1 4 0\n",
        "The \"first\"!\n\n  V1 V2 V3\n1  2  0  3\n2  1  4  0\n",
        // MATLAB, Octave and Julia
        "[2 0 3; 1 4 0]",
        "B = [2, 0, 3;\n     1, 4, 0;];\n",
        "ans =\n\n     2     0     3\n     1     4     0\n\n",
        "B =\n\n  2×3 uint8 matrix\n\n   2   0   3\n   1   4   0\n",
        "julia> B\n2×3 Matrix{Int64}:\n 2  0  3\n 1  4  0\n",
        "2×3 Array{Float64,2}:\n 2.0  0.0  3.0\n 1.0  4.0  0.0\n",
        // Python
        "[2, 0, 3]\n[1, 4, 0]\n",
        "(2, 0, 3),\n(1, 4, 0),\n",
        "[2. 0.\n 3.]\n[1. 4.\n 0.]\n",
    ] {
        for end in ["\n", "\r\n", "\r", " \n"] {
            let text = text.replace('\n', end);
            let marked = format!("\u{feff}{text}");
            let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.as_bytes(), marked.as_bytes(), &utf16] {
                let batch: Vec<_> = BatchReader::new(bytes).map(Result::ok).collect();
                assert_eq!(Puzzle::read(bytes).ok().as_ref(), Some(&puzzle), "{text:?}");
                assert_eq!(batch, [Some(puzzle.clone())], "{text:?}");
            }
        }
    }
}

#[test]
fn each_form_holds_every_shape() {
    let mut words = Xoshiro256PlusPlus::seed_from_u64(3);
    let sides = [1, 2, 3, 4, 5, 6, 11, 130];
    for (rows, columns) in sides.into_iter().flat_map(|rows| sides.map(|columns| (rows, columns))) {
        let clues: Vec<u8> = (0..rows * columns).map(|_| (words.next_u32() % 5) as u8).collect();
        let header = |label: fn(usize) -> String| (0..columns).map(label).collect::<String>();
        let lines = |gap: &str, line: fn(usize, String) -> String| -> String {
            let row = |row: &[u8]| row.iter().map(u8::to_string).collect::<Vec<_>>().join(gap);
            clues.chunks(columns).map(row).enumerate().map(|(i, row)| line(i, row)).collect()
        };
        let mut texts = vec![
            header(|i| format!(",{i}")) + &lines(",", |i, row| format!("\n{i},{row}")),
            header(|i| format!("  {i}")) + &lines("  ", |i, row| format!("\n{i}  {row}")),
            header(|i| format!(" [,{}]", i + 1))
                + &lines("    ", |i, row| format!("\n[{},] {row}", i + 1)),
            format!("B =\n{}", lines("     ", |_, row| format!("\n {row}"))),
            format!(
                "{rows}×{columns} Matrix{{Int64}}:{}",
                lines("  ", |_, row| format!("\n{row}"))
            ),
        ];
        if rows > 1 {
            texts.push(format!("[{}]", lines(" ", |_, row| row + "; ")));
            texts.push(lines(", ", |_, row| format!("[{row}]\n")));
        }
        for text in texts {
            assert_eq!(read(&text).ok(), Puzzle::new(rows, columns, &*clues).ok(), "{text:?}");
        }
    }
}

#[test]
fn a_named_first_column_is_labels_only_once_it_counts_past_any_clue() {
    let five_rows = "id,a,b\n0,0,1\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n";
    assert!(read(five_rows).unwrap_err().contains("may be labels of the rows"));
    assert_eq!(read(&format!("{five_rows}5,0,1")).ok(), Puzzle::from_rows([[0, 1]; 6]).ok());
}

#[test]
fn a_text_with_two_readings_is_refused_until_it_has_the_size_line_that_the_message_names() {
    let mut cases = vec![
        ("1\t2\t\t1\n1\t\t2\t1\n\t1\t1\t0".to_owned(), "a cell is empty", "3 3"),
        ("1\t1\t1\t1\t\n1\t1\t1\t\t1".to_owned(), "a cell is empty", "2 4"),
    ];
    for separator in [",", ";", "\t", " "] {
        for (text, cause, size) in [
            ("0 1 2 1\n1 1 2 1\n2 1 1 0", "it may be labels", "3 4"),
            ("1 0 0\n2 0 0\n3 0 0\n4 0 0", "it may be labels", "4 3"),
            ("0 1 2 3\n0 1 1 1\n1 1 1 2", "it may be a header", "3 4"),
            ("1.0 2.0 3.0\n0 0 0", "it may be a header", "2 3"),
        ] {
            cases.push((text.replace(' ', separator), cause, size));
        }
    }
    for (text, cause, size) in cases {
        let error = read(&text).expect_err(&text);
        assert!(error.contains(cause) && error.contains(&format!("{size:?}")), "{error}");
        assert!(BatchReader::new(text.as_bytes()).next().unwrap().is_err(), "{text:?}");
        let settled = read(&format!("{size}\n{text}")).unwrap();
        assert_eq!(settled.shape().to_string(), size.replace(' ', "x"));
    }
}

#[test]
fn a_text_that_can_hide_nothing_is_read() {
    let puzzle = read("011/111/211").unwrap();
    for text in ["[[0, 1, 1], [1, 1, 1], [2, 1, 1]]", ",0,1,2\n0,0,1,1\n1,1,1,1\n2,2,1,1"] {
        assert_eq!(read(text).as_ref(), Ok(&puzzle), "{text:?}");
    }
    // The last has a tab before a row whose clues are parted by spaces.
    for text in ["\t1\t\t0\t1\n\t1\t\t0\t1\t", "1,\t0,\t\t1\n1,\t\t0,\t1", "\t1 0 1\n1 0 1"] {
        assert_eq!(read(text), read("101/101"), "{text:?}");
    }
    assert_eq!(remark("2 0 3\n1 4 0"), "no size line, so it is read as a 2x3 grid");
    assert_eq!(remark(",0,1\n0,2,2\n1,0,0"), "without its labels, it is a 2x2 grid");
}

#[test]
fn a_refusal_names_its_cause() {
    #[rustfmt::skip]
    let cases = [
        // Labels on one side only.
        ("0 0 0\n1 0 0\n2 0 0\n3 0 0\n4 0 0\n5 0 0", 6, "its first column may be labels"),
        ("north,0,1\nsouth,1,0", 2, "its first column may be labels"),
        ("1 2 3 4 5\n0 0 0 0 0", 1, "its first row may be a header"),
        ("0,1\n0,0\n0,0", 1, "its first row may be a header"),
        ("0,3\n1,0\n2,0", 1, "its first column may be labels"),
        ("My puzzle\n0 1 2\n1 1 0", 1, "may be labels of the rows"),
        ("Hello, world\n1 0 1\n2 1 1", 1, "may be labels of the rows"),
        ("id\tA1\tA2\nrow 1\t0\t1\nrow 2\t1\t0", 3, "starts with a letter"),
        ("\"id\" a b\nrow 1 0 1\nrow 2 1 0", 3, "found the same label again"),
        // Empty cells, which may leave a first row that looks like a size.
        ("\t2\t1\n1\t2\t1\n1\t1\t0", 1, "a cell is empty"),
        ("\t0\t2\n1\t2\t1", 1, "a cell is empty"),
        ("2\t\t2\n1\t0\t\n\t1\t1", 1, "a cell is empty"),
        ("1\t2\t1\n1\t\t1\n1\t1\t0", 2, "a cell is empty"),
        ("B =\n1\t\t1\n\t1\t0", 2, "a cell is empty"),
        ("a\tb\tc\nx\t1\t\t2\ny\t\t1\t2", 2, "a cell is empty"),
        // Tables with a slip.
        (",0,1\n0,0,1\n2,1,0", 3, "found \"2\", expected the next row's label"),
        (",0,1\n0,0,1\n1,1", 3, "found a row of 1, expected 2"),
        (",a,b,c\n0,0,1", 2, "found a row of 2, expected 3 as in the header"),
        (",a,b\n0,0,1\n1,,0", 3, "found an empty cell"),
        ("  a b\nx 0 7\ny 1 0", 2, "found 7, expected a clue"),
        ("   0  1\n0  0  1\n1  NaN  0", 3, "found \"NaN\", expected a clue"),
        (",0,1", 1, "expected a row with its label"),
        // Parts of a large matrix.
        ("   0  1  ...  98  99\n0  0  0  ...  0  0", 1, "only the edges"),
        ("   c0  ...  c99\nr0  0  ...  0\n\n[1 rows x 100 columns]", 1, "only the edges"),
        ("array([[0, ..., 1],\n       [1, ..., 0]], shape=(2, 900))", 1, "only the edges"),
        ("    0  1\n0   0  0\n..  .. ..\n99  0  0", 3, "only the edges"),
        ("     [,1]\n[1,]    0\n     [,2]\n[1,]    0", 3, "printed in blocks"),
        ("B =\n\n  Columns 1 through 2\n\n  0  0", 3, "printed in blocks"),
        // Matrices.
        ("3×2 Matrix{Int64}:\n 0  0  0\n 0  0  0", 2, "2 in each row of the 3x2 puzzle"),
        ("3×2 Matrix{Int64}:\n 0  0\n 0  0", 3, "expected row 3 of the 3x2 puzzle"),
        ("1x2 O\n0 0", 1, "found \"O\", expected a clue"),
        ("N =\n2\n0 1\n1 0", 3, "the lines under \"=\" are read as rows"),
        ("[0 1; 1]", 1, "found a row of 1, expected 2"),
        ("[0 1; 1 0]'", 1, "found \"'\", expected the end of the line"),
        ("[0 1\n 1 0]", 1, "a flattened grid"),
        ("[0, 1]\n[1, 0]\n\n[0, 0]\n[0, 0]", 4, "may be another puzzle"),
    ];
    for (text, line, cause) in cases {
        let error = read(text).expect_err(text);
        assert!(error.starts_with(&format!("line {line},")), "{text:?}: {error}");
        assert!(error.contains(cause), "{text:?}: {error}");
    }
}

#[test]
fn a_batch_tells_once_which_size_it_has_found() {
    let mut batch = BatchReader::new("1 2 1\n1 1 0\n".as_bytes());
    assert!(batch.next().unwrap().is_ok());
    assert_eq!(batch.take_remark().unwrap(), "no size line, so it is read as a 2x3 grid");
    assert_eq!(batch.take_remark(), None);
}
