//! Reading a pipe in a way that can be called off: its writer may never send more, nor close it.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use crate::os::file::{wait_readable, widen_pipe};

const CHECK_EVERY: Duration = Duration::from_millis(10);

/// How long a silence a [`Pipe`] sits through. At first, any.
#[derive(Clone)]
pub struct Patience(Arc<AtomicU64>);

impl Default for Patience {
    fn default() -> Self {
        Self(Arc::new(AtomicU64::new(u64::MAX)))
    }
}

impl Patience {
    pub fn limit(&self, silence: Duration) {
        self.0.fetch_min(silence.as_millis() as u64, Ordering::Relaxed);
    }

    fn is_over(&self, silence: Duration) -> bool {
        silence >= Duration::from_millis(self.0.load(Ordering::Relaxed))
    }
}

/// Fails with [`io::ErrorKind::TimedOut`] when its patience is over.
pub struct Pipe {
    file: File,
    patience: Patience,
}

impl Pipe {
    pub fn new(file: File, patience: Patience) -> Self {
        widen_pipe(&file);
        Self { file, patience }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let since = Instant::now();
        while !wait_readable(&self.file, CHECK_EVERY) {
            if self.patience.is_over(since.elapsed()) {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        self.file.read(buffer)
    }
}
