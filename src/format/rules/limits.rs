//! What follows from all the steps together: each slot's constant limits, and which totals can be
//! held to their ceiling while they are still growing.

use super::scoping::Placer;
use crate::format::model::{Action, Comparison, Expr, Model, Operator, Origin, SlotId, StepId};

pub fn gather_limits(model: &mut Model) {
    for id in 0..model.slots.len() {
        let mut others = Vec::new();
        for step in model.slots[id].steps.clone() {
            if !narrow_by(model, id, step) {
                others.push(step);
            }
        }
        for measure in model.slots[id].measures.clone() {
            for &step in &others {
                narrow_by(model, measure, step);
            }
        }
        model.slots[id].steps_within_limits = others;
    }
}

/// False unless the step is a constant limit on the slot.
fn narrow_by(model: &mut Model, id: SlotId, step: StepId) -> bool {
    let Action::Require(condition) = &model.steps[step].action else { return false };
    let Some((comparison, Expr::Constant(limit))) = condition.as_limit_on(id) else { return false };
    let Some((low, high)) = comparison.range(*limit) else { return false };
    let slot = &mut model.slots[id];
    slot.low = slot.low.max(low);
    slot.high = slot.high.min(high);
    true
}

/// With this, `sum(n) <= 2e5` blames the case that takes the sum over.
pub fn find_ceilings(placer: &mut Placer) {
    for step in 0..placer.model.steps.len() {
        let model = &*placer.model;
        let Action::Add { total, amount, .. } = &model.steps[step].action else { continue };
        if !is_never_negative(model, amount) {
            continue;
        }
        let scope = model.steps[step].scope;
        let is_known_before = |slot: &SlotId| {
            *slot != *total && !placer.is_optional(*slot) && !placer.is_read_after(*slot, scope)
        };
        let is_ceiling = |other: &StepId| match &model.steps[*other].action {
            Action::Require(condition) => matches!(
                condition.as_limit_on(*total),
                Some((Comparison::Less | Comparison::AtMost, limit)) if limit.slots().iter().all(is_known_before)
            ),
            _ => false,
        };
        let found = model.slots[*total].steps.iter().copied().filter(is_ceiling).collect();
        if let Action::Add { ceilings, .. } = &mut placer.model.steps[step].action {
            *ceilings = found;
        }
    }
}

fn is_never_negative(model: &Model, expr: &Expr) -> bool {
    match expr {
        Expr::Constant(value) => *value >= 0,
        Expr::Slot(slot) => slot_is_never_negative(model, *slot),
        Expr::Negated(_) | Expr::Binary(Operator::Subtract, ..) => false,
        Expr::Binary(_, left, right) => {
            is_never_negative(model, left) && is_never_negative(model, right)
        }
        Expr::UnlessHuge(_) | Expr::Absolute(_) => true,
        Expr::Compare(..) | Expr::CompareTexts(..) | Expr::All(_) | Expr::Any(_) => true,
    }
}

fn slot_is_never_negative(model: &Model, id: SlotId) -> bool {
    let slot = &model.slots[id];
    let adds_no_negative = |action: &Action| matches!(action, Action::Add { total, amount, .. } if *total == id && is_never_negative(model, amount));
    match slot.origin {
        Origin::Read => slot.low >= 0,
        Origin::Measured(..) | Origin::Index => true,
        Origin::Recalled(source) => slot_is_never_negative(model, source),
        Origin::Total(_) => model.steps.iter().any(|step| adds_no_negative(&step.action)),
    }
}
