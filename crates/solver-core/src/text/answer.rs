//! Lines of numbers to armies.

use std::io::Read;

use super::error::ParseError;
use super::lexer::Lexer;
use crate::{Armies, MAX_ARMY, Shape};

const ARMY: &str = "an army from 0 to 9";

pub(super) fn armies(input: &mut dyn Read) -> Result<Armies, ParseError> {
    let mut lexer = Lexer::new(input);
    // `NO SOLUTION` must not pass for a title.
    lexer.seen_number = true;
    let (mut shape, mut values, mut last_line) = (None::<Shape>, Vec::new(), None);
    while let Some(first) = lexer.number(ARMY)? {
        // The answers of a batch are parted by empty lines, and must not be joined into one.
        if last_line.replace(first.at.line).is_some_and(|last| first.at.line > last + 1) {
            return Err(first.at.found("more rows after a gap", "one answer"));
        }
        let (before, mut next) = (values.len(), Some(first));
        while let Some(number) = next {
            let army = u8::try_from(number.value).ok().filter(|&army| army <= MAX_ARMY);
            values.push(army.ok_or_else(|| number.at.found(number.value, ARMY))?);
            next = lexer.number_on_line(ARMY)?;
        }
        let width = values.len() - before;
        if let Some(columns) = shape.map(Shape::columns).filter(|&columns| columns != width) {
            return Err(first.at.found(format_args!("a row of {width}"), columns));
        }
        shape = Some(Shape::new(values.len() / width, width).map_err(|why| first.at.error(why))?);
    }
    let shape = shape.ok_or_else(|| lexer.at().found("the end of the input", ARMY))?;
    Armies::new(shape.rows(), shape.columns(), values).map_err(|why| lexer.at().error(why))
}
