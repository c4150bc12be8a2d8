//! What this process has used.

#[cfg(unix)]
pub use unix::*;
#[cfg(windows)]
pub use windows::*;

#[cfg(unix)]
mod unix {
    use std::time::Duration;

    use nix::sys::resource::{Usage, UsageWho, getrusage};
    use nix::sys::time::TimeValLike;
    use rustix::time::{ClockId, clock_gettime};

    /// The CPU time of the calling thread so far.
    pub fn thread_cpu_time() -> Duration {
        clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
    }

    /// The most memory that this process has held.
    pub fn own_peak_bytes() -> Option<u64> {
        // On Linux, `getrusage` would count what the process held before it became this program.
        let Ok(status) = std::fs::read_to_string("/proc/self/status") else {
            return getrusage(UsageWho::RUSAGE_SELF).ok().map(peak_bytes);
        };
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        let kibibytes: u64 = line.strip_suffix("kB")?.trim().parse().ok()?;
        Some(kibibytes << 10)
    }

    /// The CPU time of all collected descendants, and the peak memory of the largest.
    pub fn children_usage() -> (Duration, u64) {
        let Ok(usage) = getrusage(UsageWho::RUSAGE_CHILDREN) else { return Default::default() };
        let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
        (Duration::from_micros(microseconds as u64), peak_bytes(usage))
    }

    fn peak_bytes(usage: Usage) -> u64 {
        let unit_bytes = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
        usage.max_rss() as u64 * unit_bytes
    }
}

#[cfg(windows)]
#[allow(unsafe_code)]
mod windows {
    use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle};
    use std::time::Duration;

    use windows_sys::Win32::Foundation::FILETIME;
    use windows_sys::Win32::System::ProcessStatus::{
        K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS,
    };
    use windows_sys::Win32::System::Threading::{
        GetCurrentProcess, GetCurrentThread, GetThreadTimes,
    };

    /// The CPU time of the calling thread so far. Windows counts it in steps of about 16 ms.
    pub fn thread_cpu_time() -> Duration {
        let mut times = [FILETIME::default(); 4];
        let [created, exited, kernel, user] = &mut times;
        // SAFETY: the pointers are to live values, which the call only fills in.
        unsafe { GetThreadTimes(GetCurrentThread(), created, exited, kernel, user) };
        duration(kernel) + duration(user)
    }

    /// The most memory that this process has held.
    pub fn own_peak_bytes() -> Option<u64> {
        // SAFETY: this handle stands for the process itself, and is always valid.
        peak_working_set(unsafe { BorrowedHandle::borrow_raw(GetCurrentProcess()) })
    }

    pub fn peak_working_set(process: impl AsHandle) -> Option<u64> {
        let mut counters = PROCESS_MEMORY_COUNTERS::default();
        let size = size_of_val(&counters) as u32;
        let process = process.as_handle().as_raw_handle();
        // SAFETY: the handle is open, and the pointer is to a live value of that size.
        let is_known = unsafe { K32GetProcessMemoryInfo(process, &mut counters, size) } != 0;
        is_known.then_some(counters.PeakWorkingSetSize as u64)
    }

    /// Windows counts time in ticks of 100 ns.
    pub fn from_ticks(ticks: u64) -> Duration {
        Duration::from_nanos(ticks.saturating_mul(100))
    }

    fn duration(time: &FILETIME) -> Duration {
        from_ticks((u64::from(time.dwHighDateTime) << 32) | u64::from(time.dwLowDateTime))
    }
}
