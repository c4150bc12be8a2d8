//! Running the rules' steps as values arrive and as passes and repeats begin and end.

use super::checker::{Mode, TextCheck};
use super::data_fault::Checked;
use super::observer::Observer;
use super::schedule::Action;
use super::state::{Held, Pass};
use crate::base::{push_number, push_text, take_number, take_text};
use crate::format::model::{CASES, Expr, Origin, ScopeId, SlotId, StepId, Undefined};

impl<O: Observer> TextCheck<'_, O> {
    #[inline(always)]
    pub(super) fn hold(&mut self, slot: SlotId, number: i128) {
        self.state.held[slot] = Held { number, is_read: true, span: self.last_token.clone() };
        if O::WATCHES && self.model.slots[slot].kind.is_number() {
            self.observer.value(slot, number);
        }
    }

    /// Gives a slot its value, and checks all that was waiting for it.
    #[inline(always)]
    pub(super) fn settle(&mut self, id: SlotId, number: i128) -> Checked {
        self.hold(id, number);
        let slot = &self.model.slots[id];
        let is_within = slot.low <= number && number <= slot.high;
        let work = &self.schedule.slots[id];
        self.run_steps(if is_within { &work.steps_within_limits } else { &work.steps })
    }

    #[inline(always)]
    pub(super) fn run_steps(&mut self, steps: &[StepId]) -> Checked {
        if steps.is_empty() || self.mode == Mode::Framing {
            return Ok(());
        }
        steps.iter().try_for_each(|&step| self.run_step(step))
    }

    fn run_step(&mut self, id: StepId) -> Checked {
        let step = &self.schedule.steps[id];
        if step.is_conditional && !step.inputs.iter().all(|&input| self.state.held[input].is_read) {
            return Ok(());
        }
        let checks_rules = self.mode.checks_rules();
        match &step.action {
            Action::Require(_) | Action::RequireOfPrefixes { .. } | Action::Insert { .. }
                if !checks_rules =>
            {
                Ok(())
            }
            Action::Require(condition) => match self.evaluate(condition, id)? {
                0 => Err(self.broken_rule(id)),
                _ => Ok(()),
            },
            Action::Add { total, amount } => {
                let sum = self.state.held[*total].number.checked_add(self.evaluate(amount, id)?);
                self.state.held[*total].number =
                    sum.ok_or_else(|| self.undefined(id, Undefined::Overflow))?;
                match self.state.broken_ceiling(self.schedule, *total) {
                    Some(ceiling) if checks_rules => Err(self.broken_ceiling(ceiling)),
                    _ => Ok(()),
                }
            }
            Action::RequireOfPrefixes { text, counters, condition } => {
                self.require_of_prefixes(*text, counters, condition, id)
            }
            Action::Insert { set, member } => self.insert(*set, member, id),
            Action::Revisit(scope) => self.revisit(*scope),
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, expr: &Expr, step: StepId) -> Checked<i128> {
        expr.evaluate(&*self.state).map_err(|undefined| self.undefined(step, undefined))
    }

    #[inline(always)]
    pub(super) fn begin_repeat(&mut self, id: ScopeId, pass: Pass) {
        let scope = &self.schedule.scopes[id];
        self.scope = id;
        self.state.passes[id] = pass;
        for &result in &scope.results {
            self.state.held[result] = Held::default();
            self.state.is_found[result] = false;
        }
        for &set in &scope.sets {
            // A mark for the cases is a case's number, which may not fit.
            self.state.sets[set].clear(if id == CASES { 0 } else { self.text.len() });
        }
        for &record in &scope.recalls.rewound {
            self.state.records[record].read_offset = 0;
        }
        if O::WATCHES && id != CASES && self.model.scopes[id].revisit.is_none() {
            self.observer.begin_repeat(id);
        }
    }

    #[inline(always)]
    pub(super) fn begin_pass(&mut self, id: ScopeId) -> Checked {
        self.state.passes[id].number += 1;
        if id == CASES {
            self.case_start = self.offset;
            self.empty_passes = 0;
        }
        self.observer.begin_pass(id);
        if self.schedule.scopes[id].has_work_between_passes {
            self.prepare_pass(id)
        } else {
            Ok(())
        }
    }

    fn prepare_pass(&mut self, id: ScopeId) -> Checked {
        let scope = &self.schedule.scopes[id];
        self.keep_previous_values(id);
        for &slot in &scope.forgotten {
            self.state.held[slot].is_read = false;
        }
        for &record in &scope.recalls.cleared {
            self.state.records[record].packed.clear();
        }
        for &record in &scope.recalls.read {
            self.recall(record);
        }
        if let Some(index) = self.model.scopes[id].index {
            self.hold(index, self.state.passes[id].number.into());
        }
        if self.model.scopes[id].revisit.is_some() {
            // A fault belongs where the last of the recalled values stands.
            let copies = scope.recalls.read.iter().map(|&record| self.model.recalls[record].copy);
            let spans = copies.map(|copy| self.state.held[copy].span.clone());
            self.last_token = spans.max_by_key(|span| span.start).unwrap_or_default();
        }
        self.run_steps(&scope.first_steps)
    }

    #[inline(always)]
    pub(super) fn end_pass(&mut self, id: ScopeId) -> Checked {
        let scope = &self.schedule.scopes[id];
        if scope.has_work_between_passes {
            self.carry_forward(id)?;
            scope.recalls.written.iter().for_each(|&record| self.record(record));
        }
        self.observer.end_pass(id);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn end_repeat(&mut self, id: ScopeId) -> Checked {
        let scope = &self.schedule.scopes[id];
        if O::WATCHES && id != CASES && self.model.scopes[id].revisit.is_none() {
            self.observer.end_repeat(id);
        }
        if self.mode == Mode::Framing {
            return Ok(());
        }
        if self.mode.checks_rules() {
            scope.sets.iter().try_for_each(|&set| self.finish_set(set))?;
        }
        for &result in &scope.results {
            match self.model.slots[result].origin {
                Origin::Element(..) => self.settle_element(result, id)?,
                _ => self.settle(result, self.state.held[result].number)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn revisit(&mut self, id: ScopeId) -> Checked {
        let scope = &self.schedule.scopes[id];
        let outer = self.scope;
        let last_token = self.last_token.clone();
        let revisit = self.model.scopes[id].revisit.as_ref();
        let columns = revisit.and_then(|revisit| self.state.passes[revisit.of].columns);
        self.begin_repeat(id, Pass { number: 0, of: None, columns });
        // Each of its records has one entry for each pass.
        while scope.recalls.read.first().is_some_and(|&record| self.has_more(record)) {
            self.state.passes[id].number += 1;
            self.prepare_pass(id)?;
        }
        self.scope = outer;
        self.last_token = last_token;
        self.end_repeat(id)
    }

    fn has_more(&self, record: usize) -> bool {
        let recorded = &self.state.records[record];
        recorded.read_offset < recorded.packed.len()
    }

    /// Only a revisit needs to know where a value stood.
    fn keeps_places(&self, record: usize) -> bool {
        let copy = &self.model.slots[self.model.recalls[record].copy];
        self.model.scopes[copy.scope].revisit.is_some()
    }

    #[inline(never)]
    fn record(&mut self, record: usize) {
        if self.mode == Mode::Framing {
            return;
        }
        let keeps_places = self.keeps_places(record);
        let source = self.model.recalls[record].source;
        let held = &self.state.held[source];
        let packed = &mut self.state.records[record].packed;
        packed.push(held.is_read.into());
        push_number(packed, held.number);
        if self.model.slots[self.model.recalls[record].copy].keeps_text {
            push_text(packed, &self.state.texts[source]);
        }
        if keeps_places {
            push_number(packed, held.span.start as i128);
            push_number(packed, held.span.len() as i128);
        }
    }

    fn recall(&mut self, record: usize) {
        let copy = self.model.recalls[record].copy;
        let mut held = Held::default();
        if self.has_more(record) {
            let keeps_places = self.keeps_places(record);
            let recorded = &mut self.state.records[record];
            held.is_read = recorded.packed[recorded.read_offset] != 0;
            let mut rest = &recorded.packed[recorded.read_offset + 1..];
            held.number = take_number(&mut rest);
            if self.model.slots[copy].keeps_text {
                self.state.texts[copy].clear();
                self.state.texts[copy].extend_from_slice(take_text(&mut rest));
            }
            if keeps_places {
                let start = take_number(&mut rest) as usize;
                held.span = start..start + take_number(&mut rest) as usize;
            }
            recorded.read_offset = recorded.packed.len() - rest.len();
        }
        self.state.held[copy] = held;
    }
}
