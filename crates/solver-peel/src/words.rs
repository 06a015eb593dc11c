//! What `shtirlits trace` says of this search.

use solver_core::Cut;

pub(crate) const ABOUT: &str = "\
It first sees whether the clues contradict each other. If not, it hands out the armies from the largest down, to \
cells whose larger neighbours are all filled. Such cells that touch form a group, and get the same army. A group \
may also wait for a smaller army. A node is one army handed out.";

pub(crate) const ALL_WAIT: &str = "let every group of ready cells wait for a smaller army";

pub(crate) const TOO_MANY: Cut =
    Cut::new("too many larger neighbours").because("{cell} has clue {clue}, and now has {larger}");

pub(crate) const NO_NEW_ZERO: Cut = Cut::new("no cell for the next army").because(
    "no further cell has all its larger neighbours filled, so the next army has nowhere to go",
);

pub(crate) const NO_ARMY_LEFT: Cut =
    Cut::new("no smaller army left").because("cells are left, and no army is smaller than 0");

const IMPOSSIBLE: Cut = Cut::new("impossible clues");

pub(crate) const OVERSIZED: Cut =
    IMPOSSIBLE.because("a clue is above its cell's number of neighbours");

pub(crate) const NO_ROOM: Cut = IMPOSSIBLE.because(
    "{cell} has clue {clue}, but not that many of its {neighbours} neighbours can be larger; a neighbour cannot \
     if its own clue says that it lies below all the cells round it",
);

pub(crate) const TOO_FEW_BORDERS: Cut = IMPOSSIBLE
    .because("the clues add up to more than there are pairs of neighbours, and each pair counts once at most");
