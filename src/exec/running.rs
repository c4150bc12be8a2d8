//! Stopping all the programs of a job at once.

use std::collections::HashMap;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::executable::Executable;
use super::joined::{Joined, JoinedOrder, run_joined};
use super::order::{Finished, RunOrder};
use super::process::Stopper;
use crate::base::Failure;
use crate::os::interrupt::{Deferral, was_interrupted};

const LOOK_FOR_CTRL_C_EVERY: Duration = Duration::from_millis(20);

/// The programs that are running now.
#[derive(Default)]
pub struct Running(Mutex<Register>);

#[derive(Default)]
struct Register {
    stoppers: HashMap<u64, Vec<Stopper>>,
    started: u64,
    is_halted: bool,
}

impl Running {
    pub fn run(&self, executable: &Executable, order: &RunOrder) -> Result<Finished, Failure> {
        self.registered(|on_start| executable.run(order, on_start))
    }

    pub fn run_joined(&self, order: &JoinedOrder) -> Result<Joined, Failure> {
        self.registered(|on_start| run_joined(order, on_start))
    }

    fn registered<T>(&self, run: impl FnOnce(&dyn Fn(Stopper)) -> T) -> T {
        let id = self.new_id();
        let result = run(&|stopper| self.enter(id, stopper));
        self.0.lock().stoppers.remove(&id);
        result
    }

    fn new_id(&self) -> u64 {
        let mut register = self.0.lock();
        register.started += 1;
        register.started
    }

    fn enter(&self, id: u64, stopper: Stopper) {
        let mut register = self.0.lock();
        if register.is_halted || was_interrupted() {
            stopper.stop();
        }
        register.stoppers.entry(id).or_default().push(stopper);
    }

    /// Stops every program, and each new one until [`resume`](Self::resume).
    pub fn halt(&self) {
        let mut register = self.0.lock();
        register.is_halted = true;
        register.stoppers.values().flatten().for_each(Stopper::stop);
    }

    pub fn is_halted(&self) -> bool {
        self.0.lock().is_halted || was_interrupted()
    }

    pub fn resume(&self) {
        self.0.lock().is_halted = false;
    }

    /// While `work` runs, Ctrl-C only stops the programs, so that `work` can hand in what it has.
    pub fn deferring_ctrl_c<T>(&self, work: impl FnOnce() -> T) -> T {
        let _deferral = Deferral::begin();
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            let watch = move || {
                while finished.recv_timeout(LOOK_FOR_CTRL_C_EVERY)
                    == Err(mpsc::RecvTimeoutError::Timeout)
                {
                    if was_interrupted() {
                        self.halt();
                    }
                }
            };
            // Without this thread, the runs that have begun go on to their end.
            let _ = thread::Builder::new().spawn_scoped(scope, watch);
            work()
        })
    }
}
