//! Finding out what the lines of one step hold, and what knowing that saves.

use super::count::{Count, Field};
use super::data::Data;
use super::outline::{BLANK_LINE, Length, Step, last_outer_step, visible_lines};
use super::probes::{Probe, probes};
use super::reading::{Row, counts_by_first_line};
use super::shape::{Part, Shape, ShapeFinder, has_only_numbers, text_bits};
use super::signs::{Savings, bounds, explained_widths, likeness, numbering};
use super::walk::Span;

const BOUND_PROBES: usize = 48;
const MAX_FIELDS: usize = 8;
/// A step that never reads anything explains nothing.
const UNSEEN_STEP_BITS: f64 = 60.0;
const MIXED_KINDS_BITS: f64 = 12.0;
const STRAY_BLANKS_BITS: f64 = 6.0;
const WRAPPED_ARRAY_BITS: f64 = 7.0;
/// What it costs a line of text to be allowed to be blank.
const MAY_BE_BLANK_BITS: f64 = 4.0;

pub struct RowJudge<'j> {
    pub data: &'j Data<'j>,
    pub steps: &'j [Step],
    /// The rows of the steps before this one.
    pub earlier: &'j [Row],
    /// What the step read.
    pub spans: &'j [&'j Span],
}

impl RowJudge<'_> {
    fn index(&self) -> usize {
        self.earlier.len()
    }

    fn step(&self) -> Step {
        self.steps[self.index()]
    }

    /// The row, and the bits that it takes to write down. Its shape is fitted to about `probe_limit` lines.
    pub fn row(&self, probe_limit: usize, savings: &mut Savings) -> (Row, f64) {
        if self.spans.is_empty() {
            return self.unseen();
        }
        let data = self.data;
        let fields = self.fields();
        let lines = probes(data, self.spans, probe_limit);
        let judged: Vec<&Span> = self.spans.iter().copied().filter(|span| span.is_judged).collect();
        let of_numbering =
            if self.could_be_numbered(&lines) { numbering(data, &judged) } else { 0.0 };
        let (shape, bits) = self.shape(&lines, &fields, of_numbering > 0.0);

        savings.add_certain(of_numbering + self.width_savings(&shape, &judged));
        let ends_at_gaps = self.steps.contains(&Step::Lines(Length::UntilBlank));
        savings.add_likeness(likeness(data, &judged, !shape.explains_widths(), !ends_at_gaps));
        let bounds = self.bounds(&shape, &judged, &fields, savings);

        let bits = bits + mixed_kinds_bits(&shape, &lines) + self.stray_blanks_bits();
        let row = Row {
            shape,
            width: lines[0].width(),
            has_only_numbers: has_only_numbers(&lines),
            is_numbered: of_numbering > 0.0,
            skips_blank_lines: self.spans.iter().any(|span| span.skips_blank_lines),
            bounds,
        };
        (row, bits)
    }

    fn unseen(&self) -> (Row, f64) {
        let parts = match self.step() {
            Step::Tokens(count) => vec![Part::Array(count)],
            _ => [vec![Part::Token; self.counted_tokens()], vec![Part::Rest]].concat(),
        };
        let row = Row {
            shape: Shape::Parts(parts),
            width: 0,
            has_only_numbers: false,
            is_numbered: false,
            skips_blank_lines: false,
            bounds: Vec::new(),
        };
        let needs_no_lines = matches!(self.step(), Step::Open(_) | Step::Close | BLANK_LINE);
        (row, if needs_no_lines { 0.0 } else { UNSEEN_STEP_BITS })
    }

    /// How many of the line's first tokens later steps count by.
    fn counted_tokens(&self) -> usize {
        let fields = self.steps.iter().flat_map(|step| step.fields());
        let own = fields.filter(|field| field.step() == self.index());
        own.map(|field| field.column() + 1).max().unwrap_or(0)
    }

    /// The fields of earlier lines: the latest line first, and in each those that count nothing yet.
    fn fields(&self) -> Vec<Field> {
        let mut used: Vec<Field> = self.earlier.iter().flat_map(|row| row.shape.fields()).collect();
        used.extend(self.steps[..=self.index()].iter().flat_map(|step| step.fields()));
        let first = Probe::first_of(self.data, self.spans[0]);
        let mut fields = Vec::new();
        for step in visible_lines(&self.steps[..self.index()]) {
            let single_tokens = Field::all_of(step).take(self.earlier[step].shape.leading_tokens());
            let mut own: Vec<Field> =
                single_tokens.filter(|&field| first.value(field).is_some()).collect();
            own.sort_by_key(|field| used.contains(field));
            fields.extend(own);
        }
        fields.truncate(MAX_FIELDS);
        fields
    }

    /// Whether its lines would start the cases, and a case is more than its number.
    fn could_be_numbered(&self, lines: &[Probe]) -> bool {
        let cases = last_outer_step(self.steps);
        match self.step() {
            Step::Line => self.index() == cases + 1,
            Step::Lines(_) => self.index() == cases && lines[0].width() > 1,
            _ => false,
        }
    }

    fn shape(&self, lines: &[Probe], fields: &[Field], is_numbered: bool) -> (Shape, f64) {
        match self.step() {
            Step::Tokens(count) => {
                let is_wrapped = self.spans.iter().any(|span| span.lines.len() > 1);
                return (
                    Shape::Parts(vec![Part::Array(count)]),
                    if is_wrapped { WRAPPED_ARRAY_BITS } else { 1.0 },
                );
            }
            Step::Text(_) => {
                return (Shape::Parts(vec![Part::Rest]), text_bits(lines) + MAY_BE_BLANK_BITS);
            }
            _ => {}
        }
        let finder = ShapeFinder {
            data: self.data,
            step: self.index(),
            fields,
            leading_tokens: self.counted_tokens().max(is_numbered.into()),
            is_one_line: self.step() == Step::Line,
            is_branch: false,
        };
        let (shape, bits) = finder.best(lines);
        if self.is_sized_by_the_cases(&shape) {
            let others: Vec<Field> =
                fields.iter().copied().filter(|&field| field != Field::FIRST).collect();
            return ShapeFinder { fields: &others, ..finder }.best(lines);
        }
        (shape, bits)
    }

    /// In one file the count of cases is a constant, so a width that goes with it does so by chance.
    /// Only `n; a[n][n]` is too usual for that.
    fn is_sized_by_the_cases(&self, shape: &Shape) -> bool {
        let is_square =
            self.index() == 1 && *shape == Shape::Parts(vec![Part::Array(Count::of(Field::FIRST))]);
        self.data.samples.len() == 1
            && counts_by_first_line(self.steps, self.earlier)
            && shape.fields().contains(&Field::FIRST)
            && !is_square
    }

    /// Blank lines stand between lists or between all lines, and rarely just anywhere in a counted list.
    fn stray_blanks_bits(&self) -> f64 {
        let has_strays = |span: &&Span| {
            let blanks = self.data.samples[span.sample].blanks_within(span.lines.clone());
            (1..span.lines.len() - 1).contains(&blanks)
        };
        let is_counted_list = matches!(self.step(), Step::Lines(Length::Count(_)));
        if is_counted_list && self.spans.iter().any(has_strays) { STRAY_BLANKS_BITS } else { 0.0 }
    }

    fn width_savings(&self, shape: &Shape, spans: &[&Span]) -> f64 {
        if !shape.explains_widths() {
            return 0.0;
        }
        // An array explains where its lines start and end, but not where they were broken.
        let is_explained = |span: &&Span| {
            let but_last = span.lines.start..span.lines.end - 1;
            !matches!(self.step(), Step::Tokens(_))
                || self.data.samples[span.sample].have_one_width(but_last)
        };
        spans
            .iter()
            .copied()
            .filter(is_explained)
            .map(|span| explained_widths(self.data, span))
            .sum()
    }

    fn bounds(
        &self,
        shape: &Shape,
        spans: &[&Span],
        fields: &[Field],
        savings: &mut Savings,
    ) -> Vec<(Field, bool)> {
        if spans.is_empty() {
            return Vec::new();
        }
        let lines = probes(self.data, spans, BOUND_PROBES);
        let counts: Vec<Field> =
            self.steps.iter().flat_map(|step| step.fields()).chain(shape.fields()).collect();
        let mut found = Vec::new();
        for bound in bounds(self.data, &lines, fields) {
            // In rising data each line bounds the one before, so only a line with a count is believed.
            if bound.is_sure() && counts.iter().any(|count| count.step() == bound.field.step()) {
                savings.add_bound(&bound, spans.len() as f64 / lines.len() as f64);
            }
            found.push((bound.field, bound.is_sure()));
        }
        found
    }
}

/// What it costs if one name would be a number in some lines, and a word in others.
fn mixed_kinds_bits(shape: &Shape, lines: &[Probe]) -> f64 {
    let unlike = lines.iter().filter(|line| !line.look().has_the_kinds_of(lines[0].look())).count();
    let is_often = 5 * unlike.min(lines.len() - unlike) > lines.len();
    match shape.leading_tokens() {
        _ if unlike == 0 || !shape.explains_widths() => 0.0,
        2.. if is_often => MIXED_KINDS_BITS,
        // A number in a list of words may well be the count of the next list.
        1 => MIXED_KINDS_BITS / 2.0,
        _ => 0.0,
    }
}
