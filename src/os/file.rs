//! Reading that the standard library has no portable call for.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::time::Duration;

/// Fills `buffer` from `offset`. Several threads may do so at once.
#[cfg(unix)]
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, buffer, offset)
}

#[cfg(not(unix))]
pub fn read_exact_at(mut file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    use std::io::{Read, Seek};
    static ONE_AT_A_TIME: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _turn = crate::pool::lock(&ONE_AT_A_TIME);
    file.seek(io::SeekFrom::Start(offset))?;
    file.read_exact(buffer)
}

/// Waits up to `timeout` until a read would not block.
#[cfg(unix)]
pub fn wait_readable(file: &File, timeout: Duration) -> bool {
    use std::os::fd::AsRawFd;
    let mut request = libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`, and the count says one.
    let ready = unsafe { libc::poll(&mut request, 1, timeout.as_millis() as libc::c_int) };
    // After any other failure, the read itself gives the better error.
    ready > 0 || ready < 0 && io::Error::last_os_error().kind() != io::ErrorKind::Interrupted
}

#[cfg(not(unix))]
pub fn wait_readable(_file: &File, _timeout: Duration) -> bool {
    true
}

/// Asks for a pipe that holds several blocks, so that its two ends wake each other less often.
#[cfg(target_os = "linux")]
pub fn widen_pipe(file: &File) {
    use std::os::fd::AsRawFd;
    // SAFETY: this command takes an integer. It fails harmlessly on anything but a pipe.
    unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
pub fn widen_pipe(_file: &File) {}

/// A standard stream or a child's pipe as an unbuffered file.
#[cfg(unix)]
pub fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}

/// The file that is empty and takes anything.
pub fn null_device() -> io::Result<File> {
    File::options().read(true).write(true).open(if cfg!(windows) { "NUL" } else { "/dev/null" })
}
