//! Proposing simpler inputs for a built-in problem, each legal and in the input's own layout.

use super::edits::{Edit, cuts_of, size_after_cut, tidyings_of};
use super::form::{BoardCase, BoardForm, CaseDrawer};
use crate::base::Random;
use crate::builtin::grid::Size;
use crate::engine::{CaseTexts, Envelope};
use crate::simd::numbers::{MINUS, PLUS};
use crate::{Error, Options, Problem};

/// New cases are drawn for this many of the smallest sizes. The very smallest have few to draw.
const FRESH_SIZES: usize = 12;
const DRAWS_PER_TOKEN: usize = 3;
const MAX_DRAWS_PER_SIZE: usize = 48;
/// A case with more places is too large to read, however tidy it is.
const MAX_TIDIED_PLACES: usize = 128;

/// A simpler case, and where it goes.
pub struct BoardStep {
    case_index: usize,
    edit_index: usize,
    case: BoardCase,
}

pub struct BoardShrinker {
    form: BoardForm,
    drawer: CaseDrawer,
    cases: Vec<BoardCase>,
    /// An optional terminator that the input has.
    extra_ending: Vec<u8>,
    /// The case in hand, its edits, and the next of them.
    case_index: usize,
    edits: Vec<Edit>,
    edit_index: usize,
    /// Whether a step was taken since the first edit of the first case.
    has_changed: bool,
}

impl BoardShrinker {
    /// `texts` and `envelope` are all of an input, split.
    pub fn new(
        problem: Problem,
        options: &Options,
        texts: &[CaseTexts],
        envelope: &Envelope,
    ) -> Result<Self, Error> {
        let mut form = BoardForm::new(problem, options)?;
        let mut cases = Vec::new();
        for case in texts.iter().flat_map(CaseTexts::iter) {
            let tokens = tokens_of(case.text);
            let size = form.layout.size_at(&tokens).unwrap_or_default();
            cases.push(BoardCase { size, body: tokens[form.layout.header_len()..].to_vec() });
        }
        for case in &cases {
            form.admit(case);
        }
        let extra_ending =
            if envelope.ending_is_optional { envelope.ending.clone() } else { vec![] };
        let mut shrinker = Self {
            form,
            drawer: CaseDrawer::new(problem.facts().shapes),
            cases,
            extra_ending,
            case_index: 0,
            edits: Vec::new(),
            edit_index: 0,
            has_changed: false,
        };
        shrinker.turn_to(0);
        Ok(shrinker)
    }

    /// The next simpler input, with its text. The edits go round until a whole round changes nothing.
    pub fn next_step(&mut self) -> Option<(BoardStep, Vec<u8>)> {
        loop {
            if self.edit_index >= self.edits.len() {
                if self.case_index + 1 < self.cases.len() {
                    self.turn_to(self.case_index + 1);
                } else if std::mem::take(&mut self.has_changed) {
                    self.turn_to(0);
                } else {
                    return None;
                }
                continue;
            }
            let edit_index = self.edit_index;
            self.edit_index += 1;
            let Some(case) = self.edited(&self.edits[edit_index].clone()) else { continue };
            let mut cases = self.cases.clone();
            cases[self.case_index] = case.clone();
            let mut text = self.form.write_input(&cases);
            text.extend(&self.extra_ending);
            return Some((BoardStep { case_index: self.case_index, edit_index, case }, text));
        }
    }

    pub fn take_step(&mut self, step: BoardStep) {
        let keeps_size = step.case.size == self.cases[step.case_index].size;
        self.cases[step.case_index] = step.case;
        self.turn_to(step.case_index);
        self.has_changed = true;
        if keeps_size {
            self.edit_index = step.edit_index + 1;
        }
    }

    fn turn_to(&mut self, case_index: usize) {
        self.case_index = case_index;
        self.edit_index = 0;
        self.edits.clear();
        let Some(size) = self.cases.get(case_index).map(|case| case.size) else { return };
        for smaller in self.smallest_sizes().filter(|other| other.cells() < size.cells()) {
            let afresh = |seed| Edit::Afresh { size: smaller, seed };
            let tokens = self.form.layout.case_len(smaller) - self.form.layout.header_len();
            let draws = (tokens * DRAWS_PER_TOKEN).min(MAX_DRAWS_PER_SIZE);
            self.edits.extend((0..draws as u64).map(afresh));
        }
        let editor = self.form.problem.0;
        self.edits.extend(cuts_of(size));
        if editor.places(size) <= MAX_TIDIED_PLACES {
            self.edits.extend(tidyings_of(editor.places(size)));
        }
    }

    fn smallest_sizes(&self) -> impl Iterator<Item = Size> + use<> {
        let sides = 1..=FRESH_SIZES as u32;
        let mut sizes = Vec::new();
        for rows in sides.clone() {
            sizes.extend(sides.clone().map(|cols| Size { rows, cols }));
        }
        sizes.retain(|&size| self.form.allows(size));
        sizes.sort_by_key(|size| size.cells());
        sizes.into_iter().take(FRESH_SIZES)
    }

    /// The case in hand after `edit`, if that is legal and simpler.
    fn edited(&mut self, edit: &Edit) -> Option<BoardCase> {
        let editor = self.form.problem.0;
        let old = &self.cases[self.case_index];
        let new = match edit {
            Edit::Afresh { size, seed } => {
                self.drawer.draw(*size, &mut Random::new(*seed, size.cells() as u64))?
            }
            Edit::Cut { rows, cols, variant } => {
                let size = size_after_cut(old.size, rows, cols);
                if !self.form.allows(size) {
                    return None;
                }
                BoardCase { size, body: editor.cut(old, rows, cols, *variant) }
            }
            Edit::Tidy { places, variant } => {
                let body = editor.tidy(old, places.clone(), *variant);
                let new = BoardCase { size: old.size, body };
                if editor.disorder(&new) >= editor.disorder(old) {
                    return None;
                }
                new
            }
        };
        self.form.is_legal(&new).then_some(new)
    }
}

/// The tokens of a case in clean text.
fn tokens_of(text: &[u8]) -> Vec<u32> {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let value = |word: &[u8]| match word {
        b"+" => PLUS,
        b"-" => MINUS,
        digits => digits.iter().fold(0, |value, digit| value * 10 + u32::from(digit - b'0')),
    };
    words.map(value).collect()
}
