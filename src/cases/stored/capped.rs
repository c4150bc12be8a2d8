//! A limit on a generated text.

use std::io::{self, Write};

/// An output that fails as [`io::ErrorKind::FileTooLarge`] once it has no room left.
pub struct Capped<W> {
    pub output: W,
    pub room: u64,
}

impl<W: Write> Write for Capped<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.room = self.room.saturating_sub(bytes.len() as u64);
        if self.room == 0 {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.output.write_all(bytes)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
