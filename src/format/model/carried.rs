//! Values that are carried from one pass to the next.

use super::Model;
use super::ids::{ScopeId, SlotId};
use super::slot::Origin;

impl Model {
    /// The slot that `slot` has its values from in the end, which may be itself.
    pub fn root_of(&self, slot: SlotId) -> SlotId {
        match self.slots[slot].origin {
            Origin::Recalled(source) | Origin::SoFar(source) => self.root_of(source),
            _ => slot,
        }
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
    }
}
