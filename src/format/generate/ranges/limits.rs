//! The ranges that drawing starts from: the rules, narrowed by the request and by what fits in memory.

use super::first_ranges::{start, unmet};
use super::implied;
use super::interval::{INFINITY, Interval};
use super::network::Network;
use super::requested::{choose_count_of_cases, narrowed_by_request};
use super::sizes::{
    is_one_of_some_words, keep_small, limit_volume, make_largest, sizes_in_order, volumes,
};
use super::solver::RangeSolver;
use crate::Error;
use crate::base::escape;
use crate::format::generate::request::{Request, Sizes};
use crate::format::model::{Kind, Model, Origin, SlotId};

/// How far past its least a repeat with an ending goes, if no rule limits it.
const DEFAULT_PASSES: i128 = 20;

pub fn settle<'m>(
    model: &'m Model,
    request: &Request,
) -> Result<(Network<'m>, Vec<Interval>), Error> {
    let mut network = Network::new(model);
    implied::add_for_texts(&mut network);
    implied::add_for_neighbours(&mut network);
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

/// A repeat with an ending has no count for a rule to limit, but may have one on its index.
fn limit_open_repeats(solver: &mut RangeSolver) {
    let network = solver.network;
    for (id, scope) in network.model.inner_scopes() {
        let passes = network.passes[id];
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
