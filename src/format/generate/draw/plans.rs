//! Planning a repeat so that the rules over all of its passes hold. A plan is only a suggestion: a
//! row that another rule refuses is flipped, exchanged for a later one, or drawn afresh.

use hashbrown::HashSet;

use super::drawer::{Drawer, RowPlan};
use super::members::{KeyTuple, KeyValue, SetMemory, compare};
use crate::format::generate::ranges::bounds::{Conflict, OrConflict, range_of};
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::network::KeyedSet;
use crate::format::generate::request::{Spread, TreeShape};
use crate::format::generate::samples::{
    add_simple_edges, any_edge, direct_without_cycles, distinct_tuples,
};
use crate::format::model::{Expr, GraphShape, Key, Property, ScopeId, SlotId};

/// After so many tries at a pass, the plans are set aside.
const PLANNED_TRIES: u32 = 8;
/// Where other rules refuse some tuples, so many are drawn for each that is needed.
const CANDIDATES_PER_ROW: usize = 4;
/// A longer repeat is drawn without a plan, which would take too much memory.
const MAX_PLANNED_PASSES: u64 = 10_000_000;

impl<'b> Drawer<'b> {
    pub fn sets_of(&self, scope: ScopeId) -> impl Iterator<Item = (usize, &'b KeyedSet)> + use<'b> {
        let blueprint = self.blueprint;
        blueprint.scopes[scope].sets.iter().map(|&set| (set, &blueprint.network.sets[set]))
    }

    pub fn plan_repeat(&mut self, scope: ScopeId, passes: u64) -> OrConflict {
        self.plans[scope].clear();
        let mut sets: Vec<(usize, &KeyedSet)> = self.sets_of(scope).collect();
        sets.sort_by_key(|(_, set)| match set.property {
            Property::Graph { shape: GraphShape::Tree | GraphShape::Connected, .. } => 0,
            Property::Graph { .. } => 1,
            Property::Permutation { .. } => 2,
            Property::Distinct => 2 + set.keys.len(),
            Property::Sorted => usize::MAX,
        });
        for (index, set) in sets {
            self.members[index] = SetMemory::new(self.vertices_to_connect(set, passes)?);
            let Some(slots) =
                self.plannable_slots(set).filter(|_| (1..=MAX_PLANNED_PASSES).contains(&passes))
            else {
                continue;
            };
            let Some(rows) = self.rows_for(set, &slots, passes as usize)? else { continue };
            let can_flip = matches!(set.property, Property::Graph { .. });
            let plan = self.put_in_order(set, RowPlan { slots, rows, is_sorted: false, can_flip });
            self.plans[scope].push(plan);
        }
        Ok(())
    }

    fn vertices_of(&self, set: &KeyedSet) -> Option<i128> {
        let Property::Graph { vertices, .. } = &set.property else { return None };
        range_of(vertices, &self.solver.ranges).single()
    }

    fn vertices_to_connect(&self, set: &KeyedSet, passes: u64) -> OrConflict<u32> {
        match self.vertices_of(set) {
            _ if !must_connect(&set.property) => Ok(0),
            Some(vertices) if vertices > i128::from(passes) + 1 => Err(Conflict),
            vertices => u32::try_from(vertices.unwrap_or(0)).map_err(|_| Conflict),
        }
    }

    /// The keys, if each is a name that every pass reads and no other plan has.
    fn plannable_slots(&self, set: &KeyedSet) -> Option<Vec<SlotId>> {
        let network = &self.blueprint.network;
        let is_free = |&slot: &SlotId| {
            network.variables[slot].scope == set.scope
                && network.model.scopes[set.scope].index != Some(slot)
                && !network.is_optional(slot)
                && self.plans[set.scope].iter().all(|plan| !plan.slots.contains(&slot))
        };
        set.keys.iter().map(|key| slot_of(key).filter(is_free)).collect()
    }

    fn has_rule(&self, set: &KeyedSet, is_it: impl Fn(&Property) -> bool) -> bool {
        let same_keys =
            |other: &KeyedSet| other.keys.iter().map(slot_of).eq(set.keys.iter().map(slot_of));
        self.sets_of(set.scope).any(|(_, other)| is_it(&other.property) && same_keys(other))
    }

    /// Which values come first, if a `sorted` rule starts with the set's first name.
    fn required_order(&self, set: &KeyedSet) -> Option<Spread> {
        let (_, sorted) = self.sets_of(set.scope).find(|(_, other)| {
            other.property == Property::Sorted && slot_of(&other.keys[0]) == slot_of(&set.keys[0])
        })?;
        let falls = matches!(sorted.keys[0], Key::Number(Expr::Negated(_)));
        Some(if falls { Spread::High } else { Spread::Low })
    }

    fn rows_for(
        &mut self,
        set: &KeyedSet,
        slots: &[SlotId],
        passes: usize,
    ) -> OrConflict<Option<Vec<KeyTuple>>> {
        if set.keys.iter().any(|key| matches!(key, Key::Text(..))) {
            return if self.required_order(set).is_some() {
                self.rows_with_text(set, passes).map(Some)
            } else {
                Ok(None)
            };
        }
        let ranges: Vec<Interval> = slots.iter().map(|&slot| self.solver.ranges[slot]).collect();
        if ranges.iter().any(|range| range.is_empty() || !range.is_bounded()) {
            return Err(Conflict);
        }
        let tuples = match set.property {
            Property::Graph { .. } => self.edges(set, passes)?.into_iter().map(Vec::from).collect(),
            // A sum decides each value as it comes.
            Property::Sorted if !self.blueprint.scopes[set.scope].totals.is_empty() => {
                return Ok(None);
            }
            Property::Sorted => {
                (0..passes).map(|_| self.any_tuple(slots)).collect::<OrConflict<_>>()?
            }
            Property::Permutation { .. } => distinct_tuples(&ranges, passes, &mut self.random),
            Property::Distinct => self.fitting_tuples(slots, &ranges, passes),
        };
        let as_member = |tuple: Vec<i128>| tuple.into_iter().map(KeyValue::Number).collect();
        Ok(Some(tuples.into_iter().map(as_member).collect()))
    }

    fn any_tuple(&mut self, slots: &[SlotId]) -> OrConflict<Vec<i128>> {
        let mark = self.solver.mark();
        let tuple = slots.iter().map(|&slot| self.draw_number(slot)).collect();
        self.solver.undo(mark);
        tuple
    }

    /// Different tuples that the other rules allow: in the slots' styles if that gives enough.
    fn fitting_tuples(
        &mut self,
        slots: &[SlotId],
        ranges: &[Interval],
        count: usize,
    ) -> Vec<Vec<i128>> {
        let windows: Vec<Interval> =
            slots.iter().map(|&slot| self.window_for(slot, count)).collect();
        let mut tuples = distinct_tuples(&windows, count, &mut self.random);
        if !tuples.iter().all(|tuple| self.fits(slots, tuple)) {
            let candidates = distinct_tuples(ranges, CANDIDATES_PER_ROW * count, &mut self.random);
            tuples = candidates
                .into_iter()
                .filter(|tuple| self.fits(slots, tuple))
                .take(count)
                .collect();
        }
        tuples
    }

    fn fits(&mut self, slots: &[SlotId], tuple: &[i128]) -> bool {
        let mark = self.solver.mark();
        let fits = slots.iter().zip(tuple).all(|(&slot, &value)| self.fix(slot, value).is_ok());
        self.solver.undo(mark);
        fits
    }

    /// A part of the slot's range in its style, with room for so many different values.
    fn window_for(&mut self, slot: SlotId, values: usize) -> Interval {
        let network = &self.blueprint.network;
        let range = self.solver.ranges[slot];
        let mut preferred = range;
        let mut totals = self.blueprint.scopes[network.variables[slot].scope].totals.iter();
        if let Some(&total) =
            totals.find(|&&total| network.totals[total].amount == Expr::Slot(slot))
        {
            preferred =
                self.solver.fair_share(total, values as i128, &mut self.random).intersect(range);
        }
        let window = self.styles[slot].window(preferred, &mut self.random);
        let spare = if self.random.coin() { 0 } else { self.random.below(values) };
        let missing = ((values + spare) as i128 - window.members()).max(0);
        let high = window.high.saturating_add(missing).min(range.high);
        let low = window.low.saturating_sub(missing - (high - window.high));
        Interval::new(low.max(range.low), high)
    }

    fn edges(&mut self, set: &KeyedSet, count: usize) -> OrConflict<Vec<[i128; 2]>> {
        let vertices = self.vertices_of(set).filter(|&vertices| vertices > 0).ok_or(Conflict)?;
        let is_simple = |property: &Property| {
            matches!(property, Property::Graph { shape: GraphShape::Simple, .. })
        };
        let mut edges = Vec::new();
        if must_connect(&set.property) {
            let shape =
                self.blueprint.emphasis.trees.unwrap_or_else(|| TreeShape::any(&mut self.random));
            edges = shape.edges(vertices as usize, &mut self.random);
        }
        if self.has_rule(set, is_simple) {
            add_simple_edges(&mut edges, vertices, count, &mut self.random);
        }
        edges.resize_with(count, || any_edge(vertices, &mut self.random));
        if self.random.below(4) > 0 {
            self.random.shuffle(&mut edges);
            edges.iter_mut().for_each(|edge| self.random.shuffle(edge));
        }
        if self.has_rule(set, |property| {
            matches!(property, Property::Graph { shape: GraphShape::Acyclic, .. })
        }) {
            direct_without_cycles(&mut edges, vertices, &mut self.random);
        }
        Ok(edges)
    }

    fn rows_with_text(&mut self, set: &KeyedSet, passes: usize) -> OrConflict<Vec<KeyTuple>> {
        let must_differ = self.has_rule(set, |property| *property == Property::Distinct);
        let mut seen = HashSet::new();
        let mut rows = Vec::new();
        let mut repeats = 0;
        while rows.len() < passes {
            let mark = self.solver.mark();
            let row: OrConflict<KeyTuple> = set.keys.iter().map(|key| self.draw_key(key)).collect();
            self.solver.undo(mark);
            let row = row?;
            self.is_retrying = must_differ && !seen.insert(row.clone());
            if !self.is_retrying {
                rows.push(row);
            } else if repeats > 100 + 20 * rows.len() {
                self.effort.waste += repeats as u64;
                return Err(Conflict);
            }
            repeats += usize::from(self.is_retrying);
        }
        Ok(rows)
    }

    fn draw_key(&mut self, key: &Key) -> OrConflict<KeyValue> {
        let slot = slot_of(key).ok_or(Conflict)?;
        if let Key::Number(_) = key {
            return self.draw_number(slot).map(KeyValue::Number);
        }
        self.draw_text(slot)?;
        Ok(KeyValue::Text(self.texts[slot].clone()))
    }

    fn put_in_order(&mut self, set: &KeyedSet, mut plan: RowPlan) -> RowPlan {
        plan.is_sorted = self.required_order(set).is_some();
        if plan.is_sorted && plan.can_flip {
            for row in &mut plan.rows {
                let mark = self.solver.mark();
                if self.adopt_row(&plan.slots, row).is_err() {
                    row.reverse();
                }
                self.solver.undo(mark);
            }
        }
        let preferred = match self.blueprint.emphasis.values {
            _ if plan.can_flip => Spread::Uniform,
            Spread::Mixed => {
                *[Spread::Low, Spread::High].get(self.random.below(10)).unwrap_or(&Spread::Uniform)
            }
            spread => spread,
        };
        match self.required_order(set).unwrap_or(preferred) {
            Spread::Low => plan.rows.sort_by(|left, right| compare(&set.keys, left, right)),
            Spread::High => plan.rows.sort_by(|left, right| compare(&set.keys, right, left)),
            Spread::Mixed | Spread::Uniform => {}
        }
        plan
    }

    /// Gives the planned slots their values for the pass with this index.
    pub fn follow_plans(&mut self, scope: ScopeId, index: usize, tries: u32) -> OrConflict {
        if tries >= PLANNED_TRIES {
            return Ok(());
        }
        let mut plans = std::mem::take(&mut self.plans[scope]);
        let mut unfinished = plans.iter_mut().filter(|plan| index < plan.rows.len());
        let outcome = unfinished.try_for_each(|plan| {
            if plan.can_flip && tries % 2 == 1 {
                plan.rows[index].reverse();
            } else if tries > 0 && plan.is_sorted {
                return Ok(());
            } else if tries > 0 {
                let later = index + self.random.below(plan.rows.len() - index);
                plan.rows.swap(index, later);
            }
            self.adopt_row(&plan.slots, &plan.rows[index])
        });
        self.plans[scope] = plans;
        outcome
    }

    fn adopt_row(&mut self, slots: &[SlotId], row: &KeyTuple) -> OrConflict {
        slots.iter().zip(row).try_for_each(|(&slot, value)| match value {
            KeyValue::Number(number) => self.fix(slot, *number),
            KeyValue::Text(text) => self.adopt_text(slot, text.clone()),
        })
    }
}

pub fn must_connect(property: &Property) -> bool {
    matches!(property, Property::Graph { shape, .. } if shape.is_connected())
}

/// The name, if the key is no more than that or its negation.
pub fn slot_of(key: &Key) -> Option<SlotId> {
    match key {
        Key::Number(Expr::Slot(slot)) | Key::Text(slot, _) => Some(*slot),
        Key::Number(Expr::Negated(inner)) => match **inner {
            Expr::Slot(slot) => Some(slot),
            _ => None,
        },
        Key::Number(_) => None,
    }
}
