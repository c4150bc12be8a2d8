//! What the search gives back.

use super::count::{Count, Field};
use super::outline::{BLANK_LINE, Length, Step, last_outer_step};
use super::shape::Shape;

/// A reading that is worse than the best by more is no rival.
const RIVAL_BITS: f64 = 6.0;
/// A reading with fewer bits explains far more than chance could.
const SURE_BITS: f64 = -35.0;

/// An outline that fits, with all that the search found out about it.
#[derive(Clone)]
pub struct Reading {
    pub steps: Vec<Step>,
    /// By step.
    pub rows: Vec<Row>,
    /// The words of each ending that a step may name.
    pub endings: Vec<Vec<String>>,
    pub head: Head,
    /// It leaves something unexplained that a format would usually explain.
    pub is_weak: bool,
    /// Lower is better.
    pub bits: f64,
    /// The part of that which says how long its outermost lists are.
    pub length_bits: f64,
    /// The part that is paid for steps that read nothing.
    pub unseen_bits: f64,
}

/// What is known of the lines that one step reads.
#[derive(Clone)]
pub struct Row {
    pub shape: Shape,
    /// The width of the first of them, or 0 if there is none.
    pub width: usize,
    pub has_only_numbers: bool,
    /// They start the cases, and their first tokens are 1, 2, 3 and so on.
    pub is_numbered: bool,
    /// The step passes over blank lines to get to some of them.
    pub skips_blank_lines: bool,
    /// The earlier fields that their tokens go with, each with whether chance could not explain that.
    pub bounds: Vec<(Field, bool)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Head {
    /// The last outer step repeats the cases. Otherwise the file is one case.
    pub has_cases: bool,
    /// The other of the two would do nearly as well.
    pub is_doubtful: bool,
}

impl Row {
    pub fn is_text(&self) -> bool {
        self.width > 0 && !self.shape.explains_widths()
    }
}

impl Reading {
    pub fn is_a_rival_of(&self, best: &Self) -> bool {
        self.bits <= best.bits + RIVAL_BITS
    }

    pub fn is_sure(&self) -> bool {
        self.bits < SURE_BITS && self.steps.len() > 2
    }

    pub fn last_outer_step(&self) -> usize {
        last_outer_step(&self.steps)
    }

    pub fn outer_length(&self) -> Option<Length> {
        self.steps[self.last_outer_step()].length()
    }

    /// The fields that a step counts by, itself or in its arrays.
    pub fn fields_of(&self, step: usize) -> impl Iterator<Item = Field> {
        self.steps[step].fields().chain(self.rows[step].shape.fields())
    }

    /// Each field that counts something, once for each thing that it counts.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        (0..self.steps.len()).flat_map(|step| self.fields_of(step))
    }

    /// The steps that count by this field.
    pub fn users_of(&self, field: Field) -> Vec<usize> {
        (0..self.steps.len())
            .filter(|&step| self.fields_of(step).any(|used| used == field))
            .collect()
    }

    /// Whether it only cuts text into equal numbers of lines.
    pub fn has_no_structure(&self) -> bool {
        self.steps[0].length() == Some(Length::ToTheEnd)
            && self.steps[1..]
                .iter()
                .all(|step| matches!(step, &Step::Line | &Step::Close | &BLANK_LINE))
            && self.rows.iter().any(Row::is_text)
            && self.fields().next().is_none()
    }

    pub fn has_numbers_as_text(&self) -> bool {
        self.rows.iter().any(|row| row.is_text() && row.has_only_numbers)
    }

    /// Whether it goes by counts from the first line on, with no preamble that could be there by chance.
    pub fn is_plainly_counted(&self) -> bool {
        let has_no_preamble =
            self.last_outer_step() == 0 || counts_by_first_line(&self.steps, &self.rows);
        has_no_preamble && self.fields().next().is_some()
    }

    pub fn has_a_fixed_length(&self) -> bool {
        matches!(self.outer_length(), Some(Length::Count(Count::Fixed(_))))
    }

    pub fn has_counted_cases(&self) -> bool {
        self.head.has_cases && matches!(self.outer_length(), Some(Length::Count(_)))
    }
}

/// Whether all but the first line is one repeat, which a number alone on that line counts. Only the
/// first of the rows need be known.
pub fn counts_by_first_line(steps: &[Step], rows: &[Row]) -> bool {
    let last = last_outer_step(steps);
    steps[last].count() == Some(Count::of(Field::FIRST))
        && !matches!(steps[last], Step::Tokens(_))
        && steps[1..last].iter().all(|step| *step == BLANK_LINE)
        && rows.first().is_some_and(|row| row.width == 1)
}
