//! The mistakes that people make in SGU 125, one for each name, to try `shtirlits judge` on.
//!
//! ```sh
//! rustc -O mistakes.rs && shtirlits judge -- ./mistakes greedy
//! ```

use std::io;

type Armies = Option<Vec<u8>>;

struct Grid {
    side: usize,
    clues: Vec<usize>,
}

impl Grid {
    fn neighbours(&self, a: usize) -> impl Iterator<Item = usize> {
        let n = self.side;
        (0..n * n).filter(move |b| (a / n).abs_diff(b / n) + (a % n).abs_diff(b % n) == 1)
    }

    /// Serves armies from the top down, `levels` of them, to any set of ready cells that `allows`.
    fn peel(&self, served: usize, levels: u8, allows: &dyn Fn(Step) -> bool) -> Armies {
        let cells = self.clues.len();
        if served.count_ones() as usize == cells {
            return Some(vec![0; cells]);
        }
        let army = levels.checked_sub(1)?;
        let mut ready = 0;
        for cell in 0..cells {
            let larger = self.neighbours(cell).filter(|&other| contains(served, other)).count();
            if !contains(served, cell) && larger == self.clues[cell] {
                ready |= 1 << cell;
            }
        }
        for set in 1..=ready {
            let is_ready = set & !ready == 0;
            if !is_ready || !allows(Step { set, ready, army }) {
                continue;
            }
            if let Some(mut armies) = self.peel(served | set, army, allows) {
                for cell in (0..cells).filter(|&cell| contains(set, cell)) {
                    armies[cell] = army;
                }
                return Some(armies);
            }
        }
        None
    }

    fn solve(&self) -> Armies {
        self.peel(0, 10, &|_| true)
    }

    fn larger(&self, armies: &[u8], cell: usize) -> usize {
        self.neighbours(cell).filter(|&other| armies[other] > armies[cell]).count()
    }

    /// Fills cell after cell, and goes on whenever `accepts` the latest.
    fn fill(
        &self,
        armies: &mut [u8],
        cell: usize,
        accepts: &dyn Fn(&[u8], usize) -> bool,
    ) -> Armies {
        if cell == armies.len() {
            let fits = (0..cell).all(|cell| self.larger(armies, cell) == self.clues[cell]);
            return fits.then(|| armies.to_vec());
        }
        for army in 0..10 {
            armies[cell] = army;
            if !accepts(armies, cell) {
                continue;
            }
            if let Some(found) = self.fill(armies, cell + 1, accepts) {
                return Some(found);
            }
        }
        None
    }

    /// Whether each cell can claim its clue's worth of borders, none of them twice.
    fn can_orient(&self) -> bool {
        let cells = self.clues.len();
        (0..1 << cells).all(|set| {
            let mut claims = 0;
            let mut borders = 0;
            for cell in (0..cells).filter(|&cell| contains(set, cell)) {
                claims += self.clues[cell];
                // A border within the set is counted from only one of its sides.
                let counts = |&other: &usize| !contains(set, other) || other > cell;
                borders += self.neighbours(cell).filter(counts).count();
            }
            claims <= borders
        })
    }

    /// Pads the grid with zeros to 3×3, solves that, and cuts the answer back.
    fn solve_as_3x3(&self) -> Armies {
        let side = self.side;
        let clue = |cell: usize| {
            let (row, column) = (cell / 3, cell % 3);
            if row < side && column < side { self.clues[row * side + column] } else { 0 }
        };
        let padded = Grid { side: 3, clues: (0..9).map(clue).collect() };
        let armies = padded.solve()?;
        Some(armies.chunks(3).take(side).flat_map(|row| &row[..side]).copied().collect())
    }
}

fn contains(set: usize, cell: usize) -> bool {
    (set >> cell) & 1 == 1
}

/// One army, given to a set of the cells that are ready for it.
struct Step {
    set: usize,
    ready: usize,
    army: u8,
}

fn main() -> io::Result<()> {
    let text = io::read_to_string(io::stdin())?;
    let mut clues: Vec<usize> =
        text.split_whitespace().filter_map(|word| word.parse().ok()).collect();
    let side = clues.remove(0);
    let grid = Grid { side, clues };
    let zeros = || vec![0; side * side];
    let mistake = std::env::args().nth(1).unwrap_or_default();

    let armies = match mistake.as_str() {
        "greedy" => grid.peel(0, 10, &|step| step.set == step.ready),
        "no-ties" => grid.peel(0, 10, &|step| step.set.is_power_of_two()),
        "cycles" => grid.solve().or(grid.can_orient().then(zeros)),
        "stale" => {
            let accepts = |armies: &[u8], cell| grid.larger(armies, cell) <= grid.clues[cell];
            grid.fill(&mut zeros(), 0, &accepts)
        }
        "always-3" => grid.solve_as_3x3(),
        "low-centre" => grid.peel(0, 9, &|step| step.army < 8 || !contains(step.set, 4)),
        "slow" => grid.solve().or_else(|| grid.fill(&mut zeros(), 0, &|_, _| true)),
        other => match other.strip_prefix("sizes-").and_then(|sizes| sizes.parse().ok()) {
            Some(sizes) => grid.peel(0, sizes, &|_| true),
            None => return Err(io::Error::other("no such mistake; see the source for the names")),
        },
    };
    match armies {
        Some(armies) => {
            for army in armies {
                print!("{army} ");
            }
        }
        None => print!("NO SOLUTION"),
    }
    Ok(())
}
