//! Repeats, as the rules see them.

use super::expr::{Expr, SlotId};

/// An index into [`Model::scopes`](super::Model::scopes).
pub type ScopeId = usize;
/// An index into [`Model::steps`](super::Model::steps).
pub type StepId = usize;

/// The scope of the preamble, which has one pass.
pub const FILE: ScopeId = 0;
/// The scope whose passes are the cases.
pub const CASES: ScopeId = 1;

/// A point in the layout.
#[derive(Clone, Debug, Default)]
pub struct Site {
    /// Rises through the layout.
    pub position: usize,
    /// The choices round it, outermost first: each one's position, and which branch.
    pub branches: Vec<(usize, usize)>,
}

impl Site {
    /// Whether one pass can come by both.
    pub fn can_meet(&self, other: &Self) -> bool {
        let mut pairs = self.branches.iter().zip(&other.branches);
        !pairs.any(|(mine, theirs)| mine.0 == theirs.0 && mine.1 != theirs.1)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// [`FILE`] is its own parent.
    pub parent: ScopeId,
    pub start: Site,
    /// The position after its last item.
    pub end: usize,
    /// Repeats with equal counts pair up. Empty if an ending decides.
    pub counts: Vec<Expr>,
    /// For a scope that reads nothing, and goes over another's recorded passes again: that other.
    pub replays: Option<ScopeId>,

    /// The slot that holds the pass's number, if a rule asks for it.
    pub index: Option<SlotId>,
    /// The sums and counts over its passes.
    pub totals: Vec<SlotId>,
    /// The rules over all of its passes, as indices into [`Model::sets`](super::Model::sets).
    pub sets: Vec<usize>,
    /// The slots to mark as unread when a pass starts.
    pub forgotten: Vec<SlotId>,
    /// What to check when a pass starts.
    pub first_steps: Vec<StepId>,
    /// Indices into [`Model::records`](super::Model::records), by what this scope does to them.
    pub records: RecordUse,
}

#[derive(Clone, Debug, Default)]
pub struct RecordUse {
    /// When a pass starts.
    pub cleared: Vec<usize>,
    /// When a pass ends.
    pub written: Vec<usize>,
    /// When the repeat starts.
    pub rewound: Vec<usize>,
    /// When a pass starts.
    pub read: Vec<usize>,
}

/// One slot's value in each pass, kept for a rule that can be checked only later.
#[derive(Clone, Debug)]
pub struct Record {
    pub source: SlotId,
    pub copy: SlotId,
}

impl Scope {
    /// Whether anything must happen between one pass's tokens and the next one's.
    pub fn has_work_between_passes(&self) -> bool {
        let records = &self.records;
        self.index.is_some()
            || !self.forgotten.is_empty()
            || !(records.cleared.is_empty()
                && records.written.is_empty()
                && records.read.is_empty())
    }
}
