//! One run of the solver, from a file and into a file.
//!
//! Files rather than pipes: the solver never waits for gridjudge, may map its input, and a
//! finished output waits for its turn on disk.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, mpsc};
use std::time::{Duration, Instant};

use super::printed::{Printed, require_room, temporary_failure};
use super::slots::Slots;
use crate::failure::{Cause, Failure};
use crate::os::file::{pipe, wait_readable};
use crate::os::temporary::anonymous_file;
use crate::pool::lock;
use crate::process::{Child, Ending, Limits, Program, Stream, Streams, Usage};
use crate::text::grouped;

const LOOK_EVERY: Duration = Duration::from_millis(10);
/// What the solver has started may outlive it by this much, as the helper of `srun` does.
const LINGER: Duration = Duration::from_secs(1);
/// Any system's pipe takes this much with nobody reading.
const PIPE_BYTES: u64 = 512;
const INPUT_BUFFER_BYTES: usize = 64 << 10;

/// Runs copies of one solver, no more than so many at once, for any number of threads.
pub struct Pool {
    program: Program,
    processes: usize,
    slots: Slots,
    time_limit: Option<Duration>,
    output_limit: u64,
    quickest_run: Mutex<Option<Duration>>,
    is_known_to_read: AtomicBool,
}

/// What becomes of a run's standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Errors {
    PassThrough,
    /// For a run whose output may or may not be used.
    Keep,
    Discard,
}

/// The terms of one run.
#[derive(Clone, Copy)]
pub struct Launch<'a> {
    pub errors: Errors,
    /// The run may take the time limit of so many cases.
    pub time_limits: u64,
    pub output_limit: u64,
    /// No other copy runs beside this one.
    pub is_alone: bool,
    /// Leaving the input unread is a fault.
    pub must_read: bool,
    /// Is asked now and then, with the time so far, whether to end the run.
    pub gives_up: &'a (dyn Fn(Duration) -> bool + Sync),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SolverFault {
    Crash(Ending),
    TimeLimit,
    Flood,
    LeftRunning,
    NeverReads,
}

impl SolverFault {
    /// Whether cases that are each within bounds can add up to this.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::Flood)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RunEnd {
    Done,
    Fault(SolverFault),
    GivenUp,
}

#[derive(Debug)]
pub struct Finished {
    pub end: RunEnd,
    pub usage: Usage,
    /// Empty unless the run is done.
    pub output: Printed,
    kept_errors: Option<Printed>,
}

impl Finished {
    /// Passes on the standard error that was kept, now that the run counts.
    pub fn pass_errors_on(&self) {
        if let Some(errors) = &self.kept_errors {
            let _ = errors.copy_all(&mut io::stderr());
        }
    }
}

type WriteInput<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

impl Pool {
    pub fn new(
        program: Program,
        processes: usize,
        time_limit: Option<Duration>,
        output_limit: u64,
    ) -> Self {
        Self {
            program,
            processes,
            slots: Slots::new(processes),
            time_limit,
            output_limit,
            quickest_run: Mutex::default(),
            is_known_to_read: AtomicBool::new(false),
        }
    }

    /// The terms of one case alone, with its standard error discarded.
    pub fn launch<'a>(&self, gives_up: &'a (dyn Fn(Duration) -> bool + Sync)) -> Launch<'a> {
        Launch {
            errors: Errors::Discard,
            time_limits: 1,
            output_limit: self.output_limit,
            is_alone: false,
            must_read: false,
            gives_up,
        }
    }

    /// How many processes there are for each core of this machine, and at least 1.
    pub fn crowding(&self) -> f64 {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (self.processes as f64 / cores as f64).max(1.0)
    }

    /// Whether a run may have passed the time limit only by waiting for the others.
    pub fn was_crowded_out(&self, run: &Finished) -> bool {
        let was_waiting = self.time_limit.is_some_and(|limit| run.usage.cpu < limit);
        run.end == RunEnd::Fault(SolverFault::TimeLimit) && was_waiting && self.crowding() > 1.0
    }

    pub fn quickest_run(&self) -> Option<Duration> {
        *lock(&self.quickest_run)
    }

    pub fn describe(&self, fault: SolverFault) -> String {
        let what = match fault {
            SolverFault::Crash(ending) => format!("failed ({ending})"),
            SolverFault::TimeLimit => {
                let seconds = self.time_limit.unwrap_or_default().as_secs_f64();
                format!("passed the time limit of {seconds} s")
            }
            SolverFault::Flood => {
                format!("passed the output limit of {} bytes", grouped(self.output_limit))
            }
            SolverFault::LeftRunning => "ended while a process that it forked still ran".into(),
            SolverFault::NeverReads => "never reads its standard input".into(),
        };
        format!("`{}` {what}", self.program)
    }

    /// Waits for a free slot, and runs the solver on what `write_input` writes.
    pub fn run(&self, write_input: &WriteInput, launch: Launch) -> Result<Finished, Failure> {
        let mut input = input_file(write_input).map_err(temporary_failure)?;
        let _slots = self.slots.take(if launch.is_alone { self.processes } else { 1 });
        let stdin = input.try_clone().map_err(temporary_failure)?;
        let mut run = self.run_on(stdin, launch)?;
        if run.end != RunEnd::Done {
            return Ok(run);
        }
        let mut quickest = lock(&self.quickest_run);
        *quickest = Some(quickest.unwrap_or(Duration::MAX).min(run.usage.wall));
        drop(quickest);
        // The solver's file shares its position with ours.
        let is_untouched = input.stream_position().map_err(temporary_failure)? == 0;
        if launch.must_read && is_untouched && self.ignores_input(&input, &run)? {
            run.end = RunEnd::Fault(SolverFault::NeverReads);
        }
        Ok(run)
    }

    fn run_on(&self, stdin: File, launch: Launch) -> Result<Finished, Failure> {
        if (launch.gives_up)(Duration::ZERO) {
            return Ok(never_started());
        }
        let output = anonymous_file().map_err(temporary_failure)?;
        let errors = (launch.errors == Errors::Keep).then(anonymous_file);
        let errors = errors.transpose().map_err(temporary_failure)?;
        let stream_to = |file: &File| file.try_clone().map(Stream::File).map_err(temporary_failure);
        let stderr = match &errors {
            Some(file) => stream_to(file)?,
            None if launch.errors == Errors::PassThrough => Stream::Inherit,
            None => Stream::Null,
        };
        let streams = Streams { stdin: Stream::File(stdin), stdout: stream_to(&output)?, stderr };
        let child = Child::spawn_lingering(&self.program, streams, &self.limits(launch), LINGER)?;
        let floods = || {
            let mut files = errors.iter().chain([&output]);
            files.any(|file| len_of(file).is_ok_and(|len| len > launch.output_limit))
        };
        let usage = watch(child, &|elapsed| floods() || (launch.gives_up)(elapsed))?;
        let end = if floods() { RunEnd::Fault(SolverFault::Flood) } else { end_of(&usage) };
        let keep = |file: File, is_wanted: bool| {
            let len = if is_wanted { len_of(&file)? } else { 0 };
            require_room(&file)?;
            Printed::keep(file, len)
        };
        let output = keep(output, end == RunEnd::Done).map_err(temporary_failure)?;
        let kept_errors = errors.map(|file| keep(file, end != RunEnd::Fault(SolverFault::Flood)));
        let kept_errors = kept_errors.transpose().map_err(temporary_failure)?;
        Ok(Finished { end, usage, output, kept_errors })
    }

    fn limits(&self, launch: Launch) -> Limits {
        let times = u32::try_from(launch.time_limits).ok();
        let time = self.time_limit.zip(times).and_then(|(limit, times)| limit.checked_mul(times));
        Limits { time, ..Limits::default() }
    }

    /// An unmoved position proves nothing: the solver may map its input, or open `/dev/stdin`.
    /// But one that leaves a pipe unread too, and prints the same again, does not read at all.
    fn ignores_input(&self, input: &File, run: &Finished) -> Result<bool, Failure> {
        if self.is_known_to_read.load(Ordering::Relaxed) {
            return Ok(false);
        }
        let (reader, mut writer) = pipe().map_err(temporary_failure)?;
        io::copy(&mut input.take(PIPE_BYTES), &mut writer).map_err(temporary_failure)?;
        let has_read = || !wait_readable(&reader, Duration::ZERO);
        let patience = run.usage.wall * 4 + Duration::from_secs(10);
        let gives_up = |elapsed| has_read() || elapsed > patience;
        let stdin = reader.try_clone().map_err(temporary_failure)?;
        let again = self.run_on(stdin, self.launch(&gives_up))?;
        let difference = again.output.first_difference(&run.output).map_err(temporary_failure)?;
        let ignores = again.end == RunEnd::Done && !has_read() && difference.is_none();
        self.is_known_to_read.fetch_or(!ignores, Ordering::Relaxed);
        Ok(ignores)
    }
}

fn input_file(write_input: &WriteInput) -> io::Result<File> {
    let mut writer = BufWriter::with_capacity(INPUT_BUFFER_BYTES, anonymous_file()?);
    write_input(&mut writer)?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(file)
}

fn len_of(file: &File) -> io::Result<u64> {
    file.metadata().map(|metadata| metadata.len())
}

fn end_of(usage: &Usage) -> RunEnd {
    match usage.ending {
        Ending::Stopped => RunEnd::GivenUp,
        Ending::TimeLimit => RunEnd::Fault(SolverFault::TimeLimit),
        ending if !ending.is_success() => RunEnd::Fault(SolverFault::Crash(ending)),
        // Whatever that process would have printed is lost.
        _ if usage.left_running => RunEnd::Fault(SolverFault::LeftRunning),
        _ => RunEnd::Done,
    }
}

fn never_started() -> Finished {
    Finished {
        end: RunEnd::GivenUp,
        usage: Usage {
            ending: Ending::Stopped,
            wall: Duration::ZERO,
            cpu: Duration::ZERO,
            peak_bytes: 0,
            left_running: false,
        },
        output: Printed::InMemory(Vec::new()),
        kept_errors: None,
    }
}

/// Waits for the child, while another thread stops it once `must_stop` says so.
fn watch(child: Child, must_stop: &(dyn Fn(Duration) -> bool + Sync)) -> Result<Usage, Failure> {
    let start = Instant::now();
    let stopper = child.stopper();
    std::thread::scope(|scope| {
        let (running, ended) = mpsc::channel::<()>();
        let look_now_and_then = move || {
            while ended.recv_timeout(LOOK_EVERY) == Err(mpsc::RecvTimeoutError::Timeout) {
                if must_stop(start.elapsed()) {
                    stopper.stop();
                    return true;
                }
            }
            false
        };
        let watcher = std::thread::Builder::new().spawn_scoped(scope, look_now_and_then);
        let watcher = watcher.map_err(no_thread)?;
        let mut usage = child.wait()?;
        drop(running);
        // A process that was stopped early might yet have ended in time.
        if usage.left_running && watcher.join().unwrap_or(false) {
            usage.ending = Ending::Stopped;
        }
        Ok(usage)
    })
}

pub fn no_thread(error: io::Error) -> Failure {
    Failure::new(Cause::SystemFailed, format!("cannot start a thread: {error}"))
}
