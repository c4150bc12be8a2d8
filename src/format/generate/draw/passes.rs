//! What happens round each repeat and each pass: sums, pairs, rules over all the passes, and retries.

use super::drawer::Drawer;
use super::members::{KeyTuple, KeyValue};
use super::sorted_texts::slot_of;
use crate::format::generate::build::Run;
use crate::format::generate::ranges::bounds::{Conflict, OrConflict, range_of};
use crate::format::generate::ranges::implied::slots_of;
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::ranges::network::KeyedSet;
use crate::format::generate::ranges::solver::{Mark, RepeatStage};
use crate::format::model::{CASES, Expr, Key, Property, ScopeId, SlotId};
use crate::format::page::Bookmark;

/// After so many tries at a pass, it may take more than its share of a sum.
const FAIR_TRIES: u32 = 3;

/// A repeat under way.
#[derive(Clone, Copy)]
pub struct Round {
    pub scope: ScopeId,
    pub passes: u64,
    start: Mark,
}

/// All that is needed to draw a pass again.
pub struct Checkpoint {
    pub bookmark: Bookmark,
    mark: Mark,
    taken: usize,
    recalled: usize,
    path: usize,
    reach: usize,
    /// For each recording, its length and how much of it has been read.
    recordings: Vec<(usize, usize)>,
}

impl Drawer<'_> {
    /// Settles how many passes the repeat has.
    pub fn count_passes(&mut self, scope: ScopeId) -> OrConflict<u64> {
        let blueprint = self.blueprint;
        self.solver.enqueue(&blueprint.network.constraints_in[scope]);
        self.solver.propagate()?;
        let passes = self.draw_number(blueprint.network.passes[scope])?;
        self.reach.note(blueprint.network.passes[scope], passes);
        for &record in &blueprint.scopes[scope].recalls.rewound {
            self.recordings[record].next = 0;
        }
        u64::try_from(passes).map_err(|_| Conflict)
    }

    /// Gets ready to draw the passes one by one.
    pub fn begin_search(&mut self, scope: ScopeId, run: Run) -> OrConflict<Round> {
        self.has_searched = true;
        self.runs[scope] = run;
        self.draft_columns(scope, run);
        self.solver.stages[scope] = RepeatStage::Running;
        self.solver.scope = scope;
        for &total in &self.blueprint.scopes[scope].totals {
            self.solver.tallies[total].so_far = 0;
        }
        self.forget_carried(scope);
        self.open_tallies(scope, run.passes.saturating_sub(1));
        self.open_sets(scope, run.passes)?;
        Ok(Round { scope, passes: run.passes, start: self.solver.mark() })
    }

    pub fn end_repeat(&mut self, scope: ScopeId) -> OrConflict {
        let blueprint = self.blueprint;
        self.solver.stages[scope] = RepeatStage::Finished;
        self.solver.scope = blueprint.model.scopes[scope].parent;
        self.rule_out_missing_elements(scope);
        for &total in &blueprint.scopes[scope].totals {
            self.fix(blueprint.network.totals[total].slot, self.solver.tallies[total].so_far)?;
        }
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            bookmark: self.page.bookmark(),
            mark: self.solver.mark(),
            taken: self.solver.taken.len(),
            recalled: self.solver.recalled.len(),
            path: self.path.len(),
            reach: self.reach.mark(),
            recordings: self.recordings.iter().map(|kept| (kept.values.len(), kept.next)).collect(),
        }
    }

    /// Takes back a pass that failed, and gives the cost of that.
    pub fn abandon_pass(&mut self, round: Round, checkpoint: &Checkpoint) -> u64 {
        let written = self.page.bytes();
        self.page.go_back(checkpoint.bookmark);
        self.solver.undo(checkpoint.mark);
        self.reach.undo(checkpoint.reach);
        self.leave_pass(round, checkpoint);
        for (recording, &(length, next)) in self.recordings.iter_mut().zip(&checkpoint.recordings) {
            recording.values.truncate(length);
            recording.next = next;
        }
        1 + (written - self.page.bytes()) / 4
    }

    fn leave_pass(&mut self, round: Round, checkpoint: &Checkpoint) {
        self.solver.scope = round.scope;
        self.solver.taken.truncate(checkpoint.taken);
        self.solver.recalled.truncate(checkpoint.recalled);
        self.path.truncate(checkpoint.path);
        for &inner in &self.blueprint.scopes[round.scope].descendants {
            self.solver.stages[inner] = RepeatStage::Ahead;
        }
    }

    /// `index` counts from 0, and `tries` is how often this pass has failed.
    pub fn begin_pass(&mut self, round: Round, index: u64, tries: u32) -> OrConflict {
        let blueprint = self.blueprint;
        let scope = round.scope;
        let passes_after = round.passes - index - 1;
        self.is_retrying = tries > 0 && scope != CASES;
        self.runs[scope].first = index;
        for &record in &blueprint.scopes[scope].recalls.cleared {
            self.recordings[record].values.clear();
        }
        self.stay_above_previous(scope)?;
        self.open_tallies(scope, passes_after);
        for &total in &blueprint.scopes[scope].totals {
            if tries < FAIR_TRIES && !self.drafts[scope].has_members() {
                let passes = i128::from(passes_after) + 1;
                self.solver.tallies[total].share =
                    self.solver.fair_share(total, passes, &mut self.random);
            }
            self.solver.enqueue(&blueprint.network.watchers[blueprint.network.totals[total].slot]);
        }
        if let Some(slot) = blueprint.model.scopes[scope].index {
            self.solver.narrow(slot, Interval::only(i128::from(index) + 1))?;
        }
        blueprint.scopes[scope].recalls.read.iter().for_each(|&record| self.recall(record));
        self.bring_in_carried(round, index)?;
        self.solver.propagate()?;
        if blueprint.scopes[scope].sets.is_empty() {
            return Ok(());
        }
        self.follow_draft(scope, index as usize, tries)?;
        self.leave_room_above(scope, passes_after)
    }

    fn open_tallies(&mut self, scope: ScopeId, passes_after: u64) {
        for &total in &self.blueprint.scopes[scope].totals {
            let each = self.solver.amount_range(&self.blueprint.network.totals[total]);
            let tally = &mut self.solver.tallies[total];
            tally.later = each.times(Interval::only(passes_after.into()));
            tally.share = Interval::ALL;
        }
    }

    /// Each number that `sorted` holds up: its set, its slot, and by how much it must rise.
    fn rising_slots(&self, scope: ScopeId) -> Vec<(usize, SlotId, i128)> {
        let network = &self.blueprint.network;
        let mut rising = Vec::new();
        for (index, set) in self.sets_of(scope).filter(|(_, set)| set.property == Property::Sorted)
        {
            let Key::Number(Expr::Slot(slot)) = set.keys[0] else { continue };
            let must_differ = self.sets_of(scope).any(|(_, other)| {
                matches!(other.property, Property::Distinct | Property::Permutation { .. })
                    && other.keys.iter().map(slot_of).eq([Some(slot)])
            });
            if network.variables[slot].scope == scope && !network.is_optional(slot) {
                rising.push((index, slot, must_differ.into()));
            }
        }
        rising
    }

    fn stay_above_previous(&mut self, scope: ScopeId) -> OrConflict {
        for (set, slot, rise) in self.rising_slots(scope) {
            if let Some([KeyValue::Number(previous), ..]) = self.members[set].previous.as_deref() {
                self.solver.narrow(slot, Interval::at_least(previous.saturating_add(rise)))?;
            }
        }
        Ok(())
    }

    /// No later pass can be lower, so this one leaves them room in the range and in a sum.
    fn leave_room_above(&mut self, scope: ScopeId, passes_after: u64) -> OrConflict {
        let network = &self.blueprint.network;
        let passes = i128::from(passes_after) + 1;
        for (_, slot, rise) in self.rising_slots(scope) {
            let mut highest = self.blueprint.ranges[slot].high.saturating_sub(rise * (passes - 1));
            for &total in &self.blueprint.scopes[scope].totals {
                if network.totals[total].amount == Expr::Slot(slot) {
                    let most = self.solver.ranges[network.totals[total].slot].high;
                    let left = most.saturating_sub(self.solver.tallies[total].so_far);
                    let left = left.saturating_sub(rise * passes * (passes - 1) / 2);
                    highest = highest.min(left.div_euclid(passes));
                }
            }
            self.solver.try_narrow(slot, Interval::at_most(highest))?;
            let range = self.solver.ranges[slot];
            let stride = range.members().saturating_mul(2) / passes;
            let _ =
                self.solver.try_narrow(slot, Interval::at_most(range.low.saturating_add(stride)));
        }
        Ok(())
    }

    fn recall(&mut self, record: usize) {
        let model = self.blueprint.model;
        let source = model.source_of(model.recalls[record].copy);
        let recording = &mut self.recordings[record];
        let Some((range, text)) = recording.values.get(recording.next) else { return };
        recording.next += 1;
        self.texts[source].clone_from(text);
        self.solver.set(source, *range);
        if !range.is_empty() {
            self.solver.recalled.push(source);
        }
    }

    /// Keeps the pass, unless a rule over all the passes refuses it.
    pub fn end_pass(&mut self, round: Round, index: u64, checkpoint: &Checkpoint) -> OrConflict {
        let blueprint = self.blueprint;
        let model = blueprint.model;
        let totals = &blueprint.scopes[round.scope].totals;
        for &total in totals {
            if let Some(so_far) = blueprint.network.totals[total].so_far {
                self.fix(so_far, self.total_with_this_pass(total))?;
            }
        }
        self.fix_elements(round, index)?;
        self.add_members(round, index)?;
        self.carry_forward(round, index);
        for &total in totals {
            self.solver.tallies[total].so_far = self.total_with_this_pass(total);
        }
        for &record in &blueprint.scopes[round.scope].recalls.written {
            let source = model.source_of(model.recalls[record].source);
            let is_read = self.solver.is_certain(source);
            let range = if is_read { self.solver.ranges[source] } else { Interval::EMPTY };
            self.recordings[record].values.push((range, self.texts[source].clone()));
        }
        self.solver.forget_pass(round.scope, round.start, checkpoint.mark);
        self.leave_pass(round, checkpoint);
        Ok(())
    }

    fn total_with_this_pass(&self, index: usize) -> i128 {
        let total = &self.blueprint.network.totals[index];
        let adds = total.amount_inputs.iter().all(|&slot| self.solver.is_certain(slot));
        let amount = if adds { self.solver.amount_range(total).low } else { 0 };
        self.solver.tallies[index].so_far.saturating_add(amount)
    }

    fn add_members(&mut self, round: Round, index: u64) -> OrConflict {
        let mut admitted = Vec::new();
        for (id, set) in self.sets_of(round.scope) {
            let Some(member) = self.member_of(set) else { continue };
            if !self.members[id].admits(&set.property, &set.keys, &member, round.passes - index - 1)
            {
                self.solver.blamed = Some(set.rule);
                return Err(Conflict);
            }
            admitted.push((id, set, member));
        }
        for (id, set, member) in admitted {
            self.members[id].insert(&set.property, member);
        }
        Ok(())
    }

    /// `None` if this pass did not read all of the keys.
    fn member_of(&self, set: &KeyedSet) -> Option<KeyTuple> {
        let value_of = |key: &Key| match key {
            Key::Text(slot, _) => {
                self.solver.is_certain(*slot).then(|| KeyValue::Text(self.texts[*slot].clone()))
            }
            Key::Number(expr) => {
                let is_read = match expr {
                    Expr::Slot(slot) => self.solver.is_certain(*slot),
                    _ => slots_of(key).into_iter().all(|slot| self.solver.is_certain(slot)),
                };
                range_of(expr, &self.solver.ranges)
                    .single()
                    .filter(|_| is_read)
                    .map(KeyValue::Number)
            }
        };
        set.keys.iter().map(value_of).collect()
    }
}
