//! Meeting the rules on single elements and on neighbours.

use super::drawer::Drawer;
use super::passes::Round;
use crate::format::generate::ranges::bounds::{OrConflict, range_of};
use crate::format::generate::ranges::interval::Interval;
use crate::format::model::{Element, ElementPlace, ScopeId, SlotId};

impl<'b> Drawer<'b> {
    /// At the start of a repeat.
    pub fn forget_carried(&mut self, scope: ScopeId) {
        let plan = &self.blueprint.scopes[scope];
        plan.previous_values.iter().for_each(|&(previous, _)| self.carried[previous] = None);
        plan.elements.iter().for_each(|element| self.carried[element.slot] = None);
    }

    /// At the start of the pass with this index, from 0.
    pub fn bring_in_carried(&mut self, round: Round, index: u64) -> OrConflict {
        for &(previous, _) in &self.blueprint.scopes[round.scope].previous_values {
            self.solver
                .set(previous, self.carried[previous].map_or(Interval::EMPTY, Interval::only));
            self.solver.recalled.extend(self.carried[previous].map(|_| previous));
        }
        for Element { slot, source, .. } in self.elements_at(round, index) {
            self.solver.recalled.push(*slot);
            self.solver.enqueue(&self.blueprint.network.watchers[*slot]);
            self.solver.propagate()?;
            self.solver.narrow(*source, self.solver.ranges[*slot])?;
        }
        Ok(())
    }

    /// At the end of that pass, which may still be refused.
    pub fn fix_elements(&mut self, round: Round, index: u64) -> OrConflict {
        for Element { slot, source, .. } in self.elements_at(round, index) {
            if let Some(value) = self.value_read(*source) {
                self.fix(*slot, value)?;
            }
        }
        Ok(())
    }

    /// Once the pass is kept.
    pub fn carry_forward(&mut self, round: Round, index: u64) {
        let previous_values = self.blueprint.scopes[round.scope].previous_values.iter().copied();
        let elements = self
            .elements_at(round, index)
            .into_iter()
            .map(|element| (element.slot, element.source));
        for (copy, source) in previous_values.chain(elements) {
            self.carried[copy] = self.value_read(source);
            self.texts[copy] = self.texts[source].clone();
        }
    }

    /// At the end of a repeat.
    pub fn rule_out_missing_elements(&mut self, scope: ScopeId) {
        for element in &self.blueprint.scopes[scope].elements {
            if self.carried[element.slot].is_none() {
                self.solver.set(element.slot, Interval::EMPTY);
            }
        }
    }

    fn value_read(&self, slot: SlotId) -> Option<i128> {
        self.solver.ranges[slot].single().filter(|_| self.solver.is_certain(slot))
    }

    fn elements_at(&self, round: Round, index: u64) -> Vec<&'b Element> {
        let is_here = |element: &&Element| match &element.place {
            ElementPlace::Numbered(number) => {
                range_of(number, &self.solver.ranges) == Interval::only(i128::from(index) + 1)
            }
            ElementPlace::Last => index + 1 == round.passes,
        };
        self.blueprint.scopes[round.scope].elements.iter().filter(is_here).collect()
    }
}
