//! What this process has used.

#![allow(unsafe_code)]

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::time::Duration;

    use rustix::time::{ClockId, clock_gettime};

    /// The CPU time of the calling thread so far.
    pub fn thread_cpu_time() -> Duration {
        clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
    }

    /// The most memory that this process has held.
    pub fn own_peak_bytes() -> Option<u64> {
        // On Linux, `getrusage` would count what the process held before it became this program.
        let Ok(status) = std::fs::read_to_string("/proc/self/status") else {
            return Some(peak_bytes(&usage_of(libc::RUSAGE_SELF)));
        };
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        let kibibytes: u64 = line.strip_suffix("kB")?.trim().parse().ok()?;
        Some(kibibytes << 10)
    }

    /// The CPU time of all collected descendants, and the peak memory of the largest.
    pub fn children_usage() -> (Duration, u64) {
        let usage = usage_of(libc::RUSAGE_CHILDREN);
        (duration(usage.ru_utime) + duration(usage.ru_stime), peak_bytes(&usage))
    }

    fn usage_of(who: libc::c_int) -> libc::rusage {
        // SAFETY: all zeros is a valid `rusage`, which the call only fills in.
        unsafe {
            let mut usage = std::mem::zeroed();
            libc::getrusage(who, &mut usage);
            usage
        }
    }

    fn duration(time: libc::timeval) -> Duration {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    }

    fn peak_bytes(usage: &libc::rusage) -> u64 {
        let unit_bytes = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        usage.ru_maxrss as u64 * unit_bytes
    }
}
