//! One bell for every change to a file's progress, whichever lock guards the thing that changed.

use std::sync::{Condvar, Mutex, PoisonError};

use crate::base::pool::lock;

#[derive(Default)]
pub struct Signal {
    changes: Mutex<u64>,
    changed: Condvar,
}

impl Signal {
    pub fn notify(&self) {
        *lock(&self.changes) += 1;
        self.changed.notify_all();
    }

    /// Calls `check` now and after each change, until it gives a value.
    pub fn wait_for<T>(&self, mut check: impl FnMut() -> Option<T>) -> T {
        loop {
            let seen = *lock(&self.changes);
            if let Some(value) = check() {
                return value;
            }
            let waited = self.changed.wait_while(lock(&self.changes), |changes| *changes == seen);
            drop(waited.unwrap_or_else(PoisonError::into_inner));
        }
    }
}
