//! The progress bar. It appears only on a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use crate::Options;
use crate::base::{counted, grouped};
use crate::cli::args::Common;
use crate::shard::RunProgress;

const FIRST_DRAW: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs `write` with the bar out of its way.
pub fn above_bar<T>(write: impl FnOnce() -> T) -> T {
    let bar = BAR.lock().clone();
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

/// Shows how many bytes `work` has read, which runs jobs with `options`.
pub fn with_bar<T>(
    common: &Common,
    options: &Options,
    total_bytes: Option<u64>,
    work: impl FnOnce() -> T,
) -> T {
    let template = match total_bytes {
        Some(_) => "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {msg}  {eta} left",
        None => "{spinner} {bytes}  {bytes_per_sec}  {msg}  {elapsed}",
    };
    let look = |_| Snapshot {
        template,
        done: options.progress.bytes.load(Relaxed),
        total: total_bytes,
        message: counted(options.progress.cases.load(Relaxed), "case"),
    };
    show(common, &look, work)
}

/// Shows how many cases the user's solver has finished, of an input read with `options`.
pub fn with_case_bar<T>(
    common: &Common,
    options: &Options,
    total_bytes: Option<u64>,
    progress: &RunProgress,
    work: impl FnOnce() -> T,
) -> T {
    let look = |elapsed| {
        if progress.is_whole.load(Relaxed) {
            return Snapshot::of_status("running the file whole".into());
        }
        let done = progress.solved.load(Relaxed);
        let read = progress.read.load(Relaxed);
        let bytes_read = options.progress.bytes.load(Relaxed).max(1);
        let total = match total_bytes {
            _ if progress.has_read_all.load(Relaxed) => read,
            Some(total_bytes) => (read as f64 * total_bytes as f64 / bytes_read as f64) as u64,
            None => return Snapshot::of_status(counted(done, "case")),
        };
        let message = cases_and_time_left(done, total, elapsed);
        Snapshot { template: "{wide_bar} {msg}", done, total: Some(total), message }
    };
    show(common, &look, work)
}

/// Shows what `work` is doing, where there is no telling how much is left.
pub fn with_status<T>(
    common: &Common,
    status: impl Fn() -> String + Sync,
    work: impl FnOnce() -> T,
) -> T {
    show(common, &|_| Snapshot::of_status(status()), work)
}

/// Shards end in bursts, so the time left goes by the pace since the start.
fn cases_and_time_left(done: u64, total: u64, elapsed: Duration) -> String {
    let cases = format!("{}/{}", grouped(done), counted(total, "case"));
    if done == 0 {
        return cases;
    }
    let seconds = elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
    let left = match seconds.ceil() as u64 {
        seconds @ ..100 => format!("{seconds}s"),
        seconds @ ..6000 => format!("{}m", seconds.div_ceil(60)),
        seconds => format!("{}h", seconds.div_ceil(3600)),
    };
    format!("{cases}  {left} left")
}

/// What the bar shows at one moment.
struct Snapshot {
    template: &'static str,
    done: u64,
    total: Option<u64>,
    message: String,
}

impl Snapshot {
    fn of_status(message: String) -> Self {
        Self { template: "{spinner} {wide_msg} {elapsed}", done: 0, total: None, message }
    }

    fn draw(self, bar: &ProgressBar) {
        if let Ok(style) = ProgressStyle::with_template(self.template) {
            bar.set_style(style);
        }
        bar.update(|state| {
            state.set_pos(self.done);
            self.total.inspect(|&total| state.set_len(total));
        });
        bar.set_message(self.message);
    }
}

/// `look` gets the time since the work began.
fn show<T>(
    common: &Common,
    look: &(dyn Fn(Duration) -> Snapshot + Sync),
    work: impl FnOnce() -> T,
) -> T {
    if common.quiet || !io::stderr().is_terminal() {
        return work();
    }
    std::thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        // Without a thread for the bar, the work still gets done.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || redraw(look, &finished));
        work()
    })
}

fn redraw(look: &dyn Fn(Duration) -> Snapshot, finished: &mpsc::Receiver<()>) {
    let goes_on_for = |wait| finished.recv_timeout(wait) == Err(mpsc::RecvTimeoutError::Timeout);
    if !goes_on_for(FIRST_DRAW) {
        return;
    }
    let bar = ProgressBar::no_length().with_elapsed(FIRST_DRAW);
    *BAR.lock() = Some(bar.clone());
    look(bar.elapsed()).draw(&bar);
    // Or the rate would count all the bytes so far as read in an instant.
    bar.reset_eta();
    while goes_on_for(REDRAW) {
        look(bar.elapsed()).draw(&bar);
    }
    BAR.lock().take();
    bar.finish_and_clear();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_so_far() {
        let after = |done, seconds| cases_and_time_left(done, 2000, Duration::from_secs(seconds));
        assert_eq!(after(0, 5), "0/2,000 cases");
        assert_eq!(after(500, 5), "500/2,000 cases  15s left");
        assert_eq!(after(1000, 600), "1,000/2,000 cases  10m left");
    }
}
