//! Which repeats are plain columns of integers, and how their rules can be checked a column at a time.

use crate::format::model::{
    Action, CASES, Comparison, Expr, Item, Kind, Model, ScopeId, SlotId, StepId,
};

/// With more, too few passes would fit in one run of integers.
const MAX_COLUMNS: usize = 128;

#[derive(Clone, Default)]
pub struct ColumnPlan {
    pub columns: Vec<Column>,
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
pub struct Column {
    pub slot: SlotId,
    /// Limits that stay the same throughout the repeat, beside the slot's constant ones.
    pub limits: Vec<(Comparison, Expr)>,
    /// The steps that are neither limits nor pairs.
    pub other_steps: Vec<StepId>,
}

impl ColumnPlan {
    pub fn for_each_scope(model: &Model) -> Vec<Option<Self>> {
        let mut plans = vec![None; model.scopes.len()];
        plans[CASES] = Self::new(model, CASES, &model.body);
        Self::add_repeats(model, &model.preamble, &mut plans);
        Self::add_repeats(model, &model.body, &mut plans);
        plans
    }

    fn add_repeats(model: &Model, items: &[Item], plans: &mut [Option<Self>]) {
        for item in items {
            match item {
                Item::Repeat(repeat) => {
                    plans[repeat.scope] = Self::new(model, repeat.scope, &repeat.body);
                    Self::add_repeats(model, &repeat.body, plans);
                }
                Item::Choice(branches) => {
                    branches
                        .iter()
                        .for_each(|branch| Self::add_repeats(model, &branch.body, plans));
                }
                _ => {}
            }
        }
    }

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
                    plan.columns.push(Column {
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
                plan.add_step(model, scope, column, step);
            }
        }
        let other_steps: usize = plan.columns.iter().map(|column| column.other_steps.len()).sum();
        plan.visits_each_pass =
            other_steps > plan.sums.len() || model.scopes[scope].has_work_between_passes();
        (plan.columns.len() <= MAX_COLUMNS).then_some(plan)
    }

    fn add_step(&mut self, model: &Model, scope: ScopeId, column: usize, id: StepId) {
        let step = &model.steps[id];
        let slot = self.columns[column].slot;
        match &step.action {
            Action::Require(condition) if !step.is_conditional => {
                if let Some((comparison, other)) = condition.as_limit_on(slot) {
                    let is_fixed =
                        other.slots().iter().all(|&input| model.slots[input].scope != scope);
                    if is_fixed && comparison != Comparison::NotEqual {
                        return self.columns[column].limits.push((comparison, other.clone()));
                    }
                    if let Some(partner) =
                        self.columns.iter().position(|column| *other == Expr::Slot(column.slot))
                    {
                        return self.pairs.push((column, comparison, partner));
                    }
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
