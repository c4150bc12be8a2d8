//! A format once it is understood.
//!
//! The layout is a tree of [`Item`]s. Each repeat is a [`Scope`], and each name a [`Slot`] in the
//! innermost one round it. So is all that a rule works out: `len(s)`, `sum(a)`, `index(p)`. A rule
//! becomes [`Step`]s, each hung on the slot that is the last of its inputs to get a value.

mod expr;
mod layout;
mod rule;
mod scope;
mod slot;

pub use expr::{Comparison, Expr, HUGE, Operator, SlotId, TextOrder, Undefined, Values};
pub use layout::{
    Branch, Count, Ending, Head, Item, Label, Length, Repeat, for_each_item, starts_with_line,
};
pub use rule::{Action, GraphShape, Key, Property, SetRule, Step};
pub use scope::{CASES, FILE, Record, Scope, ScopeId, Site, StepId};
pub use slot::{CharSet, Kind, LINE, Measure, Origin, Slot};

#[derive(Clone, Debug)]
pub struct Model {
    /// What comes before the first case, the count of cases included.
    pub preamble: Vec<Item>,
    pub head: Head,
    /// One case. It ends in [`Item::EndLine`].
    pub body: Vec<Item>,
    pub scopes: Vec<Scope>,
    pub slots: Vec<Slot>,
    /// Each rule as the format writes it.
    pub rules: Vec<String>,
    pub steps: Vec<Step>,
    pub sets: Vec<SetRule>,
    pub records: Vec<Record>,
}

impl Model {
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

    /// The slots of a name. There are several for `line`, or if different repeats of a choice share it.
    pub fn named(&self, name: &str) -> impl Iterator<Item = SlotId> {
        let is_it = move |slot: &Slot| slot.origin == Origin::Read && slot.name == name;
        (0..self.slots.len()).filter(move |&id| is_it(&self.slots[id]))
    }

    /// The slot that `slot` recalls, or else itself.
    pub fn source_of(&self, slot: SlotId) -> SlotId {
        match self.slots[slot].origin {
            Origin::Recalled(source) => self.source_of(source),
            _ => slot,
        }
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

    /// False if the count of cases also sizes something else, so that no case can be taken out.
    pub fn can_split(&self) -> bool {
        let Head::Counted(count) = self.head else { return true };
        let mut other_counts = self.scopes.iter().skip(CASES + 1).flat_map(|scope| &scope.counts);
        !other_counts.any(|other| other.slots().contains(&count))
    }

    /// Whether a case's rules depend on the cases before it in other ways than through sums.
    pub fn checks_cases_in_order(&self) -> bool {
        let cases = &self.scopes[CASES];
        !cases.sets.is_empty() || !cases.records.rewound.is_empty()
    }
}
