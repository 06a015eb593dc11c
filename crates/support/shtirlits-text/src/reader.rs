//! Tells from the start of a puzzle how its rows are written and what gives its shape.

use std::io::Read;

use crate::brackets::{self, OPENING};
use crate::cursor::{Cell, Cursor, Gap};
use crate::error::{Cause, ParseError, Result};
use crate::heading::{self, Heading, KEPT, Title};
use crate::rows::{Grid, Rows, Size, split_at_slashes};
use crate::sized::{self, Layout};
use crate::source::Place;
use crate::word::{CLUE, Word, is_times};
use crate::{bare, table};

const SIZE: &str = "a size, N or R C";
const END: &str = "the end of the input after the";
const NO_SIZE_LINE: &str = "is the size line (N, or R C) missing?";
const NO_LABELS: &str = "leave out any header and labels of rows";
const TWO_COLUMNS: &str = "a grid of two columns needs a size line";

/// The largest clue of a corner. A text that starts with more starts with its size.
const MAX_FIRST_CLUE: u64 = 2;

/// Reads the clues of one puzzle or of several.
pub struct Reader<R> {
    cursor: Cursor<R>,
    is_batch: bool,
    is_first: bool,
    /// What the writer of the first puzzle may not expect of its reading.
    pub remark: Option<String>,
    /// This becomes the remark if no second puzzle follows.
    if_alone: Option<String>,
}

impl<R: Read> Reader<R> {
    /// Reads from `input`, and waits for no more of it than the next puzzle takes.
    pub fn new(input: R) -> Self {
        let cursor = Cursor::new(input);
        Self { cursor, is_batch: false, is_first: true, remark: None, if_alone: None }
    }

    /// Reads an input that holds exactly one puzzle.
    pub fn only_puzzle(&mut self) -> Result<Grid> {
        let grid = self.first_puzzle();
        self.is_first = false;
        self.cursor.source.keeps_all = false;
        self.cursor.settle(grid)
    }

    /// Reads the next puzzle, up to the end of its last line. An input with none at all is refused.
    pub fn next_puzzle(&mut self) -> Result<Option<Grid>> {
        self.is_batch = true;
        if self.is_first {
            return self.only_puzzle().map(Some);
        }
        let if_alone = self.if_alone.take();
        if self.cursor.item().is_none() {
            self.remark = if_alone;
            return self.cursor.settle(Ok(None));
        }
        let grid = self.puzzle(None);
        self.remark = None;
        self.cursor.settle(grid).map(Some)
    }

    fn first_puzzle(&mut self) -> Result<Grid> {
        let title = match heading::read(&mut self.cursor)? {
            Heading::Call(grid) => return self.with_nothing_after(grid),
            Heading::Name => {
                let grid = self.matrix()?;
                return self.with_nothing_after(grid);
            }
            Heading::Titles(title) => title,
        };
        let hint = match (&title, self.cursor.source.peek()) {
            (Some(title), None) => Some(title.hint()),
            (_, Some(_)) if self.cursor.cell.hole.is_some() => Some(NO_LABELS.into()),
            _ => None,
        };
        let plain = self.puzzle(title).and_then(|grid| self.with_nothing_after(grid));
        match self.cursor.settle(plain) {
            Ok(grid) => Ok(grid),
            Err(refusal) => self.retry_as_table(refusal, hint),
        }
    }

    /// Reads a text again that was refused as plain clues. If it is no table, the refusal stands.
    fn retry_as_table(&mut self, mut refusal: ParseError, hint: Option<String>) -> Result<Grid> {
        // An empty cell is the likelier cause of a row that does not fit.
        if let Some(empty_cell) = self.cursor.empty_cells.doubt()
            && refusal.is_in_layout()
        {
            refusal = empty_cell;
        }
        let grid = table::read(&mut self.cursor, refusal.with_any_hint(hint))?;
        self.remark = Some(format!("without its labels, it is a {} grid", grid.size));
        Ok(grid)
    }

    /// Refuses whatever follows the puzzle, unless the input is a batch.
    fn with_nothing_after(&mut self, grid: Grid) -> Result<Grid> {
        if self.is_batch {
            return Ok(grid);
        }
        self.remark = self.remark.take().or(self.if_alone.take());
        let Some(next) = self.cursor.item() else { return Ok(grid) };
        let at = self.cursor.at();
        let end = format!("{END} {} puzzle", grid.size);
        if !next.is_numeric() && !OPENING.contains(&next) {
            // Anything else is refused for what it is.
            self.cursor.number(&end)?;
        }
        let error = at.found("more numbers", end).because(Cause::MorePuzzles);
        Err(error.with_any_hint(self.remark.is_some().then_some(TWO_COLUMNS)))
    }

    /// Reads what stands under `B =`. Its lines are rows, unless they show their shape themselves.
    fn matrix(&mut self) -> Result<Grid> {
        let cursor = &mut self.cursor;
        if cursor.item().is_some_and(|c| OPENING.contains(&c)) {
            return brackets::grid(cursor);
        }
        let first = cursor.due_number(CLUE.name)?;
        if cursor.item_on_line().is_some_and(is_times) {
            return after_times(cursor, first);
        }
        let mut rows = Rows::default();
        rows.values.push(first.within(CLUE)?);
        let result = rows.read_all(cursor, CLUE);
        result.map_err(|error| error.with_layout_hint("the lines under \"=\" are read as rows"))?;
        cursor.empty_cells.check()?;
        self.remark = Some(without_size(rows.size));
        rows.into_unbounded_grid(&self.cursor)
    }

    /// Reads a puzzle from its first character.
    fn puzzle(&mut self, title: Option<Title>) -> Result<Grid> {
        let cursor = &mut self.cursor;
        let next = cursor.source.peek().ok_or_else(|| cursor.unexpected(SIZE))?;
        if OPENING.contains(&next) {
            return brackets::grid(cursor);
        }
        let start = Start { place: cursor.source.place, cell: cursor.cell };
        let word = cursor.word(if cursor.cell.hole.is_some() { CLUE.name } else { SIZE });
        if cursor.text.contains('/') && !cursor.text.starts_with('/') {
            let grid = split_at_slashes(&cursor.text, word.at)?;
            cursor.end_line()?;
            return Ok(grid);
        }
        let first = cursor.as_number(word, SIZE)?;
        if cursor.item_on_line().is_some_and(is_times) {
            return after_times(cursor, first);
        }
        let Some(second) = cursor.number(SIZE)? else {
            return sized::read(cursor, size(first, first)?, Layout::Free, Vec::new());
        };
        if second.cell.gap == Gap::ZeroWidth {
            return Err(second.at.found("a zero-width space between digits", SIZE));
        }
        let Some(third) = cursor.number(CLUE.name)? else { return self.after_two(first, second) };
        self.after_three([first, second, third], start, title)
    }

    /// Reads on after three numbers in a line: a square's side and two clues, or else the first
    /// clues of a grid with no size line.
    fn after_three(
        &mut self,
        numbers: [Word; 3],
        start: Start,
        title: Option<Title>,
    ) -> Result<Grid> {
        let cursor = &mut self.cursor;
        let first = numbers[0].value;
        let square = square(cursor, numbers);
        let may_lack_clue = first == 2 && cursor.source.peek().is_none();
        // A batch must answer a whole puzzle before it waits for more.
        let is_whole = square.is_ok() && (self.is_batch || cursor.item().is_none());
        let may_be_bare = self.is_first && first <= MAX_FIRST_CLUE;
        let after_square = cursor.at();
        if is_whole || !may_be_bare || !cursor.go_back(start.place, start.cell) {
            return square.map_err(|error| error.with_layout_hint(NO_SIZE_LINE));
        }

        let grid = match bare::read(cursor, title.as_ref()) {
            Ok(grid) => grid,
            Err(error) if square.is_ok() => return Err(error.because(Cause::MorePuzzles)),
            Err(_) if may_lack_clue => return square,
            Err(error) => return Err(error),
        };
        // If every row starts with 2, each may be a 2×2 puzzle on a line of its own.
        if square.is_ok() && grid.values.chunks(grid.size.columns).all(|row| row[0] == 2) {
            let error = after_square.found("more numbers", format!("{END} 2x2 puzzle"));
            return Err(error.with_hint(NO_SIZE_LINE).because(Cause::MorePuzzles));
        }
        self.remark = Some(without_size(grid.size));
        Ok(grid)
    }

    /// Reads on after `R C`, which could also be a row of two clues, or a whole 1×1 puzzle.
    fn after_two(&mut self, rows: Word, columns: Word) -> Result<Grid> {
        let cursor = &mut self.cursor;
        let has_empty_cell = cursor.empty_cells.are_on_this_line();
        if self.is_first && rows.value == 1 && cursor.item().is_none() {
            return Ok(Grid::new(size(rows, rows)?, vec![columns.within(CLUE)?]));
        }
        let grid = size(rows, columns)
            .and_then(|size| sized::read(cursor, size, Layout::RowByRow, Vec::new()));
        let may_be_row = rows.value.max(columns.value) <= MAX_FIRST_CLUE
            || (rows.value == 0 && columns.within(CLUE).is_ok());
        if !self.is_first || !may_be_row {
            return grid;
        }
        if has_empty_cell {
            // The next row shows whether every row has that cell empty.
            if grid.is_err() && cursor.item().is_some() {
                let _ = cursor.line(&mut Vec::new(), 2, CLUE);
            }
            cursor.empty_cells.check()?;
        }
        let hint = label_hint(rows, columns);
        let grid = grid.map_err(|error| error.with_layout_hint(TWO_COLUMNS).with_any_hint(hint))?;
        if columns.value == 2 {
            let advice = format!("if it is a row, put the line \"{} 2\" above it", rows.value + 1);
            let remark = format!("the first line is read as the size, {}; {advice}", grid.size);
            self.if_alone = Some(remark);
        }
        Ok(grid)
    }
}

/// Where a puzzle starts, so that it can be read again in another way.
struct Start {
    place: Place,
    cell: Cell,
}

/// A size of 0 is refused, and is likelier a table's first label.
fn label_hint(rows: Word, columns: Word) -> Option<&'static str> {
    if rows.value != 0 || columns.cell.gap < Gap::Comma {
        return None;
    }
    Some(if columns.value == 1 { bare::HEADER } else { bare::LABELS })
}

/// Reads on from the `x` of `3x4`. The line may go on with clues, or with a matrix's type, as in
/// Julia's `3×4 Matrix{Int64}:` and MATLAB's `3×4 int32 matrix`.
fn after_times(cursor: &mut Cursor<impl Read>, rows: Word) -> Result<Grid> {
    cursor.source.advance();
    let columns = cursor.due_number(SIZE)?;
    let size = size(rows, columns)?;
    if cursor.item_on_line().is_some_and(char::is_alphabetic) {
        let at = cursor.at();
        let caption = cursor.rest_of_line(KEPT);
        if !caption.contains(':') && !caption.contains("matrix") && !caption.contains("array") {
            return Err(at.found(format!("{caption:?}"), CLUE.name));
        }
    }
    let layout = if cursor.item_on_line().is_none() { Layout::RowByRow } else { Layout::Free };
    sized::read(cursor, size, layout, Vec::new())
}

/// Reads a square whose clues start on the line of its size.
fn square(cursor: &mut Cursor<impl Read>, [side, first, second]: [Word; 3]) -> Result<Grid> {
    let size = size(side, side)?;
    if size.cells() == 1 {
        return Err(second.at.found("too many clues", "1 for a 1x1 puzzle"));
    }
    let mut clues = vec![first.within(CLUE)?, second.within(CLUE)?];
    cursor.line(&mut clues, size.cells(), CLUE)?;
    let on_first_line = clues.len() as u64 + 1;
    let grid = sized::read(cursor, size, Layout::Free, clues)?;
    let lines = cursor.at().line - side.at.line + 1;
    // If the side and the clues together fill a rectangle, the side may be a clue too.
    let is_rectangle = lines > 1 && lines * on_first_line == size.cells() as u64 + 1;
    if is_rectangle && side.within(CLUE).is_ok() {
        return Err(side.at.found(format!("{lines} rows of {on_first_line} clues"), SIZE));
    }
    Ok(grid)
}

fn without_size(size: Size) -> String {
    format!("no size line, so it is read as a {size} grid")
}

fn size(rows: Word, columns: Word) -> Result<Size> {
    Size::new(rows.value, columns.value, rows.at)
}
