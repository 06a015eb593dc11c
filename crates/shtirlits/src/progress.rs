//! Progress on standard error. None of it shows unless that is a terminal.
//!
//! A batch may start a million tasks in a second, so a task costs no more than a lock. One thread looks
//! at the current task now and then, and gives it a bar once it has proved slow.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use solver_core::{Budget, Puzzle};
use solver_suite::grouped;

/// Work that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(500);

/// Work that has taken this long is worth a word on how to speed it up.
const LONG: Duration = Duration::from_secs(3);

const REDRAW: Duration = Duration::from_millis(100);

const WITH_TOTAL: &str =
    "[{bar:16}] {human_pos} of {human_len} {prefix}, {rate}, {eta} left{wide_msg}";
const WITHOUT_TOTAL: &str = "{elapsed}: {human_pos} {prefix}, {rate}{wide_msg}";

static CURRENT: Mutex<Option<Task>> = Mutex::new(None);

/// The first use starts the thread that draws.
static IS_DRAWN: LazyLock<bool> = LazyLock::new(|| {
    io::stderr().is_terminal() && thread::Builder::new().spawn(keep_drawing).is_ok()
});

fn current() -> MutexGuard<'static, Option<Task>> {
    CURRENT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn keep_drawing() {
    loop {
        thread::sleep(REDRAW);
        if let Some(task) = current().as_mut() {
            task.draw();
        }
    }
}

/// How far a task has come.
struct Reading {
    done: u64,
    total: Option<u64>,
    things: &'static str,
}

struct Task {
    start: Instant,
    read: Box<dyn Fn() -> Reading + Send>,
    advice: &'static str,
    /// It is wiped off the terminal when it is dropped.
    bar: Option<ProgressBar>,
}

impl Task {
    fn draw(&mut self) {
        let time = self.start.elapsed();
        if time < QUIET {
            return;
        }
        let reading = (self.read)();
        // A solve is shown in nodes until it has finished some cells, and in cells from then on.
        if self.bar.as_ref().is_some_and(|bar| bar.prefix() != reading.things) {
            self.bar = None;
        }
        let bar = self.bar.get_or_insert_with(|| new_bar(&reading, time));
        if time > LONG {
            bar.set_message(self.advice);
        }
        bar.set_position(reading.done);
        bar.tick();
    }
}

fn new_bar(reading: &Reading, time: Duration) -> ProgressBar {
    let (bar, template) = match reading.total {
        Some(total) => (ProgressBar::new(total), WITH_TOTAL),
        None => (ProgressBar::no_length(), WITHOUT_TOTAL),
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = match state.per_sec() {
            rate @ ..10.0 => write!(out, "{rate:.1}/s"),
            rate => write!(out, "{}/s", grouped(rate as u64)),
        };
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar
        .with_style(style.with_key("rate", rate).progress_chars("=> "))
        .with_prefix(reading.things)
        .with_position(reading.done)
        .with_elapsed(time)
        .with_finish(ProgressFinish::AndClear);
    // What was done before the bar appeared must not count as done in no time.
    bar.reset_eta();
    bar
}

/// A task is shown until this is dropped.
struct Shown;

impl Shown {
    fn new(advice: &'static str, read: impl Fn() -> Reading + Send + 'static) -> Self {
        if *IS_DRAWN {
            *current() =
                Some(Task { start: Instant::now(), read: Box::new(read), advice, bar: None });
        }
        Self
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        clear();
    }
}

/// Takes the progress off the terminal for good, to make room for a last word.
pub(crate) fn clear() {
    *current() = None;
}

/// Runs a solve, and shows the cells that it has finished, or else its nodes.
pub(crate) fn watch<T>(puzzle: &Puzzle, budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
    if !*IS_DRAWN {
        return work(budget);
    }
    let mut budget = budget.clone();
    let counters = budget.counters();
    let cells = puzzle.shape().cells() as u64;
    let most_nodes = budget.nodes();
    let _shown = Shown::new("", move || match counters.finished_cells() {
        0 => Reading { done: counters.nodes(), total: most_nodes, things: "nodes" },
        done => Reading { done, total: Some(cells), things: "cells" },
    });
    work(&budget)
}

/// Shows how many things are done, until it is dropped.
pub(crate) struct Tally {
    done: Arc<AtomicU64>,
    _shown: Shown,
}

impl Tally {
    /// `advice` is added once the work has proved long.
    pub(crate) fn new(total: Option<u64>, things: &'static str, advice: &'static str) -> Self {
        let done = Arc::new(AtomicU64::new(0));
        let seen = Arc::clone(&done);
        let read = move || Reading { done: seen.load(Relaxed), total, things };
        Self { done, _shown: Shown::new(advice, read) }
    }

    pub(crate) fn set(&self, done: u64) {
        self.done.store(done, Relaxed);
    }

    pub(crate) fn add_one(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}
