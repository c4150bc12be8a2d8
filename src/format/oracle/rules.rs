//! Holding all that was read to each clause of the rule tree in turn.

use super::history::{History, Moment, Run, Value};
use super::sets::Collection;
use super::values::measure_of;
use crate::base::first_chars;
use crate::format::model::{
    CASES, Clause, Demand, Expr, Key, Measure, Model, Origin, Property, ScopeId, SlotId,
};

/// Of all the broken clauses, the one that shows earliest in the reading.
pub fn first_broken(model: &Model, history: History) -> Option<Moment> {
    let mut inspection = Inspection { model, history };
    let faults = model.clauses().filter_map(|clause| inspection.check(clause).err());
    faults.min_by_key(|fault| fault.time)
}

pub struct Inspection<'m> {
    pub model: &'m Model,
    /// Totals and recalled values are added to it as their clauses come.
    pub history: History,
}

impl Inspection<'_> {
    fn check(&mut self, clause: &Clause) -> Result<(), Moment> {
        self.add_revisits(clause.scope);
        clause.demand.inputs().into_iter().for_each(|input| self.derive(input));
        for run in self.runs_of(clause.scope) {
            let passes = self.passes_with_inputs(&run, &clause.demand.inputs());
            match &clause.demand {
                Demand::Holds(condition) => self.require(condition, &passes)?,
                Demand::Sum { total, amount } => self.add_up(*total, amount, &run, &passes)?,
                Demand::Prefixes { text, counters, condition } => {
                    self.require_of_prefixes(*text, counters, condition, &passes)?;
                }
                Demand::Set { property, member } => {
                    self.collect(clause, property, member, &run, &passes)?;
                }
            }
        }
        Ok(())
    }

    pub fn runs_of(&self, scope: ScopeId) -> Vec<Run> {
        self.history.runs.iter().filter(|run| run.scope == scope).cloned().collect()
    }

    /// The passes that have all of the inputs, each with the moment from which they do.
    fn passes_with_inputs(&self, run: &Run, inputs: &[SlotId]) -> Vec<(usize, Moment)> {
        run.passes.iter().filter_map(|&pass| Some((pass, self.all_known(inputs, pass)?))).collect()
    }

    pub fn all_known(&self, slots: &[SlotId], pass: usize) -> Option<Moment> {
        let mut latest = self.history.passes[pass].start;
        for &slot in slots {
            let known = self.history.value(slot, pass)?.known;
            latest = if known.time > latest.time { known } else { latest };
        }
        Some(latest)
    }

    fn require(&self, condition: &Expr, passes: &[(usize, Moment)]) -> Result<(), Moment> {
        for &(pass, moment) in passes {
            if self.history.evaluate(condition, pass).ok_or(moment)? == 0 {
                return Err(Moment {
                    offset: moment.offset + self.first_stranger(condition, pass),
                    ..moment
                });
            }
        }
        Ok(())
    }

    fn require_of_prefixes(
        &mut self,
        text: SlotId,
        counters: &[(SlotId, Measure)],
        condition: &Expr,
        passes: &[(usize, Moment)],
    ) -> Result<(), Moment> {
        for &(pass, moment) in passes {
            let Some(Value { text, known, .. }) = self.history.value(text, pass).cloned() else {
                continue;
            };
            let mut prefix: &[u8] = b"";
            while prefix.len() < text.len() {
                let offset = known.offset + prefix.len();
                prefix = &text[..prefix.len() + first_chars(&text[prefix.len()..], 1).len()];
                for (counter, measure) in counters {
                    let value =
                        Value { number: measure_of(measure, prefix), text: Vec::new(), known };
                    self.history.passes[pass].values.insert(*counter, value);
                }
                if self.history.evaluate(condition, pass) != Some(1) {
                    return Err(Moment { offset, ..moment });
                }
            }
        }
        Ok(())
    }

    /// For a `chars` rule, where in its text the first character that breaks it is.
    fn first_stranger(&self, condition: &Expr, pass: usize) -> usize {
        let Expr::Slot(slot) = condition else { return 0 };
        let Origin::Measured(text, Measure::OnlyChars(set)) = &self.model.slots[*slot].origin
        else {
            return 0;
        };
        let text = self.history.value(*text, pass).map_or(&[][..], |value| &value.text);
        String::from_utf8_lossy(text).find(|character| !set.chars.contains(&character)).unwrap_or(0)
    }

    fn add_up(
        &mut self,
        total: SlotId,
        amount: &Expr,
        run: &Run,
        passes: &[(usize, Moment)],
    ) -> Result<(), Moment> {
        let model = self.model;
        let ceilings: Vec<&Clause> =
            model.clauses().filter(|clause| model.is_ceiling_of(total, clause)).collect();
        let mut sum: i128 = 0;
        for &(pass, moment) in passes {
            let amount = self.history.evaluate(amount, pass);
            sum = amount.and_then(|amount| sum.checked_add(amount)).ok_or(moment)?;
            // A sum that can only grow is at fault as soon as it is too large.
            for (comparison, limit) in
                ceilings.iter().filter_map(|clause| clause.as_limit_on(total))
            {
                let limit = self.history.evaluate(limit, run.parent);
                limit.filter(|limit| comparison.allows(sum.cmp(limit))).ok_or(moment)?;
            }
        }
        if let Some(end) = run.end {
            let known = end.for_result(total);
            let value = Value { number: sum, text: Vec::new(), known };
            self.history.passes[run.parent].values.insert(total, value);
        }
        Ok(())
    }

    fn collect(
        &self,
        clause: &Clause,
        property: &Property,
        member: &[Key],
        run: &Run,
        passes: &[(usize, Moment)],
    ) -> Result<(), Moment> {
        let is_read = |count: &&Expr| self.all_known(&count.slots(), run.parent).is_some();
        let vertices = clause.vertices().filter(is_read);
        let vertices_at = |moment: Moment| {
            vertices.map(|count| self.history.evaluate(count, run.parent).ok_or(moment)).transpose()
        };
        let mut collection = Collection::new(run.promised);
        for &(pass, moment) in passes {
            let parts = member.iter().map(|key| self.history.key_part(key, pass));
            let parts = parts.collect::<Option<_>>().ok_or(moment)?;
            if !collection.insert(property, parts, vertices_at(moment)?, moment.offset) {
                return Err(moment);
            }
        }
        let Some(end) = run.end else { return Ok(()) };
        collection.finish(property, vertices_at(end)?).map_err(|place| Moment {
            offset: place.filter(|_| run.scope != CASES).unwrap_or(end.offset),
            ..end
        })
    }
}
