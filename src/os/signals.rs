//! Cleaning up when the program is interrupted: half-written files go, and a running solution ends.

#![allow(unsafe_code)]

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use crate::pool::lock;

static LITTER: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// A file or folder that is removed when this is dropped or a signal ends the program.
pub struct Litter(PathBuf);

impl Litter {
    /// Runs `create` and takes charge of the path it gives, with no moment between for a signal.
    pub fn create<T>(create: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Self)> {
        watch()?;
        let mut litter = lock(&LITTER);
        let (made, path) = create()?;
        litter.push(path.clone());
        Ok((made, Self(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Litter {
    fn drop(&mut self) {
        let mut litter = lock(&LITTER);
        litter.retain(|path| *path != self.0);
        remove(&self.0);
    }
}

/// What has been renamed into place is no longer there to remove.
fn remove(path: &Path) {
    // Another thread may still be filling a folder, so one try may not empty it.
    let _ = (0..10).find(|_| {
        fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)).is_ok() || !path.exists()
    });
}

/// Starts listening for the signals that end a program, if that has not begun.
#[cfg(unix)]
pub fn watch() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    static IS_WATCHING: Mutex<bool> = Mutex::new(false);
    let mut is_watching = lock(&IS_WATCHING);
    if !*is_watching {
        let hangup = (!is_ignored(SIGHUP)).then_some(SIGHUP);
        let mut signals = signal_hook::iterator::Signals::new(
            [SIGINT, SIGTERM, SIGQUIT].into_iter().chain(hangup),
        )?;
        std::thread::Builder::new().spawn(move || {
            for signal in &mut signals {
                // Held to the end, so that nothing new is created.
                let litter = lock(&LITTER);
                litter.iter().for_each(|path| remove(path));
                let _no_new_solution = super::process::end_for_good();
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        })?;
        *is_watching = true;
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn watch() -> io::Result<()> {
    Ok(())
}

/// As `nohup` leaves it.
#[cfg(unix)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}

/// Makes a write past the file size limit an ordinary error, which is cleaned up after.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    // SAFETY: the handler does nothing. Unlike an ignored signal, it is not passed on to children.
    let _ = unsafe { signal_hook::low_level::register(libc::SIGXFSZ, || {}) };
}
