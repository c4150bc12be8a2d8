//! What a rewrite would change in a file.

use std::io::{self, BufReader, Read};

use crate::base::Failure;
use crate::files::DataFile;
use crate::simd::text::is_space;
use crate::source::decode;

/// The first line of `old` whose tokens are not those of a line of `new`. Blank lines do not count.
pub fn first_changed_line(old: &DataFile, new: &DataFile) -> Result<Option<u64>, Failure> {
    on_both(old, new, |old, new| {
        let mut old = Tokens::of(Lines::of(decode(old)?.text));
        let mut new = Tokens::of(Lines::of(new));
        loop {
            let line_before = old.line;
            match (old.next()?, new.next()?) {
                (None, None) => return Ok(None),
                (old_byte, new_byte) if old_byte == new_byte => {}
                (Some(_), Some((Gap::LineEnd, _))) => return Ok(Some(old.line)),
                _ => return Ok(Some(line_before)),
            }
        }
    })
}

/// A last line that gains its line end counts as that too.
pub fn differs_only_in_line_ends(old: &DataFile, new: &DataFile) -> Result<bool, Failure> {
    on_both(old, new, |old, new| {
        let (mut old, mut new) = (Lines::of(old), Lines::of(new));
        loop {
            match (old.next()?, new.next()?) {
                (None, None) => return Ok(true),
                (None, Some(b'\n')) => return Ok(new.next()?.is_none()),
                (old_byte, new_byte) if old_byte != new_byte => return Ok(false),
                _ => {}
            }
        }
    })
}

fn on_both<T>(
    old: &DataFile,
    new: &DataFile,
    compare: impl FnOnce(&mut (dyn Read + Send), &mut dyn Read) -> io::Result<T>,
) -> Result<T, Failure> {
    old.read_bytes(|old_bytes| {
        new.read_bytes(|new_bytes| {
            compare(old_bytes, new_bytes).map_err(|error| old.read_failure(error))
        })
    })
}

/// A text's bytes, with each line end as one LF.
struct Lines<R> {
    bytes: io::Bytes<BufReader<R>>,
    is_after_cr: bool,
}

impl<R: Read> Lines<R> {
    fn of(text: R) -> Self {
        Self { bytes: BufReader::new(text).bytes(), is_after_cr: false }
    }

    fn next(&mut self) -> io::Result<Option<u8>> {
        let mut byte = self.bytes.next().transpose()?;
        if self.is_after_cr && byte == Some(b'\n') {
            byte = self.bytes.next().transpose()?;
        }
        self.is_after_cr = byte == Some(b'\r');
        Ok(if self.is_after_cr { Some(b'\n') } else { byte })
    }
}

/// The bytes of a text's tokens.
struct Tokens<R> {
    text: Lines<R>,
    line: u64,
    has_begun: bool,
}

/// What stands before a byte of a token.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Gap {
    Nothing,
    Blanks,
    LineEnd,
}

impl<R: Read> Tokens<R> {
    fn of(text: Lines<R>) -> Self {
        Self { text, line: 1, has_begun: false }
    }

    fn next(&mut self) -> io::Result<Option<(Gap, u8)>> {
        let mut gap = if self.has_begun { Gap::Nothing } else { Gap::LineEnd };
        self.has_begun = true;
        while let Some(byte) = self.text.next()? {
            if byte == b'\n' {
                self.line += 1;
                gap = Gap::LineEnd;
            } else if is_space(byte) {
                gap = gap.max(Gap::Blanks);
            } else {
                return Ok(Some((gap, byte)));
            }
        }
        Ok(None)
    }
}
