//! Cases as text, whichever framing found them, and how to make a whole input of some of them.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

/// All of an input but its cases.
#[derive(Clone, Debug, Default)]
pub struct Envelope {
    /// What comes before the first case.
    pub(crate) head: Vec<u8>,
    /// Where the count of cases stands in `head`.
    pub(crate) count: Option<Range<usize>>,
    pub(crate) ending: Vec<u8>,
    /// The end of the file would serve as the ending, so only the last part of a file gets it.
    pub(crate) ending_is_optional: bool,
    /// The blank lines that end the file. A program may take them for cases.
    pub(crate) trailing_space: Vec<u8>,
    /// False if an input is only valid with all of its cases.
    pub can_split: bool,
}

/// Whether some cases are the last of their file, and so get an optional ending and the blank lines after it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    NotLast,
    Last,
}

impl Envelope {
    /// Writes a whole input. The cases are numbered afresh, so they may repeat or come in any order.
    pub fn write_input<'a>(
        &self,
        cases: impl ExactSizeIterator<Item = CaseText<'a>>,
        part: Part,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_head(cases.len() as u64, output)?;
        for (new_number, case) in (1..).zip(cases) {
            case.write_as(new_number, output)?;
        }
        self.write_ending(part, output)
    }

    pub fn write_head(&self, cases: u64, output: &mut dyn Write) -> io::Result<()> {
        write_with_number(&self.head, self.count.clone(), cases, output)
    }

    pub fn write_ending(&self, part: Part, output: &mut dyn Write) -> io::Result<()> {
        if part == Part::Last || !self.ending_is_optional {
            output.write_all(&self.ending)?;
        }
        if part == Part::Last {
            output.write_all(&self.trailing_space)?;
        }
        Ok(())
    }

    /// Whether the last cases of a file get something that others do not.
    pub fn marks_the_last_part(&self) -> bool {
        self.ending_is_optional || !self.trailing_space.is_empty()
    }
}

/// One case: decoded, with LF line ends, the last line's included.
#[derive(Clone, Debug)]
pub struct CaseText<'a> {
    /// Its place in the input that it came from, counted from 1.
    pub number: u64,
    pub text: &'a [u8],
    /// Where the case states its own number, if it does.
    pub own_number: Option<Range<usize>>,
}

impl CaseText<'_> {
    pub fn write_as(&self, new_number: u64, output: &mut dyn Write) -> io::Result<()> {
        write_with_number(self.text, self.own_number.clone(), new_number, output)
    }
}

/// Some cases that follow each other.
#[derive(Clone, Debug, Default)]
pub struct CaseTexts {
    pub envelope: Arc<Envelope>,
    pub first_case: u64,
    pub(crate) text: Vec<u8>,
    /// Where each case ends in `text`.
    pub(crate) ends: Vec<usize>,
    /// For each case, where it states its own number, from its start. Empty if none does.
    pub(crate) own_numbers: Vec<Range<usize>>,
}

impl CaseTexts {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> CaseText<'_> {
        CaseText {
            number: self.first_case + index as u64,
            text: self.text_of(index..index + 1),
            own_number: self.own_numbers.get(index).cloned(),
        }
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = CaseText<'_>> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// The text of the cases at `indices`, with their own numbers as they were.
    pub fn text_of(&self, indices: Range<usize>) -> &[u8] {
        let start_of = |index: usize| index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start_of(indices.start)..start_of(indices.end)]
    }

    /// Writes the cases at `indices`, numbered from `first_number`: in one piece where that is right.
    pub fn write_cases(
        &self,
        indices: Range<usize>,
        first_number: u64,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        if self.own_numbers.is_empty() {
            return output.write_all(self.text_of(indices));
        }
        for (new_number, index) in (first_number..).zip(indices) {
            self.get(index).write_as(new_number, output)?;
        }
        Ok(())
    }
}

/// Writes `text` with `number` in place of the span, if there is one.
fn write_with_number(
    text: &[u8],
    span: Option<Range<usize>>,
    number: u64,
    output: &mut dyn Write,
) -> io::Result<()> {
    let Some(span) = span else { return output.write_all(text) };
    output.write_all(&text[..span.start])?;
    let mut digits = itoa::Buffer::new();
    let digits = digits.format(number).as_bytes();
    // A number that is already right keeps its spelling, such as `007`.
    let old = &text[span.clone()];
    let is_same =
        old.strip_suffix(digits).is_some_and(|rest| rest.iter().all(|&byte| byte == b'0'));
    output.write_all(if is_same { old } else { digits })?;
    output.write_all(&text[span.end..])
}
