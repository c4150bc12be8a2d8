//! Drawing words, lines and numbers of any length.

use hashbrown::HashSet;

use super::drawer::Drawer;
use crate::base::Random;
use crate::format::generate::alphabet::{
    allowed_sets, can_be_written, common_chars, is_word_allowed,
};
use crate::format::generate::build::Printer;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::{Interval, power};
use crate::format::generate::shapes::{TextPlace, TextShape};
use crate::format::model::{
    CharSet, Comparison, Expr, HUGE, Kind, Measure, Origin, SlotId, TextOrder,
};
use crate::format::number::{integer, push_scaled};

const TRIES: usize = 32;
/// Every number of so many digits fits in an `i128`.
const MAX_EXACT_DIGITS: i128 = 38;

impl<'b> Drawer<'b> {
    pub fn write_text(&mut self, slot: SlotId) -> OrConflict {
        let blueprint = self.blueprint;
        if let Some(letters) = &blueprint.plain_letters[slot]
            && !blueprint.model.slots[slot].keeps_text
        {
            return self.write_plain_text(slot, letters);
        }
        let is_planned = self.solver.ranges[slot].single().is_some()
            && blueprint.model.slots[slot].kind == Kind::Text;
        if !is_planned && !self.has_planned_digits(slot) {
            self.draw_text(slot)?;
        }
        if let Some(length) = blueprint.model.length_of(slot) {
            self.reach.note(length, self.solver.ranges[length].low);
        }
        self.page.token(&self.texts[slot]);
        Ok(())
    }

    fn has_planned_digits(&self, slot: SlotId) -> bool {
        let value = self.solver.ranges[slot].single();
        let length = self.blueprint.model.length_of(slot).map(|slot| self.solver.ranges[slot]);
        let text = &self.texts[slot];
        value == Some(integer(text).unwrap_or(HUGE))
            && length == Some(Interval::only(text.len() as i128))
    }

    fn write_plain_text(&mut self, slot: SlotId, letters: &[u8]) -> OrConflict {
        let (measure, length) = self.draw_length(slot)?;
        self.reach.note(measure, length as i128);
        let (wanted, place) = self.text_shape(slot);
        let shape = if self.builder.skips_letters { TextShape::FirstLetter } else { wanted };
        // With a stream of its own, what follows is the same whatever the shape.
        let random = &mut Random::new(self.random.word(), 0);
        Printer::new(&mut self.page).text(length, |text| shape.fill(text, letters, place, random));
        Ok(())
    }

    /// Gives the slot of the length too.
    fn draw_length(&mut self, text: SlotId) -> OrConflict<(SlotId, usize)> {
        let measure = self.blueprint.model.length_of(text).ok_or(Conflict)?;
        Ok((measure, usize::try_from(self.draw_number(measure)?).map_err(|_| Conflict)?))
    }

    pub fn text_shape(&self, slot: SlotId) -> (TextShape, TextPlace) {
        let (picks, stretch) = self.shapes_of(slot, self.blueprint.model.slots[slot].scope);
        let shape = picks.text.filter(|_| !self.is_retrying).unwrap_or_default();
        (shape, TextPlace { line: stretch.first, variant: stretch.variant })
    }

    /// Leaves a text that the rules allow in `texts`.
    pub fn draw_text(&mut self, slot: SlotId) -> OrConflict {
        let was_retrying = self.is_retrying;
        let mut outcome = Err(Conflict);
        for _ in 0..TRIES {
            let mark = self.solver.mark();
            let proposed = self.propose_text(slot);
            self.solver.undo(mark);
            outcome = proposed.and_then(|text| self.adopt_text(slot, text));
            if outcome.is_ok() {
                break;
            }
            self.solver.undo(mark);
            self.is_retrying = true;
            self.note_waste(1 + self.texts[slot].len() as u64 / 64)?;
        }
        self.is_retrying = was_retrying;
        outcome
    }

    /// Gives the slot and its measures the values that `text` has.
    pub fn adopt_text(&mut self, id: SlotId, text: Vec<u8>) -> OrConflict {
        let model = self.blueprint.model;
        self.texts[id] = text;
        for (measured, measure) in model.measures_of(id) {
            self.fix(measured, measure.of(&self.texts[id]))?;
        }
        for (comparison, order, other) in self.earlier_texts_compared_with(id) {
            if !comparison.allows(order.compare(&self.texts[id], &self.texts[other])) {
                return Err(Conflict);
            }
        }
        // For a text, one value marks it as drawn.
        let is_number = model.slots[id].kind == Kind::Digits;
        self.fix(id, if is_number { integer(&self.texts[id]).unwrap_or(HUGE) } else { 0 })
    }

    fn earlier_texts_compared_with(&self, slot: SlotId) -> Vec<(Comparison, TextOrder, SlotId)> {
        let slots = &self.blueprint.model.slots;
        let seen_from_slot = |condition: &Expr| match *condition {
            Expr::CompareTexts(comparison, order, left, right) if left == slot => {
                Some((comparison, order, right))
            }
            Expr::CompareTexts(comparison, order, left, _) => {
                Some((comparison.mirrored(), order, left))
            }
            _ => None,
        };
        let is_earlier = |other: SlotId| {
            slots[other].last_position() < slots[slot].last_position()
                && self.solver.ranges[other].single().is_some()
        };
        let compared = self.blueprint.network.conditions_on(slot).filter_map(seen_from_slot);
        compared.filter(|&(_, _, other)| is_earlier(other)).collect()
    }

    fn propose_text(&mut self, slot: SlotId) -> OrConflict<Vec<u8>> {
        for (comparison, _, other) in self.earlier_texts_compared_with(slot) {
            let may_be_equal = comparison.allows(std::cmp::Ordering::Equal);
            if comparison == Comparison::Equal || may_be_equal && self.random.below(6) == 0 {
                return Ok(self.texts[other].clone());
            }
        }
        if self.blueprint.model.slots[slot].kind == Kind::Digits {
            return self.propose_digits(slot);
        } else if let Some(word) = self.propose_word(slot) {
            return Ok(word.as_bytes().to_vec());
        } else if let Some(letters) = &self.blueprint.plain_letters[slot] {
            let mut text = vec![0; self.draw_length(slot)?.1];
            let (shape, place) = self.text_shape(slot);
            shape.fill(&mut text, letters, place, &mut self.random);
            return Ok(text);
        }
        let alphabet = self.draw_alphabet(slot)?;
        let (_, length) = self.draw_length(slot)?;
        self.compose(slot, &alphabet, length)
    }

    /// One of the words that a rule names: always if it must be, and otherwise often.
    fn propose_word(&mut self, slot: SlotId) -> Option<&'b str> {
        let slots = &self.blueprint.model.slots;
        let mut words: Vec<&String> = Vec::new();
        let mut seen = HashSet::new();
        let mut is_required = false;
        for &measure in &slots[slot].measures {
            let Origin::Measured(_, Measure::OneOf(listed)) = &slots[measure].origin else {
                continue;
            };
            is_required |= self.solver.ranges[measure] == Interval::TRUE;
            if self.solver.ranges[measure].contains(1) {
                words.extend(listed.iter().filter(|&word| seen.insert(word)));
            }
        }
        let model = self.blueprint.model;
        words.retain(|word| {
            can_be_written(model, slot, word)
                && is_word_allowed(model, &self.solver.ranges, slot, word)
        });
        let length = self.blueprint.model.length_of(slot);
        let can_compose = length.is_some_and(|length| self.solver.ranges[length].is_bounded());
        let takes_word = !words.is_empty() && (is_required || !can_compose || self.random.coin());
        takes_word.then(|| words[self.draw_kind(slot, words.len())].as_str())
    }

    fn draw_alphabet(&mut self, slot: SlotId) -> OrConflict<Vec<char>> {
        let model = self.blueprint.model;
        let mut sets: Vec<(SlotId, &CharSet)> = allowed_sets(model, slot).collect();
        self.random.shuffle(&mut sets);
        let mut obeyed = Vec::new();
        for (measure, set) in sets {
            let is_required = self.solver.ranges[measure] == Interval::TRUE;
            let is_wanted = obeyed.is_empty() && (!self.is_retrying || self.random.coin());
            if is_required || is_wanted && self.fix(measure, 1).is_ok() {
                obeyed.push(set);
            }
        }
        Ok(common_chars(model, slot, &obeyed))
    }

    fn propose_digits(&mut self, slot: SlotId) -> OrConflict<Vec<u8>> {
        let values = self.solver.ranges[slot];
        let length = self.blueprint.model.length_of(slot).ok_or(Conflict)?;
        let digits_in = |value: i128| i128::from(value.max(1).ilog10()) + 1;
        let most = if values.high == HUGE { HUGE } else { digits_in(values.high) };
        self.solver.try_narrow(length, Interval::new(digits_in(values.low), most))?;
        let length = self.draw_number(length)?;
        let mut text = Vec::new();
        if length <= MAX_EXACT_DIGITS {
            let least = if length == 1 { 0 } else { power(10, length - 1) };
            self.solver.try_narrow(slot, Interval::new(least, power(10, length) - 1))?;
            push_scaled(self.draw_number(slot)?, 0, &mut text);
        } else {
            let (shape, place) = self.text_shape(slot);
            text.resize(length as usize, 0);
            shape.fill(&mut text, b"0123456789", place, &mut self.random);
            text[0] = text[0].max(b'1');
        }
        Ok(text)
    }
}
