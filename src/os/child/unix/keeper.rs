//! The process that starts one program, holds it to its limits, and ends whatever is left of it.

#![allow(unsafe_code)]

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use nix::sys::signal::{SIGCHLD, SigSet};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions, WaitStatus};

use super::descendants::SeenCpu;
use super::{descendants, messages, stack};
use crate::os::child::order::{Limits, Order, ProgramEnd, Usage};
use crate::os::own_usage::{children_usage, thread_cpu_time};

/// The shortest time between two looks at the tree.
const LOOK_EVERY: Duration = Duration::from_millis(10);
/// The pause after a look is at least this many times what the look cost.
const PAUSE_PER_COST: u32 = 50;

/// What a keeper is handed.
pub struct Files {
    pub orders: PipeReader,
    pub reports: PipeWriter,
    /// The program's standard input, output and error.
    pub streams: [OwnedFd; 3],
}

/// A keeper's whole life. It ends the program early if `lifeline` or its orders close.
pub fn keep(files: Files, lifeline: PipeReader) -> io::Result<()> {
    let Files { orders, mut reports, streams } = files;
    let order: Order = messages::read(&orders)?;
    let started = Run::start(&order, streams, [orders, lifeline]);
    // If gridjudge is gone, the program must still be ended.
    let _ = reports.write_all(&messages::encode_start(started.as_ref().err()));
    let usage = started?.see_through(order.linger);
    reports.write_all(&messages::encode(&usage)?)
}

/// What a keeper does after a pause.
#[derive(PartialEq)]
enum Next {
    GoOn,
    Stop,
}

struct Run {
    program: Pid,
    limits: Limits,
    start: Instant,
    /// The run is stopped when either of these closes.
    stop_pipes: [PipeReader; 2],
    /// Readable when a child has ended.
    child_ended: PipeReader,
    /// The most memory that the tree was seen to hold.
    peak_bytes: u64,
    last_seen_bytes: u64,
    /// The CPU time of processes that were killed where this one cannot collect them.
    lost_cpu: Duration,
    seen_cpu: SeenCpu,
}

impl Run {
    fn start(
        order: &Order,
        streams: [OwnedFd; 3],
        stop_pipes: [PipeReader; 2],
    ) -> io::Result<Self> {
        descendants::adopt_orphans();
        stack::enlarge(order.limits.memory_bytes);
        let child_ended = pipe_for_ended_children()?;
        let [stdin, stdout, stderr] = streams;
        let mut command = order.command()?;
        command.stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        // SAFETY: the hook only makes system calls, which is allowed between a fork and an exec.
        unsafe {
            command.pre_exec(|| {
                #[cfg(target_os = "linux")]
                let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
                Ok(SigSet::empty().thread_set_mask()?)
            });
        }
        // Taken first, since on a busy machine the program may be done before this process runs again.
        let start = Instant::now();
        let program = Pid::from_child(&command.spawn()?);
        Ok(Self {
            program,
            limits: order.limits,
            start,
            stop_pipes,
            child_ended,
            peak_bytes: 0,
            last_seen_bytes: 0,
            lost_cpu: Duration::ZERO,
            seen_cpu: SeenCpu::default(),
        })
    }

    fn see_through(mut self, linger: Duration) -> Usage {
        let ending = self.watch();
        let wall = self.start.elapsed();
        match ending {
            ProgramEnd::Stopped | ProgramEnd::TimeLimit => self.end_program(linger),
            ProgramEnd::MemoryLimit => self.end_program(Duration::ZERO),
            ProgramEnd::Exited(_) | ProgramEnd::Signal(_) => {}
        }
        let left_running = !ending.is_forced() && !self.wait_for_the_rest(linger);
        descendants::end(self.program);
        let (collected_cpu, largest_bytes) = children_usage();
        let cpu = (collected_cpu + self.lost_cpu).max(self.seen_cpu.total());
        let peak_bytes = self.peak_bytes.max(largest_bytes);
        Usage { ending, wall, cpu, peak_bytes, left_running }.held_to(&self.limits)
    }

    /// Waits until the program has ended, or has to.
    fn watch(&mut self) -> ProgramEnd {
        let mut next_look = LOOK_EVERY;
        loop {
            let wake_at = self.limits.time.map_or(next_look, |limit| limit.min(next_look));
            let next = self.pause(wake_at.saturating_sub(self.start.elapsed()));
            if let Some(ending) = self.reap_the_ended() {
                return ending;
            }
            if next == Next::Stop {
                return ProgramEnd::Stopped;
            }
            if self.limits.time.is_some_and(|limit| self.start.elapsed() >= limit) {
                return ProgramEnd::TimeLimit;
            }
            if self.start.elapsed() >= next_look {
                let cost = self.look();
                next_look = self.start.elapsed() + LOOK_EVERY.max(cost * PAUSE_PER_COST);
                if self.limits.memory_bytes.is_some_and(|limit| self.peak_bytes > limit) {
                    return ProgramEnd::MemoryLimit;
                }
            }
        }
    }

    /// Whether all that the program started ends by itself within `linger`.
    fn wait_for_the_rest(&mut self, linger: Duration) -> bool {
        let since = Instant::now();
        while descendants::any_left(self.program) {
            if since.elapsed() >= linger || self.pause(LOOK_EVERY) == Next::Stop {
                return false;
            }
        }
        true
    }

    /// Sleeps for `longest`, or until a child ends or the run is stopped.
    fn pause(&mut self, longest: Duration) -> Next {
        let [orders, lifeline] = &self.stop_pipes;
        let mut watched =
            [orders, lifeline, &self.child_ended].map(|pipe| PollFd::new(pipe, PollFlags::IN));
        // A signal may end the sleep early, which does no harm.
        let _ = poll(&mut watched, Timespec::try_from(longest).ok().as_ref());
        let [is_stopped, is_abandoned, has_news] = watched.map(|fd| !fd.revents().is_empty());
        if has_news {
            let _ = self.child_ended.read(&mut [0; 256]);
        }
        if is_stopped || is_abandoned { Next::Stop } else { Next::GoOn }
    }

    /// Collects the children that have ended. If the program is among them, says how it ended.
    fn reap_the_ended(&self) -> Option<ProgramEnd> {
        while let Ok(Some((id, status))) = process::wait(WaitOptions::NOHANG) {
            if id == self.program {
                return Some(ending_of(status));
            }
        }
        None
    }

    /// Notes the tree's memory and CPU time, and gives the CPU time that this cost.
    fn look(&mut self) -> Duration {
        let before = thread_cpu_time();
        let memory = descendants::memory(self.program);
        self.seen_cpu.update(descendants::cpu_times(self.program));
        // A sum must be seen twice: a process that is starting another is counted double for a moment.
        let lasting_bytes = memory.total_bytes.min(self.last_seen_bytes);
        self.last_seen_bytes = memory.total_bytes;
        self.peak_bytes = self.peak_bytes.max(lasting_bytes).max(memory.largest_bytes);
        thread_cpu_time().saturating_sub(before)
    }

    /// Ends the program itself. With time to `linger`, its group is first asked to end: `srun`, for
    /// one, then takes its job out of the queue.
    fn end_program(&mut self, linger: Duration) {
        self.lost_cpu = descendants::cpu_time_lost_by_killing(self.program);
        if !linger.is_zero() && process::kill_process_group(self.program, Signal::TERM).is_ok() {
            let since = Instant::now();
            while since.elapsed() < linger {
                std::thread::sleep(Duration::from_millis(1));
                if self.reap_the_ended().is_some() {
                    return;
                }
            }
        }
        let _ = process::kill_process_group(self.program, Signal::KILL);
        // The program may have left its group.
        if process::kill_process(self.program, Signal::KILL).is_ok() {
            let _ = retry_on_intr(|| process::waitpid(Some(self.program), WaitOptions::empty()));
        }
    }
}

fn ending_of(status: WaitStatus) -> ProgramEnd {
    match status.terminating_signal() {
        Some(signal) => ProgramEnd::Signal(signal),
        None => ProgramEnd::Exited(status.exit_status().unwrap_or_default()),
    }
}

/// A pipe that gets a byte whenever a child ends, so that one `poll` can wait for everything.
fn pipe_for_ended_children() -> io::Result<PipeReader> {
    static WRITER: AtomicI32 = AtomicI32::new(-1);
    extern "C" fn on_child_ended(_signal: libc::c_int) {
        // SAFETY: `write` may be called in a signal handler, and the descriptor is never closed.
        unsafe { libc::write(WRITER.load(Ordering::Relaxed), b"!".as_ptr().cast(), 1) };
    }
    let (reader, writer) = io::pipe()?;
    rustix::io::ioctl_fionbio(&writer, true)?;
    WRITER.store(writer.into_raw_fd(), Ordering::Relaxed);
    let handler: extern "C" fn(libc::c_int) = on_child_ended;
    // SAFETY: the handler makes one call, which is allowed there.
    unsafe { libc::signal(libc::SIGCHLD, handler as libc::sighandler_t) };
    SigSet::from(SIGCHLD).thread_unblock()?;
    Ok(reader)
}
