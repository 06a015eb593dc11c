//! Progress on standard error. None of it shows unless that is a terminal.
//!
//! It uses no crate because `indicatif` loads the C maths library, which costs every run 300 KB
//! of the judge's 4096.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use solver_core::{Budget, Puzzle};
use solver_suite::grouped;

/// Work that ends sooner shows nothing.
const QUIET: Duration = Duration::from_millis(500);

/// Work that has taken this long is worth a word on how to speed it up.
const LONG: Duration = Duration::from_secs(3);

const REDRAW: Duration = Duration::from_millis(100);

static LINE: Mutex<Option<Line>> = Mutex::new(None);

/// The first use starts the one thread that draws.
static IS_DRAWN: LazyLock<bool> = LazyLock::new(|| {
    let redraw = || loop {
        thread::sleep(REDRAW);
        let Ok(mut line) = LINE.lock() else { return };
        if let Some(line) = line.as_mut().filter(|line| line.start.elapsed() > QUIET) {
            line.write(&(line.text)(line.start.elapsed()));
        }
    };
    io::stderr().is_terminal() && thread::Builder::new().spawn(redraw).is_ok()
});

/// One line that is written over.
struct Line {
    start: Instant,
    text: Box<dyn Fn(Duration) -> String + Send>,
    width: usize,
}

impl Line {
    fn write(&mut self, text: &str) {
        self.width = self.width.max(text.len());
        if self.width > 0 {
            let _ = io::stderr().write_all(format!("{text:0$}\r", self.width).as_bytes());
        }
    }
}

/// The line is shown until this is dropped.
struct Shown;

impl Shown {
    /// Shows what `text` makes of the time so far.
    fn new(text: impl Fn(Duration) -> String + Send + 'static) -> Self {
        let line = IS_DRAWN.then(|| Line { start: Instant::now(), text: Box::new(text), width: 0 });
        let _ = LINE.lock().map(|mut shown| *shown = line);
        Self
    }
}

impl Drop for Shown {
    fn drop(&mut self) {
        let _ = LINE.lock().map(|mut shown| shown.take().map(|mut line| line.write("")));
    }
}

/// Shows the nodes of a solve.
pub(crate) fn watch<T>(puzzle: &Puzzle, budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
    if !*IS_DRAWN {
        return work(budget);
    }
    let mut budget = budget.clone();
    let (counters, cells) = (budget.counters(), puzzle.shape().cells() as u64);
    let _shown = Shown::new(move |time| {
        let nodes = format!("{} s, {} nodes", time.as_secs(), grouped(counters.get("nodes")));
        match counters.get("cells") {
            0 => nodes,
            done => format!("{nodes}, {}% of the cells", 100 * done / cells),
        }
    });
    work(&budget)
}

/// Shows how many of the items have been taken, until they are dropped. `advice` is added once that has
/// proved long.
pub(crate) fn counted<T>(
    items: impl Iterator<Item = T>,
    total: Option<u64>,
    things: &'static str,
    advice: &'static str,
) -> impl Iterator<Item = T> {
    let taken = Arc::<AtomicU64>::default();
    let (count, of) = (taken.clone(), total.map(|total| format!(" of {}", grouped(total))));
    let what = format!("{} {things}", of.unwrap_or_default());
    let text =
        move |time| grouped(count.load(Relaxed)) + &what + if time > LONG { advice } else { "" };
    let shown = Shown::new(text);
    items.inspect(move |_| _ = (&shown, taken.fetch_add(1, Relaxed)))
}
