//! Ctrl-C and other fatal signals: children and temporary paths go first, then the process.

#![allow(unsafe_code)]

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::cleanup;

/// How many [`Deferral`]s exist.
static DEFERRALS: AtomicUsize = AtomicUsize::new(0);
static WAS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// While this exists, the first Ctrl-C only sets a flag, so that a job can hand in its best result.
/// A second one ends the process at once. Otherwise [`finish`] ends it, as interrupted.
pub struct Deferral(());

impl Deferral {
    pub fn begin() -> Self {
        DEFERRALS.fetch_add(1, Ordering::SeqCst);
        watch();
        Self(())
    }
}

impl Drop for Deferral {
    fn drop(&mut self) {
        DEFERRALS.fetch_sub(1, Ordering::SeqCst);
    }
}

/// Whether a Ctrl-C has been deferred. No new work should start then.
pub fn was_interrupted() -> bool {
    WAS_DEFERRED.load(Ordering::SeqCst)
}

/// The last call of the process. It waits for the children, and honours a deferred Ctrl-C.
pub fn finish() {
    cleanup::begin_ending();
    cleanup::clean_up();
    if was_interrupted() {
        let _ = std::io::stdout().flush();
        system::die_of_ctrl_c();
    }
}

/// Starts listening for fatal signals. If the system has no thread to spare for that, they end the
/// process at once: its children still end, but a named temporary file stays.
pub fn watch() {
    static IS_WATCHING: Mutex<bool> = Mutex::new(false);
    let mut is_watching = IS_WATCHING.lock();
    if !*is_watching {
        *is_watching = system::listen().is_ok();
    }
}

/// Makes a write past the file size limit an ordinary error, which is cleaned up after.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    // SAFETY: the handler does nothing. Unlike an ignored signal, it is not passed on to children.
    let _ = unsafe { signal_hook::low_level::register(libc::SIGXFSZ, || {}) };
}

/// Notes a Ctrl-C, if it is the first and a job wants to hear of it.
fn defer_ctrl_c() -> bool {
    DEFERRALS.load(Ordering::SeqCst) > 0 && !WAS_DEFERRED.swap(true, Ordering::SeqCst)
}

#[cfg(unix)]
mod system {
    use std::io;

    use libc::c_int;
    use signal_hook::iterator::Signals;

    use super::{cleanup, defer_ctrl_c};

    const LISTENER_STACK_BYTES: usize = 256 << 10;

    pub fn listen() -> io::Result<()> {
        let mut signals = Signals::new::<_, c_int>([])?;
        let handle = signals.handle();
        std::thread::Builder::new().stack_size(LISTENER_STACK_BYTES).spawn(move || {
            for signal in &mut signals {
                if signal == libc::SIGINT && defer_ctrl_c() {
                    continue;
                }
                cleanup::begin_ending();
                cleanup::clean_up();
                die_of(signal);
            }
        })?;
        // Only now is there a thread to act on them.
        for signal in fatal_signals().into_iter().filter(|&signal| has_default_action(signal)) {
            let _ = handle.add_signal(signal);
        }
        Ok(())
    }

    /// The signals that end a process, but for those that report a fault in its own code.
    fn fatal_signals() -> Vec<c_int> {
        use libc::*;
        let everywhere = [
            SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGXCPU,
            SIGVTALRM, SIGPROF,
        ];
        #[cfg(target_os = "linux")]
        let here = [SIGIO, SIGPWR, SIGSTKFLT].into_iter().chain(SIGRTMIN()..=SIGRTMAX());
        #[cfg(not(target_os = "linux"))]
        let here = [];
        everywhere.into_iter().chain(here).collect()
    }

    /// False for a signal that is ignored, as under `nohup`, or that a profiler handles.
    fn has_default_action(signal: c_int) -> bool {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
        unsafe {
            let mut current: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut current) == 0
                && current.sa_sigaction == libc::SIG_DFL
        }
    }

    pub fn die_of_ctrl_c() -> ! {
        die_of(libc::SIGINT)
    }

    fn die_of(signal: c_int) -> ! {
        // SAFETY: the calls take integers.
        unsafe {
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
            // The first process of a container survives that. This is the code that a shell shows.
            libc::_exit(128 + signal)
        }
    }
}

#[cfg(windows)]
mod system {
    use std::io;

    use windows_sys::Win32::Foundation::STATUS_CONTROL_C_EXIT;
    use windows_sys::Win32::System::Console::{CTRL_C_EVENT, SetConsoleCtrlHandler};

    use super::{cleanup, defer_ctrl_c};

    pub fn listen() -> io::Result<()> {
        // SAFETY: the handler lives as long as the process.
        match unsafe { SetConsoleCtrlHandler(Some(on_console_event), 1) } {
            0 => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    /// Windows calls this on a new thread, for Ctrl-C, Ctrl-Break and a console that closes.
    extern "system" fn on_console_event(event: u32) -> i32 {
        const HANDLED: i32 = 1;
        if event == CTRL_C_EVENT && defer_ctrl_c() {
            return HANDLED;
        }
        cleanup::begin_ending();
        cleanup::clean_up();
        die_of_ctrl_c()
    }

    pub fn die_of_ctrl_c() -> ! {
        std::process::exit(STATUS_CONTROL_C_EXIT)
    }
}
