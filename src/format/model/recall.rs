//! Values that a rule needs again after their own repeat is over.
//!
//! In `a[n]; b[n] where a < b`, each pass of `b` recalls `a` from the pass with the same number.
//! In `a[n]; k where a <= k`, a [`Revisit`](super::Revisit) recalls each `a` once `k` is known.

use super::Model;
use super::ids::{ScopeId, SlotId};
use super::rule::Demand;
use super::scope::CASES;
use super::slot::Origin;

/// `copy` takes the values of `source` one after another, a pass at a time.
#[derive(Clone, Debug)]
pub struct Recall {
    pub source: SlotId,
    pub copy: SlotId,
    /// The innermost scope round both. No value is recalled from another of its passes.
    pub owner: ScopeId,
    /// Each pass of this gives one value.
    pub from: ScopeId,
    /// Each run of this repeat starts again with the first value.
    pub restarts_with: ScopeId,
}

/// What one scope does to the kept values, for a reader that goes through the input once. Each
/// list has indices into [`Model::recalls`].
#[derive(Clone, Debug, Default)]
pub struct RecallUse {
    /// When a pass starts.
    pub cleared: Vec<usize>,
    /// When a pass ends.
    pub written: Vec<usize>,
    /// When the repeat starts.
    pub rewound: Vec<usize>,
    /// When a pass starts.
    pub read: Vec<usize>,
}

impl RecallUse {
    pub fn is_in_each_pass(&self) -> bool {
        !(self.cleared.is_empty() && self.written.is_empty() && self.read.is_empty())
    }
}

impl Model {
    pub fn recall_use(&self, scope: ScopeId) -> RecallUse {
        let with_this_as = |role: &dyn Fn(&Recall) -> ScopeId| {
            (0..self.recalls.len()).filter(|&index| role(&self.recalls[index]) == scope).collect()
        };
        RecallUse {
            cleared: with_this_as(&|recall| recall.owner),
            written: with_this_as(&|recall| recall.from),
            rewound: with_this_as(&|recall| recall.restarts_with),
            read: with_this_as(&|recall| self.slots[recall.copy].scope),
        }
    }

    /// Whether each case has values of its own in the preamble, as in `t; w[t]; t cases: a where a <= w`.
    pub fn pairs_cases_with_preamble(&self) -> bool {
        self.recalls.iter().any(|recall| recall.restarts_with == CASES)
    }

    /// The slot that `slot` recalls, or else itself.
    pub fn source_of(&self, slot: SlotId) -> SlotId {
        match self.slots[slot].origin {
            Origin::Recalled(source) => self.source_of(source),
            _ => slot,
        }
    }

    /// The demand as the rule wrote it, on the slots that its values come from.
    pub fn on_sources(&self, demand: &Demand) -> Demand {
        let mut demand = demand.clone();
        demand.for_each_input(&mut |slot| *slot = self.source_of(*slot));
        demand
    }
}
