//! What one run printed: in memory if it is short, or else in a file with no name.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::ops::Range;

use crate::failure::{Cause, Failure};
use crate::os::file::read_exact_at;
use crate::text::shown;

const MAX_BYTES_IN_MEMORY: u64 = 64 << 10;
const COPY_BYTES: u64 = 256 << 10;
/// More than a block of any usual file system, so that it cannot fit in the slack of the last one.
const ROOM_BYTES: usize = 16 << 10;

#[derive(Debug)]
pub enum Printed {
    InMemory(Vec<u8>),
    InFile { file: File, len: u64 },
}

impl Printed {
    /// Takes the first `len` bytes of `file`.
    pub fn keep(file: File, len: u64) -> io::Result<Self> {
        let printed = Self::InFile { file, len };
        if len > MAX_BYTES_IN_MEMORY {
            return Ok(printed);
        }
        printed.bytes(0..len).map(Self::InMemory)
    }

    pub fn try_clone(&self) -> io::Result<Self> {
        Ok(match self {
            Self::InMemory(bytes) => Self::InMemory(bytes.clone()),
            Self::InFile { file, len } => Self::InFile { file: file.try_clone()?, len: *len },
        })
    }

    pub fn len(&self) -> u64 {
        match self {
            Self::InMemory(bytes) => bytes.len() as u64,
            Self::InFile { len, .. } => *len,
        }
    }

    /// Fills `buffer`, which must not reach past the end.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        match self {
            Self::InMemory(bytes) => {
                buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
                Ok(())
            }
            Self::InFile { file, .. } => read_exact_at(file, buffer, offset),
        }
    }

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

/// Compares what is written to it with what a run printed.
pub struct Comparer<'a> {
    expected: &'a Printed,
    position: u64,
    differs: bool,
}

impl<'a> Comparer<'a> {
    pub fn new(expected: &'a Printed, position: u64) -> Self {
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

/// Fails if the disk that holds `file` is full, by writing past its end.
///
/// Few solvers check their writes, so a full disk would pass for a short output. This is called
/// before any temporary file is freed, while the disk would still be full.
pub fn require_room(mut file: &File) -> io::Result<()> {
    file.seek(SeekFrom::End(0))?;
    file.write_all(&[0; ROOM_BYTES])
}

pub fn temporary_failure(error: io::Error) -> Failure {
    let folder = shown(std::env::temp_dir());
    Failure::new(Cause::SystemFailed, format!("cannot use a temporary file in {folder}: {error}"))
}
