//! All that is worked out once for a request, before anything is drawn.

use super::alphabet::plain_letters;
use super::build::Plans;
use super::counts::narrow_to_shapes;
use super::exactness::{is_exact_outside_repeats, model_for_one_case};
use super::palette::Palette;
use super::ranges::interval::{INFINITY, Interval};
use super::ranges::limits;
use super::ranges::network::{Network, Requirement};
use super::ranges::sizes::{sizes_in_order, volumes};
use super::request::{Amount, Request};
use super::roles::{Role, Roles};
use crate::Error;
use crate::format::model::{CASES, Element, Head, Model, Origin, RecallUse, ScopeId, SlotId};

/// A block of cases holds about this many tokens at most, unless one case has more.
const TOKENS_PER_BLOCK: i128 = 1 << 17;
const MAX_CASES_PER_BLOCK: i128 = 4096;
/// The builder makes so many small cases at once, which share their shapes.
pub const CASES_PER_BATCH: u64 = 128;
/// Where no rule limits the cases, so many fill an input.
const ENOUGH_CASES: i128 = 100;

pub struct Blueprint<'m> {
    pub model: &'m Model,
    pub network: Network<'m>,
    /// By variable, with all that follows from the rules and the request.
    pub ranges: Vec<Interval>,
    pub palette: Palette,
    pub plans: Plans,
    /// By scope.
    pub scopes: Vec<ScopeFacts>,
    /// By slot: the letters of a text that has no rules but on those and on its length.
    pub plain_letters: Vec<Option<Vec<u8>>>,
    /// The numbers that are in no repeat.
    pub scalars: Vec<SlotId>,
    /// What to check one case against, if its rules can be told from those that tie cases together.
    pub case_model: Option<Model>,
    /// Whether a case needs no check if the builder has made all of its repeats.
    pub is_exact: bool,
}

#[derive(Default)]
pub struct ScopeFacts {
    pub descendants: Vec<ScopeId>,
    /// Indices into the network's.
    pub totals: Vec<usize>,
    pub sets: Vec<usize>,
    pub recalls: RecallUse,
    pub previous_values: Vec<(SlotId, SlotId)>,
    pub elements: Vec<Element>,
}

impl<'m> Blueprint<'m> {
    /// `request` does not ask for bytes. `failed_tries` at the input have come before.
    pub fn new(model: &'m Model, request: &Request, failed_tries: u32) -> Result<Self, Error> {
        let Shaped { network, ranges, roles } = match request.amount {
            Some(Amount::Tokens(tokens)) => {
                Shaped::with_tokens(model, request, tokens, failed_tries)?
            }
            _ => Shaped::new(model, request, failed_tries)?,
        };
        let is_scalar = |&id: &SlotId| {
            let slot = &model.slots[id];
            slot.scope <= CASES
                && slot.origin == Origin::Read
                && matches!(roles.of(id), Role::Size | Role::Value)
        };
        Ok(Self {
            model,
            plans: Plans::new(&network, &ranges, &roles),
            scopes: facts_by_scope(&network),
            plain_letters: model.slot_ids().map(|id| plain_letters(model, id)).collect(),
            scalars: model.slot_ids().filter(is_scalar).collect(),
            case_model: model_for_one_case(model),
            is_exact: is_exact_outside_repeats(model),
            palette: Palette::new(roles, &request.shapes),
            network,
            ranges,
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
        largest_case(&self.network, &self.ranges)
    }

    /// Whether the builder can make whole cases, with no help from the range solver.
    pub fn has_batches(&self) -> bool {
        self.is_exact
            && self.plans.by_scope[CASES].is_exact
            && !self.links_cases()
            && self.largest_case() * i128::from(CASES_PER_BATCH) <= TOKENS_PER_BLOCK
    }

    pub fn cases_per_block(&self) -> u64 {
        let cases = (TOKENS_PER_BLOCK / self.largest_case()).clamp(1, MAX_CASES_PER_BLOCK) as u64;
        if self.has_batches() { cases - cases % CASES_PER_BATCH } else { cases }
    }
}

/// The ranges under a request's shapes, which tell how large a case is before anything is planned.
struct Shaped<'m> {
    network: Network<'m>,
    ranges: Vec<Interval>,
    roles: Roles,
}

impl<'m> Shaped<'m> {
    fn new(model: &'m Model, request: &Request, failed_tries: u32) -> Result<Self, Error> {
        let (mut network, ranges) = limits::settle(model, request)?;
        let roles = Roles::new(&network, &ranges);
        let ranges = narrow_to_shapes(&mut network, ranges, &roles, request, failed_tries)?;
        Ok(Self { network, ranges, roles })
    }

    /// With as many cases as give about so many tokens.
    fn with_tokens(
        model: &'m Model,
        request: &Request,
        tokens: u64,
        failed_tries: u32,
    ) -> Result<Self, Error> {
        let with_cases = |cases| {
            let request = Request { amount: Some(Amount::AboutCases(cases)), ..request.clone() };
            Self::new(model, &request, failed_tries)
        };
        let one = with_cases(1)?;
        let sizes = sizes_in_order(&one.network, &one.ranges).into_iter();
        let tops: Vec<(SlotId, i128)> = sizes.map(|size| (size, one.ranges[size].high)).collect();
        let most = match limits::most_cases(model, request, &tops)? {
            INFINITY => ENOUGH_CASES,
            most => most,
        };
        let cases = most.min(i128::from(tokens) / largest_case(&one.network, &one.ranges)) as u64;
        if cases <= 1 { Ok(one) } else { with_cases(cases) }
    }
}

fn largest_case(network: &Network, ranges: &[Interval]) -> i128 {
    let volumes = volumes(network);
    let ranges = volumes.iter().map(|volume| volume.range(ranges));
    ranges.filter(|range| range.is_bounded()).map(|range| range.high).max().unwrap_or(1).max(1)
}

fn facts_by_scope(network: &Network) -> Vec<ScopeFacts> {
    let model = network.model;
    let mut scopes: Vec<ScopeFacts> = model.scopes.iter().map(|_| Default::default()).collect();
    for id in model.scope_ids() {
        scopes[id].recalls = model.recall_use(id);
        // A revisit is left to the checker, so nothing need be kept for it.
        let is_for_a_revisit = |record: usize| {
            model.scopes[model.slots[model.recalls[record].copy].scope].revisit.is_some()
        };
        scopes[id].recalls.written.retain(|&record| !is_for_a_revisit(record));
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
    scopes
}
