//! The ranges that the rules leave, once they are narrowed by `--set` and by the count of cases.

use super::implied;
use super::interval::Interval;
use super::network::Network;
use super::requested::{choose_count_of_cases, narrowed_by_request};
use super::sizes::{USUAL_VOLUME, is_one_of_some_words, keep_small};
use super::solver::RangeSolver;
use crate::Error;
use crate::base::escape;
use crate::format::generate::request::Request;
use crate::format::model::{CASES, GraphShape, Kind, Model, Origin, Property, ScopeId, SlotId};

/// How far past its least a repeat with an ending goes, if no rule limits it.
const DEFAULT_PASSES: u64 = 20;

pub fn settle<'m>(
    model: &'m Model,
    request: &Request,
) -> Result<(Network<'m>, Vec<Interval>), Error> {
    let network = network_of(model, |_| true);
    let mut solver = narrowed_by_request(&network, request)?;
    raise_least_amounts(&mut solver);
    choose_count_of_cases(&mut solver, request.amount)?;
    limit_by_indexes(&mut solver);
    for scope in open_repeats(model, request)? {
        keep_small(&mut solver, network.passes[scope], DEFAULT_PASSES);
    }
    require_ranges(&solver)?;
    let ranges = solver.ranges;
    Ok((network, ranges))
}

/// How many cases the rules allow, if each has at least these sizes.
pub fn most_cases(
    model: &Model,
    request: &Request,
    sizes: &[(SlotId, i128)],
) -> Result<i128, Error> {
    let network = network_of(model, |_| true);
    let mut solver = narrowed_by_request(&network, request)?;
    raise_least_amounts(&mut solver);
    for &(size, least) in sizes {
        let _ = solver.try_narrow(size, Interval::at_least(least));
    }
    Ok(solver.ranges[network.passes[CASES]].high)
}

fn network_of(model: &Model, keeps_set: fn(&Property) -> bool) -> Network<'_> {
    let mut network = Network::new(model);
    implied::add_for_texts(&mut network);
    implied::add_for_neighbours(&mut network);
    network.sets.retain(|set| keeps_set(&set.property));
    implied::add_for_sets(&mut network);
    network
}

/// Under `a != b; 1 <= a, b <= n`, `n` is at least 2. A limit on `sum(n)` then allows fewer cases.
fn raise_least_amounts(solver: &mut RangeSolver) {
    let totals = solver.network.totals.iter().filter(|total| total.scope == CASES);
    for &slot in totals.flat_map(|total| &total.amount_inputs) {
        if solver.ranges[slot].is_bounded() {
            let least = solver.least(slot);
            let _ = solver.try_narrow(slot, Interval::at_least(least));
        }
    }
}

/// A repeat with an ending has no count for a rule to limit, but may have one on its index.
fn limit_by_indexes(solver: &mut RangeSolver) {
    let network = solver.network;
    for (id, scope) in network.model.inner_scopes() {
        if let Some(index) = scope.index.filter(|&index| !solver.ranges[index].is_empty()) {
            let _ =
                solver.try_narrow(network.passes[id], Interval::at_most(solver.ranges[index].high));
        }
    }
}

/// The repeats with an ending that no rule means to limit. That the values run out under `distinct`
/// is no such limit.
fn open_repeats(model: &Model, request: &Request) -> Result<Vec<ScopeId>, Error> {
    let with_ending = model.inner_scopes().filter(|(_, scope)| scope.counts.is_empty());
    let mut scopes: Vec<ScopeId> = with_ending.map(|(id, _)| id).collect();
    if !scopes.is_empty() {
        let network = network_of(model, |property| {
            matches!(
                property,
                Property::Permutation { .. } | Property::Graph { shape: GraphShape::Tree, .. }
            )
        });
        let mut solver = narrowed_by_request(&network, request)?;
        limit_by_indexes(&mut solver);
        scopes.retain(|&scope| solver.ranges[network.passes[scope]].high > USUAL_VOLUME);
    }
    Ok(scopes)
}

fn require_ranges(solver: &RangeSolver) -> Result<(), Error> {
    let network = solver.network;
    for (id, slot) in SlotId::numbered(&network.model.slots) {
        let is_open = |slot: SlotId| {
            let range = solver.ranges[slot];
            !range.is_empty() && !range.is_bounded()
        };
        let is_missing = match slot.kind {
            _ if slot.origin != Origin::Read || slot.name == "caseno" => false,
            Kind::Text => {
                is_open(network.model.length_of(id).unwrap_or(id))
                    && !is_one_of_some_words(network, &solver.ranges, id)
            }
            Kind::Digits => is_open(network.model.length_of(id).unwrap_or(id)) && is_open(id),
            _ => is_open(id),
        };
        if is_missing {
            let name = escape(slot.name.as_bytes());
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
