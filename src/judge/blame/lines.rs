//! An answer or an output in memory, by its lines. Blank lines do not count.

use std::io::Read;
use std::ops::Range;

use super::culprit::GiveUp;
use crate::base::Failure;

const MAX_BYTES: u64 = 64 << 20;

pub struct FilledLines {
    text: Vec<u8>,
    /// Where each line's first token starts.
    starts: Vec<u32>,
}

impl FilledLines {
    pub fn read(reader: impl Read) -> Result<Self, GiveUp> {
        let mut text = Vec::new();
        reader.take(MAX_BYTES + 1).read_to_end(&mut text).map_err(Failure::of_temporary_file)?;
        if text.len() as u64 > MAX_BYTES {
            return Err(GiveUp::Because(
                "answers this long can be traced only by --reference".into(),
            ));
        }
        let mut starts = Vec::new();
        let mut end = 0;
        for line in text.split_inclusive(|&byte| byte == b'\n') {
            end += line.len();
            let from_first_token = line.trim_ascii_start();
            if !from_first_token.is_empty() {
                starts.push((end - from_first_token.len()) as u32);
            }
        }
        Ok(Self { text, starts })
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// These lines, counted from 0, with the white space after them.
    pub fn slice(&self, lines: Range<usize>) -> &[u8] {
        let start_of =
            |line: usize| self.starts.get(line).map_or(self.text.len(), |&at| at as usize);
        &self.text[start_of(lines.start)..start_of(lines.end.max(lines.start))]
    }

    pub fn line(&self, index: usize) -> &[u8] {
        self.slice(index..index + 1)
    }

    /// The line of the token at `offset`. The end of the text is one line more.
    pub fn index_at(&self, offset: usize) -> usize {
        if offset >= self.text.len() {
            return self.count();
        }
        self.starts.partition_point(|&start| start as usize <= offset).saturating_sub(1)
    }

    pub fn starts_a_line(&self, offset: usize) -> bool {
        offset >= self.text.len() || self.starts.binary_search(&(offset as u32)).is_ok()
    }
}
