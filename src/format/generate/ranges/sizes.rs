//! The names that make a case large, and keeping a case within memory.

use super::bounds::range_of;
use super::first_ranges::add_if_possible;
use super::interval::{INFINITY, Interval};
use super::network::{Network, product_of};
use super::solver::RangeSolver;
use crate::Error;
use crate::base::grouped;
use crate::format::model::{
    CASES, Comparison, Expr, FILE, Head, Kind, Measure, Origin, Property, ScopeId, Slot, SlotId,
};

/// Unless the rules ask for more, a repeat of a case holds no more tokens or characters than this.
pub const USUAL_VOLUME: i128 = 10_000_000;

/// A case is made in memory, so no rule can ask for more than this.
const MAX_VOLUME: i128 = 200_000_000;

/// How many tokens or characters one repeat, with those round it, gives a case.
pub struct Volume(Expr);

impl Volume {
    pub fn range(&self, ranges: &[Interval]) -> Interval {
        range_of(&self.0, ranges)
    }
}

pub fn volumes(network: &Network) -> Vec<Volume> {
    let model = network.model;
    let passes_round = |scope| {
        let repeats = model.outward_from(scope).filter(|&scope| scope != CASES && scope != FILE);
        repeats.map(|scope| Expr::Slot(network.passes[scope]))
    };
    let mut products = Vec::new();
    for (id, scope) in ScopeId::numbered(&model.scopes).filter(|(_, scope)| scope.revisit.is_none())
    {
        products.extend(product_of(passes_round(id)));
        // Rows with no columns are still lines.
        if let [rows @ .., _] = &scope.counts[..]
            && !rows.is_empty()
        {
            products.extend(product_of(passes_round(scope.parent).chain(rows.iter().cloned())));
        }
    }
    for (id, slot) in SlotId::numbered(&model.slots) {
        if let Some(length) = network.model.length_of(id) {
            products.extend(product_of(passes_round(slot.scope).chain([Expr::Slot(length)])));
        }
    }
    products.into_iter().map(Volume).collect()
}

/// Keeps each repeat to the `wanted` volume if the rules allow, and in any case within memory.
pub fn limit_volumes(
    network: &mut Network,
    ranges: &mut Vec<Interval>,
    wanted: Option<u64>,
) -> Result<(), Error> {
    let wanted = wanted.map(|volume| USUAL_VOLUME.min(volume.into()));
    for volume in volumes(network) {
        // Only the length of a listed word, or of a number with limits of its own, is still open.
        let is_open = |slot: SlotId| slot < network.passes[FILE] && ranges[slot].high == INFINITY;
        if volume.0.slots().into_iter().any(is_open) {
            continue;
        }
        let is_limited = wanted.into_iter().chain([USUAL_VOLUME, MAX_VOLUME]).any(|most| {
            let limit = Expr::compare(Comparison::AtMost, volume.0.clone(), Expr::Constant(most));
            volume.range(ranges).high <= most || add_if_possible(network, ranges, &[limit])
        });
        if !is_limited {
            return Err(Error::Usage(format!(
                "a case would have more than {} tokens or characters, which is too large to generate",
                grouped(MAX_VOLUME as u64)
            )));
        }
    }
    Ok(())
}

/// By variable: whether it is a count, a length or a number of vertices.
pub fn size_flags(network: &Network) -> Vec<bool> {
    let is_size =
        |slot: &Slot| slot.is_count || matches!(slot.origin, Origin::Measured(_, Measure::Length));
    let mut flags: Vec<bool> = network.variables.iter().map(is_size).collect();
    for (id, scope) in network.model.inner_scopes() {
        flags[network.passes[id]] = scope.counts.is_empty() && scope.revisit.is_none();
    }
    for set in &network.sets {
        if let Property::Graph { vertices, .. } = &set.property {
            vertices.slots().into_iter().for_each(|slot| flags[slot] = true);
        }
    }
    for length in network.model.slot_ids().filter_map(|text| network.model.length_of(text)) {
        for condition in network.conditions_on(length) {
            if let Some((Comparison::Equal, other)) = condition.as_limit_on(length) {
                for slot in other.slots() {
                    flags[slot] |= network.variables[slot].origin == Origin::Read;
                }
            }
        }
    }
    for slot in network.model.slot_ids().filter(|&slot| numbers_things(network, slot)) {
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
        network.variable_ids().filter(|&slot| flags[slot] && !is_listed(slot)).collect();
    sizes.sort_by_key(|&slot| network.variables[slot].last_position());
    sizes
}

pub fn keep_small(solver: &mut RangeSolver, size: SlotId, scale: u64) {
    let least = solver.least(size);
    let _ = solver.try_narrow(size, Interval::at_most(least.saturating_add(scale.into())));
}

/// Whether the rules name words that the text may be.
pub fn is_one_of_some_words(network: &Network, ranges: &[Interval], text: SlotId) -> bool {
    network.variables[text].measures.iter().any(|&measure| {
        matches!(network.variables[measure].origin, Origin::Measured(_, Measure::OneOf(_)))
            && ranges[measure] != Interval::FALSE
    })
}
