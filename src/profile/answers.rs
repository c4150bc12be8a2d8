//! How a data set's answers are spread. Tests that all have one answer catch very little.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};

use serde::Serialize;

use crate::base::{Failure, counted, quote};
use crate::files::DataFile;
use crate::source::decode;

/// Beyond so many different answers, new ones are only counted.
const MAX_KNOWN: usize = 100_000;
const MOST_COMMON_SHOWN: usize = 5;
/// Enough to show an answer, and to hold a label such as `Case #7:`.
const START_BYTES: usize = 40;

/// A line or a whole file, whatever its white space.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Answer {
    start: Vec<u8>,
    /// The hash of what follows, if anything does.
    rest: Option<u64>,
}

#[derive(Default)]
struct Tally {
    counts: HashMap<Answer, u64>,
    total: u64,
}

#[derive(Default)]
pub struct Answers {
    files: u64,
    /// One for each case where a file has a line for each, and otherwise one for the file.
    answers: Tally,
    lines: Tally,
}

/// The field names are the `--json` interface.
#[derive(Serialize)]
pub struct AnswerSpread {
    pub files: u64,
    pub answers: u64,
    pub distinct: u64,
    /// There may be more than `distinct`.
    pub is_capped: bool,
    pub most_common: Vec<CommonAnswer>,
}

#[derive(Serialize)]
pub struct CommonAnswer {
    /// Its start, with `...` if it goes on.
    pub answer: String,
    pub count: u64,
}

impl Answers {
    /// `cases` is the number in the file's input.
    pub fn of_file(file: &DataFile, cases: u64) -> Result<Self, Failure> {
        let mut reader = LineReader::default();
        file.read_bytes(|bytes| {
            let mut text = decode(bytes).map_err(|error| file.read_failure(error))?.text;
            file.copy_from(&mut text, &mut reader, "")
        })?;
        reader.end_line();
        let LineReader { lines, whole, .. } = reader;
        let mut answers = Tally::default();
        if lines.total == cases {
            answers.merge(&lines);
        } else {
            answers.add(whole, 1);
        }
        Ok(Self { files: 1, answers, lines })
    }

    pub fn merge(&mut self, other: &Self) {
        self.files += other.files;
        self.answers.merge(&other.answers);
        self.lines.merge(&other.lines);
    }

    /// `None` if there are no answer files.
    pub fn spread(&self) -> Option<AnswerSpread> {
        let mut known: Vec<(&Answer, &u64)> = self.answers.counts.iter().collect();
        known.sort_by_key(|&(answer, count)| (std::cmp::Reverse(count), answer));
        let common = known.iter().take(MOST_COMMON_SHOWN);
        (self.files > 0).then(|| AnswerSpread {
            files: self.files,
            answers: self.answers.total,
            distinct: known.len() as u64,
            is_capped: known.len() == MAX_KNOWN,
            most_common: common
                .map(|&(answer, &count)| CommonAnswer { answer: answer.text(), count })
                .collect(),
        })
    }

    pub fn warning(&self) -> Option<String> {
        let shown = |answer: &Answer| quote(answer.text().as_bytes());
        if let Some(answer) = self.answers.only_one() {
            return Some(format!(
                "all {} are the same: {}",
                counted(self.answers.total, "answer"),
                shown(answer)
            ));
        }
        self.lines
            .only_one()
            .map(|line| format!("every line of the answers is the same: {}", shown(line)))
    }
}

impl Answer {
    fn text(&self) -> String {
        String::from_utf8_lossy(&self.start).into_owned()
            + if self.rest.is_some() { "..." } else { "" }
    }
}

impl Tally {
    fn add(&mut self, answer: Answer, count: u64) {
        self.total += count;
        if self.counts.len() < MAX_KNOWN || self.counts.contains_key(&answer) {
            *self.counts.entry(answer).or_default() += count;
        }
    }

    fn merge(&mut self, other: &Self) {
        let total = self.total + other.total;
        other.counts.iter().for_each(|(answer, &count)| self.add(answer.clone(), count));
        self.total = total;
    }

    /// The answer, if there are several and all are that one.
    fn only_one(&self) -> Option<&Answer> {
        self.counts.keys().next().filter(|_| self.counts.len() == 1 && self.total > 1)
    }
}

/// Takes an answer file in any pieces, in flat memory.
#[derive(Default)]
struct LineReader {
    lines: Tally,
    whole: Answer,
    start: Vec<u8>,
    rest: Option<DefaultHasher>,
    is_after_space: bool,
}

impl LineReader {
    fn push(&mut self, byte: u8) {
        if self.start.len() == START_BYTES {
            return self.rest.get_or_insert_default().write_u8(byte);
        }
        // A label's number would make equal answers differ.
        let ends_a_label = byte == b':'
            && self.start.first().is_some_and(u8::is_ascii_alphabetic)
            && self.start.last().is_some_and(u8::is_ascii_digit);
        if ends_a_label { self.start.clear() } else { self.start.push(byte) }
    }

    fn end_line(&mut self) {
        if self.start.is_empty() {
            return;
        }
        let line = Answer {
            start: std::mem::take(&mut self.start),
            rest: self.rest.take().map(|rest| rest.finish()),
        };
        if self.lines.total == 0 {
            self.whole = line.clone();
        } else {
            let mut hasher = DefaultHasher::new();
            (self.whole.rest, &line).hash(&mut hasher);
            self.whole.rest = Some(hasher.finish());
        }
        self.lines.add(line, 1);
    }
}

impl Write for LineReader {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            match byte {
                b'\n' | b'\r' => self.end_line(),
                b' ' | b'\t' | 0x1a => self.is_after_space = true,
                _ => {
                    if std::mem::take(&mut self.is_after_space) && !self.start.is_empty() {
                        self.push(b' ');
                    }
                    self.push(byte);
                }
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
