//! Copying and comparing parts of a stored text.

use std::io::{self, Write};
use std::ops::Range;

use super::text::Stored;

const COPY_BYTES: u64 = 256 << 10;

impl Stored {
    /// As much of `range` as there is.
    pub fn bytes(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let end = range.end.min(self.len());
        let start = range.start.min(end);
        let mut bytes = vec![0; (end - start) as usize];
        self.read_at(&mut bytes, start)?;
        Ok(bytes)
    }

    pub fn has_at(&self, offset: u64, text: &[u8]) -> io::Result<bool> {
        Ok(self.bytes(offset..offset + text.len() as u64)? == text)
    }

    pub fn copy(&self, range: Range<u64>, output: &mut dyn Write) -> io::Result<()> {
        let mut buffer = vec![0; (range.end - range.start).min(COPY_BYTES) as usize];
        for start in range.clone().step_by(COPY_BYTES as usize) {
            let piece = &mut buffer[..(range.end - start).min(COPY_BYTES) as usize];
            self.read_at(piece, start)?;
            output.write_all(piece)?;
        }
        Ok(())
    }

    pub fn copy_all(&self, output: &mut dyn Write) -> io::Result<()> {
        self.copy(0..self.len(), output)
    }

    /// Where the two first differ, if they do.
    pub fn first_difference(&self, other: &Self) -> io::Result<Option<u64>> {
        let mut comparer = Comparer::new(self, 0);
        other.copy_all(&mut comparer)?;
        Ok((!comparer.matched_up_to(self.len())).then_some(comparer.position()))
    }
}

/// Compares what is written to it with a stored text.
pub struct Comparer<'a> {
    expected: &'a Stored,
    position: u64,
    differs: bool,
}

impl<'a> Comparer<'a> {
    pub fn new(expected: &'a Stored, position: u64) -> Self {
        Self { expected, position, differs: false }
    }

    /// Where the bytes that match end.
    pub fn position(&self) -> u64 {
        self.position
    }

    pub fn matched_up_to(&self, end: u64) -> bool {
        !self.differs && self.position == end
    }

    pub fn differs(&self) -> bool {
        self.differs
    }
}

impl Write for Comparer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.differs {
            let expected =
                self.expected.bytes(self.position..self.position + bytes.len() as u64)?;
            self.differs = expected != bytes;
            let same = match self.differs {
                true => expected.iter().zip(bytes).take_while(|(old, new)| old == new).count(),
                false => bytes.len(),
            };
            self.position += same as u64;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
