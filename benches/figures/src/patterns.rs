//! `tiled` on the plain patterns, with the part that it was tuned on and the part set aside apart.

use std::time::Duration;

use anyhow::{Context, Result};
use shtirlits_benches::patterns::{FOR_TUNING, Pattern, SET_ASIDE};
use solver_suite::{Budget, Family, Outcome, Puzzle, Solver, Table, Tiled, sample};

use crate::cases::generator;

/// A solve is cut off at so many times the time of noise.
const STALL: f64 = 100.0;

/// The time of a pattern over that of noise.
struct Cost {
    name: &'static str,
    over_noise: f64,
}

pub(crate) fn table() -> Result<String> {
    let mut table = Table::new(["patterns", "size", "mean", "worst of the rest", "cut off"]);
    for (part, patterns) in [("for tuning", FOR_TUNING), ("set aside", SET_ASIDE)] {
        for side in [300, 1000] {
            let noise = generator(Family::Uniform, side, side, 0).puzzle();
            let costs: Vec<_> = patterns.iter().map(|&pattern| cost(pattern, &noise)).collect();
            let logarithms = costs.iter().map(|cost| cost.over_noise.ln());
            let mean = (logarithms.sum::<f64>() / costs.len() as f64).exp();
            let (stalls, rest): (Vec<_>, Vec<_>) =
                costs.iter().partition(|it| it.over_noise >= STALL);
            let worst = rest.into_iter().max_by(|a, b| a.over_noise.total_cmp(&b.over_noise));
            let worst = worst.context("no pattern is solved")?;
            let stalls: Vec<_> = stalls.iter().map(|cost| format!("`{}`", cost.name)).collect();
            table.push([
                format!("{} {part}", patterns.len()),
                noise.shape().to_string(),
                format!("{mean:.1}"),
                format!("{:.0}, `{}`", worst.over_noise, worst.name),
                if stalls.is_empty() { "none".into() } else { stalls.join(", ") },
            ]);
        }
    }
    Ok(table.markdown())
}

fn cost(pattern: Pattern, noise: &Puzzle) -> Cost {
    let time = |puzzle: &Puzzle, limit: Duration| {
        let budget = Budget::default().with_time(limit);
        let (report, time) = sample(|| Tiled::default().solve_within(puzzle, &budget));
        assert_ne!(report.outcome, Outcome::NoSolution);
        time
    };
    let of_noise = time(noise, Duration::MAX);
    let own = time(&pattern.puzzle(noise.shape().rows()), of_noise.mul_f64(STALL));
    Cost { name: pattern.name(), over_noise: own.div_duration_f64(of_noise) }
}
