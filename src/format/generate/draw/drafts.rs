//! What a repeat that is searched for should hold. A draft is only a suggestion: a row that some rule
//! refuses is flipped, exchanged for a later one, or drawn afresh.

use super::drawer::Drawer;
use super::members::SetMemory;
use super::sorted_texts::SortedRows;
use crate::format::generate::build::{Plan, Run};
use crate::format::generate::ranges::bounds::{Conflict, OrConflict, range_of};
use crate::format::generate::ranges::implied::slots_of;
use crate::format::generate::ranges::network::KeyedSet;
use crate::format::model::{CASES, GraphShape, Property, ScopeId, SlotId};

/// After so many tries at a pass, the draft is set aside.
const DRAFTED_TRIES: u32 = 8;
/// A longer repeat is drawn without a draft, which would take too much memory.
const MAX_DRAFTED_PASSES: u64 = 10_000_000;

/// Its numbers are in the builder's columns.
#[derive(Clone, Default)]
pub struct RepeatDraft {
    members: Vec<Members>,
    sorted_rows: Option<SortedRows>,
    /// The other columns are worth a first try too.
    has_wishes: bool,
}

/// The columns that meet one rule over all the passes.
#[derive(Clone)]
struct Members {
    slots: Vec<SlotId>,
    is_sorted: bool,
    /// The rows are edges, whose ends may change places.
    can_flip: bool,
}

impl RepeatDraft {
    pub fn has_members(&self) -> bool {
        !self.members.is_empty() || self.sorted_rows.is_some()
    }
}

impl<'b> Drawer<'b> {
    pub fn sets_of(&self, scope: ScopeId) -> impl Iterator<Item = (usize, &'b KeyedSet)> + use<'b> {
        let blueprint = self.blueprint;
        blueprint.scopes[scope].sets.iter().map(|&set| (set, &blueprint.network.sets[set]))
    }

    /// Has the builder fill the repeat's columns, if they are of any use.
    pub fn draft_columns(&mut self, scope: ScopeId, run: Run) {
        self.drafts[scope] = RepeatDraft::default();
        let plan = &self.blueprint.plans.by_scope[scope];
        let is_wanted =
            (scope != CASES || !plan.set_members.is_empty()) && run.passes <= MAX_DRAFTED_PASSES;
        if !is_wanted || self.brief_builder(scope, run.passes).is_err() {
            return;
        }
        let is_flawless = self.builder.fill(plan, run).is_ok();
        self.drafts[scope].has_wishes = is_flawless && scope != CASES;
        let mut sets: Vec<&KeyedSet> = self.sets_of(scope).map(|(_, set)| set).collect();
        sets.sort_by_key(|set| !matches!(set.property, Property::Graph { .. }));
        for set in sets {
            let members = self.members_for(set, plan);
            self.drafts[scope].members.extend(members);
        }
    }

    /// `None` unless each key is a number that every pass reads, and that no other rule has taken.
    fn members_for(&self, set: &KeyedSet, plan: &Plan) -> Option<Members> {
        let mut slots: Vec<SlotId> = set.keys.iter().flat_map(slots_of).collect();
        slots.retain(|&slot| Some(slot) != self.blueprint.model.scopes[set.scope].index);
        let is_free = |slot: &SlotId| {
            plan.set_members.contains(slot)
                && plan.has_numbers_of(*slot)
                && !self.blueprint.network.is_optional(*slot)
                && self.drafts[set.scope].members.iter().all(|other| !other.slots.contains(slot))
        };
        let is_directed = |(_, set): (usize, &KeyedSet)| {
            matches!(set.property, Property::Graph { shape: GraphShape::Acyclic, .. })
        };
        let is_graph = matches!(set.property, Property::Graph { .. });
        slots.iter().all(is_free).then(|| Members {
            is_sorted: slots.iter().any(|&slot| plan.keeps_order_of(slot)),
            can_flip: is_graph && slots.len() == 2 && !self.sets_of(set.scope).any(is_directed),
            slots,
        })
    }

    /// Starts the memory of each rule over all the passes, and drafts those that sort by a text.
    pub fn open_sets(&mut self, scope: ScopeId, passes: u64) -> OrConflict {
        for (index, set) in self.sets_of(scope) {
            self.members[index] = SetMemory::new(self.vertices_to_connect(set, passes)?);
            if passes <= MAX_DRAFTED_PASSES && self.drafts[scope].sorted_rows.is_none() {
                self.drafts[scope].sorted_rows = self.rows_sorted_by_text(set, passes as usize)?;
            }
        }
        Ok(())
    }

    fn vertices_to_connect(&self, set: &KeyedSet, passes: u64) -> OrConflict<u32> {
        let Property::Graph { shape, vertices } = &set.property else { return Ok(0) };
        match range_of(vertices, &self.solver.ranges).single() {
            _ if !shape.is_connected() => Ok(0),
            Some(vertices) if vertices > i128::from(passes) + 1 => Err(Conflict),
            vertices => u32::try_from(vertices.unwrap_or(0)).map_err(|_| Conflict),
        }
    }

    /// Gives the members their values for the pass with this index.
    pub fn follow_draft(&mut self, scope: ScopeId, row: usize, tries: u32) -> OrConflict {
        if tries >= DRAFTED_TRIES {
            return Ok(());
        }
        let draft = std::mem::take(&mut self.drafts[scope]);
        let outcome = match &draft.sorted_rows {
            Some(rows) if tries == 0 => self.adopt_row(rows, row),
            Some(_) => Ok(()),
            None => {
                draft.members.iter().try_for_each(|members| self.adopt_members(members, row, tries))
            }
        };
        self.drafts[scope] = draft;
        outcome
    }

    fn adopt_members(&mut self, members: &Members, row: usize, tries: u32) -> OrConflict {
        let columns = &mut self.builder.columns;
        if members.can_flip && tries % 2 == 1 {
            let [from, to] = [members.slots[0], members.slots[1]];
            (columns[from][row], columns[to][row]) = (columns[to][row], columns[from][row]);
        } else if tries > 0 && members.is_sorted {
            return Ok(());
        } else if tries > 0 {
            let rows = members.slots.first().map_or(row + 1, |&slot| columns[slot].len());
            let later = row + self.random.below(rows - row);
            members.slots.iter().for_each(|&slot| columns[slot].swap(row, later));
        }
        members
            .slots
            .iter()
            .try_for_each(|&slot| self.fix(slot, self.builder.columns[slot][row].into()))
    }

    /// What the draft has for the slot in the pass under way.
    pub fn wish_for(&self, slot: SlotId) -> Option<i128> {
        let scope = self.blueprint.network.variables[slot].scope;
        let is_drafted = self.drafts[scope].has_wishes
            && self.blueprint.plans.by_scope[scope].has_numbers_of(slot);
        let column = self.builder.columns.get(slot.index()).filter(|_| is_drafted)?;
        column.get(self.runs[scope].first as usize).map(|&wish| wish.into())
    }
}
