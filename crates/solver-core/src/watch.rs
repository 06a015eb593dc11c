//! What a search shows to whoever watches it. `shtirlits trace` is made of these events.

use std::fmt;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// One thing that a search does. Cells are numbered row by row, from 0.
///
/// A strategy passes these to [`Meter::show`](crate::Meter::show), after the
/// [`tick`](crate::Meter::tick) of the node that they belong to. `Put` and `Clear` are enough for the heat
/// map and the player of `shtirlits trace`.
///
/// ```
/// use std::sync::mpsc;
///
/// use solver_core::{Budget, Event, Meter};
///
/// let (sender, seen) = mpsc::channel();
/// let budget = Budget::default().with_watcher(move |event| sender.send(format!("{event:?}")).unwrap());
/// Meter::report(&budget, |meter| {
///     meter.tick()?;
///     meter.show(Event::Put { cell: 0, army: 7 });
///     Ok(None)
/// });
/// assert!(seen.try_iter().eq(["Node", "Put { cell: 0, army: 7 }"]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A node begins. The meter sends this itself, at each tick.
    Node,
    /// It tries an army on a cell, in place of any that was there.
    Put {
        /// The cell, which counts one more try.
        cell: usize,
        /// The army.
        army: u8,
    },
    /// It leaves this cell empty.
    Clear(usize),
    /// It goes on from another grid. The first cells hold these armies, and the rest are empty.
    Restart(&'a [u8]),
    /// It works on this cell without giving it an army. That counts as a try too.
    Visit(usize),
    /// It checks this cell against its clue. That counts as no try.
    Check(usize),
    /// It names the move of this node in its own words.
    Say(&'static str),
    /// It goes no further from this node. Before the first node, it needs no search at all.
    Cut(Cut),
}

/// A reason to give up a partly filled grid, in a strategy's own words.
///
/// ```
/// use solver_core::Cut;
///
/// const TOO_MANY: Cut = Cut::new("too many larger neighbours").because("{cell} already has {larger}");
/// assert_eq!(TOO_MANY.at(4).cell, Some(4));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// Cuts of one name are counted together.
    pub name: &'static str,
    /// What a single step says of it, if that is more than its name.
    pub reason: Option<&'static str>,
    /// The cell at fault, unless it is the grid as a whole.
    pub cell: Option<usize>,
}

impl Cut {
    /// A cut of this name.
    pub const fn new(name: &'static str) -> Self {
        Self { name, reason: None, cell: None }
    }

    /// The same with a sentence for a single step. These words in it are filled in for the cell at fault:
    ///
    /// | word | becomes, for example |
    /// | --- | --- |
    /// | `{cell}` | the top left corner |
    /// | `{clue}`, `{army}` | its clue, and its army |
    /// | `{neighbours}`, `{empty}` | how many neighbours it has, and how many of those are empty |
    /// | `{larger}` | one larger neighbour |
    #[must_use]
    pub const fn because(self, reason: &'static str) -> Self {
        Self { reason: Some(reason), ..self }
    }

    /// The same with the cell at fault.
    #[must_use]
    #[inline]
    pub const fn at(self, cell: usize) -> Self {
        Self { cell: Some(cell), ..self }
    }
}

pub(crate) struct Watcher(pub(crate) Box<dyn Fn(Event) + Send + Sync>);

// A budget stays fit for `catch_unwind`. What a watcher makes of a search that panicked is its own affair.
impl UnwindSafe for Watcher {}
impl RefUnwindSafe for Watcher {}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Watcher")
    }
}
