//! Choosing the characters of a text whose rules count some of them.

use super::drawer::Drawer;
use crate::format::generate::alphabet::counted_sets;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::shapes::TextShape;
use crate::format::model::{CharSet, SlotId};

impl Drawer<'_> {
    pub fn compose(
        &mut self,
        slot: SlotId,
        alphabet: &[char],
        length: usize,
    ) -> OrConflict<Vec<u8>> {
        let mut uncounted = alphabet.to_vec();
        let mut chars = match self.pattern_with_right_counts(slot, alphabet, length) {
            Some(pattern) => {
                for (_, set) in counted_sets(self.blueprint.model, slot) {
                    uncounted.retain(|&letter| !set.contains(letter));
                }
                pattern
            }
            None => {
                let counted = self.draw_counted(slot, &mut uncounted, length)?;
                self.scatter(slot, counted, &uncounted, length)?
            }
        };
        self.put_in_prefix_order(slot, &mut chars);
        self.avoid_blanks_at_the_ends(&mut chars, &uncounted);
        Ok(String::from_iter(chars).into_bytes())
    }

    /// The text's shape as it is, if the rules allow its counts.
    fn pattern_with_right_counts(
        &mut self,
        slot: SlotId,
        alphabet: &[char],
        length: usize,
    ) -> Option<Vec<char>> {
        let (shape, place) = self.text_shape(slot);
        if shape == TextShape::Random || alphabet.is_empty() {
            return None;
        }
        let pattern = shape.chars(length, alphabet, place, &mut self.random);
        let mark = self.solver.mark();
        for (measure, set) in counted_sets(self.blueprint.model, slot) {
            let count = pattern.iter().filter(|&&letter| set.contains(letter)).count();
            if self.fix(measure, count as i128).is_err() {
                self.solver.undo(mark);
                return None;
            }
        }
        Some(pattern)
    }

    /// Draws each count, the smallest set first, and takes the set's characters out of `unplaced`.
    fn draw_counted(
        &mut self,
        slot: SlotId,
        unplaced: &mut Vec<char>,
        length: usize,
    ) -> OrConflict<Vec<char>> {
        let mut counted: Vec<(SlotId, &CharSet)> =
            counted_sets(self.blueprint.model, slot).collect();
        counted.sort_by_key(|(_, set)| set.chars.len());
        let mut chars: Vec<char> = Vec::new();
        for &(measure, set) in &counted {
            let own: Vec<char> = unplaced.extract_if(.., |c| set.contains(*c)).collect();
            let placed = chars.iter().filter(|&&c| set.contains(c)).count();
            let room = length - chars.len();
            let most = if own.is_empty() { placed } else { placed + room };
            let least = if unplaced.is_empty() { most } else { placed };
            self.solver.try_narrow(measure, Interval::new(least as i128, most as i128))?;
            let count = self.draw_number(measure)? as usize;
            chars.extend((placed..count).map(|_| self.random.pick(&own)));
        }
        Ok(chars)
    }

    /// Puts the counted characters at random places of a pattern of the others.
    fn scatter(
        &mut self,
        slot: SlotId,
        mut counted: Vec<char>,
        others: &[char],
        length: usize,
    ) -> OrConflict<Vec<char>> {
        let (shape, place) = self.text_shape(slot);
        match shape {
            TextShape::FirstLetter => counted.sort_unstable_by(|left, right| right.cmp(left)),
            TextShape::LastLetter => counted.sort_unstable(),
            _ => self.random.shuffle(&mut counted),
        }
        let mut chars = match others {
            [] if counted.len() < length => return Err(Conflict),
            [] => counted.clone(),
            _ => shape.chars(length, others, place, &mut self.random),
        };
        for (places_left, letter) in (1..=length).rev().zip(&mut chars) {
            if !counted.is_empty() && self.random.below(places_left) < counted.len() {
                *letter = counted.pop().unwrap_or(*letter);
            }
        }
        Ok(chars)
    }

    /// They would be valid, but few problems mean to allow them.
    fn avoid_blanks_at_the_ends(&mut self, chars: &mut [char], uncounted: &[char]) {
        let visible: Vec<char> = uncounted.iter().copied().filter(|c| !c.is_whitespace()).collect();
        for end in [0, chars.len().saturating_sub(1)] {
            let is_spare_blank = |c: &char| c.is_whitespace() && uncounted.contains(c);
            if chars.get(end).is_some_and(is_spare_blank) && !visible.is_empty() {
                chars[end] = self.random.pick(&visible);
            }
        }
    }
}
