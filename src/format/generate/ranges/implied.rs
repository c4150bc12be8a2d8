//! Constraints that follow from the rules on texts and on whole repeats. With them a count is drawn
//! so that what depends on it stays possible.

use super::interval::power;
use super::network::{KeyedSet, Network, Requirement};
use crate::format::generate::alphabet::{counted_sets, fixed_alphabet};
use crate::format::model::Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::format::model::{
    CharSet, Demand, Expr, GraphShape, Key, Kind, Measure, Operator, Origin, Property, SlotId,
};

pub fn plus(expr: Expr, constant: i128) -> Expr {
    Expr::binary(Operator::Add, expr, Expr::Constant(constant))
}

/// `n * (n - 1) / 2`.
pub fn pairs_of(count: &Expr) -> Expr {
    let twice = Expr::binary(Operator::Multiply, count.clone(), plus(count.clone(), -1));
    Expr::binary(Operator::Divide, twice, Expr::Constant(2))
}

pub fn add_for_texts(network: &mut Network) {
    let model = network.model;
    for text in model.slot_ids() {
        let Some(length) = network.model.length_of(text) else { continue };
        let alphabet = fixed_alphabet(model, text);
        let mut apart: Vec<(SlotId, &CharSet)> = Vec::new();
        for (count, set) in counted_sets(model, text) {
            let has_none =
                alphabet.as_ref().is_some_and(|all| !all.iter().any(|&c| set.contains(c)));
            let most = if has_none { Expr::Constant(0) } else { Expr::Slot(length) };
            network.compare(None, Expr::Slot(count), AtMost, most);
            if apart.iter().all(|(_, other)| !set.chars.iter().any(|&c| other.contains(c))) {
                apart.push((count, set));
            }
        }
        let counts = apart.iter().map(|&(count, _)| Expr::Slot(count));
        let Some(sum) = counts.reduce(|sum, next| Expr::binary(Operator::Add, sum, next)) else {
            continue;
        };
        let is_counted = |&character: &char| apart.iter().any(|(_, set)| set.contains(character));
        let covers_all = alphabet.is_some_and(|all| all.iter().all(is_counted));
        network.compare(None, sum, if covers_all { Equal } else { AtMost }, Expr::Slot(length));
    }
}

/// `a[i] < a[i+1]` is `sorted` and `distinct`, which are met by a plan.
pub fn add_for_neighbours(network: &mut Network) {
    let model = network.model;
    for clause in model.clauses() {
        let previous_values = model.previous_values(clause.scope);
        for (previous, slot) in previous_values
            .into_iter()
            .filter(|&(_, slot)| model.slots[slot].origin == Origin::Read)
        {
            let Some((comparison, &Expr::Slot(other))) = clause.as_limit_on(slot) else { continue };
            let value = Expr::Slot(slot);
            let rising = match comparison {
                _ if other != previous || model.is_optional(slot) => continue,
                Greater | AtLeast => value.clone(),
                Less | AtMost => Expr::Negated(Box::new(value.clone())),
                Equal | NotEqual => continue,
            };
            let set = |property, key| KeyedSet {
                rule: clause.rule,
                scope: clause.scope,
                property,
                keys: vec![Key::Number(key)],
            };
            if let Demand::Holds(condition) = &clause.demand {
                network.neighbour_orders.push(condition.clone());
            }
            network.sets.push(set(Property::Sorted, rising));
            network.sets.extend(
                matches!(comparison, Less | Greater).then(|| set(Property::Distinct, value)),
            );
        }
    }
}

pub fn add_for_sets(network: &mut Network) {
    for set in network.sets.clone() {
        let rule = Some(set.rule);
        let passes = Expr::Slot(network.passes[set.scope]);
        match (&set.property, &set.keys[..]) {
            (Property::Permutation { first }, [Key::Number(value)]) => {
                network.compare(rule, value.clone(), AtLeast, Expr::Constant(*first));
                network.compare(rule, value.clone(), AtMost, plus(passes, first.saturating_sub(1)));
                add_room(network, &set);
            }
            (Property::Graph { shape, vertices }, [Key::Number(from), Key::Number(to)]) => {
                for end in [from, to] {
                    network.compare(rule, end.clone(), AtLeast, Expr::Constant(1));
                    network.compare(rule, end.clone(), AtMost, vertices.clone());
                }
                if *shape != GraphShape::Connected {
                    network.compare(rule, from.clone(), NotEqual, to.clone());
                }
                let spanning = plus(vertices.clone(), -1);
                match shape {
                    GraphShape::Acyclic => {}
                    _ if skips_passes(network, &set) && *shape == GraphShape::Simple => {}
                    GraphShape::Simple => network.compare(rule, passes, AtMost, pairs_of(vertices)),
                    GraphShape::Tree if !skips_passes(network, &set) => {
                        network.compare(rule, passes, Equal, spanning);
                    }
                    _ => network.compare(rule, passes, AtLeast, spanning),
                }
            }
            (Property::Distinct, _) => {
                add_room(network, &set);
                add_least_sum(network, &set);
            }
            _ => {}
        }
    }
}

/// Whether some passes may give the set no member.
pub fn skips_passes(network: &Network, set: &KeyedSet) -> bool {
    set.keys.iter().flat_map(slots_of).any(|slot| network.is_optional(slot))
}

pub fn slots_of(key: &Key) -> Vec<SlotId> {
    match key {
        Key::Number(expr) => expr.slots(),
        Key::Text(slot, _) => vec![*slot],
    }
}

fn add_room(network: &mut Network, set: &KeyedSet) {
    if skips_passes(network, set) {
        return;
    }
    let passes = network.passes[set.scope];
    match &set.keys[..] {
        [Key::Text(text, _)] => {
            if let Some(texts) = number_of_texts(network, *text) {
                network.compare(Some(set.rule), Expr::Slot(passes), AtMost, Expr::Constant(texts));
            }
        }
        keys => {
            let as_number = |key: &Key| match key {
                Key::Number(expr) => Some(expr.clone()),
                Key::Text(..) => None,
            };
            let Some(numbers) = keys.iter().map(as_number).collect() else { return };
            let inputs = keys.iter().flat_map(slots_of).chain([passes]).collect();
            network.add(
                Some(set.rule),
                Requirement::Room { scope: set.scope, keys: numbers },
                inputs,
            );
        }
    }
}

/// How many different texts the constant rules allow, if that is few enough to matter.
fn number_of_texts(network: &Network, text: SlotId) -> Option<i128> {
    let slots = &network.model.slots;
    for &measure in &slots[text].measures {
        if let Origin::Measured(_, Measure::OneOf(words)) = &slots[measure].origin
            && is_required(network, measure)
        {
            return Some(words.len() as i128);
        }
    }
    let length = &slots[network.model.length_of(text)?];
    let letters = match fixed_alphabet(network.model, text) {
        _ if slots[text].kind == Kind::Digits => return None,
        Some(alphabet) => alphabet.len() as i128,
        None => 26,
    };
    let shortest = length.low.max((!network.may_be_empty(text)).into());
    let lengths = (length.high < 64).then_some(shortest..=length.high)?;
    lengths.map(|length| power(letters, length)).try_fold(0, i128::checked_add)
}

fn is_required(network: &Network, measure: SlotId) -> bool {
    network.conditions_on(measure).any(|condition| *condition == Expr::Slot(measure))
}

/// Distinct values add up to at least `low + (low + 1) + ...`.
fn add_least_sum(network: &mut Network, set: &KeyedSet) {
    let [Key::Number(key @ Expr::Slot(slot))] = &set.keys[..] else { return };
    let low = network.variables[*slot].low;
    let total = network.totals.iter().find(|total| total.amount == *key && !total.is_conditional);
    let Some(total) = total.filter(|_| low != i128::MIN).map(|total| total.slot) else { return };
    let passes = Expr::Slot(network.passes[set.scope]);
    let floor = Expr::binary(Operator::Multiply, passes.clone(), Expr::Constant(low));
    let least = Expr::binary(Operator::Add, floor, pairs_of(&passes));
    network.compare(Some(set.rule), Expr::Slot(total), AtLeast, least);
}
