//! Lines and columns. LF, CRLF and a lone CR each end a line, and a column is a character.

use memchr::{memchr_iter, memrchr2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub line: u64,
    pub column: u64,
    after_cr: bool,
}

impl Default for Cursor {
    fn default() -> Self {
        Self::at(1, 1)
    }
}

impl Cursor {
    pub fn at(line: u64, column: u64) -> Self {
        Self { line, column, after_cr: false }
    }

    #[inline]
    pub fn step(&mut self, byte: u8) {
        if matches!(byte, b'\n' | b'\r') {
            self.line += u64::from(!(self.after_cr && byte == b'\n'));
            self.column = 1;
        } else {
            self.column += u64::from(!is_continuation(byte));
        }
        self.after_cr = byte == b'\r';
    }

    pub fn past(self, text: &[u8]) -> Self {
        self.moved(Extent::with_line_ends(text, count_line_ends(text)))
    }

    pub fn moved(self, extent: Extent) -> Self {
        let Some((first, last)) = extent.edge_bytes else { return self };
        let split_crlf = self.after_cr && first == b'\n';
        Self {
            line: self.line + extent.line_ends as u64 - u64::from(split_crlf),
            column: extent.last_line_chars as u64
                + if extent.line_ends == 0 { self.column } else { 1 },
            after_cr: last == b'\r',
        }
    }
}

/// How far a text moves a cursor. Workers measure it, so that the serial step only adds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    line_ends: usize,
    last_line_chars: usize,
    edge_bytes: Option<(u8, u8)>,
}

impl Extent {
    pub fn with_line_ends(text: &[u8], line_ends: usize) -> Self {
        let last_line = &text[memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..];
        let last_line_chars = if last_line.is_ascii() {
            last_line.len()
        } else {
            last_line.iter().filter(|&&byte| !is_continuation(byte)).count()
        };
        Self::with_last_line(text, line_ends, last_line_chars)
    }

    pub fn with_last_line(text: &[u8], line_ends: usize, last_line_chars: usize) -> Self {
        let edge_bytes = text.first().copied().zip(text.last().copied());
        Self { line_ends, last_line_chars, edge_bytes }
    }
}

pub fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

pub fn count_line_ends(text: &[u8]) -> usize {
    let lone_crs = memchr_iter(b'\r', text).filter(|&at| text.get(at + 1) != Some(&b'\n'));
    memchr_iter(b'\n', text).count() + lone_crs.count()
}

/// The plain twin of [`Cursor::past`], for the plain readers.
#[cfg(any(test, feature = "internals"))]
pub fn line_and_column_after(text: &[u8]) -> (u64, u64) {
    let mut line = 1;
    let mut column = 1;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'\n' if text[..at].ends_with(b"\r") => {}
            b'\n' | b'\r' => {
                line += 1;
                column = 1;
            }
            0x80..=0xbf => {}
            _ => column += 1,
        }
    }
    (line, column)
}
