//! A first-in, first-out line of cells in which none stands twice.

pub(super) struct Queue {
    /// Its length is a power of two, and more than the number of cells.
    ring: Vec<u32>,
    is_queued: Vec<bool>,
    head: usize,
    tail: usize,
}

impl Queue {
    pub(super) fn new(cells: usize) -> Self {
        let ring = vec![0; (cells + 1).next_power_of_two()];
        Self { ring, is_queued: vec![false; cells], head: 0, tail: 0 }
    }

    /// Whether a cell is already queued is a coin toss, so this does without a branch.
    #[inline]
    pub(super) fn push(&mut self, cell: usize) {
        self.ring[self.tail] = cell as u32;
        let is_new = !self.is_queued[cell];
        self.is_queued[cell] = true;
        self.tail = (self.tail + usize::from(is_new)) & (self.ring.len() - 1);
    }

    #[inline]
    pub(super) fn front(&self) -> Option<usize> {
        (self.head != self.tail).then(|| self.ring[self.head] as usize)
    }

    pub(super) fn clear(&mut self) {
        while self.front().is_some() {
            self.pop();
        }
    }

    /// Drops the cell that [`Self::front`] gave.
    #[inline]
    pub(super) fn pop(&mut self) {
        self.is_queued[self.ring[self.head] as usize] = false;
        self.head = (self.head + 1) & (self.ring.len() - 1);
    }
}
