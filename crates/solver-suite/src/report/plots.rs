//! The plots of a race.

use std::collections::BTreeMap;

use solver_core::Shape;

use super::standing::Standing;
use super::svg::{Chart, Curve, Measure, Point, Tick};
use crate::race::{Scoreboard, Trial, Verdict};

impl Scoreboard {
    /// Each strategy's worst time, or most nodes, at each size. Its curve ends in a cross at the first
    /// size where it was cut off, and without one where it declined or failed.
    pub(super) fn against_size(&self, measure: Measure) -> String {
        let shapes = self.trials().map(|own| own.content.shape).map(|shape| (shape.cells(), shape));
        let shapes = BTreeMap::from_iter(shapes);
        let x = |shape: Shape| libm::log10(shape.cells() as f64);
        let worst_by_size = |name: &str| {
            let mut points = Vec::new();
            for &cells in shapes.keys() {
                let own = || self.trials_of(name).filter(|it| it.content.shape.cells() == cells);
                let Some(worst) = Standing::new(own()).map(|own| own.worst().trial) else { break };
                let y = match measure {
                    Measure::Time(_) => Some(worst.time.as_nanos()),
                    Measure::Nodes => own().filter_map(Trial::counted_nodes).max().map(u128::from),
                };
                let (Some(y), is_cut_off) = (y, worst.verdict == Verdict::TimeLimit) else { break };
                let point = Point { x: x(worst.content.shape), y, is_cut_off };
                points.extend((is_cut_off || worst.verdict.is_finished()).then_some(point));
                if !worst.verdict.is_finished() {
                    break;
                }
            }
            points
        };
        let ticks = shapes.values().map(|&shape| Tick { x: x(shape), label: shape.to_string() });
        let what = if let Measure::Nodes = measure { "most nodes" } else { "worst time" };
        let title = &format!("The {what} at each size; a cross means cut off");
        let (ticks, curves) = (ticks.collect(), self.curves(worst_by_size));
        Chart { title, x_title: "size of the grid", ticks, curves, measure }.svg()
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
        let point = |(x, y): (u32, u128)| Point { x: x.into(), y, is_cut_off: false };
        let times = |name: &str| self.standing(name).times().into_iter().map(|it| it.as_nanos());
        let in_order = |name: &str| (1..).zip(times(name)).map(point).collect();
        let title = "The time for each puzzle that it takes to finish so many";
        let (curves, measure) = (self.curves(in_order), Measure::Time(self.limit));
        Chart { title, x_title: "puzzles finished", ticks: ticks.collect(), curves, measure }.svg()
    }

    fn curves(&self, points: impl Fn(&str) -> Vec<Point>) -> Vec<Curve> {
        let curve = |name: &str| {
            let mark = if self.trials_of(name).any(|own| own.is_process) { " †" } else { "" };
            Curve { name: format!("{name}{mark}"), points: points(name) }
        };
        self.strategies().into_iter().map(curve).collect()
    }
}
