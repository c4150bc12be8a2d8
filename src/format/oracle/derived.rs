//! Adding to the history the values that rules take from other passes.

use super::history::{Moment, Pass, Value};
use super::rules::Inspection;
use crate::format::model::{CASES, ElementPlace, Origin, Recall, ScopeId, SlotId};

impl Inspection<'_> {
    /// If the scope revisits a repeat, gives it a pass for each of that one's.
    pub fn add_revisits(&mut self, scope: ScopeId) {
        let Some(revisit) = &self.model.scopes[scope].revisit else { return };
        revisit.waits_for.iter().for_each(|&slot| self.derive(slot));
        for owner in self.history.passes_of(self.model.scopes[scope].parent, &[0]) {
            let Some(moment) = self.all_known(&revisit.waits_for, owner) else { continue };
            let run = self.history.begin_run(scope, owner, None);
            for _ in self.history.passes_of(revisit.of, &[owner]) {
                self.history.begin_pass(run, Moment { offset: 0, ..moment });
            }
            self.history.runs[run].end = Some(moment);
        }
    }

    /// If the slot has its values from another, gives it those.
    pub fn derive(&mut self, slot: SlotId) {
        match self.model.slots[slot].origin {
            Origin::Recalled(_) => self.recall(slot),
            Origin::SoFar(total) => self.add_totals_so_far(slot, total),
            Origin::Previous(source) => self.add_previous_values(slot, source),
            Origin::Element(source, ref place) => self.add_elements(slot, source, place),
            _ => {}
        }
    }

    fn add_previous_values(&mut self, slot: SlotId, source: SlotId) {
        self.derive(source);
        for run in self.runs_of(self.model.slots[slot].scope) {
            for pair in run.passes.windows(2) {
                let Some(value) = self.history.value(source, pair[0]).cloned() else { continue };
                let Pass { start, values, .. } = &mut self.history.passes[pair[1]];
                values.insert(
                    slot,
                    Value { known: Moment { offset: value.known.offset, ..*start }, ..value },
                );
            }
        }
    }

    fn add_elements(&mut self, slot: SlotId, source: SlotId, place: &ElementPlace) {
        self.derive(source);
        for run in self.runs_of(self.model.slots[source].scope) {
            let mut values = run.passes.iter().map(|&pass| self.history.value(source, pass));
            let found = match place {
                ElementPlace::Last => values.flatten().last(),
                ElementPlace::Numbered(number) => {
                    let number = self.history.evaluate(number, run.parent).unwrap_or(0);
                    usize::try_from(number - 1).ok().and_then(|index| values.nth(index)?)
                }
            };
            let (Some(value), Some(end)) = (found.cloned(), run.end) else { continue };
            let offset = if run.scope == CASES { end.offset } else { value.known.offset };
            let known = Moment { offset, ..end.for_result(slot) };
            self.history.passes[run.parent].values.insert(slot, Value { known, ..value });
        }
    }

    fn add_totals_so_far(&mut self, slot: SlotId, total: SlotId) {
        let scope = self.model.slots[slot].scope;
        let Some((_, amount)) = self.model.sums_in(scope).find(|&(other, _)| other == total) else {
            return;
        };
        for run in self.runs_of(scope) {
            let mut sum: i128 = 0;
            for pass in run.passes {
                if self.all_known(&amount.slots(), pass).is_some() {
                    sum = sum.saturating_add(self.history.evaluate(amount, pass).unwrap_or(0));
                }
                let Pass { end: Some(known), values, .. } = &mut self.history.passes[pass] else {
                    break;
                };
                values.insert(slot, Value { number: sum, text: Vec::new(), known: *known });
            }
        }
    }

    fn recall(&mut self, slot: SlotId) {
        let recall = self.model.recalls.iter().find(|recall| recall.copy == slot);
        let Some(&Recall { source, copy, owner, from, restarts_with }) = recall else { return };
        self.derive(source);
        let scope = self.model.slots[copy].scope;
        for run in self.runs_of(restarts_with) {
            let mut owner_pass = run.parent;
            while self.history.passes[owner_pass].scope != owner {
                owner_pass = self.history.passes[owner_pass].parent;
            }
            let earlier = self.history.passes_of(from, &[owner_pass]);
            for (earlier, later) in
                earlier.into_iter().zip(self.history.passes_of(scope, &run.passes))
            {
                let Some(value) = self.history.value(source, earlier).cloned() else { continue };
                let pass = &mut self.history.passes[later];
                if self.model.scopes[scope].revisit.is_some() {
                    // A rule that had to wait for a later name blames the value that breaks it.
                    pass.start.offset = pass.start.offset.max(value.known.offset);
                }
                pass.values.insert(copy, value);
            }
        }
    }
}
