//! The two plots of a race.

use std::collections::BTreeMap;

use solver_core::Shape;

use super::standing::Standing;
use super::svg::{Chart, Curve, Point, Tick};
use crate::race::{Scoreboard, Verdict};

impl Scoreboard {
    /// Each strategy's worst time at each size. Its curve ends in a cross at the first size where
    /// it was cut off, and without one where it declined or failed.
    pub(super) fn time_against_size(&self) -> String {
        let shapes = self.trials().map(|own| own.puzzle.shape).map(|shape| (shape.cells(), shape));
        let shapes = BTreeMap::from_iter(shapes);
        let x = |shape: Shape| libm::log10(shape.cells() as f64);
        let worst_by_size = |strategy: &str| {
            let mut points = Vec::new();
            for &cells in shapes.keys() {
                let own = self.trials_of(strategy).filter(|own| own.puzzle.shape.cells() == cells);
                let Some(worst) = Standing::new(own).map(|own| own.worst().trial) else { break };
                let is_cut_off = worst.verdict == Verdict::TimeLimit;
                let point = Point { x: x(worst.puzzle.shape), time: worst.time, is_cut_off };
                points.extend((is_cut_off || worst.verdict.is_finished()).then_some(point));
                if !worst.verdict.is_finished() {
                    break;
                }
            }
            points
        };
        let ticks = shapes.values().map(|&shape| Tick { x: x(shape), label: shape.to_string() });
        let title = "The worst time at each size; a cross means cut off";
        self.chart(title, "size of the grid", ticks.collect(), worst_by_size)
    }

    /// The time that each strategy needs for its quickest puzzle, its second quickest, and so on: a
    /// *cactus plot*.
    pub(super) fn time_against_finished(&self) -> String {
        let entered = self.strategies().into_iter().map(|name| self.trials_of(name).count());
        let total = entered.max().unwrap_or(0);
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
        let step = steps.find(|step| step * 8 >= total).unwrap_or(1);
        let counts = (0..=total.div_ceil(step)).map(|number| number * step);
        let ticks = counts.map(|count| Tick { x: count as f64, label: count.to_string() });
        let point = |(count, time): (u32, _)| Point { x: count.into(), time, is_cut_off: false };
        let in_order = |name: &str| (1..).zip(self.standing(name).times()).map(point).collect();
        let title = "The time for each puzzle that it takes to finish so many";
        self.chart(title, "puzzles finished", ticks.collect(), in_order)
    }

    fn chart(
        &self,
        title: &'static str,
        x_title: &'static str,
        ticks: Vec<Tick>,
        points: impl Fn(&str) -> Vec<Point>,
    ) -> String {
        let curve = |name: &str| {
            let mark = if self.trials_of(name).any(|own| own.is_process) { " †" } else { "" };
            Curve { name: format!("{name}{mark}"), points: points(name) }
        };
        let curves = self.strategies().into_iter().map(curve).collect();
        Chart { title, x_title, ticks, curves, limit: self.limit }.svg()
    }
}
