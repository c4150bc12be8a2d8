//! What must not outlive this process: its temporary paths and its children.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::{Mutex, MutexGuard};

use super::child;

static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// The temporary paths that exist. No clean-up starts while they are held.
pub(super) fn temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    wait_if_ending();
    PATHS.lock()
}

/// Never returns if another thread is ending the process. What that thread does to children and
/// files would otherwise be reported as their failure.
pub fn wait_if_ending() {
    while IS_ENDING.load(Ordering::SeqCst) {
        std::thread::sleep(Duration::from_secs(1));
    }
}

/// Claims the ending of the process for this thread. If another has claimed it, this never returns.
pub(super) fn begin_ending() {
    if IS_ENDING.swap(true, Ordering::SeqCst) {
        wait_if_ending();
    }
}

/// Ends every child and removes every temporary path, after `begin_ending`.
pub(super) fn clean_up() {
    child::end_all();
    // The wait is bounded, since the holder may be a thread that ran out of memory.
    for _ in 0..1000 {
        if let Some(paths) = PATHS.try_lock() {
            paths.iter().for_each(|path| remove(path));
            // The lock is kept, so that nothing new is created.
            return std::mem::forget(paths);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Removes a file or a folder, unless it has been renamed into place.
pub(super) fn remove(path: &Path) {
    // Another thread may still be filling a folder, so one try may not empty it.
    for _ in 0..10 {
        if fs::remove_file(path).is_ok() || fs::remove_dir_all(path).is_ok() || !path.exists() {
            return;
        }
    }
}
