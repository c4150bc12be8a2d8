//! Judging a finished outline: the bits that it takes to write down, less those that it saves.
//!
//! A cost in bits says how rare something is in real formats: each bit halves the odds.

use super::count::{Count, Field};
use super::data::Data;
use super::head::{choose_head, head_bits, ignores_first_number};
use super::outline::{BLANK_LINE, Length, Step, open_repeats};
use super::reading::{Head, Reading, Row};
use super::rows::RowJudge;
use super::signs::Savings;
use super::walk::{Span, Trail};

const SPLIT_LIST_BITS: f64 = 15.0;
/// What counts a repeat of several lines rarely counts something within it too.
const COUNTED_TWICE_BITS: f64 = 8.0;
/// Only enough to break a tie.
const OUT_OF_ORDER_BITS: f64 = 0.3;
const LONG_TEXT_LINES: u32 = 100;

/// Each step's shape is fitted to about `probe_limit` of its lines.
pub fn judge(data: &Data, steps: &[Step], trail: &Trail, probe_limit: usize) -> Reading {
    let mut savings = Savings::default();
    savings.add_certain(trail.ending_savings - trail.inner_length_bits);
    let length_bits = trail.outer_length_bits;
    let mut bits = length_bits;
    let mut unseen_bits = 0.0;
    let mut rows: Vec<Row> = Vec::new();
    for index in 0..steps.len() {
        let spans: Vec<&Span> = trail.spans.iter().filter(|span| span.step == index).collect();
        let judge = RowJudge { data, steps, earlier: &rows, spans: &spans };
        let (row, row_bits) = judge.row(probe_limit, &mut savings);
        bits += step_bits(data, steps, index) + row_bits;
        if spans.is_empty() {
            unseen_bits += row_bits;
        }
        rows.push(row);
    }
    let endings = data.endings.iter().map(|ending| ending.words.clone()).collect();
    let mut reading = Reading {
        steps: steps.into(),
        rows,
        endings,
        head: Head::default(),
        is_weak: false,
        bits,
        length_bits,
        unseen_bits,
    };
    reading.head = choose_head(data, &reading);
    reading.is_weak = is_weak(data, &reading);
    reading.bits += head_bits(data, &reading) + SPLIT_LIST_BITS * split_lists(&reading) as f64;
    reading.bits -= savings.bits(goes_by_more_than_rhythm(data, &reading));
    reading
}

fn goes_by_more_than_rhythm(data: &Data, reading: &Reading) -> bool {
    let last = reading.last_outer_step();
    let is_counted = |step: usize| reading.fields_of(step).next().is_some();
    let has_line = |of_numbers: bool| {
        let is_it = |step: usize| reading.rows[step].has_only_numbers == of_numbers;
        (last..reading.steps.len()).any(|step| reading.steps[step] == Step::Line && is_it(step))
    };
    if has_line(true) && has_line(false) {
        return true;
    } else if data.tests_counts() {
        return (last..reading.steps.len()).any(is_counted);
    }
    // Any number passes for the count of a repeat then, but a list within one still has to keep step.
    (last + 1..reading.steps.len()).any(|step| match reading.steps[step] {
        Step::Open(_) => false,
        Step::Lines(Length::Until(_)) => true,
        _ => is_counted(step),
    })
}

fn step_bits(data: &Data, steps: &[Step], index: usize) -> f64 {
    let own = match steps[index] {
        Step::Close => 0.0,
        BLANK_LINE => 2.0,
        Step::Line | Step::Text(_) => 3.0,
        Step::Tokens(_) => 3.5,
        Step::Lines(_) => 4.0,
        Step::Open(_) => 5.0,
    };
    let open = open_repeats(&steps[..index]);
    let is_in_a_case = !open.is_empty();
    let of_length = match steps[index].length() {
        None => 0.0,
        Some(Length::Count(count)) => count.bits(),
        Some(Length::Until(ending)) => data.endings[ending].bits,
        // Blank lines within cases are rarely there for nothing.
        Some(Length::UntilBlank) if is_in_a_case && !steps[..index].contains(&steps[index]) => -6.0,
        Some(Length::UntilBlank | Length::ToTheEnd) => 3.0,
    };
    // Among counts that fit alike, a line's fields are used in order, and each once.
    let is_out_of_order = |used: &Field| {
        steps[index].fields().any(|field| field.step() == used.step() && field <= *used)
    };
    let earlier = steps[..index].iter().flat_map(|step| step.fields());
    let mut of_repeats = open.iter().flat_map(|&repeat| steps[repeat].fields());
    let is_counted_twice = of_repeats.any(|used| steps[index].fields().any(|field| field == used));
    let of_length = of_length + if is_counted_twice { COUNTED_TWICE_BITS } else { 0.0 };
    own + of_length + OUT_OF_ORDER_BITS * earlier.filter(is_out_of_order).count() as f64
}

/// How often a line stands beside a list of its like that it would round off, as in `x y; (x y)[n-1]`.
/// Setting a line apart always gains a little by chance.
fn split_lists(reading: &Reading) -> usize {
    let Reading { steps, rows, .. } = reading;
    let is_split = |line: usize, list: usize| {
        let is_short =
            matches!(steps[list].count(), Some(Count::Fixed(_) | Count::Linear { plus: ..0, .. }));
        let are_alike = rows[line].shape == rows[list].shape
            && rows[line].has_only_numbers == rows[list].has_only_numbers;
        let counts_nothing = || reading.fields().all(|field| field.step() != line);
        steps[line] == Step::Line
            && matches!(steps[list], Step::Lines(_))
            && is_short
            && are_alike
            && counts_nothing()
    };
    (1..steps.len()).filter(|&step| is_split(step - 1, step) || is_split(step, step - 1)).count()
}

fn is_weak(data: &Data, reading: &Reading) -> bool {
    let is_uncounted = matches!(reading.outer_length(), Some(Length::ToTheEnd | Length::Until(_)));
    let is_only_text = reading.rows.iter().any(Row::is_text) && reading.fields().next().is_none();
    // One file with a line more than its count says was most likely meant to have fewer.
    let may_have_stray_lines = data.samples.len() == 1
        && matches!(
            reading.steps[..],
            [Step::Line, Step::Lines(Length::Count(Count::Linear { times: 1, plus: 1.., .. }))]
        );
    // Any number of lines divides into a few equal parts, now and then.
    let is_long_text = |(step, row): (&Step, &Row)| {
        row.is_text() && matches!(step.count(), Some(Count::Fixed(LONG_TEXT_LINES..)))
    };
    reading.has_numbers_as_text()
        || reading.steps.iter().zip(&reading.rows).any(is_long_text)
        || may_have_stray_lines
        || is_only_text
        || is_uncounted && reading.last_outer_step() > 0
        || ignores_first_number(data, reading)
}
