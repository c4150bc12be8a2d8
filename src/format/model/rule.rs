//! The rules, as small steps that each run as soon as their values are known.

use super::expr::{Expr, SlotId, TextOrder};
use super::scope::{ScopeId, StepId};

#[derive(Clone, Debug)]
pub struct Step {
    /// An index into [`Model::rules`](super::Model::rules).
    pub rule: usize,
    pub action: Action,
    /// It runs once in each pass of this.
    pub scope: ScopeId,
    pub inputs: Vec<SlotId>,
    /// An input may not have been read, and then the step is passed over.
    pub is_conditional: bool,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// The condition must hold.
    Require(Expr),
    /// `ceilings` are steps that hold the total down. It never falls, so they are checked at once.
    Add { total: SlotId, amount: Expr, ceilings: Vec<StepId> },
    /// Gives this pass's member to one of [`Model::sets`](super::Model::sets).
    Insert { set: usize, member: Vec<Key> },
    /// Goes over the passes of this scope, now that a later name is known.
    Replay(ScopeId),
}

#[derive(Clone, Debug)]
pub enum Key {
    Number(Expr),
    Text(SlotId, TextOrder),
}

/// A rule over all the passes of a repeat.
#[derive(Clone, Debug)]
pub struct SetRule {
    pub rule: usize,
    pub scope: ScopeId,
    pub property: Property,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Property {
    Distinct,
    Sorted,
    Permutation {
        first: i128,
    },
    /// Each member is an edge on the vertices from 1 to `vertices`.
    Graph {
        shape: GraphShape,
        vertices: Expr,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GraphShape {
    Tree,
    Connected,
    Simple,
}

impl Action {
    pub fn for_each_input(&mut self, visit: &mut dyn FnMut(&mut SlotId)) {
        match self {
            Self::Require(expr) | Self::Add { amount: expr, .. } => expr.for_each_slot(visit),
            Self::Insert { member, .. } => {
                for key in member {
                    match key {
                        Key::Number(expr) => expr.for_each_slot(visit),
                        Key::Text(slot, _) => visit(slot),
                    }
                }
            }
            Self::Replay(_) => {}
        }
    }

    /// Each once, in the order written.
    pub fn inputs(&mut self) -> Vec<SlotId> {
        let mut inputs = Vec::new();
        self.for_each_input(&mut |slot| {
            if !inputs.contains(slot) {
                inputs.push(*slot);
            }
        });
        inputs
    }
}
