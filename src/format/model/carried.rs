//! Values that are carried from one pass to the next.

use super::Model;
use super::ids::{ScopeId, SlotId};
use super::slot::{ElementPlace, Origin};

/// A slot whose origin is [`Origin::Element`].
#[derive(Clone)]
pub struct Element {
    pub slot: SlotId,
    pub source: SlotId,
    pub place: ElementPlace,
}

impl Model {
    /// The slot that `slot` has its values from in the end, which may be itself.
    pub fn root_of(&self, slot: SlotId) -> SlotId {
        match self.slots[slot].origin {
            Origin::SoFar(source) => self.root_of(source),
            ref origin => origin.copied().map_or(slot, |source| self.root_of(source)),
        }
    }

    /// Each slot that holds a value from the scope's previous pass, with its source. The source may
    /// be such a slot too, and then comes later.
    pub fn previous_values(&self, scope: ScopeId) -> Vec<(SlotId, SlotId)> {
        let found = SlotId::numbered(&self.slots).filter_map(|(id, slot)| match slot.origin {
            Origin::Previous(source) if slot.scope == scope => Some((id, source)),
            _ => None,
        });
        found.collect::<Vec<_>>().into_iter().rev().collect()
    }

    /// The slots that hold a value from one of the scope's passes.
    pub fn elements_of(&self, scope: ScopeId) -> Vec<Element> {
        let found = SlotId::numbered(&self.slots).filter_map(|(id, slot)| match &slot.origin {
            Origin::Element(source, place) if self.slots[*source].scope == scope => {
                Some(Element { slot: id, source: *source, place: place.clone() })
            }
            _ => None,
        });
        found.collect()
    }

    /// Each slot that holds a total over the scope's passes so far, with that total.
    pub fn running_totals(&self, scope: ScopeId) -> impl Iterator<Item = (SlotId, SlotId)> {
        SlotId::numbered(&self.slots).filter_map(move |(id, slot)| match slot.origin {
            Origin::SoFar(total) if self.slots[total].origin == Origin::Total(scope) => {
                Some((id, total))
            }
            _ => None,
        })
    }

    /// Whether a rule depends on the order of the scope's passes through such a value.
    pub fn carries_values(&self, scope: ScopeId) -> bool {
        self.running_totals(scope).next().is_some()
            || !self.previous_values(scope).is_empty()
            || !self.elements_of(scope).is_empty()
    }
}
