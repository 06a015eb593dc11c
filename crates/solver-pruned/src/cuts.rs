//! The reasons to give up a partly filled grid, as `shtirlits trace` words them.

use solver_core::Cut;

pub(crate) const TOO_MANY: Cut =
    Cut::new("too many larger neighbours").because("{cell} has clue {clue}, and now has {larger}");

pub(crate) const TOO_FEW: Cut =
    Cut::new("too few larger neighbours").because("{cell} has clue {clue}, but has {larger}");

pub(crate) const TOO_FEW_TO_COME: Cut =
    TOO_FEW.because("{cell} has clue {clue}, but has {larger} and only {empty} still empty");

pub(crate) const AT_CAP: Cut = Cut::new("no room above the largest army")
    .because("{cell} has clue {clue}, but no army can be larger than its {army}");

pub(crate) const COULD_SHRINK: Cut = Cut::new("a smaller army would do").because(
    "{cell} would compare the same with every neighbour if it held less than {army}, and that has been tried",
);

pub(crate) const OVERSIZED: Cut =
    Cut::new("impossible clues").because("a clue is above its cell's number of neighbours");
