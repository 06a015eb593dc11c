//! The ways in which an entrant can fail to finish a puzzle in time.

use std::time::Duration;

use crate::race::{Trial, Verdict};

/// The gravest comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Miss {
    Wrong,
    Crashed,
    Unconfirmed,
    NoAnswer,
    OverLimit,
    TooLarge,
    /// It has no trial on a puzzle that others were given.
    NotRun,
}

impl Miss {
    pub(super) const ALL: [Self; 7] = [
        Self::Wrong,
        Self::Crashed,
        Self::Unconfirmed,
        Self::NoAnswer,
        Self::OverLimit,
        Self::TooLarge,
        Self::NotRun,
    ];

    /// `None` if the puzzle was finished within the limit.
    pub(super) fn of(trial: &Trial, limit: Duration) -> Option<Self> {
        match trial.verdict {
            _ if trial.is_in_time(limit) => None,
            Verdict::Solved | Verdict::NoSolution | Verdict::TimeLimit => Some(Self::OverLimit),
            Verdict::NoAnswer(_) => Some(Self::NoAnswer),
            Verdict::TooLarge => Some(Self::TooLarge),
            Verdict::Unconfirmed(_) => Some(Self::Unconfirmed),
            Verdict::Wrong(_) => Some(Self::Wrong),
            Verdict::Crashed(_) => Some(Self::Crashed),
        }
    }

    pub(super) fn is_fault(self) -> bool {
        matches!(self, Self::Wrong | Self::Crashed)
    }

    pub(super) fn mark(self) -> &'static str {
        match self {
            Self::Wrong => "≠",
            Self::Crashed => "!",
            Self::Unconfirmed => "?",
            Self::NoAnswer => "…",
            Self::OverLimit => "✕",
            Self::TooLarge => "⊘",
            Self::NotRun => "–",
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Unconfirmed => "unconfirmed",
            Self::NoAnswer => "no answer",
            Self::OverLimit => "over limit",
            Self::TooLarge => "too large",
            Self::NotRun => "not run",
        }
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Wrong => "Its answer failed the check.",
            Self::Crashed => "It panicked, or its process ended with an error.",
            Self::Unconfirmed => "Its answer could be neither confirmed nor refuted.",
            Self::NoAnswer => "It ended by itself before the limit, with no answer.",
            Self::OverLimit => "It had no answer when the time was up.",
            Self::TooLarge => "It does not take a grid of this size.",
            Self::NotRun => "It had left the race at an earlier puzzle.",
        }
    }
}
