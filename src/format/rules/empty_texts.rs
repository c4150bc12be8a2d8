//! Texts that may be empty. No token is, so the layout must know where one is left out.

use crate::format::model::{
    Comparison, Expr, Item, Kind, Model, Operator, Origin, SlotId, for_each_item_mut,
};

/// Makes an [`Item::SizedText`] of each token with a rule such as `len(s) == n`, if `n` may be zero.
pub fn allow_empty_texts(model: &mut Model) {
    // An array's tokens share a line, on which empty ones could not be told apart.
    let mut arrays = Vec::new();
    model.for_each_repeat(|repeat| arrays.extend(repeat.is_inline().then_some(repeat.scope)));
    for text in model.slot_ids() {
        let is_in_an_array = arrays.contains(&model.slots[text].scope);
        let Some(length) = length_that_may_be_zero(model, text).filter(|_| !is_in_an_array) else {
            continue;
        };
        let mut is_a_token = false;
        for items in [&mut model.preamble, &mut model.body] {
            for_each_item_mut(items, &mut |item| {
                if matches!(*item, Item::Token(slot) if slot == text) {
                    *item = Item::SizedText { slot: text, length: length.clone() };
                    is_a_token = true;
                }
            });
        }
        for slot in length.slots() {
            model.slots[slot].is_count |= is_a_token;
        }
    }
}

fn length_that_may_be_zero(model: &Model, text: SlotId) -> Option<Expr> {
    let measured = model.length_of(text).filter(|_| model.slots[text].kind == Kind::Text)?;
    let mut lengths = model.clauses().filter_map(|clause| match clause.as_limit_on(measured) {
        Some((Comparison::Equal, length)) => Some(length),
        _ => None,
    });
    let length = lengths.find(|length| length.all_slots(&|slot| could_count(model, slot, text)))?;
    let is_positive =
        model.slots[measured].low > 0 || least(model, length).is_some_and(|least| least > 0);
    (!is_positive).then(|| length.clone())
}

/// Whether the name is an integer that has always been read by the time that `text` comes.
fn could_count(model: &Model, name: SlotId, text: SlotId) -> bool {
    let name = &model.slots[name];
    let text = &model.slots[text];
    let comes_first = text.sites.iter().all(|later| {
        name.sites.iter().any(|site| {
            site.position < later.position && later.branches.starts_with(&site.branches)
        })
    });
    name.origin == Origin::Read
        && name.kind == Kind::Integer
        && name.name != "caseno"
        && model.is_within(text.scope, name.scope)
        && comes_first
}

/// No value is lower than this, by the constant limits. `None` if they do not show one.
fn least(model: &Model, expr: &Expr) -> Option<i128> {
    match expr {
        Expr::Constant(value) => Some(*value),
        Expr::Slot(slot) => Some(model.slots[*slot].low).filter(|&low| low != i128::MIN),
        Expr::Binary(operator, left, right) => {
            let lows = [least(model, left)?, least(model, right)?];
            let rises_with_both = match operator {
                Operator::Add | Operator::Min | Operator::Max => true,
                Operator::Subtract => matches!(**right, Expr::Constant(_)),
                Operator::Multiply | Operator::Power => lows[0] > 0 && lows[1] >= 0,
                Operator::Divide | Operator::Remainder => false,
            };
            operator.apply(lows[0], lows[1]).ok().filter(|_| rises_with_both)
        }
        _ => None,
    }
}
