//! Process trees on Windows. Each program is put in a job object, which its descendants cannot
//! leave, and a thread holds it to its limits.

mod job;

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::order::{Limits, Order, ProgramEnd, Usage};
use crate::os::file::wait_readable;
use job::Job;

/// The time between two looks at a tree's limits, and at whether a silent pipe's tree has ended.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// A process that has ended may still count as part of its job for a moment.
const LAST_STEPS: Duration = Duration::from_millis(20);
/// The upper half of an exit code that stands for an exception.
const EXCEPTION_CLASSES: [u32; 2] = [0xc000, 0x8000];

static RUNS: Mutex<Vec<Weak<Run>>> = Mutex::new(Vec::new());

/// Windows needs no preparation: a new process starts with none of its parent's memory.
pub fn prepare() {}

/// Ends every tree and waits until they are gone. No program can start afterwards.
pub fn end_all() {
    let runs = RUNS.lock();
    for run in runs.iter().filter_map(Weak::upgrade) {
        run.job.end();
    }
    std::mem::forget(runs);
}

/// A running program and all that it starts.
pub struct Tree(Arc<Run>);

impl Tree {
    /// `streams` become the program's standard input, output and error.
    pub fn start(order: &Order, streams: [File; 3]) -> io::Result<Self> {
        let [stdin, stdout, stderr] = streams;
        let mut command = order.command()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr);

        let mut runs = RUNS.lock();
        let run = Arc::new(Run {
            job: Job::start(command)?,
            limits: order.limits,
            linger: order.linger,
            start: Instant::now(),
            is_stopped: AtomicBool::new(false),
            usage: OnceLock::new(),
        });
        runs.retain(|run| run.strong_count() > 0);
        runs.push(Arc::downgrade(&run));
        drop(runs);

        let watched = run.clone();
        std::thread::Builder::new().spawn(move || watched.usage.set(watched.watch()))?;
        Ok(Self(run))
    }

    /// Begins to end the tree, without waiting.
    pub fn stop(&self) {
        self.0.is_stopped.store(true, Ordering::SeqCst);
        self.0.job.terminate();
    }

    /// Waits until no process of the tree is left.
    pub fn wait(&self) -> io::Result<Usage> {
        Ok(*self.0.usage.wait())
    }

    /// Reads from an output pipe, which ends with the tree even if some other process holds it.
    pub fn read(&self, mut pipe: &File, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            // Asked first, so that what was written just before the end is seen.
            let has_ended = self.0.usage.get().is_some();
            if wait_readable(pipe, LOOK_EVERY) {
                return pipe.read(buffer);
            }
            if has_ended {
                return Ok(0);
            }
        }
    }
}

struct Run {
    job: Job,
    limits: Limits,
    linger: Duration,
    start: Instant,
    is_stopped: AtomicBool,
    /// Set once no process of the tree is left.
    usage: OnceLock<Usage>,
}

impl Run {
    /// Waits until the program has ended or has to, and ends what is left of it.
    fn watch(&self) -> Usage {
        let mut peak_bytes = 0;
        let ending = loop {
            let exit_code = self.job.wait_for_program(LOOK_EVERY);
            peak_bytes = self.job.peak_bytes().max(peak_bytes);
            if let Some(ending) = self.ending(exit_code, peak_bytes) {
                break ending;
            }
        };
        let wall = self.start.elapsed();
        let left_running =
            !ending.is_forced() && !self.job.wait_until_empty(self.linger.max(LAST_STEPS));
        self.job.end();
        Usage { ending, wall, cpu: self.job.cpu_time(), peak_bytes, left_running }
            .held_to(&self.limits)
    }

    /// `None` while the program may go on.
    fn ending(&self, exit_code: Option<u32>, peak_bytes: u64) -> Option<ProgramEnd> {
        let is_stopped = self.is_stopped.load(Ordering::SeqCst);
        match exit_code {
            Some(job::TERMINATED) | None if is_stopped => Some(ProgramEnd::Stopped),
            Some(code) if EXCEPTION_CLASSES.contains(&(code >> 16)) => {
                Some(ProgramEnd::Signal(code as i32))
            }
            Some(code) => Some(ProgramEnd::Exited(code as i32)),
            None if self.limits.memory_bytes.is_some_and(|limit| peak_bytes > limit) => {
                Some(ProgramEnd::MemoryLimit)
            }
            None if self.limits.time.is_some_and(|limit| self.start.elapsed() >= limit) => {
                Some(ProgramEnd::TimeLimit)
            }
            None => None,
        }
    }
}
