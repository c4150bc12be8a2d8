//! A reading, with its names and its head settled.

mod writing;

use super::search::{Count, Field, Length, Part, Reading, Shape, Step};

/// From this many numbers on, a line that counts nothing is an array and not a row of names.
const LEAST_ARRAY_OF_NAMES: usize = 6;

/// Where a name stands in a reading.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub step: usize,
    /// 0 if the step has no choice.
    pub branch: usize,
    pub part: usize,
}

/// A token or an array that the layout reads.
#[derive(Clone, Debug)]
pub struct Name {
    pub place: Place,
    pub is_array: bool,
    /// Its line is one of many in a case.
    pub is_in_a_list: bool,
    /// The steps whose counts it stands in.
    pub counts: Vec<usize>,
    /// As far as the search looked, it is always a number.
    pub looks_like_a_number: bool,
}

#[derive(Clone)]
pub struct Layout {
    reading: Reading,
    /// The step that repeats the cases.
    cases: Option<usize>,
    case_number: Option<Place>,
    /// In the order in which they are read. Elsewhere, a name is an index into this.
    pub names: Vec<Name>,
}

impl Layout {
    pub fn new(reading: &Reading) -> Self {
        Self::of(reading.clone(), false)
    }

    /// The layout, and then, if it differs, one that asks less of the same lines: cases need not be
    /// numbered, and the ending after lines of text may be indented.
    pub fn all_of(reading: &Reading) -> Vec<Self> {
        let (plain, lenient) = (Self::new(reading), Self::of(reading.clone(), true));
        if lenient.names.len() == plain.names.len() { vec![plain] } else { vec![plain, lenient] }
    }

    pub fn has_cases(&self) -> bool {
        self.cases.is_some()
    }

    /// The same, with its last repeat taken for cases if it was not, and the other way round.
    pub fn with_other_head(&self) -> Self {
        let mut reading = self.reading.clone();
        reading.head.has_cases ^= true;
        Self::new(&reading)
    }

    fn of(reading: Reading, is_lenient: bool) -> Self {
        let cases = reading.head.has_cases.then(|| reading.last_outer_step());
        let mut layout = Self { reading, cases, case_number: None, names: Vec::new() };
        layout.case_number = layout.find_case_number().filter(|_| !is_lenient);
        for step in 0..layout.reading.steps.len() {
            layout.start_text_with_a_word(step, is_lenient);
            layout.join_plain_numbers(step);
            layout.list_names(step);
        }
        layout
    }

    fn find_case_number(&self) -> Option<Place> {
        let cases = self.cases?;
        let step = cases + usize::from(matches!(self.reading.steps[cases], Step::Open(_)));
        let row = &self.reading.rows[step];
        let is_once_a_case = step == cases || self.reading.steps[step] == Step::Line;
        let is_free =
            row.shape.leading_tokens() > 0 && self.reading.users_of(Field::new(step, 0)).is_empty();
        (row.is_numbered && is_once_a_case && is_free).then_some(Place { step, branch: 0, part: 0 })
    }

    /// `line` would read a blank line, where a token passes over it.
    fn start_text_with_a_word(&mut self, step: usize, is_lenient: bool) {
        let row = &mut self.reading.rows[step];
        let needs_a_word = match self.reading.steps[step] {
            Step::Line | Step::Lines(Length::Count(_)) => row.skips_blank_lines,
            // With no count to upset, a blank line is just one more.
            Step::Lines(Length::Until(_) | Length::ToTheEnd) => false,
            _ => return,
        };
        if (needs_a_word || is_lenient) && row.shape == Shape::Parts(vec![Part::Rest]) {
            row.shape = Shape::Parts(vec![Part::Token, Part::Rest]);
        }
    }

    fn join_plain_numbers(&mut self, step: usize) {
        let row = &self.reading.rows[step];
        let width = row.shape.leading_tokens();
        let is_square = self.reading.steps[step].count() == Some(Count::Fixed(width as u32));
        let is_plain = row.has_only_numbers
            && row.shape == Shape::Parts(vec![Part::Token; width])
            && self.case_number.is_none_or(|place| place.step != step)
            && (0..width).all(|column| self.reading.users_of(Field::new(step, column)).is_empty());
        if is_plain && (is_square || width >= LEAST_ARRAY_OF_NAMES) {
            self.reading.rows[step].shape =
                Shape::Parts(vec![Part::Array(Count::Fixed(width as u32))]);
        }
    }

    fn list_names(&mut self, step: usize) {
        let row = &self.reading.rows[step];
        let is_in_a_list =
            self.cases != Some(step) && matches!(self.reading.steps[step], Step::Lines(_));
        let (branches, first_part) = match &row.shape {
            Shape::Parts(parts) => (vec![parts], 0),
            Shape::Choice(branches) => (branches.iter().map(|(_, parts)| parts).collect(), 1),
        };
        let mut names = Vec::new();
        for (branch, parts) in branches.into_iter().enumerate() {
            for (index, part) in parts.iter().enumerate().skip(first_part) {
                let place = Place { step, branch, part: index };
                if *part != Part::Rest && Some(place) != self.case_number {
                    let field = Field::new(step, index);
                    let mut counts = self.reading.users_of(field);
                    counts.retain(|&user| {
                        user != step || parts.iter().any(|part| part.counts_by(field))
                    });
                    let (is_array, looks_like_a_number) =
                        (*part != Part::Token, row.has_only_numbers);
                    names.push(Name { place, is_array, is_in_a_list, counts, looks_like_a_number });
                }
            }
        }
        self.names.extend(names);
    }

    /// The name that counts the cases.
    pub fn count_of_cases(&self) -> Option<usize> {
        let field = self.reading.steps[self.cases?].count()?.as_field()?;
        Some(self.name_of(field, 0))
    }

    fn name_of(&self, field: Field, branch: usize) -> usize {
        self.name_at(Place { step: field.step(), branch, part: field.column() })
    }

    fn name_at(&self, place: Place) -> usize {
        self.names.iter().position(|name| name.place == place).expect("every part is listed")
    }

    /// The names that stand on the same line as this one, itself included.
    pub fn line_of(&self, name: usize) -> Vec<usize> {
        let line = |name: usize| (self.names[name].place.step, self.names[name].place.branch);
        (0..self.names.len()).filter(|&other| line(other) == line(name)).collect()
    }

    pub fn is_a_choice(&self, step: usize) -> bool {
        matches!(self.reading.rows[step].shape, Shape::Choice(_))
    }
}
