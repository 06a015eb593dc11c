//! The threads that carry out a plan.
//!
//! None of them is in charge. A thread that is free enters the result that is due on the timeline and
//! asks the plan for new jobs, or else it takes on a job. The plan sees the same calls in the same
//! order on any number of threads.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use solver_core::{Allowance, Meter};

use super::halt::{Halt, Step};
use super::helpers::with_helpers;
use super::timeline::{Assignment, JobId, Timeline};
use crate::search::Odometer;
use crate::tuning::ODOMETER_INTERVAL;

/// Work that needs nothing more from its plan, so that any thread can do it at any time.
pub(super) trait Job: Send {
    type Output: Send;

    fn solve(self, odometer: &Odometer, meter: &mut Meter) -> Result<Self::Output, Halt>;
}

/// What is solved when. It is complete once all results are entered and it has no next job.
pub(super) trait Plan: Send {
    type Job: Job;

    /// A job that depends on none of those whose results are still to come.
    fn next_job(&mut self, meter: &mut Meter) -> Result<Option<Self::Job>, Halt>;

    fn enter(&mut self, output: Output<Self>, meter: &mut Meter) -> Step;
}

type Output<P> = <<P as Plan>::Job as Job>::Output;

/// Completes a plan with up to so many jobs open at once, and as many threads at most.
///
/// A job that halts stops only the later ones, and the halt of the earliest is returned. So threads
/// cannot change which part is named for having no solution.
pub(super) fn carry_out(plan: &mut impl Plan, most_open: usize, meter: &mut Meter) -> Step {
    if most_open <= 1 {
        return carry_out_alone(plan, meter);
    }
    let state =
        State { plan: None, timeline: Timeline::new(most_open), halt: None, has_panicked: false };
    let crew = Crew { state: Mutex::new(state), changed: Condvar::new(), allowance: meter.share() };
    crew.advance(plan, None, most_open);
    with_helpers(most_open, &|| crew.work());
    let halt = crew.state().halt;
    halt.map_or(Ok(()), |first| Err(first.why))
}

/// One job at a time needs no crew, which would double the time of a small puzzle.
fn carry_out_alone(plan: &mut impl Plan, meter: &mut Meter) -> Step {
    while let Some(job) = plan.next_job(meter)? {
        let output = job.solve(&Odometer::default(), meter)?;
        plan.enter(output, meter)?;
    }
    Ok(())
}

struct Crew<'a, P: Plan> {
    state: Mutex<State<'a, P>>,
    changed: Condvar,
    allowance: &'a Allowance<'a>,
}

struct State<'a, P: Plan> {
    /// `None` while a thread is using it.
    plan: Option<&'a mut P>,
    timeline: Timeline<P::Job, Output<P>>,
    halt: Option<FirstHalt>,
    has_panicked: bool,
}

#[derive(Clone, Copy)]
struct FirstHalt {
    job: JobId,
    why: Halt,
}

enum Chore<'a, P: Plan> {
    /// Enter a result, and hand out up to `room` new jobs.
    Enter {
        plan: &'a mut P,
        output: Output<P>,
        room: usize,
    },
    Solve(Assignment<P::Job>),
}

impl<'a, P: Plan> State<'a, P> {
    fn is_over(&self) -> bool {
        if self.has_panicked {
            true
        } else if self.halt.is_some() {
            !self.timeline.has_work()
        } else {
            self.plan.is_some() && self.timeline.is_empty()
        }
    }

    fn take_chore(&mut self) -> Option<Chore<'a, P>> {
        if self.halt.is_none()
            && self.plan.is_some()
            && let Some(output) = self.timeline.take_due()
        {
            let plan = self.plan.take()?;
            return Some(Chore::Enter { plan, output, room: self.timeline.room() });
        }
        self.timeline.assign().map(Chore::Solve)
    }

    fn halt_at(&mut self, job: JobId, why: Halt) {
        if self.halt.is_none_or(|first| job < first.job) {
            self.halt = Some(FirstHalt { job, why });
            self.timeline.call_off_from(job);
        }
    }
}

impl<'a, P: Plan> Crew<'a, P> {
    fn state(&self) -> MutexGuard<'_, State<'a, P>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What each thread does.
    fn work(&self) {
        let _alarm = PanicAlarm(self);
        while let Some(chore) = self.wait_for_chore() {
            match chore {
                Chore::Enter { plan, output, room } => self.advance(plan, Some(output), room),
                Chore::Solve(assignment) => self.solve(assignment),
            }
            self.changed.notify_all();
        }
    }

    /// `None` once the work is over. A thread that works alone never has to wait.
    fn wait_for_chore(&self) -> Option<Chore<'a, P>> {
        let mut state = self.state();
        while !state.is_over() {
            if let Some(chore) = state.take_chore() {
                return Some(chore);
            }
            // A result may fall due just because an odometer moves, and that wakes no one.
            state = if state.timeline.has_results() {
                let woken = self.changed.wait_timeout(state, ODOMETER_INTERVAL);
                woken.unwrap_or_else(PoisonError::into_inner).0
            } else {
                self.changed.wait(state).unwrap_or_else(PoisonError::into_inner)
            };
        }
        None
    }

    fn solve(&self, Assignment { id, job, signals }: Assignment<P::Job>) {
        let result =
            job.solve(&signals.odometer, &mut self.allowance.meter_until(&signals.is_moot));
        match result {
            Ok(output) => self.state().timeline.finish(id, output),
            Err(why) => self.state().halt_at(id, why),
        }
    }

    /// Enters a result, hands out the jobs that can start, and puts the plan back.
    fn advance(&self, plan: &'a mut P, output: Option<Output<P>>, room: usize) {
        let step = self.enter_and_hand_out(plan, output, room);
        let mut state = self.state();
        state.plan = Some(plan);
        if let Err(why) = step {
            let after_all_jobs = state.timeline.next_id();
            state.halt_at(after_all_jobs, why);
        }
    }

    fn enter_and_hand_out(&self, plan: &mut P, output: Option<Output<P>>, room: usize) -> Step {
        let mut meter = self.allowance.meter();
        meter.poll()?;
        if let Some(output) = output {
            plan.enter(output, &mut meter)?;
        }
        for _ in 0..room {
            let Some(job) = plan.next_job(&mut meter)? else { break };
            let mut state = self.state();
            if state.halt.is_some() {
                break;
            }
            state.timeline.hand_out(job);
            self.changed.notify_one();
        }
        Ok(())
    }
}

/// Tells the others if its thread panics, as they would wait for it for ever.
struct PanicAlarm<'c, 'a, P: Plan>(&'c Crew<'a, P>);

impl<P: Plan> Drop for PanicAlarm<'_, '_, P> {
    fn drop(&mut self) {
        if thread::panicking() {
            let mut state = self.0.state();
            state.has_panicked = true;
            state.timeline.call_off_all();
            self.0.changed.notify_all();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    use std::time::Duration;

    use rayon::ThreadPoolBuilder;
    use shtirlits_puzzles::Dice;
    use solver_core::Budget;

    use super::*;
    use crate::tiling::Rect;

    const JOBS: usize = 200;

    /// Its nodes have nothing to do with how long it takes.
    struct Nap {
        number: usize,
        nodes: u64,
        time: Duration,
        end: fn(usize) -> Step,
    }

    impl Job for Nap {
        type Output = usize;

        fn solve(self, odometer: &Odometer, _: &mut Meter) -> Result<usize, Halt> {
            odometer.advance(self.nodes);
            thread::sleep(self.time);
            odometer.advance(self.nodes);
            (self.end)(self.number)?;
            Ok(self.number)
        }
    }

    struct Naps {
        dice: Dice,
        handed_out: usize,
        entered: Vec<usize>,
        end: fn(usize) -> Step,
    }

    impl Plan for Naps {
        type Job = Nap;

        fn next_job(&mut self, _: &mut Meter) -> Result<Option<Nap>, Halt> {
            if self.handed_out == JOBS {
                return Ok(None);
            }
            self.handed_out += 1;
            let nodes = self.dice.below(100_000) as u64;
            let time = Duration::from_micros(self.dice.below(500) as u64);
            Ok(Some(Nap { number: self.handed_out, nodes, time, end: self.end }))
        }

        fn enter(&mut self, number: usize, _: &mut Meter) -> Step {
            self.entered.push(number);
            Ok(())
        }
    }

    /// The numbers of the jobs, as they were entered.
    fn order_on(threads: usize, end: fn(usize) -> Step) -> Result<Vec<usize>, Halt> {
        let mut naps = Naps { dice: Dice::new(0), handed_out: 0, entered: Vec::new(), end };
        let work = |meter: &mut Meter| Ok(carry_out(&mut naps, 16, meter));
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Meter::run(&Budget::default(), &mut 0, work)).unwrap()?;
        Ok(naps.entered)
    }

    #[test]
    fn results_are_entered_in_the_same_order_on_any_number_of_threads() {
        let alone = order_on(1, |_| Ok(())).unwrap();
        assert!(alone.len() == JOBS && !alone.is_sorted());
        for threads in [2, 3, 8] {
            assert_eq!(order_on(threads, |_| Ok(())).unwrap(), alone);
        }
    }

    #[test]
    fn the_earliest_job_that_halts_is_named() {
        let halts_from_50 = |number| match number {
            ..50 => Ok(()),
            _ => Err(Halt::NoSolution(Rect { top: number, left: 0, bottom: JOBS, right: 1 })),
        };
        for threads in [1, 2, 8] {
            let result = order_on(threads, halts_from_50);
            assert!(matches!(result, Err(Halt::NoSolution(Rect { top: 50, .. }))), "{result:?}");
        }
    }

    #[test]
    fn a_panic_in_one_job_leaves_no_thread_waiting() {
        let panics_at_50 = |number| if number == 50 { panic!("planted") } else { Ok(()) };
        let payload = catch_unwind(AssertUnwindSafe(|| order_on(4, panics_at_50))).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"planted"));
    }
}
