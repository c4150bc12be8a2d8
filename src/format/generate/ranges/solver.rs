//! The range that each variable can still take. Narrowing one narrows the others, so a value that is
//! drawn from its range seldom leads to a dead end.

use std::collections::VecDeque;

use super::bounds::{Conflict, Deduction, OrConflict, range_of};
use super::interval::{Interval, last_where};
use super::network::{Constraint, ConstraintId, Network, Requirement};
use super::tally::Tally;
use crate::format::model::{Expr, FILE, Origin, RuleId, ScopeId, SlotId};

/// Rules such as `a < b; b < a` narrow by one each round, so the rounds are limited.
const ROUNDS: usize = 12;

/// How far a repeat has come in the current pass of its parent.
#[derive(Clone, Copy, PartialEq)]
pub enum RepeatStage {
    Ahead,
    Running,
    Finished,
}

/// A point to which the ranges can be taken back.
#[derive(Clone, Copy)]
pub struct Mark(usize);

#[derive(Clone)]
pub struct RangeSolver<'n> {
    pub network: &'n Network<'n>,
    pub ranges: Vec<Interval>,
    /// The innermost repeat under way.
    pub scope: ScopeId,
    pub stages: Vec<RepeatStage>,
    /// The choices made in the passes under way: each one's position, and which branch.
    pub taken: Vec<(usize, usize)>,
    /// The variables that hold a value from another pass.
    pub recalled: Vec<SlotId>,
    pub tallies: Vec<Tally>,
    /// The rule behind the latest conflict.
    pub blamed: Option<RuleId>,
    /// How often the rounds have run out since this was last taken. That is slow.
    pub cut_offs: u64,
    /// Each change, with the range before it.
    trail: Vec<(SlotId, Interval)>,
    queue: VecDeque<ConstraintId>,
    is_queued: Vec<bool>,
    found: Vec<(SlotId, Interval)>,
}

impl<'n> RangeSolver<'n> {
    /// Call [`propagate`](Self::propagate) next.
    pub fn new(network: &'n Network<'n>, ranges: Vec<Interval>) -> Self {
        let mut stages = vec![RepeatStage::Ahead; network.passes.len()];
        stages[FILE] = RepeatStage::Running;
        Self {
            network,
            ranges,
            scope: FILE,
            stages,
            taken: Vec::new(),
            recalled: Vec::new(),
            tallies: vec![Tally::default(); network.totals.len()],
            blamed: None,
            cut_offs: 0,
            trail: Vec::new(),
            queue: (0..network.constraints.len()).collect(),
            is_queued: vec![true; network.constraints.len()],
            found: Vec::new(),
        }
    }

    pub fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub fn undo(&mut self, mark: Mark) {
        for (slot, range) in self.trail.drain(mark.0..).rev() {
            self.ranges[slot] = range;
        }
        for id in self.queue.drain(..) {
            self.is_queued[id] = false;
        }
    }

    /// Undoes a pass of `scope`, but for what it showed about the variables round the repeat.
    /// `start` is where the repeat began.
    pub fn forget_pass(&mut self, scope: ScopeId, start: Mark, pass: Mark) {
        let network = self.network;
        let parent = network.model.scopes[scope].parent;
        let is_outer =
            |slot: SlotId| network.model.is_within(parent, network.variables[slot].scope);
        for &(slot, before) in self.trail[pass.0..].iter().rev().filter(|old| !is_outer(old.0)) {
            self.ranges[slot] = before;
        }
        let mut kept = pass.0;
        for index in pass.0..self.trail.len() {
            let slot = self.trail[index].0;
            if is_outer(slot) && self.trail[start.0..kept].iter().all(|old| old.0 != slot) {
                self.trail[kept] = self.trail[index];
                kept += 1;
            }
        }
        self.trail.truncate(kept);
    }

    /// Gives a variable a range, whatever it had.
    pub fn set(&mut self, slot: SlotId, range: Interval) {
        self.trail.push((slot, std::mem::replace(&mut self.ranges[slot], range)));
        let network = self.network;
        self.enqueue(&network.watchers[slot]);
    }

    pub fn enqueue(&mut self, constraints: &[ConstraintId]) {
        for &id in constraints {
            if !std::mem::replace(&mut self.is_queued[id], true) {
                self.queue.push_back(id);
            }
        }
    }

    /// If no value is left, the variable must go unread.
    pub fn narrow(&mut self, slot: SlotId, limits: Interval) -> OrConflict {
        let old = self.ranges[slot];
        let new = old.intersect(limits);
        if new.is_empty() {
            return self.rule_out(slot);
        } else if new != old {
            self.set(slot, new);
        }
        Ok(())
    }

    fn rule_out(&mut self, slot: SlotId) -> OrConflict {
        if self.is_certain(slot) {
            return Err(Conflict);
        } else if self.ranges[slot] != Interval::EMPTY {
            self.set(slot, Interval::EMPTY);
        }
        if self.network.is_optional(slot) {
            return Ok(());
        }
        self.narrow(self.network.passes[self.network.variables[slot].scope], Interval::only(0))
    }

    /// Narrows a variable and all that follows from it, or else changes nothing.
    pub fn try_narrow(&mut self, slot: SlotId, limits: Interval) -> OrConflict {
        if self.ranges[slot].intersect(limits).is_empty() {
            return Err(Conflict);
        }
        let mark = self.mark();
        let mut outcome = self.narrow(slot, limits).and_then(|()| self.propagate());
        if self.ranges[slot].is_empty() {
            outcome = Err(Conflict);
        }
        outcome.inspect_err(|_| self.undo(mark))
    }

    /// Whether the variable could lie within `limits`.
    pub fn allows(&mut self, slot: SlotId, limits: Interval) -> bool {
        let mark = self.mark();
        let is_allowed = self.try_narrow(slot, limits).is_ok();
        self.undo(mark);
        is_allowed
    }

    /// The least value that the variable can have, as far as narrowing it shows.
    pub fn least(&mut self, slot: SlotId) -> i128 {
        let range = self.ranges[slot];
        let too_small = last_where(range, |high| !self.allows(slot, Interval::at_most(high)));
        too_small.map_or(range.low, |high| high.saturating_add(1))
    }

    pub fn greatest(&mut self, slot: SlotId) -> i128 {
        let range = self.ranges[slot].negated();
        let too_large = last_where(range, |low| !self.allows(slot, Interval::at_least(-low)));
        -too_large.map_or(range.low, |low| low.saturating_add(1))
    }

    /// Whether the variable has been read, or is sure to be.
    pub fn is_certain(&self, slot: SlotId) -> bool {
        let variable = &self.network.variables[slot];
        match variable.origin {
            _ if self.recalled.contains(&slot) => return true,
            Origin::Previous(_) => return false,
            Origin::Element(source, _) => {
                let stage = self.stages[self.network.variables[source].scope];
                return stage != RepeatStage::Ahead && self.ranges[slot].single().is_some();
            }
            _ => {}
        }
        let is_reached = variable
            .sites
            .iter()
            .any(|site| site.branches.iter().all(|branch| self.taken.contains(branch)));
        let has_a_pass = self.stages[variable.scope] == RepeatStage::Running || {
            let passes = self.network.passes[variable.scope];
            let range = self.ranges[passes];
            range.low >= 1 && !range.is_empty() && self.is_certain(passes)
        };
        is_reached && has_a_pass
    }

    /// Revises the waiting constraints until nothing more follows.
    pub fn propagate(&mut self) -> OrConflict {
        let network = self.network;
        let mut revisions_left = ROUNDS * (network.constraints.len() + 4);
        while let Some(id) = self.queue.pop_front() {
            self.is_queued[id] = false;
            let constraint = &network.constraints[id];
            let revised = match revisions_left {
                0 => self.verify(constraint),
                _ => self.revise(constraint),
            };
            self.cut_offs += u64::from(revisions_left == 1);
            revisions_left = revisions_left.saturating_sub(1);
            if revised.is_err() {
                self.blamed = constraint.rule.or(self.blamed);
                return revised;
            }
        }
        Ok(())
    }

    /// Looks for a conflict, but narrows nothing.
    fn verify(&self, constraint: &Constraint) -> OrConflict {
        let Requirement::Holds(condition) = &constraint.requirement else { return Ok(()) };
        let applies = constraint.inputs.iter().all(|&input| self.is_certain(input));
        if applies && !range_of(condition, &self.ranges).contains(1) {
            Err(Conflict)
        } else {
            Ok(())
        }
    }

    fn revise(&mut self, constraint: &Constraint) -> OrConflict {
        match &constraint.requirement {
            Requirement::Holds(condition) => self.require(constraint, condition, Interval::TRUE),
            Requirement::Total(total) => self.revise_total(constraint, *total),
            Requirement::Room { scope, keys } if self.is_next(*scope) => {
                let sizes = keys.iter().map(|key| range_of(key, &self.ranges).members());
                let room = sizes.fold(1, i128::saturating_mul);
                self.narrow(self.network.passes[*scope], Interval::at_most(room))
            }
            Requirement::Room { .. } => Ok(()),
        }
    }

    /// Whether the repeat lies ahead in the current pass, so that its ranges cover all of its passes.
    pub fn is_next(&self, scope: ScopeId) -> bool {
        self.stages[scope] == RepeatStage::Ahead && self.network.model.is_within(scope, self.scope)
    }

    /// Narrows the inputs of `expr`, which is part of `constraint`, so that it can lie in `wanted`.
    /// An input is narrowed only if the rule is sure to apply wherever that input is read.
    pub fn require(
        &mut self,
        constraint: &Constraint,
        expr: &Expr,
        wanted: Interval,
    ) -> OrConflict {
        if constraint.inputs.iter().any(|&input| self.ranges[input].is_empty()) {
            return Ok(());
        }
        self.found.clear();
        let deduced =
            Deduction { ranges: &self.ranges, found: &mut self.found }.require(expr, wanted);
        if deduced.is_ok() && self.found.is_empty() {
            return Ok(());
        }
        for (&input, maybe_unread) in constraint.inputs.iter().zip(&constraint.maybe_unread) {
            if maybe_unread.iter().all(|&other| self.is_certain(other)) {
                let found = self.found.iter().filter(|(slot, _)| *slot == input);
                let limits = found.fold(Interval::ALL, |limits, next| limits.intersect(next.1));
                self.narrow(input, if deduced.is_ok() { limits } else { Interval::EMPTY })?;
            }
        }
        Ok(())
    }
}
