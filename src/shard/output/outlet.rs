//! The joined output on its way out, which a whole run may yet have to take over.

use std::io::{self, Write};

use flate2::{Crc, CrcWriter};

use crate::cases::Stored;

/// An output up to this size is held until the end, so a late doubt costs nothing but time.
const HELD_BYTES: usize = 4 << 20;

pub struct Outlet<'a> {
    output: &'a mut dyn Write,
    held: Vec<u8>,
    sent_bytes: u64,
    sent_checksum: Crc,
}

impl<'a> Outlet<'a> {
    pub fn new(output: &'a mut dyn Write) -> Self {
        Self { output, held: Vec::new(), sent_bytes: 0, sent_checksum: Crc::new() }
    }

    /// All that was written, if none of it has been sent.
    pub fn held(&self) -> Option<&[u8]> {
        (self.sent_bytes == 0).then_some(&self.held)
    }

    /// Whether `whole` starts with all that has been sent.
    pub fn can_become(&self, whole: &Stored) -> io::Result<bool> {
        if whole.len() < self.sent_bytes {
            return Ok(false);
        }
        let mut start = CrcWriter::new(io::sink());
        whole.copy(0..self.sent_bytes, &mut start)?;
        Ok(start.crc().sum() == self.sent_checksum.sum())
    }

    /// Drops what is held, and sends the rest of `whole`.
    pub fn finish_as(self, whole: &Stored) -> io::Result<()> {
        whole.copy(self.sent_bytes..whole.len(), self.output)
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sent_bytes += bytes.len() as u64;
        self.sent_checksum.update(bytes);
        self.output.write_all(bytes)
    }
}

impl Write for Outlet<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.sent_bytes == 0 && self.held.len() + bytes.len() <= HELD_BYTES {
            self.held.extend_from_slice(bytes);
        } else {
            self.flush()?;
            self.send(bytes)?;
        }
        Ok(bytes.len())
    }

    /// Sends what is held.
    fn flush(&mut self) -> io::Result<()> {
        let held = std::mem::take(&mut self.held);
        self.send(&held)
    }
}
