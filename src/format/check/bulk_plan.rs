//! Which repeats are plain enough to be checked in bulk, and what their rules come to then.

use super::schedule::Schedule;
use crate::format::model::{
    CASES, Clause, Comparison, Demand, Expr, Item, Kind, Measure, Model, Origin, ScopeId, SlotId,
    StepId,
};
use crate::simd::text::AsciiSet;

/// With more, too few passes would fit in one run of integers.
const MAX_COLUMNS: usize = 128;

#[derive(Clone, Default)]
pub struct ColumnPlan {
    pub columns: Vec<IntegerColumn>,
    /// The columns that end a line.
    pub line_ends: Vec<usize>,
    /// Comparisons between two columns.
    pub pairs: Vec<(usize, Comparison, usize)>,
    /// Each total that only adds up a column, with that column.
    pub sums: Vec<(SlotId, usize)>,
    /// Something is left that has to be done a pass at a time.
    pub visits_each_pass: bool,
}

#[derive(Clone)]
pub struct IntegerColumn {
    pub slot: SlotId,
    /// Limits that stay the same throughout the repeat, beside the slot's constant ones.
    pub limits: Vec<(Comparison, Expr)>,
    /// The steps that are neither limits nor pairs.
    pub other_steps: Vec<StepId>,
}

/// One word to a pass.
#[derive(Clone)]
pub struct WordPlan {
    pub slot: SlotId,
    pub chars: AsciiSet,
    pub length_limits: Vec<(Comparison, Expr)>,
    pub ends_line: bool,
}

#[derive(Clone)]
pub enum BulkPlan {
    None,
    Integers(ColumnPlan),
    Words(WordPlan),
}

impl BulkPlan {
    pub fn for_each_scope(model: &Model, schedule: &Schedule) -> Vec<Self> {
        let plan_for = |scope: ScopeId, body: &[Item]| {
            let is_busy = schedule.scopes[scope].has_work_between_passes;
            match WordPlan::new(model, scope, body).filter(|_| !is_busy) {
                Some(plan) => Self::Words(plan),
                None => {
                    ColumnPlan::new(model, scope, body, is_busy).map_or(Self::None, Self::Integers)
                }
            }
        };
        let mut plans = vec![Self::None; model.scopes.len()];
        plans[CASES] = plan_for(CASES, &model.body);
        model.for_each_repeat(|repeat| plans[repeat.scope] = plan_for(repeat.scope, &repeat.body));
        plans
    }
}

/// The clause as a limit on `slot` that stays the same throughout the slot's repeat, if it is one.
fn fixed_limit(model: &Model, clause: &Clause, slot: SlotId) -> Option<(Comparison, Expr)> {
    let (comparison, limit) = clause.as_limit_on(slot)?;
    let is_fixed = limit.all_slots(&|input| model.slots[input].scope != clause.scope);
    (is_fixed && !model.is_conditional(clause) && comparison != Comparison::NotEqual)
        .then(|| (comparison, limit.clone()))
}

impl WordPlan {
    fn new(model: &Model, scope: ScopeId, body: &[Item]) -> Option<Self> {
        let ([Item::Token(slot)] | [Item::Token(slot), Item::EndLine]) = *body else { return None };
        if model.slots[slot].kind.is_number() {
            return None;
        }
        let mut chars = None;
        let mut length_limits = Vec::new();
        for clause in model.clauses_in(scope) {
            if let Demand::Holds(Expr::Slot(passes)) = clause.demand
                && let Origin::Measured(_, Measure::OnlyChars(set)) = &model.slots[passes].origin
                && chars.is_none()
            {
                chars = Some(set.token_bytes);
            } else {
                length_limits.push(fixed_limit(model, clause, model.length_of(slot)?)?);
            }
        }
        let chars = chars.unwrap_or(AsciiSet::VISIBLE);
        Some(Self { slot, chars, length_limits, ends_line: body.len() == 2 })
    }
}

impl ColumnPlan {
    /// `is_busy` says that something must be done between the passes in any case.
    fn new(model: &Model, scope: ScopeId, body: &[Item], is_busy: bool) -> Option<Self> {
        let mut plan = Self::default();
        for item in body {
            match item {
                Item::Token(slot) => {
                    let read = &model.slots[*slot];
                    if !matches!(read.kind, Kind::Integer | Kind::Any)
                        || read.keeps_text
                        || !read.measures.is_empty()
                    {
                        return None;
                    }
                    plan.columns.push(IntegerColumn {
                        slot: *slot,
                        limits: Vec::new(),
                        other_steps: Vec::new(),
                    });
                }
                Item::EndLine => plan.line_ends.push(plan.columns.len().checked_sub(1)?),
                _ => return None,
            }
        }
        plan.line_ends.dedup();
        for (step, clause) in StepId::numbered(model.clauses()) {
            if clause.scope == scope {
                plan.add_clause(model, clause, step);
            }
        }
        let other_steps: usize = plan.columns.iter().map(|column| column.other_steps.len()).sum();
        plan.visits_each_pass = is_busy || other_steps > plan.sums.len();
        (plan.columns.len() <= MAX_COLUMNS).then_some(plan)
    }

    /// A clause belongs to the last column that it reads. One that reads none, or a total so far, is
    /// checked between passes.
    fn add_clause(&mut self, model: &Model, clause: &Clause, step: StepId) {
        let inputs = clause.demand.inputs();
        if model.running_totals(clause.scope).any(|(so_far, _)| inputs.contains(&so_far)) {
            return;
        }
        let Some(column) = self.columns.iter().rposition(|column| inputs.contains(&column.slot))
        else {
            return;
        };
        let slot = self.columns[column].slot;
        if clause.constant_range(slot).is_some() {
            return;
        } else if let Some(limit) = fixed_limit(model, clause, slot) {
            return self.columns[column].limits.push(limit);
        } else if let Some((comparison, &Expr::Slot(other))) = clause.as_limit_on(slot)
            && let Some(partner) = self.columns.iter().position(|column| column.slot == other)
        {
            return self.pairs.push((column, comparison, partner));
        } else if let Demand::Sum { total, amount: Expr::Slot(_) } = clause.demand {
            self.sums.push((total, column));
        }
        self.columns[column].other_steps.push(step);
    }
}
