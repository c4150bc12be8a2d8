//! Signs that the lines of one step belong together, each weighed in the bits that it saves.
//!
//! The measure is a reader who knows no format, and expects each line to be like the one above it.

use std::ops::Range;

use super::count::Field;
use super::data::Data;
use super::endings::{Ending, USUAL_BITS};
use super::probes::Probe;
use super::walk::Span;
use crate::infer::sample::{KEPT_TOKEN_BYTES, Sample, as_count};

/// What it takes to say that a line has another width than expected.
const WIDTH_BITS: f64 = 4.0;
const BLANK_LINE_BITS: f64 = 8.0;
const CASE_NUMBER_BITS: f64 = 6.0;
const MARKER_BITS: f64 = 8.0;
const BOUND_BITS: f64 = 3.0;
const MAX_NUMBERED: i64 = 1200;
const BOUND_COLUMNS: usize = 3;
/// Bounds are tested on few lines, so together they must not outweigh all else.
const MAX_BOUND_BITS: f64 = 30.0;
/// Likeness counts only beyond so many bits for each line, and so many standard deviations in all.
const LIKENESS_TAX: f64 = 0.75;
const DEVIATIONS: f64 = 2.0;
/// Generated values often have a rhythm of their own, so a rhythm alone must not outweigh a count that fits.
const MAX_RHYTHM_BITS: f64 = 30.0;
/// Beyond about so many bits, savings count by their ratio, since their noise grows with them.
const DAMPING_BITS: f64 = 35.0;

/// All that one outline saves.
#[derive(Default)]
pub struct Savings {
    certain: f64,
    likeness: Gain,
    /// By field. Only the best counts, or it would pay to cut a list in two.
    bounds: Vec<(Field, f64)>,
}

impl Savings {
    pub fn add_certain(&mut self, bits: f64) {
        self.certain += bits;
    }

    /// A step whose lines are no more alike than neighbours are loses nothing.
    pub fn add_likeness(&mut self, gain: Gain) {
        if gain.bits > gain.variance.sqrt() {
            self.likeness.bits += gain.bits;
            self.likeness.variance += gain.variance;
        }
    }

    /// Each line that the bound was tested on stands for so many spans.
    pub fn add_bound(&mut self, bound: &Bound, spans_per_line: f64) {
        let bits = BOUND_BITS * bound.tests_passed as f64 * spans_per_line.max(1.0);
        match self.bounds.iter_mut().find(|(known, _)| *known == bound.field) {
            Some((_, best)) => *best = best.max(bits),
            None => self.bounds.push((bound.field, bits)),
        }
    }

    pub fn bits(&self, is_more_than_rhythm: bool) -> f64 {
        let mut of_likeness = self.likeness.bits - DEVIATIONS * self.likeness.variance.sqrt();
        if !is_more_than_rhythm {
            of_likeness = of_likeness.min(MAX_RHYTHM_BITS);
        }
        let of_bounds: f64 = self.bounds.iter().map(|(_, bits)| bits).sum();
        let bits = self.certain + of_bounds.min(MAX_BOUND_BITS) + of_likeness.max(0.0);
        if bits > 0.0 { DAMPING_BITS * (bits / DAMPING_BITS).ln_1p() } else { bits }
    }
}

/// A sum of gains and losses, and of their squares.
#[derive(Clone, Copy, Default)]
pub struct Gain {
    bits: f64,
    variance: f64,
}

impl Gain {
    fn add(&mut self, bits: f64) {
        self.bits += bits - LIKENESS_TAX;
        self.variance += bits * bits;
    }
}

/// What a shape saves that says how wide each of these lines is.
pub fn explained_widths(data: &Data, span: &Span) -> f64 {
    let Range { start, end } = span.lines;
    let end = end.min(data.horizons[span.sample]).max(start + 1);
    WIDTH_BITS * data.samples[span.sample].changes_in(start..end) as f64
}

/// What is saved by expecting each span to start like the one before it, and not like the line
/// above. Widths and blank lines are compared only if nothing else accounts for them.
pub fn likeness(data: &Data, spans: &[&Span], compares_widths: bool, compares_gaps: bool) -> Gain {
    data.charge(2 * spans.len());
    let mut gain = Gain::default();
    for pair in spans.windows(2).filter(|pair| pair[1].lines.start > 0) {
        let (sample, line) = (data.samples[pair[1].sample], pair[1].lines.start);
        let surprise = |other_sample: usize, other_line: usize| {
            let other = data.samples[other_sample];
            let has_other_width = compares_widths && sample.width(line) != other.width(other_line);
            let has_other_gap = compares_gaps
                && (sample.blanks_before(line) > 0) != (other.blanks_before(other_line) > 0);
            sample.look(line).distance(other.look(other_line))
                + WIDTH_BITS * f64::from(has_other_width)
                + BLANK_LINE_BITS * f64::from(has_other_gap)
        };
        gain.add(
            surprise(pair[1].sample, line - 1) - surprise(pair[0].sample, pair[0].lines.start),
        );
    }
    gain
}

/// What is saved by knowing that this line is the ending.
pub fn ending_savings(ending: &Ending, sample: &Sample, line: usize) -> f64 {
    let has_other_width = sample.width(line) != sample.width(line - 1);
    let is_marker = ending.bits <= USUAL_BITS && !sample.look(line).has_only_numbers();
    let surprise =
        sample.look(line).distance(sample.look(line - 1)) + WIDTH_BITS * f64::from(has_other_width);
    if is_marker { MARKER_BITS } else { surprise.min(MARKER_BITS) }
}

/// What is saved if the lines start with 1, 2, 3 and so on in each sample.
pub fn numbering(data: &Data, spans: &[&Span]) -> f64 {
    let mut numbered = 0;
    for spans in spans.chunk_by(|one, next| one.sample == next.sample) {
        let sample = data.samples[spans[0].sample];
        for (number, line) in
            (1..=MAX_NUMBERED).zip(spans.iter().flat_map(|span| span.lines.clone()))
        {
            if sample.count_at(line, 0) != Some(number) {
                return 0.0;
            }
            numbered += usize::from(number > 2);
        }
    }
    data.charge(numbered);
    CASE_NUMBER_BITS * numbered as f64
}

/// How the tokens of some lines go with a field that was read before them.
pub struct Bound {
    pub field: Field,
    /// How many of the probes would break it, if they went with the value that it had before.
    tests_passed: usize,
}

impl Bound {
    /// Among many fields, one passes a single test by chance.
    pub fn is_sure(&self) -> bool {
        self.tests_passed > 1
    }
}

/// The fields that are the length of a token of each line, or that the token never exceeds but comes near.
pub fn bounds(data: &Data, lines: &[Probe], fields: &[Field]) -> Vec<Bound> {
    let mut found = Vec::new();
    for &field in fields {
        let mut total = None;
        for column in 0..lines[0].width().min(BOUND_COLUMNS) {
            let length = |token: &[u8]| Some(token.len() as i64).filter(|_| column == 0);
            let tests_passed =
                test(data, lines, field, column, length, |length, bound| length == bound).or_else(
                    || test(data, lines, field, column, as_count, |value, bound| value <= bound),
                );
            total = [total, tests_passed].into_iter().flatten().reduce(|one, other| one + other);
        }
        found.extend(total.map(|tests_passed| Bound { field, tests_passed }));
    }
    found
}

fn test(
    data: &Data,
    lines: &[Probe],
    field: Field,
    column: usize,
    measure: impl Fn(&[u8]) -> Option<i64>,
    holds: impl Fn(i64, i64) -> bool,
) -> Option<usize> {
    let (mut tests_passed, mut near) = (0, 0);
    let (mut current, mut earlier) = (None, None);
    for line in lines {
        data.charge(1);
        let token = line.tokens().nth(column).filter(|token| token.len() < KEPT_TOKEN_BYTES);
        let Some(token) = token else { continue };
        let (value, bound) = (measure(token)?, line.value(field)?);
        holds(value, bound).then_some(())?;
        near += usize::from(2 * value >= bound);
        if current != Some(bound) {
            earlier = current.replace(bound);
        }
        if earlier.is_some_and(|earlier| !holds(value, earlier)) {
            tests_passed += 1;
            earlier = None;
        }
    }
    (near > 0 && (tests_passed > 0 || 8 * near >= lines.len())).then_some(tests_passed)
}
