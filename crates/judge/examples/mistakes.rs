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
        let is_ready = |&a: &usize| {
            self.neighbours(a).filter(|b| served >> b & 1 == 1).count() == self.clues[a]
        };
        let ready = (0..cells).filter(is_ready).map(|cell| 1 << cell).sum::<usize>() & !served;
        (1..=ready).filter(|&set| set & !ready == 0 && allows(Step { set, ready, army })).find_map(
            |set| {
                let mut armies = self.peel(served | set, army, allows)?;
                (0..cells).filter(|cell| set >> cell & 1 == 1).for_each(|cell| armies[cell] = army);
                Some(armies)
            },
        )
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
            return (0..cell)
                .all(|cell| self.larger(armies, cell) == self.clues[cell])
                .then(|| armies.to_vec());
        }
        (0..10).find_map(|army| {
            armies[cell] = army;
            accepts(armies, cell).then(|| self.fill(armies, cell + 1, accepts))?
        })
    }

    /// Whether each cell can claim its clue's worth of borders, none of them twice.
    fn can_orient(&self) -> bool {
        let cells = 0..self.clues.len();
        (0..1 << self.clues.len()).all(|set: usize| {
            let members = cells.clone().filter(|cell| set >> cell & 1 == 1);
            let borders = |a| self.neighbours(a).filter(|&b| set >> b & 1 == 0 || b > a).count();
            members.clone().map(|cell| self.clues[cell]).sum::<usize>()
                <= members.map(borders).sum()
        })
    }
}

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
        "stale" => grid
            .fill(&mut zeros(), 0, &|armies, cell| grid.larger(armies, cell) <= grid.clues[cell]),
        "always-3" => {
            let clue = |cell: usize| {
                if cell % 3 < side { grid.clues.get(cell / 3 * side + cell % 3) } else { None }
            };
            let armies =
                Grid { side: 3, clues: (0..9).map(|cell| *clue(cell).unwrap_or(&0)).collect() }
                    .solve();
            armies.map(|armies| {
                armies.chunks(3).take(side).flat_map(|row| &row[..side]).copied().collect()
            })
        }
        "low-centre" => grid.peel(0, 9, &|step| step.army < 8 || step.set & 1 << 4 == 0),
        "slow" => grid.solve().or_else(|| grid.fill(&mut zeros(), 0, &|_, _| true)),
        other => match other.strip_prefix("sizes-").and_then(|sizes| sizes.parse().ok()) {
            Some(sizes) => grid.peel(0, sizes, &|_| true),
            None => return Err(io::Error::other("no such mistake; see the source for the names")),
        },
    };
    match armies {
        Some(armies) => armies.iter().for_each(|army| print!("{army} ")),
        None => print!("NO SOLUTION"),
    }
    Ok(())
}
