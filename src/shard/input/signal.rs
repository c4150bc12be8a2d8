//! Wakes the threads that wait for a file's progress to change, whichever lock guards what changed.

use parking_lot::{Condvar, Mutex};

#[derive(Default)]
pub struct Signal {
    changes: Mutex<u64>,
    changed: Condvar,
}

impl Signal {
    pub fn notify(&self) {
        *self.changes.lock() += 1;
        self.changed.notify_all();
    }

    /// Calls `check` now and after each change, until it gives a value.
    pub fn wait_for<T>(&self, mut check: impl FnMut() -> Option<T>) -> T {
        loop {
            let seen = *self.changes.lock();
            if let Some(value) = check() {
                return value;
            }
            self.changed.wait_while(&mut self.changes.lock(), |changes| *changes == seen);
        }
    }
}
