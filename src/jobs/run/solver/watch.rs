//! Keeping an eye on a running solver.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use crate::failure::Failure;
use crate::process::{Child, ProgramEnd, Usage};

const LOOK_EVERY: Duration = Duration::from_millis(10);

#[derive(Default)]
struct Observed {
    waited: Duration,
    was_stopped: bool,
}

/// Waits for the child, and gives its usage and for how long `is_waiting` held.
///
/// Another thread stops it once `must_stop` says so, which is given the time since that wait.
pub fn watch(
    child: Child,
    is_waiting: &(dyn Fn() -> bool + Sync),
    must_stop: &(dyn Fn(Duration) -> bool + Sync),
) -> Result<(Usage, Duration), Failure> {
    let start = Instant::now();
    let stopper = child.stopper();
    let (running, ended) = mpsc::channel::<()>();
    let look_now_and_then = move || {
        let mut observed = Observed::default();
        while ended.recv_timeout(LOOK_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
            let elapsed = start.elapsed();
            if is_waiting() {
                observed.waited = elapsed;
            }
            if must_stop(elapsed - observed.waited) {
                stopper.stop();
                observed.was_stopped = true;
                break;
            }
        }
        observed
    };
    std::thread::scope(|scope| {
        let watcher = std::thread::Builder::new().spawn_scoped(scope, look_now_and_then);
        let watcher = watcher.map_err(Failure::no_thread)?;
        let usage = child.wait();
        drop(running);
        let observed = watcher.join().unwrap_or_default();
        let mut usage = usage?;
        // A process that was stopped early might yet have ended in time.
        if usage.left_running && observed.was_stopped {
            usage.ending = ProgramEnd::Stopped;
        }
        Ok((usage, observed.waited))
    })
}
