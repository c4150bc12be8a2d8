//! One run of the solver, from a file and into a file.
//!
//! Files rather than pipes: the solver never waits for gridjudge, may map its input, and a
//! finished output waits for its turn on disk.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Write};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::slots::Slots;
use super::terms::{Errors, Finished, Launch, RunEnd, SolverFault, end_of, never_started};
use super::watch::watch;
use crate::failure::Failure;
use crate::jobs::stored::{Stored, require_room};
use crate::os::file::{pipe, wait_readable};
use crate::os::temporary::anonymous_file;
use crate::pool::lock;
use crate::process::{Child, Limits, Program, Stream, Streams};
use crate::text::grouped;

/// What the solver has started may outlive it by this much, as the helper of `srun` does.
const LINGER: Duration = Duration::from_secs(1);
/// Any system's pipe takes this much with nobody reading.
const PIPE_BYTES: u64 = 512;
const INPUT_BUFFER_BYTES: usize = 64 << 10;

/// Runs copies of one solver, no more than so many at once, for any number of threads.
pub struct SolverPool {
    program: Program,
    processes: usize,
    slots: Slots,
    time_limit: Option<Duration>,
    output_limit: u64,
    quickest_run: Mutex<Option<Duration>>,
    /// The solver is known to read its input without moving the file's position.
    reads_in_place: AtomicBool,
}

type WriteInput<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

impl SolverPool {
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
            reads_in_place: AtomicBool::new(false),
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

    /// The run's wall time, less any wait beyond a usual process start.
    pub fn unqueued_time(&self, run: &Finished) -> Duration {
        let queued = run.waited.saturating_sub(self.quickest_run().unwrap_or_default());
        run.usage.wall.saturating_sub(queued)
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
        let input = input_file(write_input).map_err(Failure::of_temporary_file)?;
        let _slots = self.slots.take(if launch.is_alone { self.processes } else { 1 });
        let mut run = self.run_on(&input, launch)?;
        if run.end != RunEnd::Done {
            return Ok(run);
        }
        let mut quickest = lock(&self.quickest_run);
        *quickest = Some(quickest.unwrap_or(Duration::MAX).min(run.usage.wall));
        drop(quickest);
        if launch.must_read && self.seems_unread(&input) && self.ignores_input(&input, &run)? {
            run.end = RunEnd::Fault(SolverFault::NeverReads);
        }
        Ok(run)
    }

    /// The solver's file shares its position with ours.
    fn seems_unread(&self, mut input: &File) -> bool {
        !self.reads_in_place.load(Ordering::Relaxed)
            && input.stream_position().is_ok_and(|at| at == 0)
    }

    fn run_on(&self, input: &File, launch: Launch) -> Result<Finished, Failure> {
        if (launch.gives_up)(Duration::ZERO) {
            return Ok(never_started());
        }
        let output = anonymous_file().map_err(Failure::of_temporary_file)?;
        let errors = (launch.errors == Errors::Keep).then(anonymous_file);
        let errors = errors.transpose().map_err(Failure::of_temporary_file)?;
        let stream_of =
            |file: &File| file.try_clone().map(Stream::File).map_err(Failure::of_temporary_file);
        let stderr = match &errors {
            Some(file) => stream_of(file)?,
            None if launch.errors == Errors::PassThrough => Stream::Inherit,
            None => Stream::Null,
        };
        let streams = Streams { stdin: stream_of(input)?, stdout: stream_of(&output)?, stderr };
        let child = Child::spawn_lingering(&self.program, streams, &self.limits(launch), LINGER)?;
        let floods = || {
            let mut files = errors.iter().chain([&output]);
            files.any(|file| len_of(file).is_ok_and(|len| len > launch.output_limit))
        };
        let is_waiting = || launch.must_read && self.seems_unread(input);
        let must_stop = |elapsed| floods() || (launch.gives_up)(elapsed);
        let (usage, waited) = watch(child, &is_waiting, &must_stop)?;
        let end = if floods() { RunEnd::Fault(SolverFault::Flood) } else { end_of(&usage) };
        let keep = |file: File, is_wanted: bool| {
            let len = if is_wanted { len_of(&file)? } else { 0 };
            require_room(&file)?;
            Stored::keep(file, len)
        };
        let output = keep(output, end == RunEnd::Done).map_err(Failure::of_temporary_file)?;
        let kept_errors = errors.map(|file| keep(file, end != RunEnd::Fault(SolverFault::Flood)));
        let kept_errors = kept_errors.transpose().map_err(Failure::of_temporary_file)?;
        Ok(Finished { end, usage, waited, output, kept_errors })
    }

    fn limits(&self, launch: Launch) -> Limits {
        let times = u32::try_from(launch.time_limits).ok();
        let time = self.time_limit.zip(times).and_then(|(limit, times)| limit.checked_mul(times));
        Limits { time, ..Limits::default() }
    }

    /// An unmoved position proves nothing: the solver may map its input, or open `/dev/stdin`.
    /// But one that leaves a pipe unread too, and prints the same again, does not read at all.
    fn ignores_input(&self, input: &File, run: &Finished) -> Result<bool, Failure> {
        let (reader, mut writer) = pipe().map_err(Failure::of_temporary_file)?;
        io::copy(&mut input.take(PIPE_BYTES), &mut writer).map_err(Failure::of_temporary_file)?;
        let has_read = || !wait_readable(&reader, Duration::ZERO);
        let patience = run.usage.wall * 4 + Duration::from_secs(10);
        let gives_up = |elapsed| has_read() || elapsed > patience;
        let again = self.run_on(&reader, self.launch(&gives_up))?;
        let difference =
            again.output.first_difference(&run.output).map_err(Failure::of_temporary_file)?;
        let ignores = again.end == RunEnd::Done && !has_read() && difference.is_none();
        self.reads_in_place.fetch_or(!ignores, Ordering::Relaxed);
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
