//! Reading a pipe in a way that can be called off: its writer may never send more, nor close it.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::os::file::{wait_readable, widen_pipe};

const CHECK_EVERY: Duration = Duration::from_millis(10);

/// How long a [`Pipe`] waits for more bytes. At first it waits for ever; any thread may shorten that.
#[derive(Clone)]
pub struct SilenceLimit {
    milliseconds: Arc<AtomicU64>,
}

impl Default for SilenceLimit {
    fn default() -> Self {
        Self { milliseconds: Arc::new(AtomicU64::new(u64::MAX)) }
    }
}

impl SilenceLimit {
    pub fn shorten_to(&self, silence: Duration) {
        self.milliseconds.fetch_min(silence.as_millis() as u64, Ordering::Relaxed);
    }

    fn is_passed_by(&self, silence: Duration) -> bool {
        silence >= Duration::from_millis(self.milliseconds.load(Ordering::Relaxed))
    }
}

/// Fails with [`io::ErrorKind::TimedOut`] after a silence that is over its limit.
pub struct Pipe {
    file: File,
    silence_limit: SilenceLimit,
}

impl Pipe {
    pub fn new(file: File, silence_limit: SilenceLimit) -> Self {
        widen_pipe(&file);
        Self { file, silence_limit }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let since = Instant::now();
        while !wait_readable(&self.file, CHECK_EVERY) {
            if self.silence_limit.is_passed_by(since.elapsed()) {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        self.file.read(buffer)
    }
}
