//! The README's picture: a photograph, its clues, and the answer that `auto` finds from them.

use std::fs::File;

use anyhow::{Result, bail};
use image::{GrayImage, imageops};
use shtirlits_benches::photos::PHOTOS;
use solver_suite::{Auto, MAX_ARMY, Outcome, Solver};

use crate::pages::root;

const FILE: &str = "recovered.png";

/// White pixels between the panels.
const GAP: u32 = 12;

pub(crate) fn recovered() -> Result<String> {
    let [_, camera, ..] = PHOTOS;
    let photo = shtirlits_pictures::read_grey(File::open(camera.path())?)?;
    let puzzle = camera.puzzle();
    let Outcome::Solved(armies) = Auto::default().solve(&puzzle) else { bail!("it is not solved") };
    let answer = shtirlits_pictures::read_grey(&shtirlits_pictures::png(&armies, MAX_ARMY)?[..])?;
    let (width, height) = photo.dimensions();
    let clue = |x, y| [255 - 63 * puzzle.clues()[(y * width + x) as usize]].into();

    let mut page = GrayImage::from_pixel(3 * width + 2 * GAP, height, [255].into());
    for (place, panel) in (0..).zip([photo, GrayImage::from_fn(width, height, clue), answer]) {
        imageops::replace(&mut page, &panel, place * i64::from(width + GAP), 0);
    }
    page.save(root().join("docs").join(FILE))?;
    Ok(format!("![A photograph, its clues, and the answer found from the clues alone]({FILE})\n"))
}
