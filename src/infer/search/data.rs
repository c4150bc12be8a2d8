//! What one search looks at, and how much work it has done.

use std::cell::Cell;
use std::ops::RangeInclusive;

use super::endings::{Ending, likely_endings};
use super::shortcuts::Shortcuts;
use crate::infer::sample::Sample;

/// The horizons lie after so many changes of width, in all the samples together.
const JUDGED_CHANGES: usize = 400;
const SEARCHED_LINES: usize = 2000;
const WRAPPING_LENGTHS: RangeInclusive<usize> = 30..=132;

pub struct Data<'d> {
    pub samples: &'d [&'d Sample],
    pub endings: Vec<Ending>,
    /// The length at which long words seem to be broken into lines, if there is one.
    pub wrapping_length: Option<u8>,
    /// Some sample has blank lines, and not between all its lines, where they would mark nothing.
    pub has_paragraphs: bool,
    /// By sample: the line up to which savings are counted, so that all outlines are judged on the same.
    pub horizons: Vec<usize>,
    pub shortcuts: Shortcuts,
    /// Counted in lines looked at and not in seconds, so that every machine gives the same format.
    work: Cell<usize>,
}

impl<'d> Data<'d> {
    pub fn new(samples: &'d [&'d Sample]) -> Self {
        let (endings, wrapping_length) = (likely_endings(samples), wrapping_length(samples[0]));
        let changes = (JUDGED_CHANGES / samples.len()).max(1);
        let horizons = samples.iter().map(|sample| sample.line_after_changes(changes)).collect();
        let has_paragraphs = samples.iter().any(|sample| has_paragraphs(sample));
        let shortcuts = Shortcuts::default();
        Self {
            samples,
            endings,
            wrapping_length,
            has_paragraphs,
            horizons,
            shortcuts,
            work: Cell::new(0),
        }
    }

    /// Whether counts have to end just where some input does.
    pub fn tests_counts(&self) -> bool {
        self.samples.iter().any(|sample| sample.is_complete() || sample.lines_in_input.is_none())
    }

    pub fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work);
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }
}

fn has_paragraphs(sample: &Sample) -> bool {
    sample.has_blank_lines()
        && sample.kept(1..sample.len()).any(|line| sample.blanks_before(line) == 0)
}

/// The greatest length of a line of one token, if that is long and comes more than once.
fn wrapping_length(sample: &Sample) -> Option<u8> {
    let lone_tokens = (0..sample.len().min(SEARCHED_LINES)).filter(|&line| sample.width(line) == 1);
    let lengths: Vec<usize> =
        lone_tokens.flat_map(|line| sample.tokens(line)).map(<[u8]>::len).collect();
    let longest = *lengths.iter().max()?;
    let is_common = lengths.iter().filter(|&&length| length == longest).count() > 1;
    (is_common && WRAPPING_LENGTHS.contains(&longest)).then_some(longest as u8)
}
