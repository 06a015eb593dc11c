//! The clues of a core that is being cut down.
//!
//! They are tried in groups, and all large groups before any small one. So the core soon draws
//! together on one spot, and the many trials of single clues are cheap.

use std::collections::VecDeque;

use solver_core::Shape;

use crate::tiling::Rect;

/// The number of a cell in the grid. At first there may be one for every cell, so it is narrow.
type Cell = u32;

/// Invariant: no armies fit the clues of all these cells.
pub(super) struct Suspects {
    grid: Shape,
    /// Armies fit if any one of these is left out.
    needed: Vec<Cell>,
    /// None is empty.
    untried: VecDeque<Vec<Cell>>,
}

impl Suspects {
    pub(super) fn new(grid: Shape, cells: impl Iterator<Item = usize>) -> Self {
        let untried = [cells.map(|cell| cell as Cell).collect()].into();
        Self { grid, needed: Vec::new(), untried }
    }

    pub(super) fn has_untried_group(&self) -> bool {
        !self.untried.is_empty()
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = usize> + Clone {
        self.without_groups(0)
    }

    pub(super) fn without_next_group(&self) -> impl Iterator<Item = usize> + Clone {
        self.without_groups(1)
    }

    fn without_groups(&self, count: usize) -> impl Iterator<Item = usize> + Clone {
        let untried = self.untried.iter().skip(count).flatten();
        self.needed.iter().chain(untried).map(|&cell| cell as usize)
    }

    /// For when no armies fit the others, even in just this part. That holds all the needed ones.
    pub(super) fn drop_next_group_and_all_outside(&mut self, part: Rect) {
        self.untried.pop_front();
        for group in &mut self.untried {
            group.retain(|&cell| part.contains(cell as usize, self.grid));
        }
        self.untried.retain(|group| !group.is_empty());
    }

    /// For when armies fit the others. The cut goes across the group's longer side.
    pub(super) fn split_next_group(&mut self) {
        let Some(mut group) = self.untried.pop_front() else { return };
        if let [only] = group[..] {
            return self.needed.push(only);
        }
        let width = self.grid.columns() as Cell;
        let extent = |along: &dyn Fn(&Cell) -> Cell| {
            let places = || group.iter().map(along);
            places().max().unwrap_or(0) - places().min().unwrap_or(0)
        };
        let is_wide = extent(&|cell| cell % width) > extent(&|cell| cell / width);
        let half = group.len() / 2;
        group.select_nth_unstable_by_key(half, |&cell| {
            (if is_wide { cell % width } else { 0 }, cell)
        });
        let second = group.split_off(half);
        self.untried.extend([group, second]);
    }
}
