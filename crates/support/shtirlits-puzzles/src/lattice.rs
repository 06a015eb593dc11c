//! The armies behind the `lattice` and `spoilt-lattice` families: periodic textures of few levels.

use solver_core::Shape;

use crate::Dice;
use crate::ground::paint;

/// The longest period of dots and motifs, in cells.
const LONGEST_PERIOD: usize = 6;

/// The army in a row and a column, before it is wrapped round into the levels.
type Texture = Box<dyn Fn(usize, usize) -> usize>;

/// A block of armies, row by row, repeated. Each band of blocks lies `shift` cells to the side of the
/// one above.
fn wallpaper(block: Vec<u8>, width: usize, shift: usize) -> Texture {
    let height = block.len() / width;
    Box::new(move |row, column| {
        let band = row / height;
        let row_in_block = row % height;
        let column_in_block = (column + band * shift) % width;
        block[row_in_block * width + column_in_block].into()
    })
}

/// Bricks with mortar above and to the left. In three levels, every other brick stands out.
fn bricks(height: usize, width: usize, top: u8) -> Texture {
    Box::new(move |row, column| {
        // Every other course is moved by half a brick.
        let course = row / height;
        let along = column + (course % 2) * width / 2;
        let is_mortar = row.is_multiple_of(height) || along.is_multiple_of(width);
        if is_mortar { 0 } else { (1 + along / width % 2).min(top.into()) }
    })
}

fn any_texture(top: u8, dice: &mut Dice) -> Texture {
    let height = 2 + dice.below(LONGEST_PERIOD - 1);
    let width = 2 + dice.below(LONGEST_PERIOD - 1);
    let cells = height * width;
    let shift = dice.pick(&[0, 0, width / 2]);
    match dice.below(5) {
        // Dots.
        0 => {
            let mut block = vec![0; cells];
            let lower_dot = dice.below(cells - 1);
            block[lower_dot] = top.saturating_sub(1);
            block[cells - 1] = top;
            wallpaper(block, width, shift)
        }
        // A motif. Its first and last cells differ, so that none is flat.
        1 => {
            let mut block: Vec<u8> = (0..cells).map(|_| dice.up_to(top)).collect();
            block[0] = 0;
            block[cells - 1] = top;
            wallpaper(block, width, shift)
        }
        // Stripes, in which a step down goes as far as `down` cells, and one to the right as `across`.
        2 => {
            let [down, across] = dice.pick(&[[1, 0], [0, 1], [1, 1], [1, 2], [2, 1]]);
            let width = usize::max(down, across) + dice.below(3);
            Box::new(move |row, column| (row * down + column * across) / width)
        }
        // A chessboard in two levels, and gingham in three.
        3 => {
            let side = 1 + dice.below(4);
            Box::new(move |row, column| row / side % 2 + column / side % 2)
        }
        _ => bricks(height, 2 * width, top),
    }
}

/// One in four is plain: it has a dot in every cell whose row and column, from 0, are both odd.
pub(crate) fn lattice_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let top = dice.top_of_few_levels(max_army);
    let is_plain = dice.one_in(4);
    let texture = if is_plain { wallpaper(vec![0, 0, 0, 1], 2, 0) } else { any_texture(top, dice) };
    let is_upside_down = !is_plain && dice.one_in(2);
    paint(shape, |row, column| {
        let army = (texture(row, column) % usize::from(top + 1)) as u8;
        if is_upside_down { top - army } else { army }
    })
}

/// In half of the puzzles, the overwritten armies use only the texture's own levels.
pub(crate) fn spoilt_lattice_armies(shape: Shape, max_army: u8, dice: &mut Dice) -> Vec<u8> {
    let mut armies = lattice_armies(shape, max_army, dice);
    let own_top = armies.iter().copied().max().unwrap_or(0);
    let top = dice.pick(&[own_top, max_army]);
    let cells_per_defect = dice.pick(&[100, 100, 250, 250, 1_000, 10_000]);
    for _ in 0..shape.cells().div_ceil(cells_per_defect) {
        let cell = dice.below(shape.cells());
        armies[cell] = dice.up_to(top);
    }
    armies
}
