//! Files and pipes on Unix.

use std::fs::File;
use std::io;
#[cfg(feature = "cli")]
use std::os::fd::OwnedFd;
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::event::{FdSetElement, Timespec, fd_set_insert, fd_set_num_elements, select};
use rustix::io::Errno;

/// Fills `buffer` from `offset`. Several threads may do so at once.
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(buffer, offset)
}

/// The length of a regular file. `None` for a pipe or a device.
pub fn regular_len(file: &File) -> Option<u64> {
    file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

/// Waits up to `timeout` until a read would not block.
///
/// This uses `select`, since on macOS `poll` never tells that a named pipe's writer has closed it.
#[allow(unsafe_code)]
pub fn wait_readable(file: &File, timeout: Duration) -> bool {
    let timeout = Timespec::try_from(timeout).ok();
    let descriptor = file.as_raw_fd();
    let mut watched = vec![FdSetElement::default(); fd_set_num_elements(1, descriptor + 1)];
    fd_set_insert(&mut watched, descriptor);
    // SAFETY: the only descriptor in the set is that of `file`, which is open.
    match unsafe { select(descriptor + 1, Some(&mut watched), None, None, timeout.as_ref()) } {
        Ok(ready) => ready > 0,
        // After any other failure, the read itself gives the better error.
        Err(error) => error != Errno::INTR,
    }
}

/// A new pipe: the end to read, then the end to write.
#[cfg(feature = "cli")]
pub fn pipe() -> io::Result<(File, File)> {
    let (reader, writer) = io::pipe()?;
    Ok((OwnedFd::from(reader).into(), OwnedFd::from(writer).into()))
}

/// Asks for a pipe that holds several blocks, so that its two ends wake each other less often.
#[cfg(target_os = "linux")]
pub fn widen_pipe(file: &File) {
    // This fails harmlessly on anything but a pipe.
    let _ = rustix::pipe::fcntl_setpipe_size(file, 1 << 20);
}

/// Only Linux lets a pipe's size be chosen.
#[cfg(not(target_os = "linux"))]
pub fn widen_pipe(_file: &File) {}

/// A standard stream as an unbuffered file.
pub fn duplicate(stream: impl AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}
