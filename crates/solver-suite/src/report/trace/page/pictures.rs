//! The numbers of a large grid, as a picture. The page holds one byte for each pixel, and a script paints it.

use std::io::{self, Write};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, html};
use solver_core::{Armies, Puzzle, Shape};

use super::Scale;
use crate::report::numbers::grouped;
use crate::report::trace::tries::{Tries, block_for, divided};

/// The most pixels each way. On a larger grid, a pixel stands for a block of cells.
const MOST_PIXELS: usize = 1024;

/// A picture that would be flatter or taller than this is stretched, so that it can be seen.
const FLATTEST: f64 = 6.0;
const TALLEST: f64 = 0.5;

/// The mean of each pixel's block, rounded up so that no work disappears.
pub(super) fn tries_for_each_pixel(tries: &Tries) -> Tries {
    let block = block_for(tries.shape, MOST_PIXELS);
    let mut means = tries.in_blocks(block);
    for count in &mut means.counts {
        *count = count.div_ceil(block.cells() as u64);
    }
    means
}

pub(super) fn note_on_pixels(grid: Shape) -> Markup {
    let block = block_for(grid, MOST_PIXELS);
    html! {
        @if block.cells() > 1 { p { "One pixel stands for " (block) " cells, and shows their mean tries." } }
    }
}

pub(super) fn legend(scale: Scale) -> Markup {
    html! {
        p.swatches {
            @for tries in scale.powers_of_ten() {
                span { i.swatch data-shade=(shade_of(scale.heat(tries))) {} (grouped(tries)) }
            }
        }
    }
}

pub(super) fn clues(puzzle: &Puzzle) -> Markup {
    let shades = sampled(puzzle.shape(), |cell| 1.0 - f64::from(puzzle.clues()[cell]) / 4.0);
    picture("The clues, from 0 in white to 4 in black", "grey", puzzle.shape(), &shades)
}

pub(super) fn answer(strategy: &str, armies: &Armies, max_army: u8) -> Markup {
    let shades = sampled(armies.shape(), |cell| {
        f64::from(armies.values()[cell]) / f64::from(max_army.max(1))
    });
    let label = format!("The answer of {strategy}, from 0 in black to {max_army} in white");
    picture(&label, "grey", armies.shape(), &shades)
}

/// `tries` has one count for each pixel.
pub(super) fn tries(strategy: &str, tries: &Tries, scale: Scale) -> Markup {
    let shades = sampled(tries.shape, |pixel| scale.heat(tries.counts[pixel]));
    picture(
        &format!("The tries of {strategy} on each cell, the most in yellow"),
        "heat",
        tries.shape,
        &shades,
    )
}

fn shade_of(share: f64) -> u8 {
    (255.0 * share).round() as u8
}

/// The shade of the first cell of each pixel's block. `share` is from 0 to 1.
fn sampled(grid: Shape, share: impl Fn(usize) -> f64) -> Vec<u8> {
    let block = block_for(grid, MOST_PIXELS);
    let mut shades = Vec::new();
    for row in (0..grid.rows()).step_by(block.rows()) {
        for column in (0..grid.columns()).step_by(block.columns()) {
            shades.push(shade_of(share(row * grid.columns() + column)));
        }
    }
    shades
}

fn picture(label: &str, palette: &str, grid: Shape, shades: &[u8]) -> Markup {
    let pixels = divided(grid, block_for(grid, MOST_PIXELS));
    let aspect = (pixels.columns() as f64 / pixels.rows() as f64).clamp(TALLEST, FLATTEST);
    html! {
        figure aria-label=(label) {
            canvas role="img" aria-label=(label) width=(pixels.columns()) height=(pixels.rows())
                style=(format!("aspect-ratio:{aspect:.3}")) data-palette=(palette)
                data-shades=(BASE64_STANDARD.encode(shades)) {}
            figcaption aria-hidden="true" { (label) }
        }
    }
}

pub(super) fn write_script(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<script>\n{}</script>", include_str!("pictures.js"))
}
