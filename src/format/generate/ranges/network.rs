//! A format's rules as constraints between variables.
//!
//! The variables are the model's slots, and one more for each repeat: its number of passes. A slot
//! that recalls another is replaced by that other, so `a[n]; b[n] where a < b` ties `a` to `b`.

use super::interval::Interval;
use crate::format::model::{
    CASES, Clause, Comparison, Demand, Expr, FILE, Head, Item, Key, Kind, Measure, Model, Operator,
    Origin, Property, RuleId, ScopeId, Slot, SlotId, for_each_item,
};

pub type ConstraintId = usize;

#[derive(Clone)]
pub struct Constraint {
    /// The rule to blame.
    pub rule: Option<RuleId>,
    pub requirement: Requirement,
    pub inputs: Vec<SlotId>,
    /// For each input, the others that may go unread although it is read.
    pub maybe_unread: Vec<Vec<SlotId>>,
}

#[derive(Clone)]
pub enum Requirement {
    Holds(Expr),
    /// An index into [`Network::totals`].
    Total(usize),
    /// The repeat has no more passes than its keys have values.
    Room {
        scope: ScopeId,
        keys: Vec<Expr>,
    },
}

#[derive(Clone)]
pub struct Total {
    pub slot: SlotId,
    pub scope: ScopeId,
    pub amount: Expr,
    pub amount_inputs: Vec<SlotId>,
    /// The variable that holds it up to the end of the current pass, if a rule asks for that.
    pub so_far: Option<SlotId>,
    /// A pass may add nothing, as it takes another branch.
    pub is_conditional: bool,
}

/// A rule over all of a repeat's passes.
#[derive(Clone)]
pub struct KeyedSet {
    pub rule: RuleId,
    pub scope: ScopeId,
    pub property: Property,
    pub keys: Vec<Key>,
}

#[derive(Clone)]
pub struct Network<'m> {
    pub model: &'m Model,
    pub variables: Vec<Slot>,
    /// By scope: the variable that holds its number of passes.
    pub passes: Vec<SlotId>,
    pub constraints: Vec<Constraint>,
    pub totals: Vec<Total>,
    pub sets: Vec<KeyedSet>,
    /// The conditions between neighbours that some of the sets say again.
    pub neighbour_orders: Vec<Expr>,
    /// By variable: the constraints that may say more once its range has changed.
    pub watchers: Vec<Vec<ConstraintId>>,
    /// By scope: the constraints on its own variables.
    pub constraints_in: Vec<Vec<ConstraintId>>,
}

impl<'m> Network<'m> {
    pub fn new(model: &'m Model) -> Self {
        let mut network = Self {
            model,
            variables: model.slots.clone(),
            passes: Vec::new(),
            constraints: Vec::new(),
            totals: Vec::new(),
            sets: Vec::new(),
            neighbour_orders: Vec::new(),
            watchers: Vec::new(),
            constraints_in: vec![Vec::new(); model.scopes.len()],
        };
        for scope in &model.scopes {
            network.passes.push(SlotId::at(network.variables.len()));
            let sites = vec![scope.start.clone()];
            let name = "the number of passes";
            let passes = Slot::new(name, Origin::Index, Kind::Integer, scope.parent, sites);
            network.variables.push(Slot { low: 0, ..passes });
        }
        network.watchers = vec![Vec::new(); network.variables.len()];
        network.add_counts();
        network.add_clauses();
        network
    }

    pub fn variable_ids(&self) -> impl Iterator<Item = SlotId> + use<> {
        (0..self.variables.len()).map(SlotId::at)
    }

    /// The range of each variable before any constraint is looked at.
    pub fn first_ranges(&self) -> Vec<Interval> {
        let first_range = |slot: &Slot| {
            let by_origin = match &slot.origin {
                Origin::Measured(text, Measure::Length) => {
                    Interval::at_least((!self.may_be_empty(*text)).into())
                }
                Origin::Measured(_, Measure::CountOf(_)) => Interval::at_least(0),
                Origin::Measured(..) => Interval::FALSE_OR_TRUE,
                Origin::Branch { of } => Interval::new(0, *of as i128 - 1),
                Origin::Read if slot.kind == Kind::Digits => Interval::at_least(0),
                _ => Interval::ALL,
            };
            by_origin.intersect(Interval::new(slot.low, slot.high))
        };
        self.variables.iter().map(first_range).collect()
    }

    /// A token is drawn empty only if the names that give its length have a low limit, and so mean it.
    pub fn may_be_empty(&self, text: SlotId) -> bool {
        let mut may_be_empty = self.variables[text].is_line();
        for items in [&self.model.preamble, &self.model.body] {
            for_each_item(items, &mut |item| {
                may_be_empty |= matches!(item, Item::SizedText { slot, length }
                    if *slot == text && length.all_slots(&|name| self.variables[name].low != i128::MIN));
            });
        }
        may_be_empty
    }

    fn add_counts(&mut self) {
        let model = self.model;
        let all_cases = self.passes[CASES];
        self.variables[self.passes[FILE]].low = 1;
        self.variables[self.passes[FILE]].high = 1;
        self.variables[all_cases].low = matches!(model.head, Head::Single).into();
        if matches!(model.head, Head::Single) {
            self.variables[all_cases].high = 1;
        }
        for (id, scope) in ScopeId::numbered(&model.scopes) {
            let passes = Expr::Slot(self.passes[id]);
            if let Some(index) = scope.index {
                self.variables[index].low = 1;
                self.compare(None, Expr::Slot(index), Comparison::AtMost, passes.clone());
            }
            if scope.counts.len() > 1 {
                for count in &scope.counts {
                    self.compare(None, count.clone(), Comparison::AtLeast, Expr::Constant(0));
                }
            }
            if let Some(product) = product_of(scope.counts.iter().cloned()) {
                self.compare(None, passes, Comparison::Equal, product);
            }
        }
    }

    fn add_clauses(&mut self) {
        let model = self.model;
        for clause in model.clauses() {
            let Clause { rule, scope, .. } = *clause;
            match model.on_sources(&clause.demand) {
                Demand::Holds(condition) => self.require(Some(rule), condition),
                // A total that needs a name read after its repeat is left to the final check.
                Demand::Sum { .. } if model.scopes[scope].revisit.is_some() => {}
                Demand::Sum { total: slot, amount } => {
                    let amount_inputs = amount.slots();
                    let so_far = model
                        .running_totals(scope)
                        .find(|running| running.1 == slot)
                        .map(|running| running.0);
                    let inputs =
                        [&amount_inputs[..], &[slot, self.passes[scope]], so_far.as_slice()]
                            .concat();
                    self.add(Some(rule), Requirement::Total(self.totals.len()), inputs);
                    let is_conditional = amount_inputs.iter().any(|&slot| self.is_optional(slot));
                    self.totals.push(Total {
                        slot,
                        scope,
                        amount,
                        amount_inputs,
                        so_far,
                        is_conditional,
                    });
                }
                // The whole text is a prefix too. The order of its characters is seen to later.
                Demand::Prefixes { counters, mut condition, .. } => {
                    counters.iter().for_each(|&(counter, _)| {
                        condition.replace(counter, model.root_of(counter))
                    });
                    self.require(Some(rule), condition);
                }
                Demand::Set { property, member } => {
                    let keys = member.into_iter().map(|key| as_drawn(model, key)).collect();
                    self.sets.push(KeyedSet { rule, scope, property, keys });
                }
            }
        }
    }

    pub fn compare(
        &mut self,
        rule: Option<RuleId>,
        left: Expr,
        comparison: Comparison,
        right: Expr,
    ) {
        self.require(rule, Expr::compare(comparison, left, right));
    }

    pub fn require(&mut self, rule: Option<RuleId>, condition: Expr) {
        let inputs = condition.slots();
        self.add(rule, Requirement::Holds(condition), inputs);
    }

    pub fn add(&mut self, rule: Option<RuleId>, requirement: Requirement, inputs: Vec<SlotId>) {
        let id = self.constraints.len();
        // A constant limit is applied once, at the start.
        let is_constant_limit = matches!((&requirement, &inputs[..]), (Requirement::Holds(condition), &[slot])
            if matches!(condition.as_limit_on(slot), Some((comparison, Expr::Constant(_))) if comparison != Comparison::NotEqual));
        let maybe_unread: Vec<Vec<SlotId>> = inputs
            .iter()
            .map(|&input| {
                inputs.iter().copied().filter(|&other| !self.implies(input, other)).collect()
            })
            .collect();
        if !is_constant_limit {
            for &input in &inputs {
                push_once(&mut self.watchers[input], id);
                push_once(&mut self.constraints_in[self.variables[input].scope], id);
            }
            for &unread in maybe_unread.iter().flatten() {
                for scope in self.model.outward_from(self.variables[unread].scope) {
                    push_once(&mut self.watchers[self.passes[scope]], id);
                }
            }
        }
        self.constraints.push(Constraint { rule, requirement, inputs, maybe_unread });
    }

    /// Whether a pass of its scope may leave it unread.
    pub fn is_optional(&self, slot: SlotId) -> bool {
        let slot = &self.variables[slot];
        let start = &self.model.scopes[slot.scope].start;
        slot.origin.copied().is_some()
            || slot.sites.iter().any(|site| site.branches != start.branches)
    }

    /// Whether `other` is read whenever `slot` is.
    fn implies(&self, slot: SlotId, other: SlotId) -> bool {
        let scopes = &self.model.scopes;
        let mine = &self.variables[slot];
        let theirs = &self.variables[other];
        let is_on_the_way = mine.sites.iter().all(|site| {
            theirs.sites.iter().any(|their_site| site.branches.starts_with(&their_site.branches))
        });
        let runs_too = |needed: ScopeId| {
            self.model.outward_from(mine.scope).any(|running| {
                let counts = &scopes[running].counts;
                running == needed || !counts.is_empty() && *counts == scopes[needed].counts
            })
        };
        let may_not_exist = slot != other && theirs.origin.copied().is_some();
        !may_not_exist && is_on_the_way && self.model.outward_from(theirs.scope).all(runs_too)
    }

    /// The conditions that name the slot, other than constant limits.
    pub fn conditions_on(&self, slot: SlotId) -> impl Iterator<Item = &Expr> {
        self.watchers[slot].iter().filter_map(|&id| match &self.constraints[id].requirement {
            Requirement::Holds(condition) => Some(condition),
            _ => None,
        })
    }
}

pub fn product_of(factors: impl Iterator<Item = Expr>) -> Option<Expr> {
    factors.reduce(|product, factor| Expr::binary(Operator::Multiply, product, factor))
}

/// A name that no rule gives a kind is drawn as an integer, or as the number that a group makes it.
fn as_drawn(model: &Model, key: Key) -> Key {
    match key {
        Key::Text(slot, _) if !matches!(model.slots[slot].kind, Kind::Text | Kind::Digits) => {
            Key::Number(Expr::Slot(slot))
        }
        other => other,
    }
}

/// Constraints are added in order, so a repeat can only be the last.
fn push_once(list: &mut Vec<ConstraintId>, id: ConstraintId) {
    if list.last() != Some(&id) {
        list.push(id);
    }
}

/// The model with a slot for the length of every text, so that `--set` has one to narrow.
pub fn with_lengths(model: &Model) -> Model {
    let mut model = model.clone();
    for text in model.slot_ids() {
        let slot = &model.slots[text];
        let origin = Origin::Measured(text, Measure::Length);
        let has_length = model.length_of(text).is_some();
        if slot.kind == Kind::Text && slot.origin == Origin::Read && !has_length {
            let name = format!("len({})", slot.name);
            let length = Slot::new(&name, origin, Kind::Integer, slot.scope, slot.sites.clone());
            let length = model.add_slot(length);
            model.slots[text].measures.push(length);
        }
    }
    model
}
