//! The ranges that drawing starts from: the rules, narrowed by the request and by what fits in memory.

use super::bounds::{Conflict, range_of};
use super::implied;
use super::interval::{INFINITY, Interval, last_where};
use super::network::{Network, product_of};
use super::request::{Amount, Narrowing, Request, Sizes};
use super::solver::RangeSolver;
use crate::Error;
use crate::format::model::{
    CASES, Comparison, Expr, FILE, Head, Kind, Measure, Model, Origin, Property, Slot, SlotId,
};
use crate::format::number::show_scaled;
use crate::text::{counted, escape, grouped};

const DEFAULT_CASES: u64 = 10;
/// How far past its least a repeat with an ending goes, if no rule limits it.
const DEFAULT_PASSES: i128 = 20;
/// Unless the rules ask for more, a repeat of a case holds no more tokens or characters than this.
const USUAL_VOLUME: i128 = 10_000_000;
/// A case is made in memory, so no rule can ask for more than this.
const MAX_VOLUME: i128 = 200_000_000;

/// How many tokens or characters one repeat, with those round it, gives a case.
pub struct Volume(Expr);

impl Volume {
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        range_of(&self.0, ranges)
    }
}

pub fn settle<'m>(
    model: &'m Model,
    request: &Request,
) -> Result<(Network<'m>, Vec<Interval>), Error> {
    let mut network = Network::new(model);
    implied::add_for_texts(&mut network);
    implied::add_for_sets(&mut network);
    let mut solver = narrowed_by_request(&network, request)?;
    choose_count_of_cases(&mut solver, request.amount)?;
    limit_open_repeats(&mut solver);
    require_ranges(&solver)?;
    let mut ranges = solver.ranges;
    for volume in volumes(&network) {
        limit_volume(&mut network, &mut ranges, volume)?;
    }
    let mut solver = start(&network, ranges).map_err(|rule| unmet(model, rule))?;
    let sizes = sizes_in_order(&network, &solver.ranges);
    if let Some(scale) = request.scale {
        sizes.iter().for_each(|&size| keep_small(&mut solver, size, scale));
    }
    if let Sizes::LargestOf(size) = request.emphasis.sizes {
        make_largest(&mut solver, size);
    }
    let ranges = solver.ranges;
    Ok((network, ranges))
}

/// The error holds the rule to blame.
pub fn start<'n>(
    network: &'n Network,
    ranges: Vec<Interval>,
) -> Result<RangeSolver<'n>, Option<usize>> {
    let mut solver = RangeSolver::new(network, ranges);
    let mut slots = 0..network.variables.len();
    let settled = slots.try_for_each(|slot| solver.narrow(slot, Interval::ALL));
    match settled.and_then(|()| solver.propagate()) {
        Ok(()) => Ok(solver),
        Err(Conflict) => Err(solver.blamed),
    }
}

fn unmet(model: &Model, rule: Option<usize>) -> Error {
    let contradicts = |slot: &&Slot| slot.low > slot.high;
    Error::Usage(match (model.slots.iter().find(contradicts), rule) {
        (Some(slot), _) => {
            format!("the rules cannot be met: they leave `{}` no value", shown(slot))
        }
        (None, Some(rule)) => format!(
            "the rules cannot be met: `{}` contradicts the others",
            escape(model.rules[rule].as_bytes())
        ),
        (None, None) => "the rules cannot be met: they leave a count no value".into(),
    })
}

fn shown(slot: &Slot) -> String {
    escape(slot.name.as_bytes())
}

pub fn narrowed_by_request<'n>(
    network: &'n Network,
    request: &Request,
) -> Result<RangeSolver<'n>, Error> {
    let model = network.model;
    let mut ranges = network.first_ranges();
    let forbids_cases = matches!(model.head, Head::Counted(count) if ranges[count].high < 1);
    if request.amount != Some(Amount::Cases(0)) && !forbids_cases {
        ranges[network.passes[CASES]].low = 1;
    }
    let mut solver = start(network, ranges).map_err(|rule| unmet(model, rule))?;
    for narrowing in &request.narrowings {
        apply(&mut solver, narrowing)?;
    }
    Ok(solver)
}

fn apply(solver: &mut RangeSolver, narrowing: &Narrowing) -> Result<(), Error> {
    let network = solver.network;
    let slots = &network.model.slots;
    let refusal = |reason: String| Error::Usage(format!("--set {narrowing}: {reason}"));
    let is_named = |&id: &SlotId| {
        slots[id].name == narrowing.name && !matches!(slots[id].origin, Origin::Recalled(_))
    };
    let name = escape(narrowing.name.as_bytes());
    let named: Vec<SlotId> = (0..slots.len()).filter(is_named).collect();
    if named.is_empty() {
        return Err(refusal(format!("the format has no `{name}`")));
    }
    for slot in named {
        let slot = if slots[slot].kind == Kind::Text { length_of(network, slot) } else { slot };
        let places = network.variables[slot].kind.places();
        let Some((low, high)) = narrowing.scaled(places) else {
            let wanted =
                if places == 0 { "whole numbers".into() } else { counted(places.into(), "place") };
            return Err(refusal(format!("`{name}` takes {wanted}, within 128 bits")));
        };
        if solver.try_narrow(slot, Interval::new(low, high)).is_err() {
            let allowed = solver.ranges[slot];
            return Err(refusal(match solver.blamed {
                Some(rule) if !allowed.intersect(Interval::new(low, high)).is_empty() => {
                    let rule = escape(network.model.rules[rule].as_bytes());
                    format!("then `{rule}` cannot be met")
                }
                _ => format!("the rules allow {}", in_words(allowed, places)),
            }));
        }
    }
    Ok(())
}

fn length_of(network: &Network, text: SlotId) -> SlotId {
    network.model.length_of(text).unwrap_or(text)
}

fn in_words(range: Interval, places: u32) -> String {
    let low = show_scaled(range.low, places);
    let high = show_scaled(range.high, places);
    match range {
        _ if range.is_empty() => "no value".into(),
        _ if range.low == range.high => format!("only {low}"),
        _ if range.high == INFINITY => format!("{low} or more"),
        _ if range.low == -INFINITY => format!("{high} or less"),
        _ => format!("{low} to {high}"),
    }
}

fn choose_count_of_cases(solver: &mut RangeSolver, amount: Option<Amount>) -> Result<(), Error> {
    let model = solver.network.model;
    let count = solver.network.passes[CASES];
    let is_empty_file = matches!(model.head, Head::ToTheEnd) && model.preamble.is_empty();
    let allowed =
        solver.ranges[count].intersect(Interval::new(is_empty_file.into(), u64::MAX.into()));
    let wanted = match amount {
        Some(Amount::Cases(cases)) => {
            let cases_allowed = allowed.contains(cases.into());
            if cases_allowed && solver.try_narrow(count, Interval::only(cases.into())).is_ok() {
                return Ok(());
            }
            let allowed =
                in_words(solver.ranges[count].intersect(Interval::at_least(allowed.low)), 0);
            let reason = if cases_allowed {
                "that many".into()
            } else {
                format!("it; they allow {allowed}")
            };
            return Err(Error::Usage(format!("--cases {cases}: the rules do not allow {reason}")));
        }
        Some(Amount::AboutCases(cases) | Amount::Bytes(cases)) => allowed.nearest(cases.into()),
        None => allowed.nearest(DEFAULT_CASES.into()),
    };
    let mark = solver.mark();
    for side in [Interval::new(allowed.low, wanted), Interval::new(wanted, allowed.high)] {
        if solver.try_narrow(count, side).is_err() {
            continue;
        }
        let side = solver.ranges[count];
        let step = if side.high <= wanted { -1 } else { 1 };
        let mut nearby = (0..1000).map(|distance| side.nearest(wanted) + step * distance);
        if nearby.any(|cases| solver.try_narrow(count, Interval::only(cases)).is_ok()) {
            return Ok(());
        }
        solver.undo(mark);
    }
    Err(unmet(model, solver.blamed))
}

/// A repeat with an ending has no count for a rule to limit, but may have one on its index.
fn limit_open_repeats(solver: &mut RangeSolver) {
    let network = solver.network;
    for (scope, &passes) in network.model.scopes.iter().zip(&network.passes).skip(CASES + 1) {
        if let Some(index) = scope.index.filter(|&index| !solver.ranges[index].is_empty()) {
            let _ = solver.try_narrow(passes, Interval::at_most(solver.ranges[index].high));
        }
        if scope.counts.is_empty() && solver.ranges[passes].high == INFINITY {
            keep_small(solver, passes, DEFAULT_PASSES as u64);
        }
    }
}

fn require_ranges(solver: &RangeSolver) -> Result<(), Error> {
    let network = solver.network;
    for (id, slot) in network.model.slots.iter().enumerate() {
        let is_open = |slot: SlotId| {
            let range = solver.ranges[slot];
            !range.is_empty() && !range.is_bounded()
        };
        let is_missing = match slot.kind {
            _ if slot.origin != Origin::Read || slot.name == "caseno" => false,
            Kind::Text => {
                is_open(length_of(network, id))
                    && !is_one_of_some_words(network, &solver.ranges, id)
            }
            Kind::Digits => is_open(length_of(network, id)) && is_open(id),
            _ => is_open(id),
        };
        if is_missing {
            let name = shown(slot);
            let limited = match slot.kind {
                Kind::Text => format!("len({name})"),
                Kind::Digits => format!("digits({name})"),
                _ => name.clone(),
            };
            let flag = if slot.kind == Kind::Digits { &limited } else { &name };
            return Err(Error::Usage(format!(
                "`{name}` has no range to draw from; add a rule such as `1 <= {limited} <= 100`, or give --set '{flag}=1..100'"
            )));
        }
    }
    Ok(())
}

/// Whether the rules name words that the text may be.
fn is_one_of_some_words(network: &Network, ranges: &[Interval], text: SlotId) -> bool {
    network.variables[text].measures.iter().any(|&measure| {
        matches!(network.variables[measure].origin, Origin::Measured(_, Measure::OneOf(_)))
            && ranges[measure] != Interval::FALSE
    })
}

pub fn volumes(network: &Network) -> Vec<Volume> {
    let model = network.model;
    let passes_round = |scope| {
        let repeats = model.outward_from(scope).filter(|&scope| scope != CASES && scope != FILE);
        repeats.map(|scope| Expr::Slot(network.passes[scope]))
    };
    let mut products = Vec::new();
    for (id, scope) in model.scopes.iter().enumerate().filter(|(_, scope)| scope.replays.is_none())
    {
        products.extend(product_of(passes_round(id)));
        // Rows with no columns are still lines.
        if let [rows @ .., _] = &scope.counts[..]
            && !rows.is_empty()
        {
            products.extend(product_of(passes_round(scope.parent).chain(rows.iter().cloned())));
        }
    }
    for (id, slot) in model.slots.iter().enumerate() {
        if let Some(length) = network.model.length_of(id) {
            products.extend(product_of(passes_round(slot.scope).chain([Expr::Slot(length)])));
        }
    }
    products.into_iter().map(Volume).collect()
}

fn limit_volume(
    network: &mut Network,
    ranges: &mut Vec<Interval>,
    volume: Volume,
) -> Result<(), Error> {
    let range = volume.range(ranges);
    // Only the length of a listed word, or of a number with limits of its own, is still open.
    let is_open = |slot: SlotId| slot < network.model.slots.len() && ranges[slot].high == INFINITY;
    if range.high <= USUAL_VOLUME || volume.0.slots().into_iter().any(is_open) {
        return Ok(());
    }
    for most in [USUAL_VOLUME, MAX_VOLUME] {
        let mut limited = network.clone();
        limited.compare(None, volume.0.clone(), Comparison::AtMost, Expr::Constant(most));
        if let Ok(narrower) = start(&limited, ranges.clone()).map(|solver| solver.ranges) {
            *ranges = narrower;
            *network = limited;
            return Ok(());
        }
    }
    Err(Error::Usage(format!(
        "a case would have more than {} tokens or characters, which is too large to generate",
        grouped(MAX_VOLUME as u64)
    )))
}

/// By variable: whether it is a count, a length or a number of vertices.
pub fn size_flags(network: &Network) -> Vec<bool> {
    let is_size =
        |slot: &Slot| slot.is_count || matches!(slot.origin, Origin::Measured(_, Measure::Length));
    let mut flags: Vec<bool> = network.variables.iter().map(is_size).collect();
    for (scope, &passes) in network.model.scopes.iter().zip(&network.passes).skip(CASES + 1) {
        flags[passes] = scope.counts.is_empty() && scope.replays.is_none();
    }
    for set in &network.sets {
        if let Property::Graph { vertices, .. } = &set.property {
            vertices.slots().into_iter().for_each(|slot| flags[slot] = true);
        }
    }
    for length in (0..network.model.slots.len()).filter_map(|text| network.model.length_of(text)) {
        for condition in network.conditions_on(length) {
            if let Some((Comparison::Equal, other)) = condition.as_limit_on(length) {
                other.slots().into_iter().for_each(|slot| flags[slot] = true);
            }
        }
    }
    for slot in (0..network.model.slots.len()).filter(|&slot| numbers_things(network, slot)) {
        flags[slot] = true;
    }
    if let Head::Counted(count) = network.model.head {
        flags[count] = false;
    }
    flags
}

/// Whether the name is like `n` in `1 <= u, v <= n`: the ceiling of a name in a repeat, and small
/// enough to be a number of things. A larger one is a limit on values, which must stay free.
fn numbers_things(network: &Network, id: SlotId) -> bool {
    let slot = &network.variables[id];
    let is_ceiling = |condition: &Expr| match condition.as_limit_on(id) {
        Some((Comparison::AtLeast | Comparison::Greater, &Expr::Slot(below))) => {
            let inner = network.variables[below].scope;
            inner > CASES && inner != slot.scope && network.model.is_within(inner, slot.scope)
        }
        _ => false,
    };
    slot.origin == Origin::Read
        && slot.kind == Kind::Integer
        && slot.high <= USUAL_VOLUME
        && network.conditions_on(id).any(is_ceiling)
}

/// The sizes that can be chosen. That leaves out the length of a word that comes from a list.
pub fn sizes_in_order(network: &Network, ranges: &[Interval]) -> Vec<SlotId> {
    let flags = size_flags(network);
    let is_listed = |slot: SlotId| match network.variables[slot].origin {
        Origin::Measured(text, _) => is_one_of_some_words(network, ranges, text),
        _ => false,
    };
    let mut sizes: Vec<SlotId> =
        (0..flags.len()).filter(|&slot| flags[slot] && !is_listed(slot)).collect();
    sizes.sort_by_key(|&slot| network.variables[slot].last_position());
    sizes
}

fn keep_small(solver: &mut RangeSolver, size: SlotId, scale: u64) {
    let range = solver.ranges[size].intersect(Interval::at_most(MAX_VOLUME));
    let too_small = last_where(range, |high| !solver.allows(size, Interval::at_most(high)));
    let least = too_small.map_or(range.low, |high| high + 1);
    let _ = solver.try_narrow(size, Interval::at_most(least.saturating_add(scale.into())));
}

fn make_largest(solver: &mut RangeSolver, size: SlotId) {
    let range = solver.ranges[size];
    if let Some(largest) = last_where(range, |low| solver.allows(size, Interval::at_least(low))) {
        let _ = solver.try_narrow(size, Interval::at_least(largest));
    }
}
