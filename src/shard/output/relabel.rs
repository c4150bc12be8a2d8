//! Finding a shard's labels, and giving them the numbers that they have in the whole file.
//!
//! Labels are taken greedily: the first line that opens with the next label is that label. If an
//! answer was taken by mistake, the true label comes later, and before the next one is taken. So a
//! label that is seen twice is in doubt, with those before it, and all after the last such are sure.

use std::io::{self, Write};
use std::ops::Range;

use crate::cases::{CaseLabel, LabelCounter, MAX_LABEL_BYTES, Stored};

const WINDOW_BYTES: usize = 128 << 10;
/// A line is looked at only with this much of it in the window, which is more than any label.
const LOOK_AHEAD_BYTES: usize = 2 * MAX_LABEL_BYTES + 32;

/// The places, counted from 1, of the cases in some output.
#[derive(Clone, Copy, Debug)]
pub struct Numbering {
    pub cases: u64,
    /// Where the first stood in the run that printed it.
    pub old_first: u64,
    pub new_first: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Labels {
    Sure,
    /// A line looks like the label of one case more than there are.
    Surplus,
    /// The labels of the first so many cases cannot be told from answers. The next is at `sure_from`.
    Unsure {
        cases: u64,
        sure_from: u64,
    },
    /// The case with this index, from 0, has no label.
    Missing {
        index: u64,
    },
}

/// Writes `body` with new labels. What is written is of use only if they turn out to be sure.
pub fn relabel(
    label: &CaseLabel,
    printed: &Stored,
    body: Range<u64>,
    numbering: Numbering,
    output: &mut dyn Write,
) -> io::Result<Labels> {
    let mut scan = Scan::new(label, numbering, body.end);
    let mut window = vec![0; WINDOW_BYTES.min((body.end - body.start) as usize)];
    let mut rewritten = Vec::new();
    let mut offset = body.start;
    while offset < body.end {
        let window = &mut window[..WINDOW_BYTES.min((body.end - offset) as usize)];
        printed.read_at(window, offset)?;
        if offset == body.start && !scan.next.opens(window) {
            break;
        }
        let is_last = offset + window.len() as u64 == body.end;
        let limit = if is_last { window.len() } else { window.len() - LOOK_AHEAD_BYTES };
        rewritten.clear();
        offset += scan.rewrite(window, limit, offset, &mut rewritten) as u64;
        output.write_all(&rewritten)?;
    }
    Ok(scan.verdict())
}

struct Scan<'a> {
    cases: u64,
    found: u64,
    next: LabelCounter<'a>,
    /// The label found last, if there is one yet.
    last: LabelCounter<'a>,
    new: LabelCounter<'a>,
    is_at_line_start: bool,
    unsure: u64,
    sure_from: u64,
    has_surplus: bool,
    body_end: u64,
}

impl<'a> Scan<'a> {
    fn new(label: &'a CaseLabel, numbering: Numbering, body_end: u64) -> Self {
        Self {
            cases: numbering.cases,
            found: 0,
            next: LabelCounter::new(label, numbering.old_first),
            last: LabelCounter::new(label, numbering.old_first),
            new: LabelCounter::new(label, numbering.new_first),
            is_at_line_start: true,
            unsure: 0,
            sure_from: body_end,
            has_surplus: false,
            body_end,
        }
    }

    /// Handles the lines that start before `limit`, and gives how many bytes it has dealt with.
    fn rewrite(&mut self, window: &[u8], limit: usize, offset: u64, output: &mut Vec<u8>) -> usize {
        let mut copied = 0;
        let mut position = 0;
        while position < limit {
            if self.is_at_line_start && self.is_next_label(&window[position..]) {
                output.extend_from_slice(&window[copied..position]);
                output.extend_from_slice(self.new.text());
                copied = position + self.next.text().len();
                self.accept(offset + position as u64);
                // A label may end its line, so its last byte is searched too.
                position = copied - 1;
            }
            let line_end = find_line_end(&window[position..]);
            self.is_at_line_start = line_end.is_some();
            position = line_end.map_or(window.len(), |line_end| position + line_end + 1);
        }
        output.extend_from_slice(&window[copied..position]);
        position
    }

    /// Also notes a line that only looks like a label.
    #[inline]
    fn is_next_label(&mut self, line: &[u8]) -> bool {
        if self.next.opens(line) {
            self.has_surplus |= self.found == self.cases;
            return self.found < self.cases;
        }
        if self.last.opens(line) {
            self.unsure = self.found;
            self.sure_from = self.body_end;
        }
        false
    }

    #[inline]
    fn accept(&mut self, offset: u64) {
        if self.found == self.unsure {
            self.sure_from = offset;
        }
        if self.found > 0 {
            self.last.advance();
        }
        self.found += 1;
        self.next.advance();
        self.new.advance();
    }

    fn verdict(&self) -> Labels {
        if self.found < self.cases {
            Labels::Missing { index: self.found }
        } else if self.has_surplus {
            Labels::Surplus
        } else if self.unsure > 0 {
            Labels::Unsure { cases: self.unsure, sure_from: self.sure_from }
        } else {
            Labels::Sure
        }
    }
}

/// Most answers are so short that a call to `memchr` would cost more than the search.
#[inline]
fn find_line_end(text: &[u8]) -> Option<usize> {
    const NEAR_BYTES: usize = 16;
    const ONES: u128 = u128::MAX / 255;
    let Some(near) = text.first_chunk::<NEAR_BYTES>() else { return memchr::memchr(b'\n', text) };
    // Line ends become zeros. The lowest zero byte is the first to borrow in the subtraction.
    let bytes = u128::from_le_bytes(*near) ^ (ONES * u128::from(b'\n'));
    let zeros = bytes.wrapping_sub(ONES) & !bytes & (ONES << 7);
    if zeros != 0 {
        return Some(zeros.trailing_zeros() as usize / 8);
    }
    memchr::memchr(b'\n', &text[NEAR_BYTES..]).map(|far| NEAR_BYTES + far)
}
