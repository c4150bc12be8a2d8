//! Reading a sample.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};

use memchr::{memchr, memchr2};

use super::open_line::OpenLine;
use super::skimming::Skimmer;
use super::{Line, Sample};
use crate::base::{Failure, count_line_ends};
use crate::files::DataFile;
use crate::simd::text::is_space;
use crate::source::{before_ctrl_z, decode};

/// The last line is looked for in so much of the end of an input.
const TAIL_BYTES: usize = 4096;
const MAX_LINE_NUMBER: u32 = u32::MAX / 2;
/// So many lines are read however long they are, since a whole case may be a few huge arrays.
const FEW_LINES: usize = 32;
const BUFFER_BYTES: usize = 256 << 10;
/// A sample that goes on by skimming may grow by this part.
const SKIMMING_SHARE: usize = 4;
/// A skimmed piece has this part as many bytes as the allowance has lines, so that many fit if read.
const PIECE_SHARE: usize = 32;

/// How much of an input a sample may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub lines: usize,
    pub kept_bytes: usize,
    pub read_bytes: usize,
}

impl Allowance {
    /// For all the samples of one search together.
    pub const WHOLE: Self = Self { lines: 2_000_000, kept_bytes: 48 << 20, read_bytes: 256 << 20 };

    pub fn share(self, ways: usize) -> Self {
        Self {
            lines: self.lines / ways,
            kept_bytes: self.kept_bytes / ways,
            read_bytes: self.read_bytes / ways,
        }
    }

    pub fn less(self, sample: &Sample) -> Self {
        Self {
            lines: self.lines.saturating_sub(sample.lines.len()),
            kept_bytes: self.kept_bytes.saturating_sub(sample.text.len()),
            ..self
        }
    }

    /// For a sample that has used this one up, and goes on by skimming.
    fn renewed(self, sample: &Sample) -> Self {
        let more = self.share(SKIMMING_SHARE);
        Self {
            lines: sample.lines.len() + more.lines,
            kept_bytes: sample.text.len() + more.kept_bytes,
            read_bytes: usize::MAX,
        }
    }
}

impl Sample {
    /// Reads whole lines until the allowance is used up. Unless the sample is then whole, it
    /// needs to be told how the input [ends](Self::read_end).
    pub(super) fn read(text: &mut dyn BufRead, mut allowance: Allowance) -> io::Result<Self> {
        let lines = vec![Line::default()];
        let mut sample = Self {
            text: Vec::new(),
            lines,
            gaps: Vec::new(),
            is_whole: false,
            last_line: Vec::new(),
            lines_in_input: None,
            read_bytes: 0,
        };
        let mut open = OpenLine::default();
        let mut number = 0u32;
        let mut follows_cr = false;
        let mut skimmer = None;
        loop {
            if sample.has_used_up(allowance) {
                let piece_bytes = allowance.lines / PIECE_SHARE;
                match Skimmer::of(&sample, piece_bytes).filter(|_| skimmer.is_none()) {
                    Some(first) => (skimmer, allowance) = (Some(first), allowance.renewed(&sample)),
                    None => break,
                }
            }
            let buffer = text.fill_buf()?;
            if buffer.is_empty() {
                sample.is_whole = true;
                open.start.truncate(before_ctrl_z(&open.start).len());
                if !open.start.is_empty() {
                    sample.push(&mut open, number);
                }
                break;
            }
            let used = if let Some(skimmer) = &mut skimmer
                && open.tokens == 0
                && number as usize == sample.number(sample.len() - 1)
                && number < MAX_LINE_NUMBER
                && let Some((bytes, lines)) = skimmer.skim(&mut sample, buffer)
            {
                number += lines as u32;
                bytes
            } else if open.tokens == 0 && is_space(buffer[0]) {
                // White space before a line's first token is taken in one go, however many lines it has.
                let space = buffer.iter().position(|&byte| !is_space(byte)).unwrap_or(buffer.len());
                let line_ends = count_line_ends(&buffer[..space])
                    - usize::from(follows_cr && buffer[0] == b'\n');
                number = (number + line_ends as u32).min(MAX_LINE_NUMBER);
                follows_cr = buffer[space - 1] == b'\r';
                space
            } else {
                let end = memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
                open.add(&buffer[..end]);
                if end < buffer.len() {
                    sample.push(&mut open, number);
                }
                follows_cr = false;
                end
            };
            text.consume(used);
            sample.read_bytes += used;
        }
        if sample.is_whole && sample.len() > 0 {
            sample.last_line = sample.text(sample.len() - 1).into();
            sample.lines_in_input = Some(sample.len() as u64);
        }
        Ok(sample)
    }

    fn has_used_up(&self, allowance: Allowance) -> bool {
        self.len() >= FEW_LINES
            && (self.lines.len() > allowance.lines
                || self.text.len() >= allowance.kept_bytes
                || self.read_bytes >= allowance.read_bytes)
    }

    /// Turns the entry for the end into this line's, and adds a new one for the end.
    fn push(&mut self, open: &mut OpenLine, number: u32) {
        if open.tokens > 0 {
            let index = self.lines.len() - 1;
            let is_change = index > 0 && self.width(self.len() - 1) as u64 != open.tokens;
            self.text.extend_from_slice(&open.start);
            self.text.extend_from_slice(&open.end);
            let line = &mut self.lines[index];
            line.number = line.number.max(number);
            let end = Line {
                start: self.text.len() as u32,
                number: line.number + 1,
                tokens_before: line.tokens_before + open.tokens,
                changes_before: line.changes_before + u32::from(is_change),
                look: Default::default(),
            };
            self.lines.push(end);
        }
        open.start.clear();
        open.end.clear();
        (open.tokens, open.is_in_token) = (0, false);
    }

    /// Its first lines up to any gap, as if the rest had not been read.
    pub fn start(&self, lines: usize) -> Self {
        let lines = lines.min(self.gaps.first().map_or(self.len(), |gap| gap.after));
        let copy = |line: &Line| Line { look: line.look.clone(), ..*line };
        let lines: Vec<Line> = self.lines[..=lines].iter().map(copy).collect();
        let text = self.text[..lines[lines.len() - 1].start as usize].into();
        Self {
            text,
            lines,
            gaps: Vec::new(),
            is_whole: false,
            last_line: self.last_line.clone(),
            lines_in_input: None,
            ..*self
        }
    }

    /// Takes note of the input's last line and its size. `rest` is its text from `skipped_bytes` after
    /// the sample on.
    fn read_end(&mut self, rest: &mut dyn BufRead, skipped_bytes: u64) -> io::Result<()> {
        let mut bytes = self.read_bytes as u64 + skipped_bytes;
        let mut tail = self.text(self.len() - 1).to_vec();
        tail.push(b'\n');
        while let buffer @ [_, ..] = rest.fill_buf()? {
            tail.extend_from_slice(&buffer[buffer.len().saturating_sub(TAIL_BYTES)..]);
            tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
            let used = buffer.len();
            rest.consume(used);
            bytes += used as u64;
        }
        let mut lines = before_ctrl_z(&tail).trim_ascii_end().rsplit(|byte| b"\r\n".contains(byte));
        self.last_line = lines.next().unwrap_or_default().into();
        self.lines_in_input =
            Some((self.len() as f64 * bytes as f64 / self.read_bytes as f64) as u64);
        Ok(())
    }

    /// Reads the sample of a file, however that is saved.
    pub fn of(file: &DataFile, allowance: Allowance) -> Result<Self, Failure> {
        let sample = file.read_bytes(|bytes| {
            let read = || {
                let decoded = decode(bytes)?;
                let mut text = BufReader::with_capacity(BUFFER_BYTES, decoded.text);
                let mut sample = Self::read(&mut text, allowance)?;
                if sample.is_whole {
                    return Ok(sample);
                }
                match file.on_disk().filter(|_| decoded.is_plain) {
                    Some(path) => {
                        let mut plain = File::open(path)?;
                        let last = plain.metadata()?.len().saturating_sub(TAIL_BYTES as u64);
                        plain.seek(SeekFrom::Start(last))?;
                        let skipped_bytes = last.saturating_sub(sample.read_bytes as u64);
                        sample.read_end(&mut BufReader::new(plain), skipped_bytes)?;
                    }
                    None => sample.read_end(&mut text, 0)?,
                }
                Ok(sample)
            };
            read().map_err(|error| file.read_failure(error))
        })?;
        match sample.fault() {
            Some((line, fault)) => {
                Err(Failure::wrong_data(format!("{}:{line}: {fault}", file.name())))
            }
            None => Ok(sample),
        }
    }

    /// Why it is no judge's input, if it is none, and the line that shows it.
    fn fault(&self) -> Option<(usize, &'static str)> {
        let Some(zero) = memchr(0, &self.text) else {
            return (self.len() == 0).then_some((1, "expected data, found an empty file"));
        };
        let kept = self.lines.partition_point(|line| line.start as usize <= zero) - 1;
        Some((self.lines[kept].number as usize + 1, "expected text, found a zero byte"))
    }
}
