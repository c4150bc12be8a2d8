//! Giving the elements and the running indexes of one check their values.
//!
//! A check is made in the pass that reads the last of its elements. So in `a[i] < a[i+1]`, the
//! second is the current value, the first is the previous one, and `i` is one less than the pass.

use super::elements::Subscripted;
use super::scoping::{Refusal, RuleBuilder};
use crate::base::escape;
use crate::format::fault::FormatFault;
use crate::format::model::{Comparison, Expr, Operator, ScopeId, SlotId};
use crate::format::syntax::{Form, Subscript, Term};

const LAYOUT_HINT: &str = "with `(a[c])[r]` for a grid, `a[i][1]` and `a[i][j+1]` can be used; and `i != 1 or a[i][j] == 0` speaks of one row";

/// A name with at least one running index.
struct Runner<'t, 'a> {
    term: &'t Term<'a>,
    slot: SlotId,
    /// Those that are run over, the innermost first.
    repeats: Vec<Subscripted<'t, 'a>>,
}

struct RunningIndex<'a> {
    name: &'a str,
    /// Among the repeats round the check, the one that it runs over.
    scope: ScopeId,
    /// For a grid with an index for each count, which of those.
    side: Option<usize>,
    least_offset: i128,
    /// How far the current pass is ahead of it.
    lead: i128,
}

impl RuleBuilder<'_, '_> {
    /// Call this before `terms` become one demand. It gives the condition for the first passes,
    /// if the demand says nothing of those although they have all of its values.
    pub fn bind_indexes(&mut self, terms: &[&Term]) -> Result<Option<Expr>, Refusal> {
        let operands: Vec<&Term> = terms.iter().flat_map(|term| term.operands()).collect();
        let mut runners = Vec::new();
        for term in operands.iter().filter(|term| !term.subscripts().is_empty()) {
            runners.extend(self.bind_fixed_subscripts(term)?);
        }
        let indexes = self.indexes_of(&runners, &operands)?;
        for runner in &runners {
            self.bind_runner(runner, &indexes)?;
        }
        for term in operands.iter().filter(|term| term.subscripts().is_empty()) {
            self.bind_plain_operand(term, &indexes)?;
        }
        let mut exemptions = Vec::new();
        for index in indexes.iter().filter(|index| index.least_offset > 0) {
            let pass = Expr::Slot(self.index(index.scope, index.name));
            exemptions.push(Expr::compare(Comparison::AtMost, pass, Expr::Constant(index.lead)));
        }
        Ok((!exemptions.is_empty()).then_some(Expr::Any(exemptions)))
    }

    /// The same for a sum or a rule over a whole repeat, which has no way to leave passes out.
    pub fn bind_indexes_of_members(&mut self, terms: &[&Term], call: &Term) -> Result<(), Refusal> {
        if self.bind_indexes(terms)?.is_some() {
            let fault =
                FormatFault::new(&call.span, "here a neighbour needs the element at `i` beside it");
            return Err(fault
                .hint("for example: `sum(abs(a[i+1] - a[i]))`, or `sum(a) - a[1]`")
                .into());
        }
        Ok(())
    }

    /// Binds the term if it is one element, and otherwise says what is left to run over.
    fn bind_fixed_subscripts<'t, 'a>(
        &mut self,
        term: &'t Term<'a>,
    ) -> Result<Option<Runner<'t, 'a>>, FormatFault> {
        let Some(mut slot) = self.slot_behind(term) else { return Ok(None) };
        let mut repeats = self.subscripted_repeats(slot, term)?;
        while let Some(place) = repeats.first().and_then(|&repeat| self.place_of(repeat)) {
            slot = self.element(slot, place, &self.source[term.span.clone()]);
            repeats.remove(0);
        }
        if repeats.is_empty() {
            self.places.push((term.span.clone(), Expr::Slot(slot)));
            return Ok(None);
        }
        let mut subscripts = repeats.iter().flat_map(|(_, subscripts)| *subscripts);
        if !subscripts.all(|subscript| matches!(subscript, Subscript::Running { .. })) {
            return Err(FormatFault::new(
                &term.span,
                "a number cannot stand beside a running index here",
            )
            .hint(LAYOUT_HINT));
        }
        Ok(Some(Runner { term, slot, repeats }))
    }

    fn indexes_of<'a>(
        &self,
        runners: &[Runner<'_, 'a>],
        operands: &[&Term],
    ) -> Result<Vec<RunningIndex<'a>>, Refusal> {
        let plain = operands.iter().filter(|term| term.subscripts().is_empty());
        let slots = runners
            .iter()
            .map(|runner| runner.slot)
            .chain(plain.filter_map(|term| self.slot_behind(term)));
        let target = self.latest_scope(slots);
        let mut indexes: Vec<RunningIndex> = Vec::new();
        for runner in runners {
            let partners = self.partners(runner.slot, target)?;
            for (depth, &(own_scope, subscripts)) in runner.repeats.iter().enumerate() {
                let scope = partners.get(depth).copied().unwrap_or(own_scope);
                for (side, subscript) in subscripts.iter().enumerate() {
                    let &Subscript::Running { index: name, offset } = subscript else { continue };
                    let side = (subscripts.len() > 1).then_some(side);
                    let index = RunningIndex {
                        name,
                        scope,
                        side,
                        least_offset: offset,
                        lead: offset.max(0),
                    };
                    merge(&mut indexes, index, runner.term)?;
                }
            }
        }
        Ok(indexes)
    }

    fn bind_runner(
        &mut self,
        runner: &Runner,
        indexes: &[RunningIndex],
    ) -> Result<(), FormatFault> {
        let mut slot = runner.slot;
        for (depth, (_, subscripts)) in runner.repeats.iter().enumerate() {
            for subscript in *subscripts {
                let &Subscript::Running { index: name, offset } = subscript else { continue };
                let lead =
                    indexes.iter().find(|index| index.name == name).map_or(0, |index| index.lead);
                if depth > 0 && lead != offset || subscripts.len() > 1 && offset != 0 {
                    let message = "only the innermost repeat has neighbours, and a grid has none";
                    return Err(FormatFault::new(&runner.term.span, message).hint(LAYOUT_HINT));
                }
                for _ in offset..lead {
                    slot = self.previous(slot);
                }
            }
        }
        self.places.push((runner.term.span.clone(), Expr::Slot(slot)));
        Ok(())
    }

    /// A bare index gets its value. Anything else must not depend on which pass is the current one.
    fn bind_plain_operand(
        &mut self,
        term: &Term,
        indexes: &[RunningIndex],
    ) -> Result<(), FormatFault> {
        if let Form::Name(name) = term.form
            && !self.model.reads(name)
        {
            let Some(index) = indexes.iter().find(|index| index.name == name) else {
                let message =
                    format!("nothing beside `{}` says what it runs over", escape(name.as_bytes()));
                return Err(FormatFault::new(&term.span, message)
                    .hint("`index(a)` is the number of `a`'s pass"));
            };
            let value = self.value_of_index(index);
            self.places.push((term.span.clone(), value));
            return Ok(());
        }
        let model = &*self.model;
        let read_in = term
            .names()
            .into_iter()
            .flat_map(|(name, _)| model.named(name))
            .map(|slot| model.slots[slot].scope);
        let known_in: Vec<ScopeId> = read_in
            .map(|scope| if term.is_total() { model.scopes[scope].parent } else { scope })
            .collect();
        let changes_with = |index: &&RunningIndex| {
            known_in.iter().any(|&scope| {
                model.is_within(scope, index.scope) || self.pair_up(&[scope], &[index.scope])
            })
        };
        match indexes.iter().filter(|index| index.lead > 0).find(changes_with) {
            Some(RunningIndex { name, lead, .. }) => {
                let name = escape(name.as_bytes());
                Err(FormatFault::new(
                    &term.span,
                    format!("this may be at `{name}`, or at `{name}+{lead}`"),
                )
                .hint("give it an index too"))
            }
            None => Ok(()),
        }
    }

    fn value_of_index(&mut self, index: &RunningIndex) -> Expr {
        let pass = Expr::Slot(self.index(index.scope, index.name));
        let minus = |expr, amount| Expr::binary(Operator::Subtract, expr, Expr::Constant(amount));
        let Some(side) = index.side else {
            return if index.lead == 0 { pass } else { minus(pass, index.lead) };
        };
        let counts = &self.model.scopes[index.scope].counts;
        let divided = |cells, count: &Expr| Expr::binary(Operator::Divide, cells, count.clone());
        let steps_before = counts[side + 1..].iter().fold(minus(pass, 1), divided);
        let along = Expr::binary(Operator::Remainder, steps_before, counts[side].clone());
        Expr::binary(Operator::Add, along, Expr::Constant(1))
    }
}

/// Each index has one thing to run over, and each of those has one index.
fn merge<'a>(
    indexes: &mut Vec<RunningIndex<'a>>,
    new: RunningIndex<'a>,
    term: &Term,
) -> Result<(), FormatFault> {
    let name = escape(new.name.as_bytes());
    if let Some(known) = indexes.iter_mut().find(|known| known.name == new.name) {
        if (known.scope, known.side) != (new.scope, new.side) {
            return Err(FormatFault::new(&term.span, format!("`{name}` would run over two different things"))
                .hint("a repeat pairs up with the innermost one of its count; for a diagonal, write `i != j or a[i][j] == 0`"));
        }
        known.least_offset = known.least_offset.min(new.least_offset);
        known.lead = known.lead.max(new.lead);
        return Ok(());
    }
    let overlaps = |known: &&RunningIndex| {
        known.scope == new.scope
            && (known.side == new.side || known.side.is_none() || new.side.is_none())
    };
    if let Some(known) = indexes.iter().find(overlaps) {
        let message =
            format!("`{}` and `{name}` both run over one repeat", escape(known.name.as_bytes()));
        return Err(FormatFault::new(&term.span, message)
            .hint("for all pairs there are `distinct(a)` and `sorted(a)`, and for neighbours `a[i] < a[i+1]`"));
    }
    indexes.push(new);
    Ok(())
}
