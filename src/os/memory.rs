//! Running out of memory as an ordinary failure, where Rust would abort.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use super::cleanup;

const MESSAGE: &str =
    "error: out of memory: a case or a file does not fit in what the system allows\n";
/// The command's exit code for a failure of the system.
const EXIT_CODE: i32 = 3;

/// The system's allocator. When that refuses, the process cleans up, says so, and exits.
pub struct ExitingAllocator;

// SAFETY: every call is passed on to the system's allocator, and its result comes back unchanged.
unsafe impl GlobalAlloc for ExitingAllocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's obligations are the same.
        or_exit(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's obligations are the same.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: the caller's obligations are the same.
        or_exit(unsafe { System.realloc(block, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's obligations are the same.
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() {
        exit_out_of_memory();
    }
    block
}

#[cold]
fn exit_out_of_memory() -> ! {
    thread_local!(static IS_CLEANING_UP: Cell<bool> = const { Cell::new(false) });
    // Removing a folder takes a little memory, so the clean-up itself may come back here.
    if !IS_CLEANING_UP.replace(true) {
        cleanup::begin_ending();
        say(MESSAGE);
        cleanup::clean_up();
    }
    exit_at_once()
}

/// Writes without the lock on standard error, which a thread that will never wake may hold.
#[cfg(unix)]
fn say(message: &str) {
    let _ = rustix::io::write(std::io::stderr(), message.as_bytes());
}

#[cfg(unix)]
fn exit_at_once() -> ! {
    signal_hook::low_level::exit(EXIT_CODE)
}

/// Writes without the lock on standard error, which a thread that will never wake may hold.
#[cfg(windows)]
fn say(message: &str) {
    use std::io::Write;
    if let Ok(mut errors) = super::file::duplicate(std::io::stderr()) {
        let _ = errors.write_all(message.as_bytes());
    }
}

#[cfg(windows)]
fn exit_at_once() -> ! {
    std::process::exit(EXIT_CODE)
}
