//! Running programs with their output kept, and stopping all of them at once.

use std::collections::HashMap;
use std::io::{self, Read};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use super::verdict::TrialError;
use crate::failure::Failure;
use crate::jobs::stored::{Stored, StoredWriter};
use crate::os::interrupt::{Deferral, was_interrupted};
use crate::pool::lock;
use crate::process::{
    Child, Limits, Program, ProgramEnd, Stopper, Stream, Streams, Usage, read_head_and_tail,
};

/// How much is kept of each end of the standard error. A deep Java trace fits.
const STDERR_END_BYTES: usize = 128 << 10;
const MAX_STDERR_BYTES: u64 = 256 << 20;
const LOOK_FOR_CTRL_C_EVERY: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StderrKept {
    Ends,
    All,
}

/// One run to be made.
pub struct RunOrder<'a> {
    pub program: &'a Program,
    pub input: Option<&'a Stored>,
    pub limits: Limits,
    /// More output than this is read and dropped.
    pub max_output_bytes: u64,
    pub stderr: StderrKept,
}

pub struct RunResult {
    pub usage: Usage,
    pub output: Stored,
    pub output_was_cut: bool,
    pub stderr: Stored,
}

/// The programs that are running now.
#[derive(Default)]
pub struct Running(Mutex<Register>);

#[derive(Default)]
struct Register {
    stoppers: HashMap<u64, Stopper>,
    started: u64,
    is_halted: bool,
}

impl Running {
    /// The output is only stored here, so that no checking can hold the program up.
    pub fn run(&self, launch: &RunOrder) -> Result<RunResult, TrialError> {
        let stdin = match launch.input {
            Some(input) => Stream::File(input.to_file()?),
            None => Stream::Null,
        };
        let streams = Streams { stdin, stdout: Stream::Pipe, stderr: Stream::Pipe };
        let child = Child::spawn(launch.program, streams, &launch.limits)?;
        let id = self.enter(child.stopper());
        let finished = collect(child, launch);
        lock(&self.0).stoppers.remove(&id);
        let finished = finished?;
        if finished.usage.ending == ProgramEnd::Stopped {
            return Err(TrialError::Stopped);
        }
        Ok(finished)
    }

    fn enter(&self, stopper: Stopper) -> u64 {
        let mut register = lock(&self.0);
        if register.is_halted || was_interrupted() {
            stopper.stop();
        }
        register.started += 1;
        let id = register.started;
        register.stoppers.insert(id, stopper);
        id
    }

    /// Stops every program, and each new one until [`resume`](Self::resume).
    pub fn halt(&self) {
        let mut register = lock(&self.0);
        register.is_halted = true;
        register.stoppers.values().for_each(Stopper::stop);
    }

    pub fn resume(&self) {
        lock(&self.0).is_halted = false;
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

fn collect(mut child: Child, launch: &RunOrder) -> Result<RunResult, Failure> {
    let mut output_pipe = child.take_stdout().expect("standard output is a pipe");
    let error_pipe = child.take_stderr().expect("standard error is a pipe");
    let kept = launch.stderr;
    let listener = thread::Builder::new().spawn(move || keep_stderr(error_pipe, kept));
    let listener = listener.map_err(Failure::no_thread)?;
    let (output, output_was_cut) = keep_start(&mut output_pipe, launch.max_output_bytes)?;
    let usage = child.wait()?;
    let stderr = listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
    Ok(RunResult { usage, output, output_was_cut, stderr })
}

fn keep_stderr(mut pipe: impl Read, kept: StderrKept) -> Result<Stored, Failure> {
    match kept {
        StderrKept::Ends => Ok(read_head_and_tail(pipe, STDERR_END_BYTES).into()),
        StderrKept::All => Ok(keep_start(&mut pipe, MAX_STDERR_BYTES)?.0),
    }
}

/// Reads to the end, and says whether there was more than it kept.
fn keep_start(pipe: &mut impl Read, max_bytes: u64) -> Result<(Stored, bool), Failure> {
    let mut spool = StoredWriter::default();
    let mut pipe = io::BufReader::with_capacity(64 << 10, pipe);
    io::copy(&mut pipe.by_ref().take(max_bytes), &mut spool).map_err(Failure::of_temporary_file)?;
    // Left unread, the program would block, and look too slow.
    let dropped = io::copy(&mut pipe, &mut io::sink()).map_err(Failure::of_temporary_file)?;
    Ok((spool.finish()?, dropped > 0))
}
