//! Who meets the time limit, by how much, and up to what size.

use std::time::Duration;

use solver_core::Shape;

use super::numbers::{in_seconds, ratio, rounded_ratio};
use super::standing::{Figure, Standing};
use super::table::Table;
use crate::race::{Fingerprint, NEAR, Scoreboard, Trial};
use crate::sgu125::{JUDGE_TIME_LIMIT, hardest_judge_inputs, is_judge_size};

/// Which puzzles the verdicts are about.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// Those of the judge's sizes, among which are the hardest known.
    Judge,
    /// All that were raced.
    Race,
}

impl Scope {
    fn covers(self, trial: &Trial) -> bool {
        self == Self::Race || is_judge_size(trial.content.shape)
    }

    /// The name of the column with the slowest times.
    pub(super) fn worst(self) -> &'static str {
        match self {
            Self::Judge => "worst 3x3",
            Self::Race => "worst time",
        }
    }

    /// The verdict on an entrant that did, or did not, finish all these puzzles in time.
    pub(super) fn verdict(self, ruling: &Ruling) -> &'static str {
        match self {
            Self::Judge if ruling.is_in_time => "pass",
            Self::Judge => "FAIL",
            Self::Race if ruling.is_in_time => "all in time",
            Self::Race => "not all",
        }
    }
}

/// How one entrant did against the limit.
pub(super) struct Ruling<'a> {
    pub(super) entrant: &'static str,
    pub(super) is_in_time: bool,
    pub(super) worst: Figure<'a>,
    /// How far the worst time is from the limit, in words.
    pub(super) margin: String,
    /// The largest size up to which it finished all puzzles in time, in words.
    pub(super) reach: String,
}

impl Scoreboard {
    /// Easy puzzles say nothing about the judge, so a verdict in its name needs the hard ones.
    pub(super) fn scope(&self) -> Scope {
        let was_raced = |hard: Fingerprint| self.trials().any(|trial| trial.content == hard);
        let has_hardest = hardest_judge_inputs().iter().all(|puzzle| was_raced(puzzle.into()));
        if self.limit == JUDGE_TIME_LIMIT && has_hardest { Scope::Judge } else { Scope::Race }
    }

    /// The title of [`Self::verdicts`], which says what they are about.
    pub(crate) fn verdicts_title(&self) -> String {
        let limit = in_seconds(self.limit);
        match self.scope() {
            Scope::Judge => format!("Against the judge's {limit}"),
            Scope::Race => format!("On the puzzles raced, under a limit of {limit}"),
        }
    }

    /// One row for each strategy.
    pub(crate) fn verdicts(&self) -> Table {
        let scope = self.scope();
        let mut table =
            Table::new(["strategy", "verdict", scope.worst(), "margin", "in time up to"]);
        for ruling in self.rulings(scope) {
            let verdict = scope.verdict(&ruling);
            let worst = ruling.worst.to_string();
            table.push([ruling.entrant, verdict, &worst, &ruling.margin, &ruling.reach]);
        }
        table
    }

    pub(super) fn rulings(&self, scope: Scope) -> Vec<Ruling<'_>> {
        let mut rulings = Vec::new();
        for entrant in self.strategies() {
            let judged = self.trials_of(entrant).filter(|trial| scope.covers(trial));
            let Some(standing) = Standing::new(judged) else { continue };
            let worst = standing.worst();
            rulings.push(Ruling {
                entrant,
                is_in_time: worst.trial.is_in_time(self.limit),
                worst,
                margin: worst.timing.map_or("-".into(), |timing| margin(timing.time, self.limit)),
                reach: self.reach(entrant).map_or("-".into(), |shape| shape.to_string()),
            });
        }
        rulings
    }

    /// The largest shape up to which the strategy finished every puzzle in time.
    fn reach(&self, strategy: &str) -> Option<Shape> {
        let missed = self.trials_of(strategy).filter(|trial| !trial.is_in_time(self.limit));
        let first_miss =
            missed.map(|trial| trial.content.shape.cells()).min().unwrap_or(usize::MAX);
        let shapes = self.trials_of(strategy).map(|trial| trial.content.shape);
        shapes.filter(|shape| shape.cells() < first_miss).max_by_key(|shape| shape.cells())
    }
}

fn margin(time: Duration, limit: Duration) -> String {
    if time.saturating_mul(NEAR) < limit {
        format!("{} times as fast", rounded_ratio(ratio(limit, time)))
    } else {
        format!("near: {:.0}% of the limit", 100.0 * ratio(time, limit))
    }
}

#[cfg(test)]
mod tests {
    use solver_core::{Outcome, Puzzle};

    use super::*;
    use crate::race::{Reply, Verdict};

    fn trial(strategy: &'static str, puzzle: &Puzzle, millis: Result<u64, Verdict>) -> Trial {
        let time = Duration::from_millis(*millis.as_ref().unwrap_or(&250));
        let outcome = millis.map(|_| Outcome::NoSolution);
        Trial::first(strategy, "", puzzle, Reply { outcome, time, nodes: Some(1) })
    }

    #[test]
    fn the_verdict_goes_by_the_judges_sizes_and_the_reach_by_the_first_miss() {
        let mut scoreboard = Scoreboard::new(JUDGE_TIME_LIMIT);
        let flat = |side| Puzzle::new(side, side, vec![0; side * side]).unwrap();
        let mut add = |name, side, millis| scoreboard.trials.push(trial(name, &flat(side), millis));
        add("slow", 2, Ok(1));
        add("slow", 3, Err(Verdict::TimeLimit));
        add("late", 3, Ok(300));
        add("close", 3, Ok(200));
        add("liar", 3, Err(Verdict::Wrong(String::new())));
        add("liar", 3, Err(Verdict::TimeLimit));
        for (side, millis) in [(3, 2), (4, 100), (5, 1), (5, 251), (6, 1)] {
            add("quick", side, Ok(millis));
        }
        let without_hard_inputs = scoreboard.verdicts_title() + &scoreboard.verdicts().plain();
        assert!(!without_hard_inputs.contains("judge") && !without_hard_inputs.contains("pass"));

        scoreboard.trials.extend(hardest_judge_inputs().map(|hard| trial("quick", &hard, Ok(1))));
        let expected = "\
strategy  verdict  worst 3x3   margin                   in time up to
slow      FAIL     over limit  -                        2x2
late      FAIL     300 ms      near: 120% of the limit  -
close     pass     200 ms      near: 80% of the limit   3x3
liar      FAIL     wrong       -                        -
quick     pass     2.00 ms     125 times as fast        4x4
";
        assert_eq!(scoreboard.verdicts().plain(), expected);
        assert_eq!(scoreboard.verdicts_title(), "Against the judge's 0.25 s");
    }
}
