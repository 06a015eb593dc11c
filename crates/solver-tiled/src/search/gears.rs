//! The search starts light, and shifts to stronger methods as conflicts pile up.
//!
//! ```text
//! Quick -> Local -> Textbook -> Local -> Textbook, for longer -> ...
//! ```
//!
//! It comes back to `Local` because one hard spot should not slow the rest of a large board. Every
//! shift is a restart, and the saved phases bring back what was not in doubt.

use crate::tuning::SearchTuning;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gear {
    /// As `Local`, without the rank rule.
    Quick,
    /// A conflict takes back only the segments that it went through.
    Local,
    /// A conflict takes back all later segments too, armies are decided as well as comparisons, and
    /// restarts follow Luby's sequence.
    Textbook,
}

pub(super) struct Gears {
    tuning: SearchTuning,
    gear: Gear,
    /// The conflicts of one turn in `Local`.
    turn: u64,
    conflicts: u64,
    /// The count of conflicts at which `Local` or `Textbook` ends.
    shift_at: u64,
    restart_at: u64,
    textbook_turns: u64,
    textbook_runs: u64,
}

impl Gears {
    pub(super) fn new(gear: Gear, cells: usize, tuning: SearchTuning) -> Self {
        let turn = tuning.local_conflicts(cells);
        Self {
            tuning,
            gear,
            turn,
            conflicts: 0,
            shift_at: turn,
            restart_at: 0,
            textbook_turns: 0,
            textbook_runs: 0,
        }
    }

    pub(super) fn gear(&self) -> Gear {
        self.gear
    }

    pub(super) fn count_conflict(&mut self) {
        self.conflicts += 1;
    }

    /// The gear to restart in, if it is time for that.
    #[inline]
    pub(super) fn next_restart(&mut self, cells_swept: usize) -> Option<Gear> {
        let is_due = match self.gear {
            Gear::Quick => self.conflicts > self.tuning.quick_conflicts(cells_swept),
            Gear::Local => self.conflicts >= self.shift_at,
            Gear::Textbook => self.conflicts >= self.restart_at,
        };
        is_due.then(|| self.start_run())
    }

    fn start_run(&mut self) -> Gear {
        match self.gear {
            Gear::Textbook if self.conflicts < self.shift_at => {}
            Gear::Quick | Gear::Textbook => {
                (self.gear, self.shift_at) = (Gear::Local, self.conflicts + self.turn);
            }
            Gear::Local => {
                self.textbook_turns += 1;
                (self.gear, self.shift_at) =
                    (Gear::Textbook, self.conflicts + self.turn * self.textbook_turns.pow(2));
            }
        }
        if self.gear == Gear::Textbook {
            self.textbook_runs += 1;
            self.restart_at = self.conflicts + self.tuning.shortest_run * luby(self.textbook_runs);
        }
        self.gear
    }
}

/// From `n` = 1: 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 …
fn luby(n: u64) -> u64 {
    let half = 1 << n.ilog2();
    if n + 1 == 2 * half { half } else { luby(n + 1 - half) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lubys_sequence() {
        assert!((1..=15).map(luby).eq([1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]));
    }

    #[test]
    fn the_textbook_gear_comes_back_with_ever_longer_runs() {
        let mut gears = Gears::new(Gear::Quick, 100, SearchTuning::TINY);
        let mut runs = vec![(Gear::Quick, 0)];
        for _ in 0..20_000 {
            gears.count_conflict();
            runs.last_mut().unwrap().1 += 1;
            runs.extend(gears.next_restart(0).map(|gear| (gear, 0)));
        }
        let longest = |wanted| runs.iter().filter(|run| run.0 == wanted).map(|run| run.1).max();
        assert_eq!(longest(Gear::Local), Some(gears.turn));
        assert!(longest(Gear::Textbook) >= Some(500));
        assert!(runs.iter().filter(|run| run.0 == Gear::Local).count() > 5);
    }
}
