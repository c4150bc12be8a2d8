//! Reading a sample, in bounded memory whatever the length of a line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};

use memchr::{memchr, memchr2};

use super::{Line, Sample};
use crate::base::{Failure, count_line_ends};
use crate::files::DataFile;
use crate::simd::text::is_space;
use crate::source::{before_ctrl_z, decode};

/// A line is kept up to here. Counts and tags come early in their lines.
const KEPT_LINE_BYTES: usize = 1024;
pub const KEPT_TOKEN_BYTES: usize = 200;
/// So much is kept of a line's end, where an ending may stand.
const KEPT_END_BYTES: usize = 32;
/// The last line is looked for in so much of the end of an input.
const TAIL_BYTES: usize = 4096;
const MAX_LINE_NUMBER: u32 = u32::MAX / 2;
/// So many lines are read however long they are, since a whole case may be a few huge arrays.
const FEW_LINES: usize = 32;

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
            lines: self.lines.saturating_sub(sample.len()),
            kept_bytes: self.kept_bytes.saturating_sub(sample.text.len()),
            ..self
        }
    }
}

/// The line that is being read.
#[derive(Default)]
struct OpenLine {
    /// Its first tokens, each cut short if need be, with one space after each.
    start: Vec<u8>,
    /// Where the last of those starts.
    token_start: usize,
    /// Its last bytes but blanks, once `start` is full.
    end: Vec<u8>,
    tokens: u64,
    is_in_token: bool,
}

impl OpenLine {
    fn add(&mut self, mut piece: &[u8]) {
        while !piece.is_empty() && self.start.len() < KEPT_LINE_BYTES {
            let len = piece.iter().position(|&byte| is_space(byte)).unwrap_or(piece.len());
            if len > 0 && !self.is_in_token {
                self.tokens += 1;
                self.token_start = self.start.len();
            }
            let room = (self.token_start + KEPT_TOKEN_BYTES).saturating_sub(self.start.len());
            self.start.extend_from_slice(&piece[..len.min(room)]);
            if len < piece.len() && (len > 0 || self.is_in_token) {
                self.start.push(b' ');
            }
            self.is_in_token = len == piece.len();
            piece = &piece[piece.len().min(len + 1)..];
        }
        if !piece.is_empty() {
            self.pass_over(piece);
        }
    }

    fn pass_over(&mut self, piece: &[u8]) {
        self.tokens += u64::from(!self.is_in_token && !is_space(piece[0])) + later_tokens(piece);
        self.is_in_token = !is_space(piece[piece.len() - 1]);
        let filled = piece.trim_ascii_end();
        self.end.extend_from_slice(&filled[filled.len().saturating_sub(KEPT_END_BYTES)..]);
        if !self.is_in_token && self.end.last() != Some(&b' ') {
            self.end.push(b' ');
        }
        self.end.drain(..self.end.len().saturating_sub(KEPT_END_BYTES));
    }
}

/// How many tokens start after the first byte. Small sums let the compiler use vectors.
fn later_tokens(text: &[u8]) -> u64 {
    let count = |(before, after): (&[u8], &[u8])| {
        let pairs = before.iter().zip(after);
        pairs.map(|(&before, &byte)| u8::from(is_space(before) & !is_space(byte))).sum::<u8>()
    };
    text.chunks(256).zip(text[1..].chunks(256)).map(|pair| u64::from(count(pair))).sum()
}

impl Sample {
    /// Reads whole lines until the allowance is used up. Unless the sample is then whole, it
    /// needs to be told how the input [ends](Self::read_end).
    pub fn read(text: &mut dyn BufRead, allowance: Allowance) -> io::Result<Self> {
        let lines = vec![Line::default()];
        let mut sample = Self {
            text: Vec::new(),
            lines,
            is_whole: false,
            last_line: Vec::new(),
            lines_in_input: 0,
            read_bytes: 0,
        };
        let mut open = OpenLine::default();
        let mut number = 0u32;
        let mut follows_cr = false;
        while !sample.has_used_up(allowance) {
            let buffer = text.fill_buf()?;
            if buffer.is_empty() {
                sample.is_whole = true;
                open.start.truncate(before_ctrl_z(&open.start).len());
                if !open.start.is_empty() {
                    sample.push(&mut open, number);
                }
                break;
            }
            // White space before a line's first token is taken in one go, however many lines it has.
            let used = if open.tokens == 0 && is_space(buffer[0]) {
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
            sample.lines_in_input = sample.len() as u64;
        }
        Ok(sample)
    }

    fn has_used_up(&self, allowance: Allowance) -> bool {
        self.len() >= FEW_LINES
            && (self.len() >= allowance.lines
                || self.text.len() >= allowance.kept_bytes
                || self.read_bytes >= allowance.read_bytes)
    }

    /// Turns the entry for the end into this line's, and adds a new one for the end.
    fn push(&mut self, open: &mut OpenLine, number: u32) {
        if open.tokens > 0 {
            let index = self.len();
            let is_change = index > 0 && self.width(index - 1) as u64 != open.tokens;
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

    /// Its first lines, as if the rest had not been read.
    pub fn start(&self, lines: usize) -> Self {
        let copy = |line: &Line| Line { look: line.look.clone(), ..*line };
        let lines: Vec<Line> = self.lines[..=lines].iter().map(copy).collect();
        let text = self.text[..lines[lines.len() - 1].start as usize].into();
        Self { text, lines, is_whole: false, last_line: self.last_line.clone(), ..*self }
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
        self.lines_in_input = (self.len() as f64 * bytes as f64 / self.read_bytes as f64) as u64;
        Ok(())
    }

    /// Reads the sample of a file, however that is saved.
    pub fn of(file: &DataFile, allowance: Allowance) -> Result<Self, Failure> {
        let sample = file.read_bytes(|bytes| {
            let read = || {
                let mut decoded = decode(bytes)?;
                let mut sample = Self::read(&mut decoded.text, allowance)?;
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
                    None => sample.read_end(&mut decoded.text, 0)?,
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
        let line = self.lines.partition_point(|line| line.start as usize <= zero) - 1;
        Some((self.number(line) + 1, "expected text, found a zero byte"))
    }
}
