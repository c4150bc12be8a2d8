//! Deciding whether an outline's last repeat is its cases, or a list within one case.
//!
//! `t cases: x y` and `n; (x y)[n]` read the same files, so this goes by what is usual.

use super::count::{Count, Field};
use super::data::Data;
use super::endings::USUAL_BITS;
use super::outline::{BLANK_LINE, Length, Step};
use super::reading::{Head, Reading, Row, counts_by_first_line};
use super::shape::{Part, Shape};
use crate::infer::sample::Sample;

/// Judges that put many cases in a file have few files.
const MANY_FILES: usize = 4;
const PREAMBLE_STEP_BITS: f64 = 7.0;
/// A number alone on the first line nearly always counts something.
const IGNORED_FIRST_NUMBER_BITS: f64 = 10.0;
/// A last line such as `0 0` is nearly always an ending.
const IGNORED_ENDING_BITS: f64 = 8.0;
/// A count such as `t-1` mostly stands in for a plain one, with a case split off or cut in two.
const ODD_OUTER_COUNT_BITS: f64 = 10.0;
/// Whatever is left of one file is some fixed number of lines, which no other file will share.
const FIXED_TO_THE_END_BITS: f64 = 8.0;
const COUNTED_CASES_BONUS: f64 = 4.0;
/// Enough for a small `n m; (u v)[m]` not to be taken for `cases: a b`.
const ONE_LIST_BONUS: f64 = 0.5;

pub fn choose_head(data: &Data, reading: &Reading) -> Head {
    let sure = |has_cases| Head { has_cases, is_doubtful: false };
    match reading.outer_length() {
        Some(Length::Until(_) | Length::ToTheEnd) => sure(true),
        _ if matches!(reading.steps[reading.last_outer_step()], Step::Tokens(_)) => sure(false),
        Some(Length::Count(count)) => {
            // A count of cases counts nothing else.
            let field = count.as_field().filter(|&field| counts_once(reading, field));
            field.map_or(sure(false), |field| counted_head(data, reading, field))
        }
        _ => sure(false),
    }
}

fn counts_once(reading: &Reading, field: Field) -> bool {
    reading.fields().filter(|&used| used == field).count() == 1
}

fn counted_head(data: &Data, reading: &Reading, count: Field) -> Head {
    let last = reading.last_outer_step();
    let passes = &reading.rows[last..];
    let is_alone = reading.rows[count.step()].width == 1;
    let is_plain = |step: usize| {
        matches!(reading.steps[step], Step::Line | BLANK_LINE)
            && reading.fields_of(step).next().is_none()
    };
    let has_preamble = !(0..last).all(is_plain);
    let are_few_files = data.samples.len() < MANY_FILES;
    // In one file, values may stay within the count just since their limit is the same round number.
    let all_bounds = passes.iter().flat_map(|row| &row.bounds);
    let bounds: Vec<Field> = all_bounds
        .filter(|&&(field, is_sure)| is_sure || field != count)
        .map(|bound| bound.0)
        .collect();
    let is_plainly_cases = matches!(reading.steps[last], Step::Open(_)) || passes[0].is_numbered;
    let has_cases = if bounds.contains(&count) {
        false
    } else if is_plainly_cases {
        is_alone || !has_preamble
    } else if bounds.iter().any(|field| field.step() < last) {
        false
    } else if has_preamble {
        is_alone && are_few_files && !passes[0].has_only_numbers
    } else {
        is_alone && (are_few_files || looks_like_a_question(&passes[0]))
    };
    Head { has_cases, is_doubtful: is_alone && !is_plainly_cases && !bounds.contains(&count) }
}

/// Lines of two or three numbers are more often points or edges, and choices and words more often
/// the operations or items of one case. An array of single numbers would have been written on one line.
fn looks_like_a_question(row: &Row) -> bool {
    let is_point =
        [2, 3].into_iter().any(|width| row.shape == Shape::Parts(vec![Part::Token; width]));
    row.has_only_numbers && !is_point && matches!(row.shape, Shape::Parts(_))
}

/// How unusual the way is in which the reading starts and ends.
pub fn head_bits(data: &Data, reading: &Reading) -> f64 {
    let Reading { steps, rows, .. } = reading;
    if counts_by_first_line(steps, rows) && counts_once(reading, Field::FIRST) {
        return -counted_cases_bonus(data, steps);
    }
    let last = reading.last_outer_step();
    let mut bits = 0.0;
    if matches!(steps[..], [Step::Line, Step::Lines(Length::Count(count))] if count.as_field().is_some())
    {
        bits -= ONE_LIST_BONUS;
    }
    if matches!(reading.outer_length(), Some(Length::Until(_) | Length::ToTheEnd)) {
        bits += PREAMBLE_STEP_BITS
            * steps[..last].iter().filter(|step| **step != BLANK_LINE).count() as f64;
    }
    if matches!(steps[last], Step::Open(Length::Count(count)) if count.as_field().is_none()) {
        bits += ODD_OUTER_COUNT_BITS;
    }
    if data.samples.len() == 1 && reading.has_a_fixed_length() {
        bits += FIXED_TO_THE_END_BITS;
    }
    if ignores_first_number(data, reading) {
        bits += IGNORED_FIRST_NUMBER_BITS;
    }
    let has_usual_ending = data.endings.iter().any(|end| end.ends_a_file && end.bits <= USUAL_BITS);
    if has_usual_ending && !steps.iter().any(|step| matches!(step.length(), Some(Length::Until(_))))
    {
        bits += IGNORED_ENDING_BITS;
    }
    bits
}

/// The more cases there are, the less likely it is that they end just where the file does by chance.
fn counted_cases_bonus(data: &Data, steps: &[Step]) -> f64 {
    let cases = data.samples.iter().filter_map(|sample| sample.count_at(0, 0)).max().unwrap_or(1);
    // A fixed number of lines can be made to fit whenever the count divides them.
    let is_fixed = |step: &Step| matches!(step.count(), Some(Count::Fixed(4..)));
    let weight = if steps.iter().any(is_fixed) { 1.0 } else { 2.0 };
    COUNTED_CASES_BONUS + weight * (cases.clamp(1, 100) as f64).log2()
}

/// Whether the input starts with a number alone on its line, and the reading finds no use for it.
pub fn ignores_first_number(data: &Data, reading: &Reading) -> bool {
    let starts_so = |sample: &&Sample| {
        sample.len() > 1 && sample.width(0) == 1 && sample.count_at(0, 0).is_some()
    };
    let first = reading.steps.iter().position(|step| !matches!(step, Step::Open(_))).unwrap_or(0);
    let row = &reading.rows[first];
    let starts_every_case =
        reading.steps[0] != Step::Line && !row.is_text() && row.has_only_numbers;
    data.samples.iter().all(starts_so)
        && reading.users_of(Field::new(first, 0)).is_empty()
        && !starts_every_case
}
