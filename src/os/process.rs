//! Running a solution under a time limit, and measuring it.

#![allow(unsafe_code)]

use std::process::ExitStatus;
use std::time::Duration;

pub struct Usage {
    pub status: ExitStatus,
    pub was_stopped: bool,
    pub wall: Duration,
    pub cpu: Option<Duration>,
    pub peak_bytes: Option<u64>,
}

pub use super::own_peak_bytes;
#[cfg(not(unix))]
pub use fallback::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};
    use std::sync::{Mutex, mpsc};
    use std::time::{Duration, Instant};

    use super::Usage;
    use crate::pool::lock;

    /// The running solution's process group. Its leader is not reaped while it is here, so the id cannot be reused.
    static GROUP: Mutex<Option<libc::pid_t>> = Mutex::new(None);

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        crate::os::interrupt::watch();
        #[cfg(target_os = "linux")]
        // SAFETY: these calls take integers only, and the one in the child is safe after a fork.
        unsafe {
            // Orphans are handed to this process, so even those that leave the group can be ended.
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            // A child's peak memory starts from what it inherits. The hook makes the spawn a true
            // fork, which passes on only the pages in use now, and trimming makes those few.
            #[cfg(target_env = "gnu")]
            libc::malloc_trim(0);
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            });
        }
        let mut group = lock(&GROUP);
        let child = command.process_group(0).spawn()?;
        *group = Some(child.id() as libc::pid_t);
        Ok(child)
    }

    /// Waits for the child, ending it at the limit. Whatever it started is ended with it.
    pub fn wait(child: Child, limit: Duration) -> io::Result<Usage> {
        let (start, id) = (Instant::now(), child.id() as libc::pid_t);
        let (was_stopped, wall) = std::thread::scope(|scope| {
            let (exited, exit) = mpsc::channel();
            scope.spawn(move || {
                // SAFETY: all zeros is a valid `siginfo_t`, which the call only fills in.
                let _ = retry(|| unsafe {
                    libc::waitid(
                        libc::P_PID,
                        id as libc::id_t,
                        &mut std::mem::zeroed(),
                        libc::WEXITED | libc::WNOWAIT,
                    )
                });
                let _ = exited.send(());
            });
            let outcome = (exit.recv_timeout(limit).is_err(), start.elapsed());
            kill_group(&mut lock(&GROUP));
            outcome
        });
        let (status, usage) = reap(id)?;
        end_orphans();
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let cpu = Some(time(usage.ru_utime) + time(usage.ru_stime));
        Ok(Usage { status, was_stopped, wall, cpu, peak_bytes: Some(peak_bytes(&usage)) })
    }

    fn peak_bytes(usage: &libc::rusage) -> u64 {
        usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
    }

    fn kill(id: libc::pid_t) -> bool {
        // SAFETY: the call takes integers only.
        unsafe { libc::kill(id, libc::SIGKILL) == 0 }
    }

    fn kill_group(group: &mut Option<libc::pid_t>) {
        if let Some(leader) = group.take() {
            kill(-leader);
            kill(leader);
        }
    }

    fn reap(id: libc::pid_t) -> io::Result<(ExitStatus, libc::rusage)> {
        // SAFETY: all zeros is a valid `rusage`; the call only fills in it and the status.
        unsafe {
            let (mut status, mut usage) = (0, std::mem::zeroed());
            retry(|| libc::wait4(id, &mut status, 0, &mut usage))?;
            Ok((ExitStatus::from_raw(status), usage))
        }
    }

    /// Ends the children that this process adopted from a solution, and then theirs. They are told
    /// from any that it inherited by being in another process group. Only Linux lists them.
    fn end_orphans() {
        let parent_and_group = |id: &str| {
            let stat = std::fs::read(format!("/proc/{id}/stat")).ok()?;
            let stat = String::from_utf8_lossy(&stat);
            let fields: Vec<&str> = stat.rsplit_once(')')?.1.split_whitespace().collect();
            Some((fields.get(1)?.parse::<u32>().ok()?, fields.get(2)?.parse::<libc::pid_t>().ok()?))
        };
        let Some((_, own_group)) = parent_and_group("self") else { return };
        loop {
            let entries = std::fs::read_dir("/proc").into_iter().flatten().flatten();
            let ids =
                entries.filter_map(|entry| entry.file_name().to_str()?.parse::<libc::pid_t>().ok());
            let is_orphan = |id: &libc::pid_t| {
                parent_and_group(&id.to_string()).is_some_and(|(parent, group)| {
                    parent == std::process::id() && group != own_group
                })
            };
            if ids.filter(is_orphan).filter(|&id| kill(id) && reap(id).is_ok()).count() == 0 {
                return;
            }
        }
    }

    fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
        while call() < 0 {
            let error = io::Error::last_os_error();
            if error.kind() != io::ErrorKind::Interrupted {
                return Err(error);
            }
        }
        Ok(())
    }
}

/// Without process groups or usage counters: only the solution itself is ended, and only wall time is known.
#[cfg(not(unix))]
mod fallback {
    use std::io;
    use std::process::{Child, Command};
    use std::time::{Duration, Instant};

    use super::Usage;

    pub fn spawn(command: &mut Command) -> io::Result<Child> {
        command.spawn()
    }

    pub fn wait(mut child: Child, limit: Duration) -> io::Result<Usage> {
        let start = Instant::now();
        while child.try_wait()?.is_none() && start.elapsed() < limit {
            std::thread::sleep(Duration::from_millis(2));
        }
        let (was_stopped, wall) = (child.try_wait()?.is_none(), start.elapsed());
        child.kill()?;
        Ok(Usage { status: child.wait()?, was_stopped, wall, cpu: None, peak_bytes: None })
    }
}
