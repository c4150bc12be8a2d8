//! A format once it is understood.
//!
//! The layout is a tree of [`Item`]s. Each repeat is a [`Scope`], and each name a [`Slot`] in the
//! innermost one round it. So is all that a rule works out: `len(s)`, `sum(a)`, `index(p)`. Each
//! [`Rule`] is a list of typed, scoped [`Clause`]s. The checker, the generator, the shrinker and the
//! oracle are all built from those.

mod carried;
mod expr;
mod hidden;
mod ids;
mod layout;
mod limits;
mod recall;
mod rule;
mod scope;
mod slot;

pub use carried::Element;
#[cfg(feature = "cli")]
pub use expr::is_prime;
pub use expr::{Comparison, Expr, HUGE, Operator, TextOrder, Undefined, Values};
#[cfg(all(feature = "cli", any(test, feature = "internals")))]
pub use hidden::is_hidden;
pub use ids::{RuleId, ScopeId, SlotId, StepId};
pub use layout::{
    Branch, Choice, Count, Ending, Head, Item, Label, Length, Repeat, for_each_item,
    for_each_item_mut, starts_with_line,
};
pub use recall::{Recall, RecallUse};
pub use rule::{Clause, Demand, GraphShape, Key, Property, Rule};
pub use scope::{CASES, FILE, Revisit, Scope, Site};
pub use slot::{CharSet, ElementPlace, Kind, LINE, Measure, Origin, Slot};

#[derive(Clone, Debug)]
pub struct Model {
    /// What comes before the first case, the count of cases included.
    pub preamble: Vec<Item>,
    pub head: Head,
    /// One case. It ends in [`Item::EndLine`].
    pub body: Vec<Item>,
    pub scopes: Vec<Scope>,
    pub slots: Vec<Slot>,
    pub recalls: Vec<Recall>,
    pub rules: Vec<Rule>,
}

impl Model {
    pub fn slot_ids(&self) -> impl Iterator<Item = SlotId> + use<> {
        (0..self.slots.len()).map(SlotId::at)
    }

    pub fn scope_ids(&self) -> impl Iterator<Item = ScopeId> + use<> {
        (0..self.scopes.len()).map(ScopeId::at)
    }

    /// The scopes that are neither the file nor its cases.
    #[cfg(feature = "cli")]
    pub fn inner_scopes(&self) -> impl Iterator<Item = (ScopeId, &Scope)> {
        ScopeId::numbered(&self.scopes).filter(|&(id, _)| id > CASES)
    }

    pub fn add_slot(&mut self, slot: Slot) -> SlotId {
        self.slots.push(slot);
        SlotId::at(self.slots.len() - 1)
    }

    /// `scope`, then each one round it, out to [`FILE`].
    pub fn outward_from(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&inner| {
            (inner != FILE).then(|| self.scopes[inner].parent)
        })
    }

    /// Whether `inner` is `outer` or lies in it.
    pub fn is_within(&self, inner: ScopeId, outer: ScopeId) -> bool {
        self.outward_from(inner).any(|scope| scope == outer)
    }

    /// Whether a pass of its scope may leave the slot without a value.
    pub fn is_optional(&self, slot: SlotId) -> bool {
        let slot = &self.slots[slot];
        let start = &self.scopes[slot.scope].start;
        match slot.origin {
            Origin::Recalled(_) | Origin::Previous(_) | Origin::Element(..) => true,
            Origin::Total(summed) if self.scopes[summed].revisit.is_some() => true,
            _ => slot.sites.iter().any(|site| site.branches != start.branches),
        }
    }

    /// Whether `slot` is outside `scope`, and gets its value only once that has started.
    pub fn is_read_after(&self, slot: SlotId, scope: ScopeId) -> bool {
        let start = &self.scopes[scope].start;
        let slot = &self.slots[slot];
        slot.scope != scope
            && slot.sites.iter().any(|site| site.position > start.position && site.can_meet(start))
    }

    /// The slots of a name. There are several for `line`, or if different repeats of a choice share it.
    pub fn named(&self, name: &str) -> impl Iterator<Item = SlotId> {
        let is_it = move |slot: &Slot| slot.origin == Origin::Read && slot.name == name;
        self.slot_ids().filter(move |&id| is_it(&self.slots[id]))
    }

    pub fn reads(&self, name: &str) -> bool {
        self.named(name).next().is_some()
    }

    /// What the rules work out from a text, each with the slot that holds it.
    pub fn measures_of(&self, text: SlotId) -> impl Iterator<Item = (SlotId, &Measure)> {
        self.slots[text].measures.iter().filter_map(|&slot| match &self.slots[slot].origin {
            Origin::Measured(_, measure) => Some((slot, measure)),
            _ => None,
        })
    }

    /// The slot that holds the length of a text or of a long number, if one does.
    pub fn length_of(&self, text: SlotId) -> Option<SlotId> {
        let mut measures = self.measures_of(text);
        measures.find(|(_, measure)| **measure == Measure::Length).map(|(slot, _)| slot)
    }

    /// Visits every repeat, each before those within it.
    pub fn for_each_repeat<'m>(&'m self, mut visit: impl FnMut(&'m Repeat)) {
        for items in [&self.preamble, &self.body] {
            for_each_item(items, &mut |item| {
                if let Item::Repeat(repeat) = item {
                    visit(repeat);
                }
            });
        }
    }

    /// The name that counts the cases, if one does.
    #[cfg(feature = "cli")]
    pub fn name_of_count(&self) -> Option<&str> {
        let Head::Counted(count) = self.head else { return None };
        Some(&self.slots[count].name)
    }

    /// False if the count of cases also sizes something else, so that no case can be taken out.
    #[cfg(feature = "cli")]
    pub fn can_split(&self) -> bool {
        let Head::Counted(count) = self.head else { return true };
        let mut other_counts = self.inner_scopes().flat_map(|(_, scope)| &scope.counts);
        !other_counts.any(|other| other.slots().contains(&count))
    }

    /// Whether a case's rules depend on the cases before it in other ways than through sums.
    pub fn checks_cases_in_order(&self) -> bool {
        self.clauses_in(CASES).any(|clause| matches!(clause.demand, Demand::Set { .. }))
            || self.pairs_cases_with_preamble()
            || self.carries_values(CASES)
    }
}
