//! The progress bar. It appears only on a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering;
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::Options;
use crate::cli::args::Common;
use crate::pool::lock;
use crate::text::counted;

const FIRST_DRAW: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs `write` with the bar out of its way.
pub fn above_bar<T>(write: impl FnOnce() -> T) -> T {
    let bar = lock(&BAR).clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

/// Output that shares a terminal with the bar.
pub struct AboveBar<W>(pub W);

impl<W: Write> Write for AboveBar<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        above_bar(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Shows the progress of `work`, which runs jobs with `options`.
pub fn with_bar<T>(
    common: &Common,
    options: &Options,
    total_bytes: Option<u64>,
    work: impl FnOnce() -> T,
) -> T {
    if common.quiet || !std::io::stderr().is_terminal() {
        return work();
    }
    let progress = &options.progress;
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        // Without a thread for the bar, the work still gets done.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            let mut wait = FIRST_DRAW;
            while finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout) {
                let bar = lock(&BAR)
                    .get_or_insert_with(|| new_bar(total_bytes).with_elapsed(FIRST_DRAW))
                    .clone();
                bar.set_position(progress.bytes.load(Ordering::Relaxed));
                bar.set_message(counted(progress.cases.load(Ordering::Relaxed), "case"));
                if std::mem::replace(&mut wait, REDRAW) == FIRST_DRAW {
                    // Or the rate would count all the bytes so far as read in an instant.
                    bar.reset_eta();
                }
            }
            lock(&BAR).take().inspect(ProgressBar::finish_and_clear);
        });
        work()
    })
}

fn new_bar(total_bytes: Option<u64>) -> ProgressBar {
    let (bar, template) = match total_bytes {
        Some(total) => (
            ProgressBar::new(total),
            "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {msg}  {eta} left",
        ),
        None => (ProgressBar::no_length(), "{spinner} {bytes}  {bytes_per_sec}  {msg}  {elapsed}"),
    };
    bar.with_style(
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}
