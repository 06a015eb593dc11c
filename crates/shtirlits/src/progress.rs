//! Progress on standard error. None of it shows unless that is a terminal.
//!
//! It uses no crate because `indicatif` loads the C maths library, which costs every run 300 KB
//! of the judge's 4096.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use solver_core::{Budget, Progress, Puzzle};
use solver_suite::grouped;

/// Work that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(500);

/// Work that has taken this long is worth a word on how to speed it up.
const LONG: Duration = Duration::from_secs(3);

const REDRAW: Duration = Duration::from_millis(100);

/// One line that is written over. It clears itself when dropped.
#[derive(Default)]
struct Line {
    width: usize,
}

impl Line {
    fn show(&mut self, text: &str) {
        self.width = self.width.max(text.len());
        let _ = io::stderr().write_all(format!("{text:0$}\r", self.width).as_bytes());
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        if self.width > 0 {
            self.show("");
        }
    }
}

/// Counts steps from any thread.
pub(crate) struct Tally(Option<Mutex<Steps>>);

struct Steps {
    name: &'static str,
    advice: Option<&'static str>,
    start: Instant,
    done: u64,
    total: Option<u64>,
    next_draw: Instant,
    line: Line,
}

impl Tally {
    /// `advice` joins the line once the work has proved long.
    pub(crate) fn new(
        total: Option<u64>,
        name: &'static str,
        advice: Option<&'static str>,
    ) -> Self {
        let steps = Steps {
            name,
            advice,
            start: Instant::now(),
            done: 0,
            total,
            next_draw: Instant::now() + QUIET,
            line: Line::default(),
        };
        Self(io::stderr().is_terminal().then(|| Mutex::new(steps)))
    }

    pub(crate) fn step(&self) {
        let Some(Ok(mut steps)) = self.0.as_ref().map(Mutex::lock) else { return };
        steps.done = steps.total.unwrap_or(u64::MAX).min(steps.done + 1);
        if Instant::now() >= steps.next_draw {
            steps.next_draw = Instant::now() + REDRAW;
            let total =
                steps.total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default();
            let mut text = format!("{}{total} {}", grouped(steps.done), steps.name);
            if let Some(advice) = steps.advice.filter(|_| steps.start.elapsed() > LONG) {
                text += &format!("; {advice}");
            }
            steps.line.show(&text);
        }
    }
}

struct Job {
    start: Instant,
    cells: usize,
    progress: Arc<Progress>,
    line: Line,
}

impl Job {
    fn draw(&mut self) {
        let (seconds, nodes) = (self.start.elapsed().as_secs(), self.progress.nodes.load(Relaxed));
        let mut text = format!("{seconds} s, {} nodes", grouped(nodes));
        if let done @ 1.. = self.progress.cells.load(Relaxed) {
            text += &format!(", {}% of the cells", 100 * done / self.cells);
        }
        self.line.show(&text);
    }
}

/// Shows the solve that is running, once it has run long. One thread serves a whole batch.
pub(crate) struct Watcher {
    job: Option<Arc<Mutex<Option<Job>>>>,
}

impl Watcher {
    pub(crate) fn new() -> Self {
        let job = io::stderr().is_terminal().then(Arc::<Mutex<Option<Job>>>::default);
        if let Some(job) = job.clone() {
            // Without the thread there is no progress to see, and no other harm.
            let _ = std::thread::Builder::new().spawn(move || {
                loop {
                    std::thread::sleep(REDRAW);
                    let Ok(mut job) = job.lock() else { return };
                    job.iter_mut().filter(|job| job.start.elapsed() > QUIET).for_each(Job::draw);
                }
            });
        }
        Self { job }
    }

    pub(crate) fn watch<T>(
        &self,
        puzzle: &Puzzle,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> T,
    ) -> T {
        let Some(slot) = &self.job else { return work(budget) };
        let set = |job| slot.lock().map(|mut slot| *slot = job).unwrap_or_default();
        let progress = Arc::<Progress>::default();
        let budget = budget.clone().with_progress(progress.clone());
        set(Some(Job {
            start: Instant::now(),
            cells: puzzle.shape().cells(),
            progress,
            line: Line::default(),
        }));
        let result = work(&budget);
        set(None);
        result
    }
}
