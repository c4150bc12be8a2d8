//! Finding the scope of a clause.
//!
//! That is the innermost repeat round its names. A name in an earlier repeat of the same count is
//! recalled pass by pass. If an outer name is read only after the repeat, the clause gets a scope
//! that revisits the repeat once that name is known.

use crate::format::fault::{FormatFault, Span};
use crate::format::model::{
    CASES, Clause, Demand, Expr, FILE, Model, Origin, Recall, Revisit, RuleId, Scope, ScopeId,
    Site, Slot, SlotId,
};

/// Formats are short, but commas and choices multiply their rules.
const MAX_CLAUSES: usize = 4096;

/// Why part of a rule became no clause.
pub enum Refusal {
    /// Its names are in different branches, so it has nothing to say.
    NeverTogether,
    Fault(FormatFault),
}

impl From<FormatFault> for Refusal {
    fn from(fault: FormatFault) -> Self {
        Self::Fault(fault)
    }
}

/// Fills the model's last rule with its clauses. Its methods are spread over this folder.
pub struct RuleBuilder<'m, 'a> {
    pub model: &'m mut Model,
    pub source: &'a str,
    /// Where the rule is in `source`.
    pub span: Span,
    /// The names that are integers only because no rule says otherwise.
    pub assumed_integers: &'m [String],
    /// The slot that each name stands for just now.
    pub bindings: Vec<(&'a str, SlotId)>,
    /// The value of each element and running index, by where it is written. The latest counts.
    pub places: Vec<(Span, Expr)>,
}

impl RuleBuilder<'_, '_> {
    pub fn add_clause(&mut self, demand: Demand, scope: ScopeId) -> Result<(), Refusal> {
        if self.model.clauses().count() == MAX_CLAUSES {
            let message = format!("the rules up to here make more than {MAX_CLAUSES} checks");
            return Err(FormatFault::new(&self.span, message).into());
        }
        let rule = RuleId::at(self.model.rules.len() - 1);
        self.model.rules[rule].clauses.push(Clause { rule, scope, demand });
        Ok(())
    }

    /// The slot with this one's origin, which is added if there is none yet.
    pub fn slot_like(&mut self, slot: Slot) -> SlotId {
        let known = self.model.slots.iter().position(|known| known.origin == slot.origin);
        known.map_or_else(|| self.model.add_slot(slot), SlotId::at)
    }

    /// Brings all of the demand's inputs into one scope or those round it, and gives that scope.
    pub fn unite(&mut self, demand: &mut Demand) -> Result<ScopeId, Refusal> {
        let inputs = demand.inputs();
        let slots = &self.model.slots;
        let can_meet = |a: &Slot, b: &Slot| {
            a.sites.iter().any(|mine| b.sites.iter().any(|theirs| mine.can_meet(theirs)))
        };
        if !inputs.iter().all(|&a| inputs.iter().all(|&b| can_meet(&slots[a], &slots[b]))) {
            return Err(Refusal::NeverTogether);
        }
        let target = self.latest_scope(inputs.iter().copied());
        for input in inputs {
            if !self.model.is_within(target, self.model.slots[input].scope) {
                let copy = self.recall_paired(input, target)?;
                replace_input(demand, input, copy);
            }
        }
        let late: Vec<SlotId> = demand
            .inputs()
            .into_iter()
            .filter(|&input| self.model.is_read_after(input, target))
            .collect();
        if late.is_empty() { Ok(target) } else { self.revisit(demand, target, late) }
    }

    /// Of the slots' scopes, the one that starts last.
    pub fn latest_scope(&self, slots: impl Iterator<Item = SlotId>) -> ScopeId {
        let scopes = slots.map(|slot| self.model.slots[slot].scope);
        scopes.max_by_key(|&scope| self.model.scopes[scope].start.position).unwrap_or(FILE)
    }

    /// For each repeat that is round `source` but not round `target`, the one round `target` that it
    /// pairs up with. The innermost comes first.
    pub fn partners(&self, source: SlotId, target: ScopeId) -> Result<Vec<ScopeId>, FormatFault> {
        let model = &*self.model;
        let round_source = model.outward_from(model.slots[source].scope);
        let earlier: Vec<ScopeId> =
            round_source.take_while(|&scope| !model.is_within(target, scope)).collect();
        let Some(&outermost) = earlier.last() else { return Ok(Vec::new()) };
        let owner = model.scopes[outermost].parent;
        let later: Vec<ScopeId> =
            model.outward_from(target).take_while(|&scope| scope != owner).collect();
        let Some(partners) =
            later.windows(earlier.len()).find(|partners| self.pair_up(&earlier, partners))
        else {
            let name = &model.slots[source].name;
            let message = format!("this rule mixes `{name}` with a repeat of another count");
            let hint = "only repeats with the same count pair up, as in `a[n]; b[n] where a <= b`; give each its own rule";
            return Err(FormatFault::new(&self.span, message).hint(hint));
        };
        Ok(partners.into())
    }

    fn recall_paired(&mut self, source: SlotId, target: ScopeId) -> Result<SlotId, Refusal> {
        let partners = self.partners(source, target)?;
        let model = &*self.model;
        let source_scope = model.slots[source].scope;
        let owner = model.outward_from(source_scope).nth(partners.len()).unwrap_or(FILE);
        let is_the_copy =
            |slot: &Slot| slot.origin == Origin::Recalled(source) && slot.scope == partners[0];
        if let Some(copy) = model.slots.iter().position(is_the_copy).map(SlotId::at) {
            // It may have been made for a rule that needed only the number.
            self.model.slots[copy].keeps_text = self.model.slots[source].keeps_text;
            return Ok(copy);
        }
        let copy = self.add_copy(source, partners[0]);
        let restarts_with = partners[partners.len() - 1];
        self.model.recalls.push(Recall { source, copy, owner, from: source_scope, restarts_with });
        Ok(copy)
    }

    /// Both lists run from the innermost repeat outward.
    pub fn pair_up(&self, earlier: &[ScopeId], later: &[ScopeId]) -> bool {
        let scopes = &self.model.scopes;
        let same_count = |(&a, &b): (&ScopeId, &ScopeId)| {
            !scopes[a].counts.is_empty() && scopes[a].counts == scopes[b].counts
        };
        // An inner repeat that a choice can skip would put the two out of step.
        let always_runs =
            |pair: &[ScopeId]| scopes[pair[0]].start.branches == scopes[pair[1]].start.branches;
        earlier.iter().zip(later).all(same_count)
            && earlier.windows(2).chain(later.windows(2)).all(always_runs)
    }

    fn revisit(
        &mut self,
        demand: &mut Demand,
        target: ScopeId,
        late: Vec<SlotId>,
    ) -> Result<ScopeId, Refusal> {
        let model = &*self.model;
        let last = late
            .iter()
            .copied()
            .max_by_key(|&slot| model.slots[slot].last_position())
            .unwrap_or(late[0]);
        let owner = model.slots[last].scope;
        let needs_every_case = owner == FILE && model.is_within(target, CASES);
        if needs_every_case || late.iter().any(|&slot| model.slots[slot].scope != owner) {
            let name = &model.slots[last].name;
            let message = format!(
                "`{name}` is known too late for this rule to be checked as the input is read"
            );
            return Err(FormatFault::new(&self.span, message).into());
        }
        let position = model.slots[last].last_position();
        let branches = model.scopes[owner].start.branches.clone();
        let scope = Scope {
            parent: owner,
            start: Site { position, branches },
            end: position,
            revisit: Some(Revisit { of: target, waits_for: late }),
            ..Scope::default()
        };
        self.model.scopes.push(scope);
        let revisit = ScopeId::at(self.model.scopes.len() - 1);
        for source in demand.inputs() {
            if !self.model.is_within(owner, self.model.slots[source].scope) {
                let copy = self.add_copy(source, revisit);
                let recall = Recall { source, copy, owner, from: target, restarts_with: revisit };
                self.model.recalls.push(recall);
                replace_input(demand, source, copy);
            }
        }
        Ok(revisit)
    }

    fn add_copy(&mut self, source: SlotId, scope: ScopeId) -> SlotId {
        let original = &self.model.slots[source];
        let sites = vec![self.model.scopes[scope].start.clone()];
        let copy = Slot::new(&original.name, Origin::Recalled(source), original.kind, scope, sites);
        self.model.add_slot(Slot { keeps_text: original.keeps_text, ..copy })
    }
}

fn replace_input(demand: &mut Demand, old: SlotId, new: SlotId) {
    demand.for_each_input(&mut |slot| {
        if *slot == old {
            *slot = new;
        }
    });
}
