//! Which repeats are plain enough to be checked in bulk, and what their rules come to then.

use crate::format::model::{
    Action, CASES, Comparison, Expr, Item, Kind, Measure, Model, Origin, ScopeId, SlotId, Step,
    StepId,
};
use crate::simd::text::{AsciiSet, is_space};

/// With more, too few passes would fit in one run of integers.
const MAX_COLUMNS: usize = 128;

#[derive(Clone, Default)]
pub struct ColumnPlan {
    pub columns: Vec<IntegerColumn>,
    /// The columns that end a line.
    pub line_ends: Vec<usize>,
    /// Comparisons between two columns.
    pub pairs: Vec<(usize, Comparison, usize)>,
    /// Each step that only adds up a column, with that column.
    pub sums: Vec<(StepId, usize)>,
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
    pub fn for_each_scope(model: &Model) -> Vec<Self> {
        let mut plans = vec![Self::None; model.scopes.len()];
        plans[CASES] = Self::new(model, CASES, &model.body);
        model.for_each_repeat(|repeat| {
            plans[repeat.scope] = Self::new(model, repeat.scope, &repeat.body)
        });
        plans
    }

    fn new(model: &Model, scope: ScopeId, body: &[Item]) -> Self {
        match WordPlan::new(model, scope, body) {
            Some(plan) => Self::Words(plan),
            None => ColumnPlan::new(model, scope, body).map_or(Self::None, Self::Integers),
        }
    }
}

/// The step as a limit on `slot` that stays the same throughout the slot's repeat, if it is one.
fn fixed_limit(model: &Model, step: &Step, slot: SlotId) -> Option<(Comparison, Expr)> {
    let Action::Require(condition) = &step.action else { return None };
    let (comparison, limit) = condition.as_limit_on(slot)?;
    let is_fixed = limit.all_slots(&|input| model.slots[input].scope != step.scope);
    (is_fixed && !step.is_conditional && comparison != Comparison::NotEqual)
        .then(|| (comparison, limit.clone()))
}

impl WordPlan {
    fn new(model: &Model, scope: ScopeId, body: &[Item]) -> Option<Self> {
        let ([Item::Token(slot)] | [Item::Token(slot), Item::EndLine]) = *body else { return None };
        let word = &model.slots[slot];
        if word.kind.is_number() || model.scopes[scope].has_work_between_passes() {
            return None;
        }
        let mut chars = None;
        let mut length_limits = Vec::new();
        let length = model.length_of(slot);
        for step in word.steps.iter().map(|&step| &model.steps[step]) {
            if let Action::Require(Expr::Slot(passes)) = step.action
                && let Origin::Measured(_, Measure::OnlyChars(set)) = &model.slots[passes].origin
                && chars.is_none()
            {
                chars = Some(set.token_bytes);
            } else {
                length_limits.push(fixed_limit(model, step, length?)?);
            }
        }
        let chars = chars.unwrap_or_else(|| AsciiSet::of((0..128).filter(|&byte| !is_space(byte))));
        Some(Self { slot, chars, length_limits, ends_line: body.len() == 2 })
    }
}

impl ColumnPlan {
    fn new(model: &Model, scope: ScopeId, body: &[Item]) -> Option<Self> {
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
        for column in 0..plan.columns.len() {
            for &step in &model.slots[plan.columns[column].slot].steps_within_limits {
                plan.add_step(model, column, step);
            }
        }
        let other_steps: usize = plan.columns.iter().map(|column| column.other_steps.len()).sum();
        plan.visits_each_pass =
            other_steps > plan.sums.len() || model.scopes[scope].has_work_between_passes();
        (plan.columns.len() <= MAX_COLUMNS).then_some(plan)
    }

    fn add_step(&mut self, model: &Model, column: usize, id: StepId) {
        let step = &model.steps[id];
        let slot = self.columns[column].slot;
        if let Some(limit) = fixed_limit(model, step, slot) {
            return self.columns[column].limits.push(limit);
        }
        match &step.action {
            Action::Require(condition) if !step.is_conditional => {
                if let Some((comparison, other)) = condition.as_limit_on(slot)
                    && let Some(partner) =
                        self.columns.iter().position(|column| *other == Expr::Slot(column.slot))
                {
                    return self.pairs.push((column, comparison, partner));
                }
            }
            Action::Add { amount, .. } if *amount == Expr::Slot(slot) => {
                self.sums.push((id, column))
            }
            _ => {}
        }
        self.columns[column].other_steps.push(id);
    }
}
