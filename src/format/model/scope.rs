//! Repeats, as the rules see them.

use super::expr::Expr;
use super::ids::{ScopeId, SlotId};

/// The scope of the preamble, which has one pass.
pub const FILE: ScopeId = ScopeId::at(0);
/// The scope whose passes are the cases.
pub const CASES: ScopeId = ScopeId::at(1);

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
    /// The slot that holds the pass's number, if a rule asks for it.
    pub index: Option<SlotId>,
    pub revisit: Option<Revisit>,
}

/// What makes a scope one that reads nothing, and goes over the passes of another again. It holds a
/// clause that needs names from after that repeat.
#[derive(Clone, Debug)]
pub struct Revisit {
    pub of: ScopeId,
    pub waits_for: Vec<SlotId>,
}
