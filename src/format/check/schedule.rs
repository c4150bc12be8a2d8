//! When the checker runs each clause: as soon as the last of its inputs has a value.

use crate::format::model::{
    Clause, Demand, Element, Expr, Key, Measure, Model, Origin, Property, RecallUse, RuleId,
    ScopeId, Slot, SlotId, StepId,
};

pub struct Schedule {
    /// One for each clause, in their order, and then those that start a revisit.
    pub steps: Vec<Step>,
    pub sets: Vec<SetRule>,
    /// By slot.
    pub slots: Vec<SlotWork>,
    /// By scope.
    pub scopes: Vec<ScopeWork>,
}

pub struct Step {
    pub rule: RuleId,
    pub action: Action,
    pub inputs: Vec<SlotId>,
    /// An input may not have been read, and then the step is passed over.
    pub is_conditional: bool,
}

pub enum Action {
    Require(Expr),
    Add {
        total: SlotId,
        amount: Expr,
    },
    RequireOfPrefixes {
        text: SlotId,
        counters: Vec<(SlotId, Measure)>,
        condition: Expr,
    },
    /// Gives this pass's member to one of [`Schedule::sets`].
    Insert {
        set: usize,
        member: Vec<Key>,
    },
    /// Goes through the passes of this scope, now that the names that it waits for are known.
    Revisit(ScopeId),
}

/// A rule over all the passes of a repeat.
pub struct SetRule {
    pub rule: RuleId,
    pub scope: ScopeId,
    pub property: Property,
}

#[derive(Clone, Default)]
pub struct SlotWork {
    /// What to check once it has its value, in the order of the rules.
    pub steps: Vec<StepId>,
    /// The same, less those that only hold it within its constant limits.
    pub steps_within_limits: Vec<StepId>,
    /// For a total that never falls, the steps that hold it down. They are checked as it grows.
    pub ceilings: Vec<StepId>,
}

#[derive(Default)]
pub struct ScopeWork {
    /// The sums and counts over its passes.
    pub totals: Vec<SlotId>,
    /// Each slot that holds one of those so far, with that total.
    pub running_totals: Vec<(SlotId, SlotId)>,
    /// As [`Model::previous_values`] has them.
    pub previous_values: Vec<(SlotId, SlotId)>,
    pub elements: Vec<Element>,
    /// The totals and the elements, in the order in which they get their values when the repeat ends.
    pub results: Vec<SlotId>,
    /// Indices into [`Schedule::sets`].
    pub sets: Vec<usize>,
    /// The slots to mark as unread when a pass starts.
    pub forgotten: Vec<SlotId>,
    /// What to check when a pass starts.
    pub first_steps: Vec<StepId>,
    pub recalls: RecallUse,
    /// Whether anything must happen between one pass's tokens and the next one's.
    pub has_work_between_passes: bool,
}

impl Schedule {
    pub fn new(model: &Model) -> Self {
        let work_of = |scope| ScopeWork {
            running_totals: model.running_totals(scope).collect(),
            previous_values: model.previous_values(scope),
            elements: model.elements_of(scope),
            recalls: model.recall_use(scope),
            ..ScopeWork::default()
        };
        let mut schedule = Self {
            steps: Vec::new(),
            sets: Vec::new(),
            slots: vec![SlotWork::default(); model.slots.len()],
            scopes: model.scope_ids().map(work_of).collect(),
        };
        for clause in model.clauses() {
            let action = schedule.action_for(model, clause);
            schedule.add_step(model, clause.rule, action, clause.demand.inputs());
        }
        for (step, clause) in StepId::numbered(model.clauses()) {
            let scope = &model.scopes[clause.scope];
            if let Some(revisit) = &scope.revisit {
                let action = Action::Revisit(clause.scope);
                let start =
                    schedule.add_step(model, clause.rule, action, revisit.waits_for.clone());
                schedule.hang(model, start, scope.parent, None);
            }
            schedule.hang(model, step, clause.scope, Some(clause));
            let vertex_counts = clause.vertices().into_iter().flat_map(Expr::slots);
            vertex_counts.for_each(|slot| schedule.forget_if_optional(model, slot));
        }
        for source in model.slots.iter().filter_map(|slot| slot.origin.copied()) {
            schedule.forget_if_optional(model, source);
        }
        for (scope, work) in ScopeId::numbered(&mut schedule.scopes) {
            work.results = work.elements.iter().map(|element| element.slot).collect();
            work.results.extend(&work.totals);
            work.results.sort_unstable();
            work.has_work_between_passes = model.scopes[scope].index.is_some()
                || model.carries_values(scope)
                || !work.forgotten.is_empty()
                || work.recalls.is_in_each_pass();
        }
        schedule
    }

    fn action_for(&mut self, model: &Model, clause: &Clause) -> Action {
        let work = &mut self.scopes[clause.scope];
        match clause.demand.clone() {
            Demand::Holds(condition) => Action::Require(condition),
            Demand::Sum { total, amount } => {
                work.totals.push(total);
                let numbered = StepId::numbered(model.clauses());
                let ceilings = numbered.filter(|(_, other)| model.is_ceiling_of(total, other));
                self.slots[total].ceilings = ceilings.map(|(step, _)| step).collect();
                Action::Add { total, amount }
            }
            Demand::Prefixes { text, counters, condition } => {
                Action::RequireOfPrefixes { text, counters, condition }
            }
            Demand::Set { property, member } => {
                let set = self.sets.len();
                work.sets.push(set);
                self.sets.push(SetRule { rule: clause.rule, scope: clause.scope, property });
                Action::Insert { set, member }
            }
        }
    }

    fn add_step(
        &mut self,
        model: &Model,
        rule: RuleId,
        action: Action,
        inputs: Vec<SlotId>,
    ) -> StepId {
        inputs.iter().for_each(|&input| self.forget_if_optional(model, input));
        let is_conditional = inputs.iter().any(|&input| model.is_optional(input));
        self.steps.push(Step { rule, action, inputs, is_conditional });
        StepId::at(self.steps.len() - 1)
    }

    /// Has the step run when the last of its inputs in `scope` gets its value.
    fn hang(&mut self, model: &Model, step: StepId, scope: ScopeId, clause: Option<&Clause>) {
        let mut own = self.steps[step].inputs.clone();
        own.retain(|&input| model.slots[input].scope == scope);
        if own.iter().all(|&input| model.slots[input].sites.len() == 1) {
            let last = own.iter().max_by_key(|&&input| (model.slots[input].last_position(), input));
            own = last.copied().into_iter().collect();
        } else {
            // Across branches there is no telling which comes last, so each tries, and the last finds them all.
            own.iter().for_each(|&input| self.forget(model, input));
        }
        for input in own {
            let slot = match model.slots[input].origin {
                Origin::Index | Origin::Recalled(_) | Origin::Previous(_) => {
                    push_once(&mut self.scopes[scope].first_steps, step);
                    continue;
                }
                Origin::Measured(text, _) => text,
                _ => input,
            };
            push_once(&mut self.slots[slot].steps, step);
            if clause.is_none_or(|clause| clause.constant_range(slot).is_none()) {
                push_once(&mut self.slots[slot].steps_within_limits, step);
            }
        }
    }

    fn forget_if_optional(&mut self, model: &Model, slot: SlotId) {
        if model.is_optional(slot) {
            self.forget(model, slot);
        }
    }

    fn forget(&mut self, model: &Model, slot: SlotId) {
        let Slot { origin, scope, .. } = &model.slots[slot];
        // A previous value is replaced in each pass anyway.
        if !matches!(origin, Origin::Previous(_)) {
            push_once(&mut self.scopes[*scope].forgotten, slot);
        }
    }
}

fn push_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
