//! Who meets the time limit, by how much, and up to what size.

use std::time::Duration;

use solver_core::Shape;

use super::numbers::{in_seconds, ratio};
use super::standing::Standing;
use super::table::Table;
use crate::race::{Fingerprint, NEAR, Scoreboard, Trial};
use crate::sgu125::{JUDGE_TIME_LIMIT, hardest_judge_inputs, is_judge_size};

impl Scoreboard {
    /// Easy puzzles say nothing about the judge, so a verdict in its name needs the hard ones.
    fn speaks_for_judge(&self) -> bool {
        let was_raced = |hard: Fingerprint| self.trials().any(|trial| trial.content == hard);
        self.limit == JUDGE_TIME_LIMIT
            && hardest_judge_inputs().iter().all(|puzzle| was_raced(puzzle.into()))
    }

    /// The title of [`Self::verdicts`], which says what they are about.
    pub(crate) fn verdicts_title(&self) -> String {
        match self.speaks_for_judge() {
            true => format!("Against the judge's {}", in_seconds(self.limit)),
            false => format!("On the puzzles raced, under a limit of {}", in_seconds(self.limit)),
        }
    }

    /// One row for each strategy. A verdict for the judge goes by the puzzles of its sizes alone.
    pub(crate) fn verdicts(&self) -> Table {
        let is_for_judge = self.speaks_for_judge();
        let is_judged = |trial: &&Trial| !is_for_judge || is_judge_size(trial.content.shape);
        let [about, good, bad] = match is_for_judge {
            true => ["worst 3x3", "pass", "FAIL"],
            false => ["worst time", "all in time", "not all"],
        };
        let mut table = Table::new(["strategy", "verdict", about, "margin", "in time up to"]);
        for name in self.strategies() {
            let judged = Standing::new(self.trials_of(name).filter(is_judged));
            let Some(worst) = judged.map(|standing| standing.worst()) else { continue };
            table.push([
                name.into(),
                if worst.trial.is_in_time(self.limit) { good } else { bad }.into(),
                worst.to_string(),
                worst.timing.map_or("-".into(), |timing| margin(timing.time, self.limit)),
                self.reach(name).map_or("-".into(), |shape| shape.to_string()),
            ]);
        }
        table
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
        format!("{} times as fast", ratio(limit, time))
    } else {
        format!("near: {:.0}% of the limit", 100.0 * time.div_duration_f64(limit))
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
