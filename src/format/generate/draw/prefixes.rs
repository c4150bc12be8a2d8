//! Ordering a text's characters so that the rules on its prefixes hold.

use std::collections::VecDeque;

use super::drawer::Drawer;
use crate::format::model::{Demand, Expr, Measure, SlotId};

impl Drawer<'_> {
    /// A character that would break a rule waits until it no longer does. The checker judges the result.
    pub fn put_in_prefix_order(&self, slot: SlotId, chars: &mut Vec<char>) {
        let model = self.blueprint.model;
        let mut prefix =
            Prefix { counters: Vec::new(), conditions: Vec::new(), values: Vec::new() };
        for clause in model.clauses_in(model.slots[slot].scope) {
            if let Demand::Prefixes { text, counters, condition } = model.on_sources(&clause.demand)
                && text == slot
            {
                prefix.counters.extend(counters);
                prefix.conditions.push(condition);
            }
        }
        if prefix.conditions.is_empty() {
            return;
        }
        prefix.counters.sort_by_key(|(counter, _)| *counter);
        prefix.counters.dedup();
        // A name that is read after the text has no value yet, so its most generous is a guess.
        prefix.values = self.solver.ranges.iter().map(|range| range.high).collect();
        prefix.counters.iter().for_each(|(counter, _)| prefix.values[*counter] = 0);
        let mut waiting = VecDeque::new();
        for character in std::mem::take(chars) {
            if prefix.admit(character) {
                chars.push(character);
            } else {
                waiting.push_back(character);
            }
            while waiting.front().is_some_and(|&first| prefix.admit(first)) {
                chars.extend(waiting.pop_front());
            }
        }
        chars.extend(waiting);
    }
}

struct Prefix {
    counters: Vec<(SlotId, Measure)>,
    conditions: Vec<Expr>,
    /// By variable.
    values: Vec<i128>,
}

impl Prefix {
    /// Adds the character, unless a condition would then fail.
    fn admit(&mut self, character: char) -> bool {
        self.count(character, 1);
        let holds =
            self.conditions.iter().all(|condition| condition.evaluate(&self.values[..]) == Ok(1));
        if !holds {
            self.count(character, -1);
        }
        holds
    }

    fn count(&mut self, character: char, change: i128) {
        for (counter, measure) in &self.counters {
            self.values[*counter] += change * i128::from(measure.counts(character));
        }
    }
}
