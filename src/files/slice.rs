//! Part of a file, read from a position of its own, so that many readers can share the file.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::sync::Arc;

use crate::os::file::read_exact_at;

#[derive(Clone)]
pub struct FileSlice {
    file: Arc<File>,
    range: Range<u64>,
    /// From the start of the range.
    position: u64,
}

impl FileSlice {
    pub fn new(file: Arc<File>, range: Range<u64>) -> Self {
        Self { file, range, position: 0 }
    }

    pub fn whole(file: File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        Ok(Self::new(Arc::new(file), 0..len))
    }

    pub fn len(&self) -> u64 {
        self.range.end - self.range.start
    }

    /// `len` bytes from `start`, if there are that many.
    pub fn part(&self, start: u64, len: u64) -> Option<Self> {
        let end = start.checked_add(len).filter(|&end| end <= self.len())?;
        Some(Self::new(self.file.clone(), self.range.start + start..self.range.start + end))
    }
}

impl Read for FileSlice {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.len().saturating_sub(self.position).min(buffer.len() as u64);
        if len > 0 {
            let offset = self.range.start + self.position;
            read_exact_at(&self.file, &mut buffer[..len as usize], offset)?;
            self.position += len;
        }
        Ok(len as usize)
    }
}

impl Seek for FileSlice {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = match target {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len().checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
