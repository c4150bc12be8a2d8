//! CPU time as it was last seen in each process.
//!
//! The system keeps no account of a child whose parent ignores `SIGCHLD`, so only looking shows it.

use std::collections::HashMap;
use std::time::Duration;

use rustix::process::Pid;

#[derive(Default)]
pub struct SeenCpu {
    living: HashMap<Pid, Duration>,
    ended: Duration,
}

impl SeenCpu {
    /// `living` has each process's own time so far.
    pub fn update(&mut self, mut living: HashMap<Pid, Duration>) {
        for (id, time) in self.living.drain() {
            match living.get_mut(&id) {
                Some(now) => *now = time.max(*now),
                // A look can miss a process that is being adopted, and must not count it twice.
                None if rustix::process::test_kill_process(id).is_ok() => {
                    living.insert(id, time);
                }
                None => self.ended += time,
            }
        }
        self.living = living;
    }

    /// Never more than was really used.
    pub fn total(&self) -> Duration {
        self.ended + self.living.values().sum::<Duration>()
    }
}
