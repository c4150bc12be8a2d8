//! Files and pipes on Windows.

#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::windows::fs::FileExt;
use std::os::windows::io::{AsHandle, AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{GENERIC_READ, INVALID_HANDLE_VALUE};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_SHARE_DELETE, FILE_SHARE_READ, FILE_SHARE_WRITE, FILE_TYPE_DISK, GetFileType, ReOpenFile,
};
use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

/// A shorter read is over before a file could be opened for it.
const OWN_HANDLE_FROM_BYTES: usize = 64 << 10;
/// So large that a writer seldom waits for a reader that pauses.
const PIPE_BYTES: u32 = 1 << 20;
/// An empty pipe is watched this long without a pause, since a busy writer soon sends more.
const EAGER_WATCH: Duration = Duration::from_micros(200);
const PAUSE: Duration = Duration::from_micros(500);

/// Fills `buffer` from `offset`. Several threads may do so at once. It may move the file's position.
pub fn read_exact_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    static READERS: AtomicUsize = AtomicUsize::new(0);
    // Reads through one handle take turns, so a thread that would have to wait opens its own.
    let is_contended = READERS.fetch_add(1, Ordering::Relaxed) > 0;
    let own =
        if is_contended && buffer.len() >= OWN_HANDLE_FROM_BYTES { reopen(file) } else { None };
    let result = fill(own.as_ref().unwrap_or(file), buffer, offset);
    READERS.fetch_sub(1, Ordering::Relaxed);
    result
}

fn fill(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<()> {
    let mut filled = 0;
    while filled < buffer.len() {
        match file.seek_read(&mut buffer[filled..], offset + filled as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            len => filled += len,
        }
    }
    Ok(())
}

fn reopen(file: &File) -> Option<File> {
    let sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    // SAFETY: the handle is open, and a valid result is a new one that nothing else owns.
    unsafe {
        let handle = ReOpenFile(file.as_raw_handle(), GENERIC_READ, sharing, 0);
        (handle != INVALID_HANDLE_VALUE).then(|| File::from_raw_handle(handle))
    }
}

/// The length of a regular file. `None` for a pipe or a device, whose metadata is an error on
/// Windows, or claims that it is a file.
pub fn regular_len(file: &File) -> Option<u64> {
    // SAFETY: the handle is open.
    if unsafe { GetFileType(file.as_raw_handle()) } != FILE_TYPE_DISK {
        return None;
    }
    file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len())
}

/// Waits up to `timeout` until a read would not block. Windows cannot wait on a pipe, only look.
pub fn wait_readable(file: &File, timeout: Duration) -> bool {
    let start = Instant::now();
    while is_empty_pipe(file) {
        match start.elapsed() {
            waited if waited >= timeout => return false,
            waited if waited < EAGER_WATCH => std::thread::yield_now(),
            _ => std::thread::sleep(PAUSE),
        }
    }
    true
}

/// False for a pipe that has ended and for anything else, where the read itself says what is so.
fn is_empty_pipe(file: &File) -> bool {
    let mut waiting_bytes = 0;
    let handle = file.as_raw_handle();
    // SAFETY: the handle is open, and the one pointer that is not null is to a live number.
    let is_pipe =
        unsafe { PeekNamedPipe(handle, null_mut(), 0, null_mut(), &mut waiting_bytes, null_mut()) };
    is_pipe != 0 && waiting_bytes == 0
}

/// A new pipe: the end to read, then the end to write.
pub fn pipe() -> io::Result<(File, File)> {
    let mut reader = null_mut();
    let mut writer = null_mut();
    // SAFETY: the pointers are to live handles. After a success both are new, and have no other owner.
    unsafe {
        if CreatePipe(&mut reader, &mut writer, null(), PIPE_BYTES) == 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((File::from_raw_handle(reader), File::from_raw_handle(writer)))
    }
}

/// On Windows a pipe keeps the size that it was made with.
pub fn widen_pipe(_file: &File) {}

/// A standard stream as an unbuffered file.
pub fn duplicate(stream: impl AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
