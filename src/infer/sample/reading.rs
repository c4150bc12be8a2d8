//! Reading a sample.

use std::io::{self, BufRead, BufReader};

use memchr::{memchr, memchr2};

use super::open_line::OpenLine;
use super::skimming::Skimmer;
use super::{Allowance, Line, Sample};
use crate::base::{Failure, count_line_ends};
use crate::files::DataFile;
use crate::simd::text::is_space;
use crate::source::{before_ctrl_z, decode};

/// The last line is looked for in so much of the end of an input.
const TAIL_BYTES: usize = 4096;
const MAX_LINE_NUMBER: u32 = u32::MAX / 2;
const BUFFER_BYTES: usize = 256 << 10;
/// A skimmed piece has this part as many bytes as the allowance has lines, so that many fit if read.
const PIECE_SHARE: usize = 32;

/// A sample in the making.
struct Reader {
    sample: Sample,
    open: OpenLine,
    /// How many lines have ended, blank ones included.
    number: u32,
    follows_cr: bool,
    skimmer: Option<Skimmer>,
}

impl Reader {
    /// Takes in some of the buffer, and gives how much.
    fn take(&mut self, buffer: &[u8]) -> usize {
        if let Some(bytes) = self.skim(buffer) {
            bytes
        } else if self.open.tokens == 0 && is_space(buffer[0]) {
            self.take_space(buffer)
        } else {
            let end = memchr2(b'\n', b'\r', buffer).unwrap_or(buffer.len());
            self.open.add(&buffer[..end]);
            if end < buffer.len() {
                self.sample.push(&mut self.open, self.number);
            }
            self.follows_cr = false;
            end
        }
    }

    /// White space before a line's first token is taken in one go, however many lines it has.
    fn take_space(&mut self, buffer: &[u8]) -> usize {
        let space = buffer.iter().position(|&byte| !is_space(byte)).unwrap_or(buffer.len());
        self.number =
            (self.number + self.line_ends_in(&buffer[..space]) as u32).min(MAX_LINE_NUMBER);
        space
    }

    /// A CRLF may be split between two pieces.
    fn line_ends_in(&mut self, piece: &[u8]) -> usize {
        let is_counted = self.follows_cr && piece.starts_with(b"\n");
        self.follows_cr = piece.ends_with(b"\r");
        count_line_ends(piece) - usize::from(is_counted)
    }

    fn skim(&mut self, buffer: &[u8]) -> Option<usize> {
        let skimmer = self.skimmer.as_mut()?;
        let is_at_a_line_end = self.open.tokens == 0
            && self.number as usize == self.sample.number(self.sample.len() - 1);
        if !is_at_a_line_end || self.number >= MAX_LINE_NUMBER {
            return None;
        }
        let (bytes, line_ends) = skimmer.skim(&mut self.sample, buffer)?;
        self.number += line_ends as u32;
        Some(bytes)
    }

    fn into_whole_sample(self) -> Sample {
        let Self { mut sample, mut open, number, .. } = self;
        open.start.truncate(before_ctrl_z(&open.start).len());
        if !open.start.is_empty() {
            sample.push(&mut open, number);
        }
        sample.is_whole = true;
        if sample.len() > 0 {
            sample.last_line = sample.text(sample.len() - 1).into();
            sample.lines_in_input = Some(sample.len() as u64);
        }
        sample
    }

    /// Takes note of the input's last line, and of how many it has.
    fn count_the_rest(mut self, rest: &mut dyn BufRead) -> io::Result<Sample> {
        let last = self.sample.len() - 1;
        let mut tail = self.sample.text(last).to_vec();
        if self.number as usize > self.sample.number(last) {
            tail.push(b'\n');
        }
        let mut line_ends = u64::from(self.number);
        while let buffer @ [_, ..] = rest.fill_buf()? {
            line_ends += self.line_ends_in(buffer) as u64;
            tail.extend_from_slice(&buffer[buffer.len().saturating_sub(TAIL_BYTES)..]);
            tail.drain(..tail.len().saturating_sub(TAIL_BYTES));
            let used = buffer.len();
            rest.consume(used);
        }
        let filled = before_ctrl_z(&tail).trim_ascii_end();
        let all_lines = line_ends + 1 - count_line_ends(&tail[filled.len()..]) as u64;
        let mut sample = self.sample;
        let filled_share = sample.len() as f64 / sample.number(sample.len()) as f64;
        sample.lines_in_input = Some((all_lines as f64 * filled_share) as u64);
        sample.last_line =
            filled.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default().into();
        Ok(sample)
    }
}

impl Sample {
    /// Reads whole lines until the allowance is used up, and counts the rest.
    pub fn read(text: &mut dyn BufRead, mut allowance: Allowance) -> io::Result<Self> {
        let sample = Self { lines: vec![Line::default()], ..Self::default() };
        let mut reader = Reader {
            sample,
            open: OpenLine::default(),
            number: 0,
            follows_cr: false,
            skimmer: None,
        };
        loop {
            if allowance.is_used_up_by(&reader.sample) {
                if reader.skimmer.is_some() || !Skimmer::suits(&reader.sample) {
                    return reader.count_the_rest(text);
                }
                reader.skimmer = Some(Skimmer::new(&reader.sample, allowance.lines / PIECE_SHARE));
                allowance = allowance.renewed(&reader.sample);
            }
            let buffer = text.fill_buf()?;
            if buffer.is_empty() {
                return Ok(reader.into_whole_sample());
            }
            let used = reader.take(buffer);
            text.consume(used);
            reader.sample.read_bytes += used;
        }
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
        let is_all = self.is_complete() && lines == self.len();
        let copy = |line: &Line| Line { look: line.look.clone(), ..*line };
        let lines: Vec<Line> = self.lines[..=lines].iter().map(copy).collect();
        let text = self.text[..lines[lines.len() - 1].start as usize].into();
        Self {
            text,
            lines,
            gaps: Vec::new(),
            is_whole: is_all,
            last_line: self.last_line.clone(),
            lines_in_input: None,
            ..*self
        }
    }

    /// Reads the sample of a file, however that is saved.
    pub fn of(file: &DataFile, allowance: Allowance) -> Result<Self, Failure> {
        let sample = file.read_bytes(|bytes| {
            let read = || {
                Self::read(
                    &mut BufReader::with_capacity(BUFFER_BYTES, decode(bytes)?.text),
                    allowance,
                )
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
