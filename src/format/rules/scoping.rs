//! Finding the scope in which a step can run, and hanging it on the slots that it waits for.
//!
//! A step runs in the innermost repeat round its names. A name in an earlier repeat of the same
//! count is recorded and recalled pass by pass. If an outer name is read only after the repeat,
//! the repeat's values are recorded, and replayed once that name is known.

use crate::format::fault::{FormatFault, Span};
use crate::format::model::{
    Action, CASES, FILE, Model, Origin, Record, Scope, ScopeId, Site, Slot, SlotId, Step, StepId,
};

/// Formats are short, but commas and choices multiply their rules.
const MAX_STEPS: usize = 4096;

/// Why part of a rule became no step.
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

/// The model under construction, and the rule that is being added to it.
pub struct Placer<'m> {
    pub model: &'m mut Model,
    pub rule: usize,
    pub span: Span,
}

impl Placer<'_> {
    /// Brings all of the action's inputs into one scope or those round it, and gives that scope.
    pub fn unite(&mut self, action: &mut Action) -> Result<ScopeId, Refusal> {
        let inputs = action.inputs();
        let slots = &self.model.slots;
        let can_meet = |a: &Slot, b: &Slot| {
            a.sites.iter().any(|mine| b.sites.iter().any(|theirs| mine.can_meet(theirs)))
        };
        if !inputs.iter().all(|&a| inputs.iter().all(|&b| can_meet(&slots[a], &slots[b]))) {
            return Err(Refusal::NeverTogether);
        }
        let scopes = inputs.iter().map(|&input| slots[input].scope);
        let target =
            scopes.max_by_key(|&scope| self.model.scopes[scope].start.position).unwrap_or(FILE);
        for input in inputs {
            if !self.model.is_within(target, self.model.slots[input].scope) {
                let copy = self.recall_paired(input, target)?;
                replace_input(action, input, copy);
            }
        }
        let late: Vec<SlotId> = action
            .inputs()
            .into_iter()
            .filter(|&input| self.is_read_after(input, target))
            .collect();
        if late.is_empty() { Ok(target) } else { self.replay(action, target, late) }
    }

    /// Whether `slot` is outside `scope`, and gets its value only once that has started.
    pub fn is_read_after(&self, slot: SlotId, scope: ScopeId) -> bool {
        let start = &self.model.scopes[scope].start;
        let slot = &self.model.slots[slot];
        slot.scope != scope
            && slot.sites.iter().any(|site| site.position > start.position && site.can_meet(start))
    }

    fn recall_paired(&mut self, source: SlotId, target: ScopeId) -> Result<SlotId, Refusal> {
        let model = &*self.model;
        let source_scope = model.slots[source].scope;
        let earlier: Vec<ScopeId> = model
            .outward_from(source_scope)
            .take_while(|&scope| !model.is_within(target, scope))
            .collect();
        let owner = model.scopes[earlier[earlier.len() - 1]].parent;
        let later: Vec<ScopeId> =
            model.outward_from(target).take_while(|&scope| scope != owner).collect();
        let Some(partners) =
            later.windows(earlier.len()).find(|partners| self.pair_up(&earlier, partners))
        else {
            let name = &model.slots[source].name;
            let message = format!("this rule mixes `{name}` with a repeat of another count");
            let hint = "only repeats with the same count pair up, as in `a[n]; b[n] where a <= b`; give each its own rule";
            return Err(FormatFault::new(&self.span, message).hint(hint).into());
        };
        let is_the_copy =
            |slot: &Slot| slot.origin == Origin::Recalled(source) && slot.scope == partners[0];
        if let Some(copy) = model.slots.iter().position(is_the_copy) {
            return Ok(copy);
        }
        let path = RecordPath {
            owner,
            written: source_scope,
            rewound: partners[partners.len() - 1],
            read: partners[0],
        };
        Ok(self.record(source, path))
    }

    /// Both lists run from the innermost repeat outward.
    fn pair_up(&self, earlier: &[ScopeId], later: &[ScopeId]) -> bool {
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

    fn replay(
        &mut self,
        action: &mut Action,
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
            replays: Some(target),
            ..Scope::default()
        };
        self.model.scopes.push(scope);
        let replay = self.model.scopes.len() - 1;
        for input in action.inputs() {
            if !self.model.is_within(owner, self.model.slots[input].scope) {
                let copy = self.record(
                    input,
                    RecordPath { owner, written: target, rewound: replay, read: replay },
                );
                replace_input(action, input, copy);
            }
        }
        self.attach_with_inputs(Action::Replay(replay), owner, late)?;
        Ok(replay)
    }

    fn record(&mut self, source: SlotId, path: RecordPath) -> SlotId {
        let model = &mut *self.model;
        let original = &model.slots[source];
        let sites = vec![model.scopes[path.read].start.clone()];
        let mut copy =
            Slot::new(&original.name, Origin::Recalled(source), original.kind, path.read, sites);
        copy.keeps_text = original.keeps_text;
        model.slots.push(copy);
        let copy = model.slots.len() - 1;
        let record = model.records.len();
        model.records.push(Record { source, copy });
        model.scopes[path.owner].records.cleared.push(record);
        model.scopes[path.written].records.written.push(record);
        model.scopes[path.rewound].records.rewound.push(record);
        model.scopes[path.read].records.read.push(record);
        self.forget_each_pass_if_optional(source);
        copy
    }

    pub fn attach(&mut self, mut action: Action, scope: ScopeId) -> Result<StepId, Refusal> {
        let inputs = action.inputs();
        self.attach_with_inputs(action, scope, inputs)
    }

    fn attach_with_inputs(
        &mut self,
        action: Action,
        scope: ScopeId,
        inputs: Vec<SlotId>,
    ) -> Result<StepId, Refusal> {
        let step = self.model.steps.len();
        if step == MAX_STEPS {
            let message = format!("the rules up to here make more than {MAX_STEPS} checks");
            return Err(FormatFault::new(&self.span, message).into());
        }
        let is_conditional = inputs.iter().any(|&input| self.is_optional(input));
        for &input in &inputs {
            self.forget_each_pass_if_optional(input);
        }
        let mut own: Vec<SlotId> = inputs
            .iter()
            .copied()
            .filter(|&input| self.model.slots[input].scope == scope)
            .collect();
        // Across branches there is no telling which comes last, so each tries, and the last finds them all.
        let order_is_known = own.iter().all(|&input| self.is_certain_in_order(input));
        if order_is_known {
            own = own
                .into_iter()
                .max_by_key(|&input| (self.model.slots[input].last_position(), input))
                .into_iter()
                .collect();
        } else {
            own.iter().for_each(|&input| self.forget_each_pass(input));
        }
        for input in own {
            let steps = match self.model.slots[input].origin {
                Origin::Index | Origin::Recalled(_) => &mut self.model.scopes[scope].first_steps,
                Origin::Measured(text, _) => &mut self.model.slots[text].steps,
                Origin::Read | Origin::Total(_) => &mut self.model.slots[input].steps,
            };
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
        let is_conditional = is_conditional || !order_is_known;
        self.model.steps.push(Step { rule: self.rule, action, scope, inputs, is_conditional });
        Ok(step)
    }

    fn is_certain_in_order(&self, slot: SlotId) -> bool {
        self.model.slots[slot].sites.len() == 1
    }

    /// Whether a pass of its scope may leave it without a value.
    pub fn is_optional(&self, slot: SlotId) -> bool {
        let slot = &self.model.slots[slot];
        let scope = &self.model.scopes[slot.scope];
        match slot.origin {
            Origin::Recalled(_) => true,
            Origin::Total(summed) if self.model.scopes[summed].replays.is_some() => true,
            _ => slot.sites.iter().any(|site| site.branches != scope.start.branches),
        }
    }

    pub fn forget_each_pass_if_optional(&mut self, slot: SlotId) {
        if self.is_optional(slot) {
            self.forget_each_pass(slot);
        }
    }

    fn forget_each_pass(&mut self, slot: SlotId) {
        let forgotten = &mut self.model.scopes[self.model.slots[slot].scope].forgotten;
        if !forgotten.contains(&slot) {
            forgotten.push(slot);
        }
    }
}

/// The scopes that look after a record.
struct RecordPath {
    owner: ScopeId,
    written: ScopeId,
    rewound: ScopeId,
    read: ScopeId,
}

fn replace_input(action: &mut Action, old: SlotId, new: SlotId) {
    action.for_each_input(&mut |slot| {
        if *slot == old {
            *slot = new;
        }
    });
}
