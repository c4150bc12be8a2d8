//! The process that starts one program, holds it to its limits, and ends whatever is left of it.

#![allow(unsafe_code)]

use std::ffi::OsString;
use std::io::{self, BufReader, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Signal, WaitOptions, WaitStatus};

use super::signal_mask::SignalMask;
use super::{descendants, messages};
use crate::os::child::terms::{Ending, Limits, Usage};
use crate::os::own_usage::{children_usage, thread_cpu_time};

/// The shortest time between two looks at the tree's memory.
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
pub fn keep(files: Files, lifeline: &PipeReader) -> io::Result<()> {
    let Files { orders, mut reports, streams } = files;
    let (words, limits) = messages::read_order(BufReader::new(&orders))?;
    let started = Run::start(&words, streams, limits);
    // If gridjudge is gone, the program must still be ended.
    let _ = reports.write_all(&messages::encode_start(started.as_ref().err()));
    let mut run = started?;
    let ending = run.watch(&orders, lifeline);
    reports.write_all(&messages::encode_usage(&run.finish(ending)))
}

struct Run {
    program: Pid,
    limits: Limits,
    start: Instant,
    /// Readable when a child has ended.
    child_ended: PipeReader,
    /// The most memory that the tree was seen to hold.
    peak_bytes: u64,
    last_seen_bytes: u64,
}

impl Run {
    fn start(words: &[OsString], streams: [OwnedFd; 3], limits: Limits) -> io::Result<Self> {
        descendants::adopt_orphans();
        let child_ended = pipe_for_ended_children()?;
        let (name, arguments) = words.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let [stdin, stdout, stderr] = streams;
        let mut command = Command::new(name);
        command.args(arguments).stdin(stdin).stdout(stdout).stderr(stderr).process_group(0);
        // SAFETY: the hook only makes system calls, which is allowed between a fork and an exec.
        unsafe {
            command.pre_exec(|| {
                #[cfg(target_os = "linux")]
                let _ = process::set_parent_process_death_signal(Some(Signal::KILL));
                SignalMask::none().apply();
                Ok(())
            });
        }
        // Taken first, since on a busy machine the program may be done before this process runs again.
        let start = Instant::now();
        let program = Pid::from_child(&command.spawn()?);
        Ok(Self { program, limits, start, child_ended, peak_bytes: 0, last_seen_bytes: 0 })
    }

    /// Waits until the program has ended, or has to.
    fn watch(&mut self, orders: &PipeReader, lifeline: &PipeReader) -> Ending {
        let mut next_look = LOOK_EVERY;
        loop {
            let wake_at = self.limits.time.map_or(next_look, |limit| limit.min(next_look));
            let pause = Timespec::try_from(wake_at.saturating_sub(self.start.elapsed())).ok();
            let mut watched =
                [orders, lifeline, &self.child_ended].map(|pipe| PollFd::new(pipe, PollFlags::IN));
            // Whatever woke it, a signal too, everything is checked below.
            let _ = poll(&mut watched, pause.as_ref());
            let [is_stopped, is_abandoned, has_news] = watched.map(|fd| !fd.revents().is_empty());
            if has_news {
                let _ = self.child_ended.read(&mut [0; 256]);
            }
            if let Some(ending) = self.reap_the_ended() {
                return ending;
            }
            if is_stopped || is_abandoned {
                return self.kill(Ending::Stopped);
            }
            if self.limits.time.is_some_and(|limit| self.start.elapsed() >= limit) {
                return self.kill(Ending::TimeLimit);
            }
            if self.start.elapsed() >= next_look {
                let cost = self.look_at_memory();
                next_look = self.start.elapsed() + LOOK_EVERY.max(cost * PAUSE_PER_COST);
                if self.limits.memory_bytes.is_some_and(|limit| self.peak_bytes > limit) {
                    return self.kill(Ending::MemoryLimit);
                }
            }
        }
    }

    /// Collects the children that have ended. If the program is among them, says how it ended.
    fn reap_the_ended(&self) -> Option<Ending> {
        while let Ok(Some((id, status))) = process::wait(WaitOptions::NOHANG) {
            if id == self.program {
                return Some(ending_of(status));
            }
        }
        None
    }

    /// Gives the CPU time that the look cost.
    fn look_at_memory(&mut self) -> Duration {
        let before = thread_cpu_time();
        if self.limits.memory_bytes.is_none() {
            descendants::end_runaway_recursion(self.program);
        }
        let memory = descendants::memory(self.program);
        // A sum must be seen twice: a process that is starting another is counted double for a moment.
        let lasting_bytes = memory.total_bytes.min(self.last_seen_bytes);
        self.last_seen_bytes = memory.total_bytes;
        self.peak_bytes = self.peak_bytes.max(lasting_bytes).max(memory.largest_bytes);
        thread_cpu_time().saturating_sub(before)
    }

    fn kill(&self, reason: Ending) -> Ending {
        let _ = process::kill_process_group(self.program, Signal::KILL);
        // The program may have left its group.
        if process::kill_process(self.program, Signal::KILL).is_ok() {
            let _ = retry_on_intr(|| process::waitpid(Some(self.program), WaitOptions::empty()));
        }
        reason
    }

    fn finish(self, ending: Ending) -> Usage {
        let wall = self.start.elapsed();
        descendants::end(self.program);
        let (cpu, largest_bytes) = children_usage();
        let peak_bytes = self.peak_bytes.max(largest_bytes);
        Usage { ending, wall, cpu, peak_bytes }.held_to(&self.limits)
    }
}

fn ending_of(status: WaitStatus) -> Ending {
    match status.terminating_signal() {
        Some(signal) => Ending::Signal(signal),
        None => Ending::Exited(status.exit_status().unwrap_or_default()),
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
    SignalMask::all().without(libc::SIGCHLD).apply();
    Ok(reader)
}
