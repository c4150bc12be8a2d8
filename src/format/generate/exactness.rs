//! Which generated text needs the checker, because the way that it is made leaves some doubt.

use crate::format::model::{
    CASES, Clause, Demand, Expr, Item, Kind, Length, Measure, Model, Operator, Origin, SlotId,
    for_each_item,
};

/// The model less the rules that tie cases together. `None` if those cannot be told apart.
pub fn model_for_one_case(model: &Model) -> Option<Model> {
    if model.pairs_cases_with_preamble() || model.carries_values(CASES) {
        return None;
    }
    let case_totals: Vec<SlotId> = model.sums_in(CASES).map(|(total, _)| total).collect();
    let mut model = model.clone();
    model.switch_off(|clause| {
        clause.scope == CASES && matches!(clause.demand, Demand::Set { .. })
            || clause.demand.inputs().iter().any(|input| case_totals.contains(input))
    });
    Some(model)
}

/// Whether the range solver checks every rule exactly that is not on the passes of a repeat. If the
/// builder then makes each repeat, the input is valid.
pub fn is_exact_outside_repeats(model: &Model) -> bool {
    let is_name = |expr: &Expr| matches!(expr, Expr::Slot(_));
    let is_exact = |clause: &Clause| match &clause.demand {
        Demand::Holds(Expr::Compare(..)) => true,
        Demand::Holds(Expr::Slot(slot)) => {
            matches!(
                model.slots[*slot].origin,
                Origin::Measured(_, Measure::OnlyChars(_) | Measure::OneOf(_))
            )
        }
        Demand::Sum { amount: Expr::Binary(Operator::Multiply, left, right), .. } => {
            is_name(left) && is_name(right)
        }
        Demand::Sum { amount, .. } => is_name(amount),
        _ => false,
    };
    let mut outside = model.clauses().filter(|clause| clause.scope <= CASES);
    has_plain_layout(model)
        && !model.checks_cases_in_order()
        && model.scopes[CASES].index.is_none()
        && model.scopes.iter().all(|scope| scope.revisit.is_none())
        && model.slots.iter().all(|slot| slot.kind != Kind::Digits)
        && outside.all(|clause| is_exact(clause) && !model.is_conditional(clause))
}

/// Whether the tokens are sure to be read back as they were written.
fn has_plain_layout(model: &Model) -> bool {
    let mut is_plain = matches!(model.body[0], Item::Token(_) | Item::CaseNumber(_));
    for_each_item(&model.body, &mut |item| match item {
        Item::Line(_) => is_plain = false,
        Item::Repeat(repeat) if matches!(repeat.length, Length::Until(_)) => is_plain = false,
        _ => {}
    });
    is_plain
}
