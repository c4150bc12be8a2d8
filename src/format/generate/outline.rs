//! What can vary in a format's inputs: its sizes, and the shapes that it has a place for.

use std::sync::OnceLock;

use super::Generated;
use super::alphabet::listed_words;
use super::blueprint::Blueprint;
use super::counts::greatest_size;
use super::ranges::first_ranges::{start, unmet};
use super::ranges::interval::{INFINITY, Interval};
use super::ranges::limits;
use super::ranges::network::{Network, with_lengths};
use super::ranges::sizes::sizes_in_order;
use super::request::{Amount, Narrowing, Request};
use super::roles::{Role, Roles};
use super::shapes::{Family, GraphForm, KindShape, Shape, ValueShape};
use crate::Error;
use crate::format::Format;
use crate::format::model::{
    CASES, Comparison, Expr, Key, Measure, Model, Origin, Property, SlotId,
};

pub struct Outline {
    pub(super) model: Model,
    pub(super) roles: Roles,
    /// By variable.
    ranges: Vec<Interval>,
    permutations: Vec<SlotId>,
    /// What every request for these inputs starts from.
    pub(super) base: Request,
    /// The counts and lengths that can be chosen.
    pub(super) sizes: Vec<Size>,
    /// [`INFINITY`] if no rule limits them.
    pub(super) most_cases: i128,
    /// Those of the large recipes, made when they are first needed.
    pub(super) large_requests: OnceLock<Vec<Request>>,
}

pub struct Size {
    pub slot: SlotId,
    pub name: String,
    pub limit: i128,
    /// It has a value in each pass of some repeat.
    pub is_in_repeat: bool,
}

/// How large a count or a length has been.
#[derive(Clone, Debug, PartialEq)]
pub struct SizeReached {
    pub name: String,
    pub value: u64,
    pub limit: u64,
}

impl Outline {
    pub fn new(format: &Format, narrowings: &[Narrowing]) -> Result<Self, Error> {
        let model = with_lengths(format.model());
        let amount = Some(Amount::AboutCases(1));
        let base = Request { narrowings: narrowings.into(), amount, ..Request::default() };
        let (network, ranges) = limits::settle(&model, &base)?;
        let mut solver = start(&network, ranges.clone()).map_err(|rule| unmet(&model, rule))?;
        let mut sizes = Vec::new();
        for slot in sizes_in_order(&network, &ranges)
            .into_iter()
            .filter(|&slot| is_free(&network, &ranges, slot))
        {
            let limit = greatest_size(&mut solver, slot);
            let is_in_repeat = network.variables[slot].scope > CASES;
            sizes.push(Size { slot, name: name_of_size(&network, slot), limit, is_in_repeat });
        }
        let permutations =
            network.sets.iter().filter_map(|set| match (&set.property, &set.keys[..]) {
                (Property::Permutation { .. }, &[Key::Number(Expr::Slot(slot))]) => Some(slot),
                _ => None,
            });
        Ok(Self {
            roles: Roles::new(&network, &ranges),
            permutations: permutations.collect(),
            most_cases: limits::most_cases(&model, &base, &[])?,
            model: model.clone(),
            ranges,
            base,
            sizes,
            large_requests: OnceLock::new(),
        })
    }

    /// Each size that can be chosen, and the count of cases if a rule limits it.
    pub fn sizes_in(&self, input: &Generated) -> Vec<SizeReached> {
        let whole = |value: i128| u64::try_from(value.max(0)).unwrap_or(u64::MAX);
        let reached = |name: &str, value, limit| SizeReached {
            name: name.into(),
            value,
            limit: whole(limit),
        };
        let count = self.model.name_of_count().filter(|_| (2..INFINITY).contains(&self.most_cases));
        let cases = count.map(|name| reached(name, input.cases, self.most_cases));
        let sizes = self
            .sizes
            .iter()
            .map(|size| reached(&size.name, whole(input.sizes[size.slot]), size.limit));
        cases.into_iter().chain(sizes).collect()
    }

    pub(super) fn blueprint(&self, request: &Request) -> Option<Blueprint<'_>> {
        Blueprint::new(&self.model, request, 0).ok()
    }

    /// The names that the layout reads, and that have more than one value.
    pub(super) fn names(&self) -> impl Iterator<Item = (SlotId, Role)> {
        let is_read = |slot: SlotId| {
            self.model.slots.get(slot.index()).is_some_and(|slot| slot.origin == Origin::Read)
        };
        self.roles.all().filter(move |&(slot, role)| {
            is_read(slot) && role != Role::Derived && self.ranges[slot].members() > 1
        })
    }

    /// The most kinds that a query can be of.
    pub(super) fn kinds(&self) -> usize {
        let in_repeats = self
            .names()
            .filter(|&(slot, role)| role == Role::Kind && self.model.slots[slot].scope > CASES);
        let counts = in_repeats.map(|(slot, _)| match listed_words(&self.model, slot) {
            Some(words) => words.len(),
            None => self.ranges[slot].members() as usize,
        });
        counts.fold(self.roles.branches, usize::max)
    }

    pub(super) fn shapes_of(&self, family: Family, name: Option<SlotId>) -> Vec<Shape> {
        family.shapes().filter(|&shape| self.suits(shape, name)).collect()
    }

    /// Whether the shape changes anything in the format, or in one name of it.
    pub(super) fn suits(&self, shape: Shape, name: Option<SlotId>) -> bool {
        let is_meant = |slot: SlotId| name.is_none_or(|name| name == slot);
        let mut names = self.names().filter(|&(slot, _)| is_meant(slot));
        let mut pairs = self.roles.pairs.iter().filter(|pair| pair.slots.into_iter().any(is_meant));
        match shape {
            Shape::Counts(_) => self.sizes.iter().any(|size| is_meant(size.slot)),
            Shape::Values(values) => names.any(|(slot, role)| {
                let has_no_other_use = name.is_some() || !self.roles.has_contents();
                (role == Role::Value || role == Role::Position && has_no_other_use)
                    && self.suits_values(values, slot)
            }),
            Shape::Graph(form) => {
                let is_a_tree = form.is_tree() || form == GraphForm::Random;
                let mut graphs = pairs.filter_map(|pair| pair.edges.as_ref());
                is_a_tree && names.any(|(_, role)| matches!(role, Role::Parent(_)))
                    || graphs.any(|edges| match form {
                        _ if edges.is_tree => is_a_tree,
                        GraphForm::Loops => !edges.needs.has_no_loops,
                        GraphForm::Parallel => !edges.needs.is_simple,
                        _ => true,
                    })
            }
            Shape::Labels(_) => {
                let may_relabel = |(_, role)| matches!(role, Role::Parent(parents) if parents.above_index.is_none());
                pairs.any(|pair| pair.edges.is_some()) || names.any(may_relabel)
            }
            Shape::Text(_) => names.any(|(_, role)| role == Role::Text),
            Shape::Points(_) => pairs.any(|pair| pair.may_be_point),
            Shape::Ranges(_) => pairs.any(|pair| pair.may_be_range && !pair.has_rule()),
            Shape::Kinds(KindShape::AllButOneKind) if self.kinds() < 3 => false,
            Shape::Kinds(_) if name.is_none() => self.kinds() > 1,
            Shape::Kinds(_) => names.any(|(_, role)| role == Role::Kind),
        }
    }

    fn suits_values(&self, shape: ValueShape, slot: SlotId) -> bool {
        use ValueShape::*;
        let is_an_order = matches!(shape, Rising | Falling | OrganPipe | Periodic);
        let has_company = self.names().nth(1).is_some();
        match shape {
            _ if self
                .roles
                .pairs
                .iter()
                .any(|pair| pair.has_rule() && pair.slots.contains(&slot)) =>
            {
                false
            }
            _ if self.permutations.contains(&slot) => {
                is_an_order || matches!(shape, Random | Extremes)
            }
            Negative | Positive | NearZero => {
                self.ranges[slot].low < 0 && self.ranges[slot].high > 0
            }
            Cells(_) => self.roles.has_number_grid,
            Agree | Oppose => self.roles.value_columns.len() > 1,
            NameScale => has_company,
            AllEqual if has_company => true,
            _ if is_an_order
                || matches!(shape, FewDistinct | Skewed | HashMultiples | AllEqual) =>
            {
                self.model.slots[slot].scope > CASES
            }
            _ => true,
        }
    }
}

/// A length that equals some name is chosen through that name.
fn is_free(network: &Network, ranges: &[Interval], size: SlotId) -> bool {
    let is_no_count_of_letters = |slot: SlotId| {
        !matches!(network.variables[slot].origin, Origin::Measured(_, Measure::CountOf(_)))
    };
    let is_tied = |condition: &Expr| matches!(condition.as_limit_on(size), Some((Comparison::Equal, other)) if other.all_slots(&is_no_count_of_letters));
    let is_named = network.variables[size].origin == Origin::Read;
    ranges[size].members() > 1 && (is_named || !network.conditions_on(size).any(is_tied))
}

/// A repeat with an ending has no count, so it is called after its first name.
fn name_of_size(network: &Network, size: SlotId) -> String {
    let scope = network.model.scope_ids().find(|&scope| network.passes[scope] == size);
    let first = network.model.slots.iter().find(|slot| Some(slot.scope) == scope);
    first.map_or_else(
        || network.variables[size].name.clone(),
        |slot| format!("passes({})", slot.name),
    )
}
