//! All that is worked out once for a request, before anything is drawn.

use super::alphabet::{allowed_sets, common_chars, fixed_alphabet};
use super::columns::Columns;
use super::ranges::interval::Interval;
use super::ranges::limits;
use super::ranges::network::{Network, Requirement};
use super::ranges::sizes::{size_flags, volumes};
use super::request::{Emphasis, Request};
use crate::Error;
use crate::format::model::{
    CASES, Clause, Demand, Element, Expr, Head, Item, Kind, Length, Measure, Model, Origin,
    RecallUse, ScopeId, SlotId, for_each_item,
};

/// A block of cases holds about this many tokens at most, unless one case has more.
const TOKENS_PER_BLOCK: i128 = 1 << 17;
const MAX_CASES_PER_BLOCK: i128 = 4096;

pub struct Blueprint<'m> {
    pub model: &'m Model,
    pub network: Network<'m>,
    /// By variable, with all that follows from the rules and the request.
    pub ranges: Vec<Interval>,
    pub emphasis: Emphasis,
    /// By variable: whether it is a count or a length.
    pub is_size: Vec<bool>,
    /// By scope.
    pub scopes: Vec<ScopePlan>,
    /// By slot: the characters of a text that has no rules but on those and on its length.
    pub plain_alphabets: Vec<Option<Vec<char>>>,
    /// What to check each case against. `None` if the way it is drawn leaves no doubt.
    pub case_model: Option<Model>,
}

#[derive(Default)]
pub struct ScopePlan {
    pub variables: Vec<SlotId>,
    pub descendants: Vec<ScopeId>,
    /// Indices into the network's.
    pub totals: Vec<usize>,
    pub sets: Vec<usize>,
    pub recalls: RecallUse,
    pub previous_values: Vec<(SlotId, SlotId)>,
    pub elements: Vec<Element>,
    pub columns: Option<Columns>,
}

impl<'m> Blueprint<'m> {
    /// `request` does not ask for bytes.
    pub fn new(model: &'m Model, request: &Request) -> Result<Self, Error> {
        let (network, ranges) = limits::settle(model, request)?;
        let mut scopes: Vec<ScopePlan> = model.scopes.iter().map(|_| Default::default()).collect();
        for (id, variable) in SlotId::numbered(&network.variables) {
            scopes[variable.scope].variables.push(id);
        }
        for id in model.scope_ids() {
            scopes[id].recalls = model.recall_use(id);
            scopes[id].previous_values = model.previous_values(id);
            scopes[id].elements = model.elements_of(id);
            for outer in model.outward_from(id).skip(1) {
                scopes[outer].descendants.push(id);
            }
        }
        for (index, total) in network.totals.iter().enumerate() {
            scopes[total.scope].totals.push(index);
        }
        for (index, set) in network.sets.iter().enumerate() {
            scopes[set.scope].sets.push(index);
        }
        scopes[CASES].columns = Columns::of(&network, CASES, &model.body);
        model.for_each_repeat(|repeat| {
            scopes[repeat.scope].columns = Columns::of(&network, repeat.scope, &repeat.body);
        });
        Ok(Self {
            model,
            is_size: size_flags(&network),
            plain_alphabets: model.slot_ids().map(|id| plain_alphabet(&network, id)).collect(),
            case_model: model_for_one_case(model).filter(|model| !is_right_as_drawn(model)),
            network,
            ranges,
            emphasis: request.emphasis,
            scopes,
        })
    }

    pub fn cases(&self) -> u64 {
        self.ranges[self.network.passes[CASES]].low as u64
    }

    /// Whether a case depends on those before it.
    pub fn links_cases(&self) -> bool {
        self.model.checks_cases_in_order() || self.model.sums_in(CASES).next().is_some()
    }

    /// Whether asking for more cases could change the first ones.
    pub fn depends_on_count(&self) -> bool {
        let all_cases = self.network.passes[CASES];
        let only_counts = |&id: &usize| {
            let constraint = &self.network.constraints[id];
            matches!(constraint.requirement, Requirement::Holds(_))
                && constraint.inputs.contains(&all_cases)
        };
        let is_used = |count: SlotId| !self.network.watchers[count].iter().all(only_counts);
        self.links_cases()
            || self.model.scopes[CASES].index.is_some()
            || matches!(self.model.head, Head::Counted(count) if is_used(count))
    }

    /// The most tokens or characters in one repeat of a case.
    pub fn largest_case(&self) -> i128 {
        let volumes = volumes(&self.network);
        let ranges = volumes.iter().map(|volume| volume.range(&self.ranges));
        ranges.filter(|range| range.is_bounded()).map(|range| range.high).max().unwrap_or(1).max(1)
    }

    pub fn cases_per_block(&self) -> u64 {
        (TOKENS_PER_BLOCK / self.largest_case()).clamp(1, MAX_CASES_PER_BLOCK) as u64
    }
}

fn plain_alphabet(network: &Network, text: SlotId) -> Option<Vec<char>> {
    let model = network.model;
    let slot = &model.slots[text];
    let is_plain = |&measure: &SlotId| match model.slots[measure].origin {
        Origin::Measured(_, Measure::Length) => true,
        Origin::Measured(_, Measure::OnlyChars(_)) => {
            network.conditions_on(measure).all(|condition| *condition == Expr::Slot(measure))
                && network.totals.iter().all(|total| !total.amount_inputs.contains(&measure))
        }
        _ => false,
    };
    if slot.kind != Kind::Text || slot.keeps_text || !slot.measures.iter().all(is_plain) {
        return None;
    }
    let alphabet = match allowed_sets(model, text).next() {
        Some(_) => fixed_alphabet(model, text)?,
        None => common_chars(model, text, &[]),
    };
    let has_blanks = alphabet.iter().any(|character| character.is_whitespace());
    Some(alphabet).filter(|alphabet| !alphabet.is_empty() && !has_blanks)
}

/// The model less the rules that tie cases together. `None` if those cannot be told apart.
fn model_for_one_case(model: &Model) -> Option<Model> {
    if model.pairs_cases_with_preamble() || model.carries_values(CASES) {
        return None;
    }
    let case_totals: Vec<SlotId> = model.sums_in(CASES).map(|(total, _)| total).collect();
    let mut model = model.clone();
    model.switch_off(|clause| {
        clause.scope == CASES && matches!(clause.demand, Demand::Set { .. })
            || clause.demand.inputs().iter().any(|input| case_totals.contains(input))
    });
    Some(model)
}

/// Whether every rule is a comparison that the solver has checked exactly by the end of a case.
fn is_right_as_drawn(model: &Model) -> bool {
    let is_exact = |clause: &Clause| match clause.demand {
        Demand::Holds(Expr::Compare(..)) => true,
        Demand::Holds(Expr::Slot(slot)) => {
            matches!(model.slots[slot].origin, Origin::Measured(_, Measure::OnlyChars(_)))
        }
        _ => false,
    };
    let mut has_plain_layout = matches!(model.body[0], Item::Token(_) | Item::CaseNumber(_));
    for_each_item(&model.body, &mut |item| match item {
        Item::Line(_) => has_plain_layout = false,
        Item::Repeat(repeat) if matches!(repeat.length, Length::Until(_)) => {
            has_plain_layout = false;
        }
        _ => {}
    });
    has_plain_layout
        && model.recalls.is_empty()
        && model.clauses().all(|clause| is_exact(clause) && !model.is_conditional(clause))
        && model.slots.iter().all(|slot| slot.kind != Kind::Digits && slot.origin != Origin::Index)
}
