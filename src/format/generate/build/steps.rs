//! Turning the layout of a pass into the plan's columns, and the steps that print them.

use super::digits::Width;
use super::plan::{Access, Column, InnerRepeat, Step};
use super::planner::Planner;
use crate::format::generate::alphabet::{is_word_allowed, listed_words, plain_letters};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::network::product_of;
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::Span;
use crate::format::model::{Choice, Item, Kind, Length, Repeat, SlotId};

impl Planner<'_> {
    pub fn steps_for(&mut self, items: &[Item]) -> Vec<Step> {
        let mut steps = Vec::new();
        for item in items {
            let step = match item {
                Item::Token(slot) | Item::SizedText { slot, .. } => self.step_for_token(*slot),
                Item::Line(_) => None,
                Item::CaseNumber(slot) => {
                    let has_no_rules =
                        self.model.clauses().all(|clause| !clause.demand.inputs().contains(slot));
                    has_no_rules.then_some(Step::CaseNumber)
                }
                Item::EndLine => Some(Step::EndLine),
                Item::Choice(choice) => Some(self.step_for_choice(choice)),
                Item::Repeat(repeat) => self.step_for_repeat(repeat),
            };
            self.plan.is_exact &= step.is_some();
            steps.extend(step);
        }
        steps
    }

    fn step_for_token(&mut self, slot: SlotId) -> Option<Step> {
        match self.model.slots[slot].kind {
            Kind::Digits => None,
            Kind::Text => self.step_for_text(slot),
            kind => {
                let largest = self.add_column(slot, None)?;
                Some(match kind.places() {
                    0 => Step::Integer { slot, width: Width::for_size(largest) },
                    places => Step::Decimal { slot, places },
                })
            }
        }
    }

    fn step_for_text(&mut self, slot: SlotId) -> Option<Step> {
        if let Some(listed) = listed_words(self.model, slot) {
            let is_allowed = |word: &String| is_word_allowed(self.model, &self.ranges, slot, word);
            let words: Vec<String> = listed.into_iter().filter(is_allowed).collect();
            if words.is_empty() {
                return None;
            }
            self.add_column(slot, Some(words.len()));
            return Some(Step::Word { slot, words });
        }
        let letters =
            plain_letters(self.model, slot).filter(|_| !self.model.slots[slot].keeps_text)?;
        let length = self.model.length_of(slot)?;
        self.add_column(length, None)?;
        self.plan.texts.push(slot);
        Some(Step::Text { slot, length, letters })
    }

    /// Gives the greatest size of its values. `None` if a column cannot hold them.
    fn add_column(&mut self, slot: SlotId, kinds: Option<usize>) -> Option<u64> {
        let span = match kinds {
            Some(count) => Span::new(0, count as i64 - 1),
            // No pass may read it, which the builder finds out for itself.
            None if self.ranges[slot].is_empty() => Span::default(),
            None => Span::of(self.ranges[slot])?,
        };
        if self.plan.place_of(slot).is_none() {
            let role = if kinds.is_some() { Role::Kind } else { self.roles.of(slot) };
            let place = self.roles.value_columns.iter().position(|&other| other == slot);
            let is_second = place.unwrap_or(slot.index()) % 2 == 1;
            self.plan.columns.push(Column { is_second, ..Column::new(slot, role, kinds) });
            self.plan.access[slot] = Access::Column;
        }
        Some(span.low.unsigned_abs().max(span.high.unsigned_abs()))
    }

    /// Each row gets a value for every name, whichever branch it takes, and meets all their rules.
    fn step_for_choice(&mut self, choice: &Choice) -> Step {
        let count = choice.branches.len();
        let all = Interval::new(0, count as i128 - 1);
        let slot = choice.taken.unwrap_or_else(|| self.add_slot(all, Access::Column));
        self.ranges[slot] = all;
        self.add_column(slot, Some(count));
        let branches = choice
            .branches
            .iter()
            .map(|branch| (branch.label.text(), self.steps_for(&branch.body)));
        Step::Choice { slot, branches: branches.collect() }
    }

    fn step_for_repeat(&mut self, repeat: &Repeat) -> Option<Step> {
        let (lines, count) = match &repeat.length {
            Length::Count(count) => (None, count),
            Length::Grid { rows, columns } => {
                (product_of(rows.iter().map(|count| count.value.clone())), columns)
            }
            Length::Until(_) => return None,
        };
        self.plan.inner.push(repeat.scope);
        let inner = &self.finished[repeat.scope];
        let counted_by = repeat.length.counts().into_iter().flat_map(|count| count.value.slots());
        let needed: Vec<SlotId> = counted_by.chain(inner.inputs.iter().copied()).collect();
        let is_in_row =
            |&slot: &SlotId| self.plan.access[slot] != Access::Outside || self.is_own(slot);
        let from_row = needed
            .iter()
            .copied()
            .filter(is_in_row)
            .filter(|&slot| slot != self.plan.passes)
            .collect();
        let passes_per_line = count.value.clone();
        let is_inline = repeat.is_inline();
        inner.is_exact.then_some(Step::Repeat(InnerRepeat {
            scope: repeat.scope,
            lines,
            passes_per_line,
            is_inline,
            from_row,
        }))
    }
}
