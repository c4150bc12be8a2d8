//! Keeping an eye on a running program.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::process::Stopper;
use crate::base::Failure;

const LOOK_EVERY: Duration = Duration::from_millis(10);

#[derive(Default)]
pub struct Observed {
    /// For how long `is_waiting` held.
    pub waited: Duration,
    pub was_stopped: bool,
}

/// While `wait` runs, another thread stops the program once `must_stop` says so. That is given the
/// time since `is_waiting` last held.
pub fn watch<T>(
    stopper: Stopper,
    is_waiting: &(dyn Fn() -> bool + Sync),
    must_stop: &(dyn Fn(Duration) -> bool + Sync),
    wait: impl FnOnce() -> T,
) -> Result<(T, Observed), Failure> {
    let start = Instant::now();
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
        let result = wait();
        drop(running);
        Ok((result, watcher.join().unwrap_or_default()))
    })
}
