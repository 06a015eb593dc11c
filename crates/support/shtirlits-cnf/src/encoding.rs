//! The puzzle as clauses: armies in order encoding, clues as direct cardinality clauses.

use shtirlits_patch::Patch;

/// The variable that is always true. Negated, it stands for "above the cap".
const TRUE: i32 = 1;

/// The variables and clauses of a patch. A literal is a variable's number, or that negated.
pub struct Encoding<'a> {
    patch: &'a Patch<'a>,
    max_army: i32,
}

impl<'a> Encoding<'a> {
    /// It stores nothing, and makes each clause when asked.
    pub fn new(patch: &'a Patch) -> Self {
        Self { patch, max_army: patch.max_army.into() }
    }

    /// Passes `add` every clause about this cell.
    pub fn clauses(&self, cell: usize, mut add: impl FnMut(&[i32])) {
        if cell == 0 {
            add(&[TRUE]);
        }
        let has_clue = |cell| self.patch.clue(cell).is_some();
        let neighbours = self.patch.shape.neighbours(cell);
        if has_clue(cell) || neighbours.clone().any(has_clue) {
            for army in 1..self.max_army {
                add(&[-self.at_least(cell, army + 1), self.at_least(cell, army)]);
            }
        }
        let Some(clue) = self.patch.clue(cell).map(usize::from) else { return };
        let mut larger = Vec::new();
        for other in neighbours {
            let variable = self.larger(cell, other);
            larger.push(variable);
            // This follows from the rest, but to state it more than halves the time on `uniform`.
            if other < cell && has_clue(other) {
                add(&[-variable, -self.larger(other, cell)]);
            }
            add(&[-variable, self.at_least(other, 1)]);
            for army in 1..=self.max_army {
                add(&[variable, -self.at_least(other, army), self.at_least(cell, army)]);
                add(&[-variable, -self.at_least(cell, army), self.at_least(other, army + 1)]);
            }
        }

        if clue > larger.len() {
            return add(&[-TRUE]);
        }
        for subset in 0..1 << larger.len() {
            let members = larger.iter().enumerate().filter(|(index, _)| subset >> index & 1 == 1);
            let members: Vec<i32> = members.map(|(_, &variable)| variable).collect();
            // Of any clue + 1 neighbours one is not larger; of all but clue − 1, one is.
            if members.len() == clue + 1 {
                add(&members.iter().map(|variable| -variable).collect::<Vec<_>>());
            }
            if members.len() + clue == larger.len() + 1 {
                add(&members);
            }
        }
    }

    /// A cell's army in a satisfying assignment.
    pub fn army(&self, cell: usize, is_true: impl Fn(i32) -> bool) -> u8 {
        (1..=self.max_army).filter(|&army| is_true(self.at_least(cell, army))).count() as u8
    }

    /// How many variables there are. They are numbered from 1.
    pub fn variables(&self) -> i32 {
        self.first_variable(self.patch.shape.cells()) - 1
    }

    /// Each cell has its "at least" variables, then one for each of up to four neighbours.
    pub(crate) fn variables_of_a_cell(&self) -> i32 {
        self.max_army + 4
    }

    pub(crate) fn first_variable(&self, cell: usize) -> i32 {
        TRUE + 1 + cell as i32 * self.variables_of_a_cell()
    }

    /// "`neighbour` is larger than `cell`".
    fn larger(&self, cell: usize, neighbour: usize) -> i32 {
        let place = self.patch.shape.neighbours(cell).take_while(|&other| other != neighbour);
        self.first_variable(cell) + self.max_army + place.count() as i32
    }

    /// `army` is 1 or more.
    fn at_least(&self, cell: usize, army: i32) -> i32 {
        if army > self.max_army { -TRUE } else { self.first_variable(cell) + army - 1 }
    }
}
