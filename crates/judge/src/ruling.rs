//! Why a test is not passed.

use solver_suite::Explanation;

/// The kind of a rejection. It displays as the abbreviation that judges use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
pub enum Ruling {
    /// A well-formed output that is wrong.
    #[strum(to_string = "WA")]
    WrongAnswer,
    /// A malformed output.
    #[strum(to_string = "PE")]
    PresentationError,
    /// Too much CPU time, or too long asleep.
    #[strum(to_string = "TLE")]
    TimeLimit,
    /// Too much memory.
    #[strum(to_string = "MLE")]
    MemoryLimit,
    /// Too much output.
    #[strum(to_string = "OLE")]
    OutputLimit,
    /// A crash, or an exit status other than 0.
    #[strum(to_string = "RE")]
    RuntimeError,
    /// A `NO SOLUTION` that the judge could neither confirm nor refute in time.
    #[strum(to_string = "UNCONFIRMED")]
    Unconfirmed,
}

/// What is wrong with a run, or with its output.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// Its kind.
    pub ruling: Ruling,
    /// In words.
    pub reason: String,
    /// The armies that refute a `NO SOLUTION`, or a few of the clues that no armies fit.
    pub evidence: Option<Box<Explanation>>,
}

impl Ruling {
    pub(crate) fn because(self, reason: impl ToString) -> Rejection {
        Rejection { ruling: self, reason: reason.to_string(), evidence: None }
    }
}
