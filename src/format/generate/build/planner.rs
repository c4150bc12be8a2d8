//! Working out a plan for each repeat: its columns, how they are printed, and what it needs from
//! outside. Whatever has no place in the plan makes it inexact.

use super::plan::{Access, Limit, Plan, Plans, Rows};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::network::{Network, Requirement};
use crate::format::generate::roles::Roles;
use crate::format::model::{CASES, Expr, FILE, Item, Kind, Model, Origin, ScopeId, SlotId};

/// A condition that waits for the plan of its repeat.
#[derive(Clone)]
pub struct Pending {
    pub condition: Expr,
    /// It follows from other rules and only spares dead ends, so it may be dropped.
    pub is_hint: bool,
}

pub struct Planner<'p> {
    pub network: &'p Network<'p>,
    pub model: &'p Model,
    pub roles: &'p Roles,
    /// By slot: a range that its value is sure to be in.
    pub ranges: Vec<Interval>,
    /// By scope.
    pub pending: Vec<Vec<Pending>>,
    pub finished: Vec<Plan>,
    /// The one being made.
    pub plan: Plan,
}

impl Plans {
    pub fn new(network: &Network, ranges: &[Interval], roles: &Roles) -> Self {
        let model = network.model;
        let mut planner = Planner {
            network,
            model,
            roles,
            ranges: sure_ranges(network, ranges),
            pending: vec![Vec::new(); model.scopes.len()],
            finished: model.scopes.iter().map(|_| Plan::default()).collect(),
            plan: Plan::default(),
        };
        for constraint in &network.constraints {
            if let Requirement::Holds(condition) = &constraint.requirement {
                let owner = planner.owner_of(condition);
                planner.pending[owner]
                    .push(Pending { condition: condition.clone(), is_hint: false });
            }
        }
        let mut bodies = vec![(CASES, &model.body[..])];
        model.for_each_repeat(|repeat| bodies.push((repeat.scope, &repeat.body)));
        // A repeat leaves hints for those that start before it, so the last comes first.
        bodies.sort_by_key(|&(scope, _)| planner.rank_of(scope));
        for (scope, body) in bodies.into_iter().rev() {
            planner.make_plan(scope, body);
        }
        Self { by_scope: planner.finished, slots: planner.ranges.len() }
    }
}

/// The solver narrows a copy, an index or a running total to what the rules want of it. Only a plan
/// makes that come true, so the plan must not rely on it.
fn sure_ranges(network: &Network, ranges: &[Interval]) -> Vec<Interval> {
    let model = network.model;
    let mut sure = ranges.to_vec();
    for (id, slot) in SlotId::numbered(&model.slots) {
        sure[id] = match slot.origin {
            Origin::Index => Interval::new(1, ranges[network.passes[slot.scope]].high),
            Origin::SoFar(_) => Interval::ALL,
            ref origin => origin.copied().map_or(sure[id], |source| sure[source]),
        };
    }
    sure
}

impl Planner<'_> {
    /// Rises with the place where a repeat starts.
    fn rank_of(&self, scope: ScopeId) -> (bool, ScopeId) {
        (self.model.is_within(scope, CASES), scope)
    }

    /// The repeat that starts last among those that give the condition a value.
    pub fn owner_of(&self, condition: &Expr) -> ScopeId {
        let home_of = |slot: SlotId| match self.network.variables[slot].origin {
            Origin::Element(source, _) => self.network.variables[source].scope,
            _ => self.network.variables[slot].scope,
        };
        let homes = condition.slots().into_iter().map(home_of);
        homes.max_by_key(|&scope| self.rank_of(scope)).unwrap_or_default()
    }

    pub fn add_slot(&mut self, range: Interval, access: Access) -> SlotId {
        self.ranges.push(range);
        self.plan.access.push(access);
        SlotId::at(self.ranges.len() - 1)
    }

    fn make_plan(&mut self, scope: ScopeId, body: &[Item]) {
        self.plan = Plan {
            scope,
            passes: self.network.passes[scope],
            is_exact: true,
            access: vec![Access::Outside; self.ranges.len()],
            ..Plan::default()
        };
        self.add_index_and_paired();
        self.plan.steps = self.steps_for(body);
        self.add_earlier_values();
        self.connect_inner_repeats();
        self.add_pairs();
        self.add_row_rules();
        self.add_set_rules();
        self.plan.is_exact &= self.can_hand_on_values();
        self.plan.is_piecewise = self.is_piecewise();
        self.plan.has_only_simple_limits = self.has_only_simple_limits();
        self.finished[scope] = std::mem::take(&mut self.plan);
    }

    pub fn is_own(&self, slot: SlotId) -> bool {
        self.model.is_within(self.network.variables[slot].scope, self.plan.scope)
    }

    fn add_index_and_paired(&mut self) {
        if let Some(index) = self.model.scopes[self.plan.scope].index {
            self.plan.access[index] = Access::Index;
        }
        for recall in self.model.recall_use(self.plan.scope).read {
            let source = self.model.source_of(self.model.recalls[recall].copy);
            if is_a_number(self.model, source) {
                self.plan.access[source] = Access::Column;
                self.plan.paired.push(source);
            } else {
                self.plan.is_exact = false;
            }
        }
    }

    fn add_earlier_values(&mut self) {
        for (previous, source) in self.model.previous_values(self.plan.scope).into_iter().rev() {
            self.plan.access[previous] = match self.plan.access[source] {
                Access::Column => Access::Earlier(source, 1),
                Access::Earlier(column, rows) => Access::Earlier(column, rows + 1),
                _ => Access::Outside,
            };
        }
    }

    /// Makes sure that each repeat within a row gets the values that it needs.
    fn connect_inner_repeats(&mut self) {
        for scope in self.plan.inner.clone() {
            let counts = &self.model.scopes[scope].counts;
            let counted_by = counts.iter().flat_map(Expr::slots);
            for slot in counted_by.chain(self.finished[scope].inputs.clone()) {
                let has_a_value = !matches!(self.plan.access[slot], Access::Earlier(..));
                self.plan.is_exact &= has_a_value && self.make_available(slot);
            }
            // The columns of an earlier repeat in the same row are still there, if they were built whole.
            let is_beside = |&slot: &SlotId| {
                let earlier = self.network.variables[slot].scope;
                self.plan.inner.contains(&earlier)
                    && self.finished[earlier].place_of(slot).is_some()
            };
            self.plan.is_exact &= self.finished[scope].paired.iter().all(is_beside);
        }
    }

    /// Notes the slot as an input if it is one. False if no row can know its value.
    pub fn make_available(&mut self, slot: SlotId) -> bool {
        let Some(variable) = self.network.variables.get(slot.index()) else { return true };
        if self.plan.access[slot] != Access::Outside || slot == self.plan.passes {
            return !matches!(self.plan.access[slot], Access::Earlier(column, _) if !is_a_number(self.model, column))
                && (variable.origin != Origin::Read || is_a_number(self.model, slot));
        }
        let is_known = match variable.origin {
            _ if self.is_own(slot) => false,
            _ if slot >= self.network.passes[FILE] => {
                self.network.passes.iter().zip(self.model.scope_ids()).any(|(&passes, scope)| {
                    passes == slot && self.model.is_within(self.plan.scope, scope)
                })
            }
            Origin::SoFar(_) => false,
            // It is drawn early if it comes after the repeat.
            Origin::Read if variable.name != "caseno" => is_a_number(self.model, slot),
            _ => !self.model.is_read_after(slot, self.plan.scope),
        };
        if is_known && !self.plan.inputs.contains(&slot) {
            self.plan.inputs.push(slot);
        }
        is_known
    }

    /// Whether the columns have all that later rules want to know of the passes.
    fn can_hand_on_values(&self) -> bool {
        let (model, scope) = (self.model, self.plan.scope);
        let is_kept = |slot: SlotId| {
            self.plan.place_of(slot).is_some()
                && is_a_number(model, slot)
                && !model.is_optional(slot)
        };
        let is_inner = |other: ScopeId| other != scope && model.is_within(other, scope);
        let recalls_are_served = model.recalls.iter().all(|recall| match recall.from == scope {
            true => is_kept(model.source_of(recall.source)),
            false => {
                let is_used_within =
                    is_inner(recall.from) || is_inner(model.slots[recall.copy].scope);
                !is_used_within || model.is_within(recall.owner, scope)
            }
        });
        recalls_are_served
            && model.elements_of(scope).iter().all(|element| is_kept(element.source))
            && model.scopes.iter().all(|other| other.parent != scope || other.revisit.is_none())
    }

    fn has_only_simple_limits(&self) -> bool {
        let plan = &self.plan;
        let is_simple = |limit: &Limit| {
            let greatest_size = |(term, factor): &(Expr, i128)| match *term {
                Expr::Slot(slot) if !self.ranges[slot].is_empty() => {
                    self.ranges[slot].absolute().high.saturating_mul(factor.saturating_abs())
                }
                _ => i128::MAX,
            };
            let sizes = limit.rest.terms.iter().map(greatest_size);
            let fits = sizes.fold(limit.rest.constant.saturating_abs(), i128::saturating_add)
                <= i64::MAX.into();
            fits && limit.factor.abs() == 1 && limit.rows == Rows::default()
        };
        plan.checks.is_empty()
            && plan.totals.is_empty()
            && plan.distinct_keys.is_empty()
            && plan.columns.iter().all(|column| {
                column
                    .conditions
                    .iter()
                    .all(|condition| plan.columns_that_differ(condition).is_some())
                    && column.row_limits.iter().all(is_simple)
            })
    }

    fn is_piecewise(&self) -> bool {
        let plan = &self.plan;
        plan.pairs.is_empty()
            && plan.set_members.is_empty()
            && plan.totals.is_empty()
            && plan.paired.is_empty()
            && self.model.recall_use(plan.scope).written.is_empty()
            && !self.model.carries_values(plan.scope)
    }
}

/// Whether the slot's value is all that a rule can ask of it.
fn is_a_number(model: &Model, slot: SlotId) -> bool {
    model.slots.get(slot.index()).is_none_or(|slot| !matches!(slot.kind, Kind::Text | Kind::Digits))
}
