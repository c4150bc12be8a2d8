//! Working out from the rules what each name is: an integer, a decimal, a long number or text.

use crate::format::fault::{FormatFault, Span};
use crate::format::model::{Kind, LINE, Model, Origin, SlotId};
use crate::format::number::MAX_PLACES;
use crate::format::syntax::{Form, Term};

/// Gives the names that no rule says a kind of. In arithmetic, they are integers.
pub fn settle_kinds(model: &mut Model, rules: &[Term]) -> Result<Vec<String>, FormatFault> {
    for rule in rules {
        let is_unknown =
            |(name, _): &(&str, Span)| !model.reads(name) && rule.element_with(name).is_none();
        if let Some((name, span)) = rule.names().into_iter().find(is_unknown) {
            let fault = FormatFault::new(&span, format!("the layout never reads `{name}`"));
            return Err(fault.hint(advice_on_unknown(model, name)));
        }
    }
    for line in model.named(LINE).collect::<Vec<_>>() {
        model.slots[line].kind = Kind::Text;
    }
    // Functions say what a name is. Only a name that none speaks of is an integer by default.
    for rule in rules {
        note_declared(model, rule)?;
    }
    for rule in rules {
        note_compared_texts(model, rule);
    }
    let undeclared = model.slots.iter().filter(|slot| slot.kind == Kind::Any);
    let undeclared = undeclared.map(|slot| slot.name.clone()).collect();
    for rule in rules {
        note_arithmetic(model, rule);
    }
    Ok(undeclared)
}

fn advice_on_unknown(model: &Model, name: &str) -> String {
    // These come from copying a page as it is shown, which also turns 10^5 into 105.
    if name.contains(|letter| ('\u{1d400}'..='\u{1d7ff}').contains(&letter)) {
        return "this is a mathematical letter, not a plain one; look for lost exponents too, as in 105 for 10^5".into();
    }
    let read = model.slots.iter().filter(|slot| slot.origin == Origin::Read);
    let mut known: Vec<String> = read.map(|slot| format!("`{}`", slot.name)).collect();
    known.dedup();
    let on_index = if ["i", "j"].contains(&name) {
        "; an index such as that of `a[i]` needs no range"
    } else {
        ""
    };
    format!("its names are {}{on_index}", known.join(", "))
}

fn slots_of(model: &Model, term: &Term) -> Vec<SlotId> {
    term.name().map_or(Vec::new(), |name| model.named(name).collect())
}

fn is_quoted(term: &Term) -> bool {
    matches!(term.form, Form::Quoted(_))
}

fn declared_kind(function: &str, rest: &[Term]) -> Result<Option<Kind>, FormatFault> {
    Ok(match (function, rest) {
        ("len" | "chars", _) => Some(Kind::Text),
        ("count" | "in", [second, ..]) if is_quoted(second) => Some(Kind::Text),
        ("digits", _) => Some(Kind::Digits),
        ("real", [places]) => match places.form {
            Form::Number { scaled: 0, .. } => Some(Kind::Integer),
            Form::Number { scaled, places: 0 } if scaled <= MAX_PLACES.into() => {
                Some(Kind::Decimal(scaled as u32))
            }
            _ => {
                let message = format!("expected a number of places from 0 to {MAX_PLACES}");
                return Err(FormatFault::new(&places.span, message));
            }
        },
        _ => None,
    })
}

fn note_declared(model: &mut Model, term: &Term) -> Result<(), FormatFault> {
    if let Form::Call(function, arguments) = &term.form
        && let Some(kind) = declared_kind(function, &arguments[1..])?
    {
        for id in slots_of(model, &arguments[0]) {
            let slot = &mut model.slots[id];
            match (slot.kind, kind) {
                (Kind::Any, _) => slot.kind = kind,
                (Kind::Integer, Kind::Digits) => {}
                (old, _) if old == kind => {}
                (old, _) => {
                    let message = format!(
                        "`{}` is {}, so it cannot be {} too",
                        slot.name,
                        describe(old),
                        describe(kind)
                    );
                    return Err(FormatFault::new(&term.span, message));
                }
            }
        }
    }
    term.children().into_iter().try_for_each(|child| note_declared(model, child))
}

/// In `s != t` and `s == "YES"`, text on one side makes the other side text.
fn note_compared_texts(model: &mut Model, term: &Term) {
    let children = term.children();
    if matches!(term.form, Form::Chain(..)) {
        let compared: Vec<SlotId> =
            children.iter().flat_map(|child| slots_of(model, child)).collect();
        let has_text = compared.iter().any(|&slot| model.slots[slot].kind == Kind::Text);
        if has_text || children.iter().any(|child| is_quoted(child)) {
            default_to(model, compared, Kind::Text);
        }
    }
    for child in children {
        note_compared_texts(model, child);
    }
}

fn note_arithmetic(model: &mut Model, term: &Term) {
    default_to(model, slots_of(model, term), Kind::Integer);
    let takes_any_name = matches!(term.form, Form::Call("distinct" | "sorted" | "index", _));
    for child in term.children() {
        if !(takes_any_name && child.name().is_some()) {
            note_arithmetic(model, child);
        }
    }
}

fn default_to(model: &mut Model, slots: Vec<SlotId>, kind: Kind) {
    for slot in slots {
        if model.slots[slot].kind == Kind::Any {
            model.slots[slot].kind = kind;
        }
    }
}

fn describe(kind: Kind) -> String {
    match kind {
        Kind::Any | Kind::Text => "text".into(),
        Kind::Integer => "an integer".into(),
        Kind::Decimal(places) => format!("a decimal of {places} places"),
        Kind::Digits => "a number of any length".into(),
    }
}
