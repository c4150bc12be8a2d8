//! Running copies of one solver, and saying what went wrong with one.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::time::Duration;

use parking_lot::Mutex;

use super::launch::{Launch, RunEnd, SolverFault, SolverRun};
use super::slots::Slots;
use crate::base::{Failure, grouped};
use crate::exec::{
    ExcessOutput, Executable, Finished, ReadingCheck, RunOrder, StderrUse, describe_crash,
};
use crate::exec::{Limits, memory_hint};
use crate::os::temporary::anonymous_file;
use crate::shard::job::RunSettings;

/// What the solver has started may outlive it by this much, as the helper of `srun` does.
const LINGER: Duration = Duration::from_secs(1);
const INPUT_BUFFER_BYTES: usize = 64 << 10;

/// Runs copies of one solver, no more than so many at once, for any number of threads.
pub struct SolverPool {
    pub solver: Executable,
    processes: usize,
    slots: Slots,
    limits: Limits,
    output_limit: u64,
    quickest_run: Mutex<Option<Duration>>,
}

type WriteInput<'a> = dyn Fn(&mut dyn Write) -> io::Result<()> + 'a;

impl SolverPool {
    pub fn new(solver: Executable, settings: &RunSettings) -> Self {
        Self {
            solver,
            processes: settings.processes,
            slots: Slots::new(settings.processes),
            limits: settings.limits,
            output_limit: settings.output_limit_for_a_case(),
            quickest_run: Mutex::default(),
        }
    }

    /// The limits of one case alone, with only the ends of its standard error kept.
    pub fn launch<'a>(&self, gives_up: &'a (dyn Fn(Duration) -> bool + Sync)) -> Launch<'a> {
        Launch {
            stderr_use: StderrUse::KeepEnds,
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
    pub fn was_crowded_out(&self, run: &SolverRun) -> bool {
        let was_waiting = self.limits.time.is_some_and(|limit| run.usage.cpu < limit);
        run.end == RunEnd::Fault(SolverFault::TimeLimit) && was_waiting && self.crowding() > 1.0
    }

    pub fn quickest_run(&self) -> Option<Duration> {
        *self.quickest_run.lock()
    }

    /// The run's wall time, less any wait beyond a usual process start.
    pub fn unqueued_time(&self, run: &SolverRun) -> Duration {
        let queued = run.waited.saturating_sub(self.quickest_run().unwrap_or_default());
        run.usage.wall.saturating_sub(queued)
    }

    pub fn describe(&self, fault: SolverFault) -> String {
        let what = match fault {
            SolverFault::Crash(ending) => format!("failed ({})", describe_crash(ending)),
            SolverFault::TimeLimit => {
                let seconds = self.limits.time.unwrap_or_default().as_secs_f64();
                format!("passed the time limit of {seconds} s")
            }
            SolverFault::MemoryLimit => {
                let bytes = grouped(self.limits.memory_bytes.unwrap_or_default());
                let hint = memory_hint(&self.solver.program).map(|hint| format!(" ({hint})"));
                format!("passed the memory limit of {bytes} bytes{}", hint.unwrap_or_default())
            }
            SolverFault::Flood => {
                format!("passed the output limit of {} bytes", grouped(self.output_limit))
            }
            SolverFault::LeftRunning => "ended while a process that it forked still ran".into(),
            SolverFault::NeverReads { is_silent } => self.solver.describe_ignoring(is_silent),
        };
        format!("`{}` {what}", self.solver)
    }

    /// Waits for a free slot, and runs the solver on what `write_input` writes.
    pub fn run(&self, write_input: &WriteInput, launch: Launch) -> Result<SolverRun, Failure> {
        let input = input_file(write_input).map_err(Failure::of_temporary_file)?;
        self.run_on(&input, launch)
    }

    /// The same on a regular file that is at its start.
    pub fn run_on(&self, input: &File, launch: Launch) -> Result<SolverRun, Failure> {
        let _slots = self.slots.take(if launch.is_alone { self.processes } else { 1 });
        if (launch.gives_up)(Duration::ZERO) {
            return Ok(SolverRun::new(Finished::never_started(), launch));
        }
        let run = SolverRun::new(self.solver.run(&self.order(input, launch), &|_| {})?, launch);
        if run.end == RunEnd::Done {
            let mut quickest = self.quickest_run.lock();
            *quickest = Some(quickest.unwrap_or(Duration::MAX).min(run.usage.wall));
        }
        Ok(run)
    }

    fn order<'a>(&self, input: &'a File, launch: Launch<'a>) -> RunOrder<'a> {
        let times = u32::try_from(launch.time_limits).ok();
        let time = self.limits.time.zip(times).and_then(|(limit, times)| limit.checked_mul(times));
        RunOrder {
            input: Some(input),
            limits: Limits { time, ..self.limits },
            linger: LINGER,
            max_output_bytes: launch.output_limit,
            excess_output: ExcessOutput::EndsTheRun,
            stderr: launch.stderr_use,
            reading_check: ReadingCheck::Always,
            gives_up: Some(launch.gives_up),
            may_be_queued: launch.must_read,
        }
    }
}

fn input_file(write_input: &WriteInput) -> io::Result<File> {
    let mut writer = BufWriter::with_capacity(INPUT_BUFFER_BYTES, anonymous_file()?);
    write_input(&mut writer)?;
    let mut file = writer.into_inner()?;
    file.rewind()?;
    Ok(file)
}
