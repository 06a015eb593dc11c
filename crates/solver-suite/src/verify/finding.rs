//! From a puzzle that shows a fault to the report on a small one.

use std::time::Duration;

use shtirlits_puzzles::Specimen;
use solver_core::Report;

use super::deadline::Deadline;
use super::disagreement::{Disagreement, MOST_CELLS_TO_PRINT};
use super::effort::{Effort, Reserve};
use super::fault::Fault;
use super::probes::{Plan, test};
use super::shrink::shrink;
use super::subject::Subject;

/// Shrinking stops after this long. That matters only for a fault that is slow to show.
const SHRINK_TIME: Duration = Duration::from_secs(10);

/// Tests a strategy on a puzzle, and reports a fault on the smallest puzzle that can be found to show one.
pub(super) fn test_and_shrink(
    subject: Subject,
    specimen: &Specimen,
    plan: Plan,
) -> Result<Report, Disagreement> {
    test(subject, specimen, plan).map_err(|fault| shrink_and_report(subject, fault, specimen, plan))
}

/// The report on a fault that `plan` has shown on this puzzle.
pub(super) fn shrink_and_report(
    subject: Subject,
    fault: Fault,
    specimen: &Specimen,
    plan: Plan,
) -> Disagreement {
    let subject = Subject { deadline: Deadline::after(SHRINK_TIME), ..subject };
    let mut latest_fault = fault.clone();
    let smallest = shrink(with_solution(subject, specimen), subject.deadline, |candidate| {
        latest_fault = test(subject, candidate, plan).err()?;
        Some(with_solution(subject, candidate))
    });

    // If it is still too large to print, a puzzle that a seed can stand for is of more use.
    let is_long = smallest.puzzle().shape().cells() > MOST_CELLS_TO_PRINT;
    if is_long && specimen.origin.is_some() {
        return report(subject, fault, specimen)
            .with_effort(effort_to_show(subject, specimen, plan));
    }
    report(subject, latest_fault, &smallest).with_effort(effort_to_show(subject, &smallest, plan))
}

/// The report on a fault, with its puzzle as it is.
pub(super) fn report(subject: Subject, fault: Fault, specimen: &Specimen) -> Disagreement {
    let subject = Subject { deadline: Deadline::after(SHRINK_TIME), ..subject };
    Disagreement::new(subject.solver.name(), fault, specimen.clone(), subject.truth(specimen))
}

fn with_solution(subject: Subject, specimen: &Specimen) -> Specimen {
    specimen.clone().with_solution(subject.truth(specimen).into_armies())
}

/// The lowest effort, from the usual one up in steps of ten, that has the nodes to reach the fault.
fn effort_to_show(subject: Subject, specimen: &Specimen, plan: Plan) -> Effort {
    let subject = Subject { deadline: Deadline::after(SHRINK_TIME), ..subject };
    let mut effort = Effort::USUAL;
    while effort < Effort::MOST {
        let nodes = Reserve::full(effort).node_limit(specimen.puzzle());
        if nodes >= plan.nodes || test(subject, specimen, Plan { nodes, ..plan }).is_err() {
            break;
        }
        effort = effort.tenfold();
    }
    effort
}
