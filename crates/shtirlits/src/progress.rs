//! Progress on standard error. None of it shows unless that is a terminal.

use std::io::{self, IsTerminal};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};
use solver_core::{Budget, Progress, Puzzle};

/// A solve that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(500);

/// A bar over `total` steps, or a running count if that is unknown. It clears itself when dropped.
pub(crate) fn bar(total: Option<u64>, steps: &'static str) -> ProgressBar {
    match total {
        Some(total) => styled(ProgressBar::new(total), "{wide_bar} {pos}/{len} {msg}, {eta} left"),
        None => styled(ProgressBar::no_length(), "{spinner} {pos} {msg}, {elapsed}"),
    }
    .with_message(steps)
}

fn styled(bar: ProgressBar, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

struct Job {
    start: Instant,
    cells: usize,
    progress: Arc<Progress>,
    line: Option<ProgressBar>,
}

impl Job {
    fn draw(&mut self) {
        let mut message = format!(
            "{:.0} s, {} nodes",
            self.start.elapsed().as_secs_f64(),
            HumanCount(self.progress.nodes.load(Relaxed))
        );
        if let done @ 1.. = self.progress.cells.load(Relaxed) {
            message += &format!(", {}% of the cells", 100 * done / self.cells);
        }
        let line =
            self.line.get_or_insert_with(|| styled(ProgressBar::new_spinner(), "{spinner} {msg}"));
        line.set_message(message);
        line.tick();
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
                    std::thread::sleep(Duration::from_millis(100));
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
            line: None,
        }));
        let result = work(&budget);
        set(None);
        result
    }
}
