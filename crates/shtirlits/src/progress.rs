//! Progress on standard error. None of it shows unless that is a terminal.
//!
//! It uses no crate because `indicatif` loads the C maths library, which costs every run 300 KB
//! of the judge's 4096.

use std::io::Write;
use std::io::{self, IsTerminal};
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

/// While `work` runs, shows what `text` makes of the time so far.
fn show<T>(text: impl Fn(Duration) -> String + Send + 'static, work: impl FnOnce() -> T) -> T {
    let replace = |new| LINE.lock().ok().and_then(|mut line| std::mem::replace(&mut *line, new));
    replace(IS_DRAWN.then(|| Line { start: Instant::now(), text: Box::new(text), width: 0 }));
    let result = work();
    replace(None).iter_mut().for_each(|line| line.write(""));
    result
}

/// Shows the nodes of a solve.
pub(crate) fn watch<T>(puzzle: &Puzzle, budget: &Budget, work: impl FnOnce(&Budget) -> T) -> T {
    if !*IS_DRAWN {
        return work(budget);
    }
    let mut budget = budget.clone();
    let (counters, cells) = (budget.counters(), puzzle.shape().cells() as u64);
    let text = move |time: Duration| {
        let nodes = format!("{} s, {} nodes", time.as_secs(), grouped(counters.get("nodes")));
        match counters.get("cells") {
            0 => nodes,
            done => format!("{nodes}, {}% of the cells", 100 * done / cells),
        }
    };
    show(text, || work(&budget))
}

/// Shows the count of things done, which `work` keeps. `advice` is added once it has proved long.
pub(crate) fn count<T>(
    total: Option<u64>,
    things: &'static str,
    advice: &'static str,
    work: impl FnOnce(&AtomicU64) -> T,
) -> T {
    let done = Arc::<AtomicU64>::default();
    let (shown, total) =
        (done.clone(), total.map(|total| format!(" of {}", grouped(total))).unwrap_or_default());
    let text = move |time| {
        let advice = if time > LONG { advice } else { "" };
        format!("{}{total} {things}{advice}", grouped(shown.load(Relaxed)))
    };
    show(text, || work(&done))
}
