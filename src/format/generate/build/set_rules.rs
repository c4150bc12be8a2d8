//! Deciding how each rule over all the passes is met.

use super::plan::{Access, Direction};
use super::planner::Planner;
use crate::format::generate::linear::Linear;
use crate::format::generate::ranges::network::KeyedSet;
use crate::format::generate::roles::{Role, parent_in};
use crate::format::model::{Key, Property, SlotId};

impl Planner<'_> {
    pub fn add_pairs(&mut self) {
        for pair in &self.roles.pairs {
            let places = pair.slots.map(|slot| self.plan.place_of(slot));
            let [Some(first), Some(second)] = places else { continue };
            if let Some(edges) = pair.edges.as_ref().filter(|_| pair.has_rule()) {
                let is_outside = |slot| self.plan.access[slot] == Access::Outside;
                if !edges.vertices.all_slots(&is_outside)
                    || !edges.vertices.slots().into_iter().all(|slot| self.make_available(slot))
                {
                    continue;
                }
                self.plan.columns[first].is_fixed = true;
                self.plan.columns[second].is_fixed = true;
            }
            self.plan.pairs.push(pair.clone());
        }
    }

    pub fn add_set_rules(&mut self) {
        let mut sets: Vec<&KeyedSet> =
            self.network.sets.iter().filter(|set| set.scope == self.plan.scope).collect();
        // The rules that leave least freedom have the first say.
        sets.sort_by_key(|set| match set.property {
            Property::Graph { .. } => 0,
            Property::Permutation { .. } => 1,
            Property::Distinct => 1 + set.keys.len(),
            Property::Sorted => usize::MAX,
        });
        for set in sets {
            let members = match &set.property {
                Property::Graph { .. } => self.add_graph(set),
                Property::Distinct | Property::Permutation { .. } => self.add_distinct(set),
                Property::Sorted => self.add_sorted(set),
            };
            self.plan.is_exact &= members.is_some();
            self.plan.set_members.extend(members.into_iter().flatten());
        }
    }

    /// Each of these gives the columns of the rule, or `None` if the plan cannot meet it.
    fn add_graph(&mut self, set: &KeyedSet) -> Option<Vec<SlotId>> {
        if let Some(pair) = self.plan.pairs.iter().find(|pair| pair.covers(set)) {
            return Some(pair.slots.into());
        }
        // The count of passes is left to the range solver, which makes it that of a tree's edges.
        let index = self.model.scopes[set.scope].index?;
        let (slot, offset) = parent_in(&set.property, &set.keys, index)?;
        let place = self.plan.place_of(slot).filter(|_| !self.network.is_optional(slot))?;
        let column = &mut self.plan.columns[place];
        let is_built_so =
            matches!(column.role, Role::Parent(parents) if parents.offset_in_rule == Some(offset));
        column.is_fixed |= is_built_so;
        is_built_so.then_some(vec![slot])
    }

    /// A permutation is no more than this, since its values are already limited to as many as it has.
    fn add_distinct(&mut self, set: &KeyedSet) -> Option<Vec<SlotId>> {
        let slots: Vec<SlotId> = self.columns_of(set)?.into_iter().map(|(slot, _)| slot).collect();
        let is_permutation = set.property != Property::Distinct;
        if is_permutation && self.network.is_optional(slots[0]) {
            return None;
        }
        let places: Vec<usize> =
            slots.iter().filter_map(|&slot| self.plan.place_of(slot)).collect();
        let is_simple_graph = self.plan.pairs.iter().any(|pair| {
            let is_simple =
                pair.edges.as_ref().is_some_and(|edges| edges.needs.is_simple || edges.is_tree);
            is_simple && pair.slots.iter().all(|slot| slots.contains(slot))
        });
        if is_simple_graph || places.iter().any(|&place| self.plan.columns[place].is_distinct) {
            return Some(slots);
        } else if places.iter().any(|&place| self.plan.columns[place].is_fixed) {
            return None;
        }
        if places.len() == 1 && (is_permutation || !self.depends_on_its_row(places[0])) {
            let column = &mut self.plan.columns[places[0]];
            column.is_distinct = true;
            column.is_fixed = true;
        } else {
            self.plan.distinct_keys.push(slots.clone());
        }
        Some(slots)
    }

    fn add_sorted(&mut self, set: &KeyedSet) -> Option<Vec<SlotId>> {
        let keys = self.columns_of(set)?;
        let places: Vec<usize> = keys.iter().filter_map(|key| self.plan.place_of(key.0)).collect();
        let slots = keys.iter().map(|key| key.0).collect();
        let first = &self.plan.columns[places[0]];
        if first.direction == Some(keys[0].1) && keys.len() == 1 || self.plan.row_order == keys {
            return Some(slots);
        } else if !self.plan.row_order.is_empty()
            || set.keys.iter().any(|key| matches!(key, Key::Text(..)))
        {
            return None;
        }
        let stands_alone = keys.len() == 1
            && first.direction.is_none()
            && (first.is_distinct || !first.is_fixed && !first.has_row_rules())
            && self.plan.distinct_keys.iter().all(|others| !others.contains(&first.slot));
        if stands_alone {
            let column = &mut self.plan.columns[places[0]];
            column.direction = Some(keys[0].1);
            column.is_fixed = true;
            return Some(slots);
        }
        let is_tied_to_rows = self.plan.columns.iter().any(|column| {
            column.direction.is_some() || column.is_fixed && matches!(column.role, Role::Parent(_))
        });
        (!is_tied_to_rows).then(|| {
            self.plan.row_order = keys;
            slots
        })
    }

    /// The column behind each key, and which way it goes when the key rises.
    fn columns_of(&self, set: &KeyedSet) -> Option<Vec<(SlotId, Direction)>> {
        let column_of = |key: &Key| {
            let (slot, factor) = match key {
                Key::Number(expr) => {
                    Linear::of(expr).only_slot().filter(|_| self.is_always_defined(expr))?
                }
                Key::Text(slot, _) => (*slot, 1),
            };
            let direction = if factor > 0 { Direction::Rising } else { Direction::Falling };
            self.plan.place_of(slot).map(|_| (slot, direction))
        };
        set.keys.iter().map(column_of).collect()
    }

    /// Whether a rule other than a limit on a sum may refuse one of the column's values.
    fn depends_on_its_row(&self, place: usize) -> bool {
        let column = &self.plan.columns[place];
        let is_on_a_sum = |rest: &Linear| {
            let slots = rest.to_expr().slots();
            self.plan
                .totals
                .iter()
                .any(|total| slots.contains(&total.floor) || slots.contains(&total.ceiling))
        };
        !column.conditions.is_empty()
            || column.row_limits.iter().any(|limit| !is_on_a_sum(&limit.rest))
    }
}
