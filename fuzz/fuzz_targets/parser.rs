//! The reader never panics, and what it reads does not depend on how the text reaches it.
#![no_main]

use std::io::Read;

use shtirlits_fuzz::real_text;
use solver_suite::{BatchReader, Puzzle};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let single = read(bytes);
    let (head, tail) = bytes.split_at(bytes.len() / 2);
    assert_eq!(read(head.chain(tail)), single);

    // UTF-16 never takes the reader's fast lane, so this holds the two ways against each other.
    if let Some(text) =
        str::from_utf8(bytes).ok().filter(|text| text.chars().all(|c| c < '\u{feff}'))
    {
        let marked = format!("\u{feff}{text}");
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(read(&utf16[..]), single);
    }

    let batch: Vec<Puzzle> = BatchReader::new(bytes).map_while(Result::ok).collect();
    for puzzle in batch.iter().chain(&single) {
        // The clean text holds no cap.
        let again = read(puzzle.to_string().as_bytes()).unwrap().with_max_army(puzzle.max_army());
        assert_eq!(again.as_ref(), Ok(puzzle));
    }
    // Only a grid with no size line whose first row is a whole 2×2 puzzle may read alone and not as a
    // batch.
    let may_differ = |puzzle: &Puzzle| puzzle.shape().columns() == 5 && puzzle.clues()[0] == 2;
    if let Some(puzzle) = single.ok().filter(|puzzle| !may_differ(puzzle)) {
        assert_eq!(batch, [puzzle]);
    }
});

// Real texts come in here, so the target needs no corpus. The fuzzer then mutates those that it keeps.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    if size > 2 && !seed.is_multiple_of(64) {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    }
    let text = real_text(seed.into());
    let size = text.len().min(most);
    bytes[..size].copy_from_slice(&text[..size]);
    size
});

fn read(input: impl Read) -> Result<Puzzle, String> {
    Puzzle::read(input).map_err(|error| error.to_string())
}
