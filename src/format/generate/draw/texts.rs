//! Drawing words, lines and numbers of any length.

use super::drawer::Drawer;
use crate::base::Random;
use crate::format::generate::alphabet::{
    Lettering, allowed_sets, common_chars, counted_sets, push_char,
};
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::{Interval, power};
use crate::format::generate::request::Spread;
use crate::format::model::{
    CharSet, Comparison, Expr, HUGE, Kind, Measure, Origin, SlotId, TextOrder,
};
use crate::format::number::{integer, push_scaled};
use crate::format::page::PagePurpose;

const TRIES: usize = 32;
/// Every number of so many digits fits in an `i128`.
const MAX_EXACT_DIGITS: i128 = 38;
const DIGITS: [char; 10] = ['0', '1', '2', '3', '4', '5', '6', '7', '8', '9'];

impl<'b> Drawer<'b> {
    pub fn write_text(&mut self, slot: SlotId) -> OrConflict {
        let blueprint = self.blueprint;
        if let Some(alphabet) = &blueprint.plain_alphabets[slot] {
            return self.write_plain_text(slot, alphabet);
        }
        let is_planned = self.solver.ranges[slot].single().is_some()
            && blueprint.model.slots[slot].kind == Kind::Text;
        if !is_planned && !self.has_planned_digits(slot) {
            self.draw_text(slot)?;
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

    fn write_plain_text(&mut self, slot: SlotId, alphabet: &[char]) -> OrConflict {
        let length = self.draw_length(slot)?;
        let lettering = self.lettering(slot);
        // With a stream of its own, the text can be left out when it is only measured.
        let mut random = Random::new(self.random.word(), 0);
        if length == 0 {
            self.page.token(b"");
            return Ok(());
        }
        self.page.start_token();
        if self.page.purpose != PagePurpose::Writing && alphabet.last().is_some_and(char::is_ascii)
        {
            self.page.unwritten += length as u64;
        } else {
            lettering.fill(alphabet, length, &mut random, &mut self.page.text);
        }
        Ok(())
    }

    fn draw_length(&mut self, text: SlotId) -> OrConflict<usize> {
        let length = self.blueprint.model.length_of(text).ok_or(Conflict)?;
        usize::try_from(self.draw_number(length)?).map_err(|_| Conflict)
    }

    fn lettering(&mut self, slot: SlotId) -> Lettering {
        let repeat_seed = self.repeat_seeds[self.blueprint.model.slots[slot].scope];
        match self.blueprint.emphasis.values {
            _ if self.is_retrying => Lettering::Uniform,
            Spread::Mixed => Lettering::any(&mut Random::new(repeat_seed, slot.index() as u64)),
            Spread::Low => Lettering::First,
            Spread::High => Lettering::Last,
            Spread::Uniform => Lettering::Uniform,
        }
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
        }
        let alphabet = self.draw_alphabet(slot)?;
        let length = self.draw_length(slot)?;
        self.compose(slot, &alphabet, length)
    }

    /// One of the words that a rule names: always if it must be, and otherwise often.
    fn propose_word(&mut self, slot: SlotId) -> Option<&'b str> {
        let slots = &self.blueprint.model.slots;
        let mut words: Vec<&String> = Vec::new();
        let mut is_required = false;
        for &measure in &slots[slot].measures {
            let Origin::Measured(_, Measure::OneOf(listed)) = &slots[measure].origin else {
                continue;
            };
            is_required |= self.solver.ranges[measure] == Interval::TRUE;
            if self.solver.ranges[measure].contains(1) {
                words.extend(listed);
            }
        }
        let is_line = slots[slot].is_line();
        words.retain(|word| is_line || !word.is_empty() && !word.contains([' ', '\t']));
        let length = self.blueprint.model.length_of(slot);
        let can_compose = length.is_some_and(|length| self.solver.ranges[length].is_bounded());
        let takes_word = !words.is_empty() && (is_required || !can_compose || self.random.coin());
        takes_word.then(|| words[self.random.below(words.len())].as_str())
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

    /// Places the counted characters first, the smallest set first, and then the others.
    fn compose(&mut self, slot: SlotId, alphabet: &[char], length: usize) -> OrConflict<Vec<u8>> {
        let mut counted: Vec<(SlotId, &CharSet)> =
            counted_sets(self.blueprint.model, slot).collect();
        counted.sort_by_key(|(_, set)| set.chars.len());
        let mut unplaced = alphabet.to_vec();
        let mut chars: Vec<char> = Vec::new();
        for &(measure, set) in &counted {
            let own: Vec<char> = unplaced.extract_if(.., |c| set.contains(*c)).collect();
            let placed = chars.iter().filter(|&&c| set.contains(c)).count();
            let room = length - chars.len();
            let most = if own.is_empty() { placed } else { placed + room };
            let least = if unplaced.is_empty() { most } else { placed };
            self.solver.try_narrow(measure, Interval::new(least as i128, most as i128))?;
            let count = self.draw_number(measure)? as usize;
            chars.extend((placed..count).map(|_| own[self.random.below(own.len())]));
        }
        let mut text = Vec::new();
        if chars.len() < length {
            if unplaced.is_empty() {
                return Err(Conflict);
            }
            self.lettering(slot).fill(&unplaced, length - chars.len(), &mut self.random, &mut text);
        }
        chars.extend(String::from_utf8_lossy(&text).chars());
        if !counted.is_empty() {
            self.random.shuffle(&mut chars);
        }
        self.put_in_prefix_order(slot, &mut chars);
        self.avoid_blanks_at_the_ends(&mut chars, &unplaced);
        text.clear();
        chars.into_iter().for_each(|character| push_char(character, &mut text));
        Ok(text)
    }

    /// They would be valid, but few problems mean to allow them.
    fn avoid_blanks_at_the_ends(&mut self, chars: &mut [char], uncounted: &[char]) {
        let visible: Vec<char> = uncounted.iter().copied().filter(|c| !c.is_whitespace()).collect();
        for end in [0, chars.len().saturating_sub(1)] {
            let is_spare_blank = |c: &char| c.is_whitespace() && uncounted.contains(c);
            if chars.get(end).is_some_and(is_spare_blank) && !visible.is_empty() {
                chars[end] = visible[self.random.below(visible.len())];
            }
        }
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
            let lettering = self.lettering(slot);
            lettering.fill(&DIGITS[1..], 1, &mut self.random, &mut text);
            lettering.fill(&DIGITS, length as usize - 1, &mut self.random, &mut text);
        }
        Ok(text)
    }
}
