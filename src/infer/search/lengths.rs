//! What it takes to say how long a list is, where no count is seen to say it.

use super::data::Data;
use super::outline::{Length, Step, last_ending, last_outer_step};
use crate::infer::sample::Sample;

const EMPTY_LIST_BITS: f64 = 6.0;
/// A file that leaves room for more cases rarely has only one or two.
const LONE_CASE_BITS: f64 = 12.0;
/// With fewer, hardly more than one case has been seen.
const FEW_SPANS: usize = 8;
/// What a file that lacks the ending of its cases counts against an outline.
pub const MISSING_ENDING_BITS: f64 = 12.0;
/// No format reads a file whose last case lacks an ending of its own.
const MISSING_INNER_ENDING_BITS: f64 = 60.0;
const WRONG_END_BITS: f64 = 8.0;
/// For each time that a count promises twice the input, or half of it.
const BITS_PER_DOUBLING: f64 = 4.0;
/// Cases may grow as the file goes on, so even a very wrong size does not rule a count out.
const MAX_WRONG_SIZE_BITS: f64 = 24.0;

/// For a list that was seen to end after so many passes.
pub fn list_bits(length: Length, passes: usize, is_outermost: bool) -> f64 {
    match (passes, length) {
        (0, _) => EMPTY_LIST_BITS,
        // Any reader pays as much for a blank line.
        (_, Length::UntilBlank) => 0.0,
        _ if is_outermost => number_bits(passes as f64).max(LONE_CASE_BITS / passes as f64),
        _ => number_bits(passes as f64),
    }
}

fn number_bits(number: f64) -> f64 {
    (number + 2.0).log2()
}

/// What lies past the part of an input that an outline could be followed through. Only the input's
/// size and its last line are known.
pub struct Rest<'r> {
    pub data: &'r Data<'r>,
    pub sample: &'r Sample,
    /// Every repeat is closed.
    pub steps: &'r [Step],
    /// How many the outline read.
    pub spans: usize,
    /// The line that its counts lead up to, unless the walk was too short to say.
    pub reach: Option<f64>,
}

impl Rest<'_> {
    pub fn bits(&self) -> f64 {
        let Some(lines) = self.sample.lines_in_input else { return 0.0 };
        let of_size = if self.data.tests_counts() { 0.0 } else { self.size_bits(lines as f64) };
        let of_ending = match last_ending(self.steps) {
            Some((ending, _)) if self.data.endings[ending].ends(self.sample) => 0.0,
            Some((_, 0)) => MISSING_ENDING_BITS,
            Some(_) => MISSING_INNER_ENDING_BITS,
            None => 0.0,
        };
        of_size + of_ending
    }

    /// Any numbers pass for counts where no input shows whether they end with it. So they save only
    /// as much as they foretell of its size.
    fn size_bits(&self, lines: f64) -> f64 {
        let outer = self.steps[last_outer_step(self.steps)];
        let is_counted = outer.count().is_some();
        let Some(reach) = self.reach else {
            return if is_counted { 0.0 } else { number_bits(lines) };
        };
        let of_doubt = match outer {
            Step::Open(_) if self.spans < FEW_SPANS => LONE_CASE_BITS,
            // One list says just where it ends, so it is wrong if that is only near.
            Step::Lines(_) if is_counted && reach != lines => WRONG_END_BITS,
            _ => 0.0,
        };
        if !is_counted && reach <= lines {
            return of_doubt + number_bits(lines);
        }
        let of_ratio = BITS_PER_DOUBLING * (reach / lines).log2().abs();
        of_doubt + number_bits((reach - lines).abs().min(lines)) + of_ratio.min(MAX_WRONG_SIZE_BITS)
    }
}
