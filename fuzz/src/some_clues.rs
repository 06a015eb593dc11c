//! Whether armies fit some of a puzzle's clues. It is the witness on `explain`, and shares no code with it.
//!
//! It chooses for each clue in turn which neighbours are the larger ones. The armies start at 0 and are
//! raised only as far as the choices force them, so the choices can hold unless an army passes the cap.

use solver_suite::{CoreCell, GiveUp, Meter, Puzzle};

/// The army of `high` is at least that of `low` plus `gap`.
#[derive(Clone, Copy)]
struct Order {
    low: usize,
    high: usize,
    gap: u8,
}

/// Whether armies within the puzzle's cap fit these clues. A node is one choice for one clue.
pub(crate) fn can_be_met(
    puzzle: &Puzzle,
    clues: &[CoreCell],
    meter: &mut Meter,
) -> Result<bool, GiveUp> {
    // Only the cells that the clues bear on get an army, numbered in the order in which they are met.
    let mut cells = Vec::new();
    let mut choices = Vec::new();
    for clue in clues {
        let cell = clue.row * puzzle.shape().columns() + clue.column;
        let own = number_of(cell, &mut cells);
        let neighbours = puzzle.shape().neighbours(cell);
        let neighbours: Vec<usize> = neighbours.map(|other| number_of(other, &mut cells)).collect();
        choices.push(ways_to_meet(clue.clue, own, &neighbours));
    }
    let mut search = Search { cap: puzzle.max_army(), chosen: Vec::new(), meter };
    search.choose(&choices, &vec![0; cells.len()])
}

fn number_of(cell: usize, cells: &mut Vec<usize>) -> usize {
    if let Some(number) = cells.iter().position(|&known| known == cell) {
        return number;
    }
    cells.push(cell);
    cells.len() - 1
}

/// One way to meet a clue: an order for each neighbour.
type Way = Vec<Order>;

fn ways_to_meet(clue: u8, own: usize, neighbours: &[usize]) -> Vec<Way> {
    let mut ways = Vec::new();
    for larger_ones in 0..1u8 << neighbours.len() {
        if larger_ones.count_ones() != u32::from(clue) {
            continue;
        }
        let mut way = Vec::new();
        for (bit, &other) in neighbours.iter().enumerate() {
            if larger_ones & (1 << bit) != 0 {
                way.push(Order { low: own, high: other, gap: 1 });
            } else {
                way.push(Order { low: other, high: own, gap: 0 });
            }
        }
        ways.push(way);
    }
    ways
}

struct Search<'a, 'b> {
    cap: u8,
    chosen: Vec<Order>,
    meter: &'a mut Meter<'b>,
}

impl Search<'_, '_> {
    /// Whether a way can be chosen for each of the remaining clues. `armies` are the lowest that keep the
    /// orders so far.
    fn choose(&mut self, choices: &[Vec<Way>], armies: &[u8]) -> Result<bool, GiveUp> {
        let Some((ways, later_choices)) = choices.split_first() else { return Ok(true) };
        let earlier_orders = self.chosen.len();
        for way in ways {
            self.meter.tick()?;
            self.chosen.extend(way);
            if let Some(raised) = self.raised(armies)
                && self.choose(later_choices, &raised)?
            {
                return Ok(true);
            }
            self.chosen.truncate(earlier_orders);
        }
        Ok(false)
    }

    /// The armies, raised until they keep every chosen order. `None` if one passes the cap.
    fn raised(&self, armies: &[u8]) -> Option<Vec<u8>> {
        let mut armies = armies.to_vec();
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for order in self.chosen.iter().rev() {
                let least = armies[order.low] + order.gap;
                if least > self.cap {
                    return None;
                }
                if armies[order.high] < least {
                    armies[order.high] = least;
                    has_changed = true;
                }
            }
        }
        Some(armies)
    }
}
