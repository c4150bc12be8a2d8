//! The steps that could come next in an outline, and how likely each is.
//!
//! This only orders the search. Which outline wins is up to the score.

use super::count::{Count, Field};
use super::data::Data;
use super::outline::{Length, MAX_STEPS, Step, open_repeats, visible_lines};
use super::walk::Position;
use crate::infer::sample::Sample;

const MAX_FIELDS: usize = 10;
const WORK_OF_A_CHOICE: usize = 60;
const LEAST_TOTAL_WEIGHT: f64 = 4.0;
const MAX_DEPTH: usize = 3;
/// The longest run of lines that is taken to be of a fixed length, just since a boundary follows it.
const MAX_FIXED_RUN: usize = 64;

/// A repeat of just one `Line` is `Lines`, so it is not made.
pub fn can_close(steps: &[Step]) -> bool {
    open_repeats(steps).last().is_some_and(|&last| !matches!(steps[last + 1..], [] | [Step::Line]))
}

/// Each step whose probability is at least `least`. `positions` are where the samples wait for it.
pub fn next_steps(
    data: &Data,
    steps: &[Step],
    positions: &[Position],
    least: f64,
) -> Vec<(Step, f64)> {
    let open = open_repeats(steps);
    let fields = possible_counts(data, steps, positions);
    let chooser = Chooser { data, steps, positions, open: &open, fields, least };
    let mut moves = Vec::new();
    if can_close(steps) {
        // After the cases, a file rarely goes on.
        let is_of_cases = open.len() == 1 && open[0] <= 1;
        moves.push((Step::Close, if is_of_cases { 0.1 } else { 1.5 }));
    }
    if steps.len() + open.len() + 2 < MAX_STEPS {
        moves.push((Step::Line, chooser.fit(|sample, at| chooser.line_fit(sample, at))));
        chooser.add_counted(&mut moves);
        chooser.add_fixed(&mut moves);
        chooser.add_uncounted(&mut moves);
    }
    data.charge(WORK_OF_A_CHOICE + moves.len() * positions.len().max(1));
    // Where no step fits well, the outline has most likely gone astray, and all are made unlikely.
    let total = moves.iter().map(|(_, weight)| weight).sum::<f64>().max(LEAST_TOTAL_WEIGHT);
    moves.retain(|(_, weight)| *weight > least * total);
    moves.into_iter().map(|(step, weight)| (step, weight / total)).collect()
}

fn possible_counts(data: &Data, steps: &[Step], positions: &[Position]) -> Vec<Field> {
    let is_count = |&field: &Field| {
        positions.iter().all(|at| at.value(data.samples[at.sample], field).is_some())
    };
    // Within a repeat that no sample has entered, nothing is known of the lines.
    let limit = if positions.is_empty() { 2 } else { MAX_FIELDS };
    visible_lines(steps).into_iter().flat_map(Field::all_of).filter(is_count).take(limit).collect()
}

struct Chooser<'c> {
    data: &'c Data<'c>,
    steps: &'c [Step],
    positions: &'c [Position],
    open: &'c [usize],
    /// The fields that could count the next step.
    fields: Vec<Field>,
    least: f64,
}

impl Chooser<'_> {
    /// The mean over the samples of how well a step fits each. It is 0 if it breaks any.
    fn fit(&self, fit_of: impl Fn(&Sample, &Position) -> f64) -> f64 {
        let mut product = 1.0;
        for position in self.positions {
            product *= fit_of(self.data.samples[position.sample], position);
            if product == 0.0 {
                return 0.0;
            }
        }
        // Samples agree with each other, so each further one tells less.
        match self.positions.len() {
            0 | 1 => product,
            samples => product.powf(1.0 / (samples as f64).sqrt()),
        }
    }

    fn line_fit(&self, sample: &Sample, at: &Position) -> f64 {
        if at.line == sample.len() {
            return 0.0;
        }
        let width = sample.width(at.line) as i64;
        let is_an_array = self.fields.iter().any(|&field| at.value(sample, field) == Some(width));
        let follows_two = self.steps.ends_with(&[Step::Line, Step::Line]);
        if is_an_array && width > 2 {
            6.0
        } else if follows_two && !sample.is_boundary(at.line) {
            0.7
        } else if self.steps.last() == Some(&Step::Line) {
            1.3
        } else {
            2.5
        }
    }

    /// How likely a field is to count the next step, before the data is looked at.
    fn prior(&self, field: Field) -> f64 {
        let latest_line = self.steps.iter().rposition(|step| *step == Step::Line);
        match self.steps.iter().position(|step| step.fields().any(|used| used == field)) {
            Some(user) if self.open.contains(&user) => 0.02,
            Some(_) => 0.3,
            None if Some(field.step()) == latest_line => 1.0,
            None => 0.4,
        }
    }

    fn add_counted(&self, moves: &mut Vec<(Step, f64)>) {
        let has_blank_lines = self.data.samples.iter().any(|sample| sample.has_blank_lines());
        let fields = &self.fields;
        let mut counts = Count::all_of(fields);
        // A count may be of characters, or of bytes in hexadecimal.
        for size in self.data.wrapping_length.into_iter().flat_map(|length| [length, length / 2]) {
            counts.extend(fields.iter().map(|&field| Count::Pieces { field, size }));
        }
        let priors: Vec<(Field, f64)> =
            fields.iter().map(|&field| (field, self.prior(field))).collect();
        let prior_of =
            |field| priors.iter().find(|(known, _)| *known == field).map_or(0.0, |known| known.1);
        for count in counts {
            let prior = count.fields().map(prior_of).product::<f64>() * 2.0
                / f64::from(1 << count.bits() as u32);
            if prior < self.least {
                continue;
            }
            let value =
                |at: &Position| count.value(|field| at.value(self.data.samples[at.sample], field));
            let values: Option<Vec<usize>> = self.positions.iter().map(value).collect();
            let Some(values) = values else { continue };
            let weigh = |fit_of: fn(&Sample, usize, usize) -> f64| {
                let index = |at: &Position| {
                    self.positions.partition_point(|other| other.sample < at.sample)
                };
                prior * self.fit(|sample, at| fit_of(sample, at.line, values[index(at)]))
            };
            moves.push((Step::Lines(Length::Count(count)), weigh(lines_fit)));
            moves.push((Step::Tokens(count), weigh(tokens_fit)));
            if has_blank_lines {
                moves.push((Step::Text(count), weigh(text_fit)));
            }
            if self.open.len() < MAX_DEPTH {
                let is_head = self.open.is_empty()
                    && count.as_field().is_some_and(|field| self.is_alone_just_above(field));
                let weight = if is_head { 6.0 } else { 0.4 };
                moves.push((Step::Open(Length::Count(count)), weight * weigh(repeat_fit)));
            }
        }
    }

    fn is_alone_just_above(&self, field: Field) -> bool {
        let is_alone = |at: &Position| {
            self.data.samples[at.sample].width(at.context[field.step()] as usize) == 1
        };
        field.step() + 1 == self.steps.len() && self.positions.iter().all(is_alone)
    }

    fn add_fixed(&self, moves: &mut Vec<(Step, f64)>) {
        if matches!(self.steps, [Step::Line, Step::Open(Length::Count(_))]) {
            moves.push((Step::Open(Length::Count(Count::Fixed(2))), 0.1));
        }
        let Some(at) = self.positions.first() else { return };
        let sample = self.data.samples[at.sample];
        let mut add = |count: usize, weight: f64| {
            let step = Step::Lines(Length::Count(Count::Fixed(count as u32)));
            if count >= 3 && moves.iter().all(|(other, _)| *other != step) {
                let fit = self.fit(|sample, at| lines_fit(sample, at.line, count));
                moves.push((step, weight * fit));
            }
        };
        if let Some(count) = self.lines_left_in_case(sample, at) {
            add(count, 0.5);
        }
        if let Some(run) = (1..=MAX_FIXED_RUN).find(|run| sample.is_boundary(at.line + run)) {
            add(run, 0.1);
            (3..run.min(11)).for_each(|count| add(count, 0.02));
        }
        if sample.has_blank_lines() && at.line < sample.len() {
            add(sample.next_paragraph(at.line) - at.line, 0.1);
            let is_blank = at.blanks_read < sample.blanks_before(at.line);
            moves.push((Step::Text(Count::Fixed(1)), if is_blank { 0.15 } else { 0.02 }));
        }
    }

    /// How many lines the first case still has, if all cases are to have the same number.
    fn lines_left_in_case(&self, sample: &Sample, at: &Position) -> Option<usize> {
        let ([Step::Line, Step::Open(Length::Count(count)), ..], [_]) = (self.steps, self.open)
        else {
            return None;
        };
        let cases = count.value(|field| at.value(sample, field)).filter(|&cases| cases > 1)?;
        let lines = sample.len() - 1;
        (sample.is_whole && lines.is_multiple_of(cases)).then_some(())?;
        (lines / cases + 1).checked_sub(at.line)
    }

    fn add_uncounted(&self, moves: &mut Vec<(Step, f64)>) {
        let is_outermost = self.open.is_empty();
        // What ends the file follows a short preamble, if any.
        let of_head = 0.1f64.powi(self.steps.len().min(3) as i32);
        let mut add = |length: Length, lines_weight: f64, repeat_weight: f64| {
            moves.push((Step::Lines(length), lines_weight));
            if self.open.len() < MAX_DEPTH {
                moves.push((Step::Open(length), repeat_weight));
            }
        };
        if is_outermost {
            add(Length::ToTheEnd, of_head, 2.0 * of_head);
        }
        for (index, ending) in self.data.endings.iter().enumerate() {
            let length = Length::Until(index);
            let usualness = (1.0 - ending.bits).exp2().sqrt();
            if is_outermost && ending.ends_a_file {
                add(length, 2.0 * usualness * of_head, 8.0 * usualness * of_head);
                continue;
            }
            let fit = self.fit(|sample, at| match ending.next_in(at.sample, at.line) {
                Some(end) if sample.have_one_width(at.line..end) => 1.0,
                Some(_) => 0.3,
                None => 0.0,
            });
            add(length, 0.5 * usualness * fit, 0.05 * usualness * fit);
        }
        if self.data.has_paragraphs {
            let fit = self.fit(|sample, at| {
                let is_empty = at.blanks_read < sample.blanks_before(at.line);
                if is_empty || at.line == sample.len() { 0.1 } else { 1.0 }
            });
            moves.push((Step::Lines(Length::UntilBlank), 0.5 * fit));
        }
    }
}

/// Best if the lines are alike and something else starts after them, and next best if they end the input.
fn lines_fit(sample: &Sample, line: usize, count: usize) -> f64 {
    let end = line + count;
    if end > sample.len() && sample.is_whole {
        return 0.0;
    } else if count <= 1 {
        return 0.6;
    }
    let seen = line..end.min(sample.len());
    let are_alike = sample.have_one_width(seen.clone())
        && (seen.is_empty() || sample.look(line).has_the_kinds_of(sample.look(seen.end - 1)));
    match (are_alike, sample.is_boundary(end)) {
        (true, true) => 2.0 * (count as f64).log2().min(4.0),
        (true, false) => 0.5,
        (false, _) if sample.lines_in_input == Some(end as u64) => 1.5,
        (false, _) => 0.3,
    }
}

/// One line of tokens is left to `Line`, unless some such line may be missing.
fn tokens_fit(sample: &Sample, line: usize, count: usize) -> f64 {
    match sample.after_tokens(line, count) {
        Some((end, true)) if end == line => 0.4,
        Some((end, true)) if end == line + 1 => 0.15,
        Some((end, true)) if end - line == count => 0.02,
        Some((end, true)) if sample.have_one_width(line..end - 1) => 0.5,
        Some((_, true)) => 0.1,
        None if !sample.is_whole => 0.02,
        _ => 0.0,
    }
}

fn text_fit(sample: &Sample, line: usize, count: usize) -> f64 {
    let has_room =
        sample.number(line) + count <= sample.number(sample.len()) + sample.blanks_before(line);
    if has_room || !sample.is_whole { 0.05 } else { 0.0 }
}

fn repeat_fit(sample: &Sample, line: usize, count: usize) -> f64 {
    match count {
        _ if line + count > sample.len() && sample.is_whole => 0.0,
        0 => 0.3,
        _ => 1.0,
    }
}
