//! Meeting a `sorted` rule that has a text among its keys: they are all drawn first, and then sorted.

use hashbrown::HashSet;

use super::drawer::Drawer;
use super::members::{KeyTuple, KeyValue, compare};
use crate::format::generate::ranges::bounds::{Conflict, OrConflict};
use crate::format::generate::ranges::network::KeyedSet;
use crate::format::model::{Expr, Key, Property, SlotId};

/// Drawing different rows is given up after so many repeats for each, and so many more.
const REPEATS_PER_ROW: usize = 20;
const SPARE_REPEATS: usize = 100;

#[derive(Clone)]
pub struct SortedRows {
    slots: Vec<SlotId>,
    rows: Vec<KeyTuple>,
}

impl Drawer<'_> {
    /// `None` unless the rule is such a one, and each key is a name that every pass reads.
    pub fn rows_sorted_by_text(
        &mut self,
        set: &KeyedSet,
        passes: usize,
    ) -> OrConflict<Option<SortedRows>> {
        let network = &self.blueprint.network;
        let is_always_read = |&slot: &SlotId| {
            network.variables[slot].scope == set.scope && !network.is_optional(slot)
        };
        let slots: Option<Vec<SlotId>> =
            set.keys.iter().map(|key| slot_of(key).filter(is_always_read)).collect();
        let has_a_text = set.keys.iter().any(|key| matches!(key, Key::Text(..)));
        let Some(slots) = slots.filter(|_| has_a_text && set.property == Property::Sorted) else {
            return Ok(None);
        };
        let mut rows = self.draw_rows(set, passes)?;
        rows.sort_by(|left, right| compare(&set.keys, left, right));
        Ok(Some(SortedRows { slots, rows }))
    }

    fn draw_rows(&mut self, set: &KeyedSet, passes: usize) -> OrConflict<Vec<KeyTuple>> {
        let must_differ = self.sets_of(set.scope).any(|(_, other)| {
            other.property == Property::Distinct
                && other.keys.iter().map(slot_of).eq(set.keys.iter().map(slot_of))
        });
        let mut seen = HashSet::new();
        let mut rows = Vec::new();
        let mut repeats = 0;
        while rows.len() < passes {
            self.runs[set.scope].first = rows.len() as u64;
            let mark = self.solver.mark();
            let row: OrConflict<KeyTuple> = set.keys.iter().map(|key| self.draw_key(key)).collect();
            self.solver.undo(mark);
            let row = row?;
            self.is_retrying = must_differ && !seen.insert(row.clone());
            if !self.is_retrying {
                rows.push(row);
            } else if repeats > SPARE_REPEATS + REPEATS_PER_ROW * rows.len() {
                self.effort.waste += repeats as u64;
                return Err(Conflict);
            }
            repeats += usize::from(self.is_retrying);
        }
        Ok(rows)
    }

    fn draw_key(&mut self, key: &Key) -> OrConflict<KeyValue> {
        let slot = slot_of(key).ok_or(Conflict)?;
        if let Key::Number(_) = key {
            return self.draw_number(slot).map(KeyValue::Number);
        }
        self.draw_text(slot)?;
        Ok(KeyValue::Text(self.texts[slot].clone()))
    }

    pub fn adopt_row(&mut self, sorted: &SortedRows, row: usize) -> OrConflict {
        sorted.slots.iter().zip(&sorted.rows[row]).try_for_each(|(&slot, value)| match value {
            KeyValue::Number(number) => self.fix(slot, *number),
            KeyValue::Text(text) => self.adopt_text(slot, text.clone()),
        })
    }
}

/// The name, if the key is no more than that.
pub fn slot_of(key: &Key) -> Option<SlotId> {
    match key {
        Key::Number(Expr::Slot(slot)) | Key::Text(slot, _) => Some(*slot),
        Key::Number(_) => None,
    }
}
