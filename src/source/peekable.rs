//! Looking at the bytes ahead without consuming them.

use std::io::{self, BufRead, Read};

use super::read_some;

/// A reader that can look a little ahead, and never waits for more bytes than it needs.
pub struct Lookahead<'a> {
    reader: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    consumed: usize,
    at_end: bool,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(reader: impl Read + Send + 'a) -> Self {
        Self { reader: Box::new(reader), buffer: Vec::new(), consumed: 0, at_end: false }
    }

    /// The bytes ahead, read until `is_enough` or the end.
    pub(super) fn peek(&mut self, is_enough: impl Fn(&[u8]) -> bool) -> io::Result<&[u8]> {
        while !self.at_end && !is_enough(&self.buffer[self.consumed..]) {
            self.buffer.drain(..std::mem::take(&mut self.consumed));
            let mut more = [0; 4096];
            let len = read_some(&mut self.reader, &mut more)?;
            self.buffer.extend_from_slice(&more[..len]);
            self.at_end = len == 0;
        }
        Ok(&self.buffer[self.consumed..])
    }
}

impl Read for Lookahead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.consumed == self.buffer.len() && !self.at_end {
            return read_some(&mut self.reader, buffer);
        }
        let len = (&self.buffer[self.consumed..]).read(buffer)?;
        self.consumed += len;
        Ok(len)
    }
}

impl BufRead for Lookahead<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(|ahead| !ahead.is_empty())
    }

    fn consume(&mut self, len: usize) {
        self.consumed += len;
    }
}
