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
        let neighbours = self.patch.shape.neighbours(cell);
        if self.has_clue(cell) || neighbours.clone().any(|other| self.has_clue(other)) {
            self.order_clauses(cell, &mut add);
        }
        let Some(clue) = self.patch.clue(cell) else { return };
        let mut larger = Vec::new();
        for other in neighbours {
            larger.push(self.border_clauses(cell, other, &mut add));
        }
        exactly(clue.into(), &larger, &mut add);
    }

    /// An army that reaches one level reaches the level below.
    fn order_clauses(&self, cell: usize, add: &mut impl FnMut(&[i32])) {
        for army in 1..self.max_army {
            add(&[-self.at_least(cell, army + 1), self.at_least(cell, army)]);
        }
    }

    /// Ties "`other` is larger than `cell`" to their armies, and returns that variable.
    fn border_clauses(&self, cell: usize, other: usize, add: &mut impl FnMut(&[i32])) -> i32 {
        let is_larger = self.larger(cell, other);
        // This follows from the rest, but to state it more than halves the time on `uniform`.
        if other < cell && self.has_clue(other) {
            add(&[-is_larger, -self.larger(other, cell)]);
        }
        add(&[-is_larger, self.at_least(other, 1)]);
        for army in 1..=self.max_army {
            add(&[is_larger, -self.at_least(other, army), self.at_least(cell, army)]);
            add(&[-is_larger, -self.at_least(cell, army), self.at_least(other, army + 1)]);
        }
        is_larger
    }

    fn has_clue(&self, cell: usize) -> bool {
        self.patch.clue(cell).is_some()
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
        let neighbours = self.patch.shape.neighbours(cell);
        let place = neighbours.take_while(|&other| other != neighbour).count();
        self.first_variable(cell) + self.max_army + place as i32
    }

    /// `army` is 1 or more.
    fn at_least(&self, cell: usize, army: i32) -> i32 {
        if army > self.max_army { -TRUE } else { self.first_variable(cell) + army - 1 }
    }
}

/// The clauses that make exactly `count` of these variables true.
fn exactly(count: usize, variables: &[i32], add: &mut impl FnMut(&[i32])) {
    if count > variables.len() {
        add(&[-TRUE]);
        return;
    }
    for subset in 0..1 << variables.len() {
        let mut members = Vec::new();
        for (index, &variable) in variables.iter().enumerate() {
            if (subset >> index) & 1 == 1 {
                members.push(variable);
            }
        }
        // Of any count + 1 variables, one is false.
        if members.len() == count + 1 {
            let negated: Vec<i32> = members.iter().map(|variable| -variable).collect();
            add(&negated);
        }
        // Of all but count − 1, one is true.
        if members.len() + count == variables.len() + 1 {
            add(&members);
        }
    }
}
