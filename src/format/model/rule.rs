//! The tree of rules: what each demands, of which values, and in which repeat.

use super::Model;
use super::expr::{Comparison, Expr, TextOrder};
use super::ids::{RuleId, ScopeId, SlotId};
use super::slot::Measure;

#[derive(Clone, Debug)]
pub struct Rule {
    /// As the format writes it.
    pub text: String,
    /// All must hold. Commas, chains and choices make several of one rule.
    pub clauses: Vec<Clause>,
}

/// One demand on the passes of one scope. It says nothing of a pass that leaves an input unread.
#[derive(Clone, Debug)]
pub struct Clause {
    pub rule: RuleId,
    /// Each input is a slot of this scope, or of one round it that is known before it starts.
    pub scope: ScopeId,
    pub demand: Demand,
}

#[derive(Clone, Debug)]
pub enum Demand {
    /// The condition is true in each pass.
    Holds(Expr),
    /// `total` is the sum of `amount` over the passes. Any later clause may read it.
    Sum { total: SlotId, amount: Expr },
    /// The condition is true after each character of the text. `counters` are its slots that hold
    /// a measure so far, which are no inputs.
    Prefixes { text: SlotId, counters: Vec<(SlotId, Measure)>, condition: Expr },
    /// The members, one from each pass, have the property together.
    Set { property: Property, member: Vec<Key> },
}

#[derive(Clone, Debug)]
pub enum Key {
    Number(Expr),
    Text(SlotId, TextOrder),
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
    /// Directed, with no cycle.
    Acyclic,
}

#[cfg(feature = "cli")]
impl GraphShape {
    pub fn is_connected(self) -> bool {
        matches!(self, Self::Tree | Self::Connected)
    }
}

impl Demand {
    pub fn for_each_input(&mut self, visit: &mut dyn FnMut(&mut SlotId)) {
        match self {
            Self::Holds(expr) | Self::Sum { amount: expr, .. } => expr.for_each_slot(visit),
            Self::Prefixes { text, counters, condition } => {
                visit(text);
                condition.for_each_slot(&mut |slot| {
                    if counters.iter().all(|(counter, _)| counter != slot) {
                        visit(slot);
                    }
                });
            }
            Self::Set { member, .. } => {
                for key in member {
                    match key {
                        Key::Number(expr) => expr.for_each_slot(visit),
                        Key::Text(slot, _) => visit(slot),
                    }
                }
            }
        }
    }

    /// The slots that each pass must give, each once, in the order written.
    pub fn inputs(&self) -> Vec<SlotId> {
        let mut inputs = Vec::new();
        self.clone().for_each_input(&mut |slot| {
            if !inputs.contains(slot) {
                inputs.push(*slot);
            }
        });
        inputs
    }
}

impl Model {
    /// Every clause, in the order of the rules.
    pub fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.rules.iter().flat_map(|rule| &rule.clauses)
    }

    pub fn clauses_in(&self, scope: ScopeId) -> impl Iterator<Item = &Clause> {
        self.clauses().filter(move |clause| clause.scope == scope)
    }

    /// The sums and counts over a scope's passes, each with what a pass adds.
    pub fn sums_in(&self, scope: ScopeId) -> impl Iterator<Item = (SlotId, &Expr)> {
        self.clauses_in(scope).filter_map(|clause| match &clause.demand {
            Demand::Sum { total, amount } => Some((*total, amount)),
            _ => None,
        })
    }

    /// Whether some pass may leave an input of the clause unread.
    #[cfg(feature = "cli")]
    pub fn is_conditional(&self, clause: &Clause) -> bool {
        clause.demand.inputs().into_iter().any(|input| self.is_optional(input))
    }

    /// Switches off the clauses that `is_unwanted` picks. A sum is no demand of its own, so it
    /// stays for exactly as long as some clause reads it.
    #[cfg(feature = "cli")]
    pub fn switch_off(&mut self, is_unwanted: impl Fn(&Clause) -> bool) {
        let sources: Vec<SlotId> = self.slot_ids().map(|slot| self.root_of(slot)).collect();
        let mut needed = Vec::new();
        // A sum comes before the clauses that read it, so they are looked at from the last.
        for rule in self.rules.iter_mut().rev() {
            let mut kept = Vec::new();
            for clause in rule.clauses.drain(..).rev() {
                let stays = match &clause.demand {
                    Demand::Sum { total, .. } => needed.contains(total),
                    _ => !is_unwanted(&clause),
                };
                if stays {
                    // A value may be taken from a sum.
                    needed.extend(clause.demand.inputs().into_iter().map(|input| sources[input]));
                    needed.extend(clause.vertices().iter().flat_map(|count| count.slots()));
                    kept.insert(0, clause);
                }
            }
            rule.clauses = kept;
        }
        self.gather_limits();
    }
}

impl Clause {
    /// For a graph, the number of its vertices.
    pub fn vertices(&self) -> Option<&Expr> {
        match &self.demand {
            Demand::Set { property: Property::Graph { vertices, .. }, .. } => Some(vertices),
            _ => None,
        }
    }

    /// If this compares `slot` with something: how, seen from the slot, and with what.
    pub fn as_limit_on(&self, slot: SlotId) -> Option<(Comparison, &Expr)> {
        let Demand::Holds(condition) = &self.demand else { return None };
        condition.as_limit_on(slot)
    }
}
