//! What each name most likely stands for, as far as the layout and the rules show. That decides
//! which shapes it can have. A wrong guess makes a test weaker, but never invalid.

use super::alphabet::listed_words;
use super::linear::Linear;
use super::pairing::{Pair, find_pairs};
use super::ranges::interval::Interval;
use super::ranges::network::{Network, Requirement};
use super::ranges::sizes::size_flags;
use crate::format::model::{
    CASES, Expr, Head, Item, Key, Kind, Length, Origin, Property, Repeat, Slot, SlotId,
    for_each_item,
};

/// A number that leads a line is taken for the kind of a query if it has at most so many values.
const MOST_KINDS: i128 = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It is worked out from other names, or counts the cases.
    Derived,
    /// A count, a length or a number of vertices.
    Size,
    Value,
    /// Like `i` in `(i x)[q] where 1 <= i <= n`: one of the things that a size counts.
    Position,
    /// A vertex's parent in a tree.
    Parent(Parents),
    /// A branch, a word from a list, or a small number that leads a line.
    Kind,
    Text,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parents {
    /// The parent is at most the pass's number and so much more.
    pub above_index: Option<i128>,
    /// A rule such as `tree(n, p, index(p) + 1)` adds this to it to get a vertex.
    pub offset_in_rule: Option<i128>,
}

/// `lesser + gap <= greater`, from some rule.
#[derive(Clone, Copy)]
pub struct Inequality {
    pub lesser: SlotId,
    pub greater: SlotId,
    pub gap: i128,
}

pub struct Roles {
    by_variable: Vec<Role>,
    inequalities: Vec<Inequality>,
    pub pairs: Vec<Pair>,
    /// The values that are read in a repeat, in order.
    pub value_columns: Vec<SlotId>,
    /// The most branches in one choice, or 0.
    pub branches: usize,
    pub has_number_grid: bool,
}

impl Roles {
    pub fn new(network: &Network, ranges: &[Interval]) -> Self {
        let model = network.model;
        let is_size = size_flags(network);
        let first_guess = |(id, slot): (SlotId, &Slot)| match slot.origin {
            _ if is_size[id] => Role::Size,
            _ if matches!(model.head, Head::Counted(count) if count == id) => Role::Derived,
            Origin::Branch { .. } => Role::Kind,
            Origin::Read if slot.name == "caseno" => Role::Derived,
            Origin::Read if listed_words(model, id).is_some() => Role::Kind,
            Origin::Read if matches!(slot.kind, Kind::Text | Kind::Digits) => Role::Text,
            Origin::Read => Role::Value,
            _ => Role::Derived,
        };
        let mut roles = Self {
            by_variable: SlotId::numbered(&network.variables).map(first_guess).collect(),
            inequalities: inequalities(network),
            pairs: Vec::new(),
            value_columns: Vec::new(),
            branches: 0,
            has_number_grid: false,
        };
        for items in [&model.preamble, &model.body] {
            for_each_item(items, &mut |item| match item {
                Item::Repeat(repeat) => roles.look_at(repeat, network, ranges),
                Item::Choice(choice) => roles.branches = roles.branches.max(choice.branches.len()),
                _ => {}
            });
        }
        let is_column =
            |&slot: &SlotId| roles.of(slot) == Role::Value && model.slots[slot].scope > CASES;
        roles.value_columns = model.slot_ids().filter(is_column).collect();
        roles.pairs = find_pairs(network, ranges, &roles);
        roles
    }

    /// A slot that the builder adds for a choice is a kind too.
    pub fn of(&self, slot: SlotId) -> Role {
        self.by_variable.get(slot.index()).copied().unwrap_or(Role::Kind)
    }

    pub fn all(&self) -> impl Iterator<Item = (SlotId, Role)> {
        SlotId::numbered(self.by_variable.iter().copied())
    }

    /// Whether there is something for positions to ask about.
    pub fn has_contents(&self) -> bool {
        !self.value_columns.is_empty()
            || self.pairs.iter().any(|pair| pair.edges.is_some())
            || self.all().any(|(_, role)| matches!(role, Role::Parent(_) | Role::Text))
    }

    pub fn inequalities(&self) -> &[Inequality] {
        &self.inequalities
    }

    /// The size that limits the slot, directly or through a name beside it, as in `l <= r <= n`.
    pub fn ceiling_of(&self, slot: SlotId, network: &Network) -> Option<SlotId> {
        let above = |slot: SlotId| {
            self.inequalities
                .iter()
                .filter(move |rule| rule.lesser == slot)
                .map(|rule| rule.greater)
        };
        let scope_of = |slot: SlotId| network.variables[slot].scope;
        let mut ceilings = above(slot).chain(above(slot).flat_map(above));
        ceilings.find(|&other| self.of(other) == Role::Size && scope_of(other) != scope_of(slot))
    }

    fn look_at(&mut self, repeat: &Repeat, network: &Network, ranges: &[Interval]) {
        let model = network.model;
        let is_own = |&slot: &SlotId| model.slots[slot].scope == repeat.scope;
        let names: Vec<SlotId> =
            model.slot_ids().filter(is_own).filter(|&slot| self.of(slot) == Role::Value).collect();
        for slot in names {
            let is_leader = matches!(repeat.body[..], [Item::Token(first), Item::Token(_), ..] if first == slot);
            let is_whole = model.slots[slot].kind.places() == 0;
            self.by_variable[slot] = if let Some(parents) = self.as_parents(slot, network) {
                Role::Parent(parents)
            } else if !repeat.is_inline() && is_whole && self.ceiling_of(slot, network).is_some() {
                Role::Position
            } else if is_leader && is_tag(slot, &repeat.body, ranges) {
                Role::Kind
            } else {
                let is_row = repeat.is_inline() && model.scopes[repeat.scope].parent > CASES;
                self.has_number_grid |= is_row || matches!(repeat.length, Length::Grid { .. });
                Role::Value
            };
        }
    }

    fn as_parents(&self, slot: SlotId, network: &Network) -> Option<Parents> {
        let index = network.model.scopes[network.variables[slot].scope].index?;
        let below_index =
            self.inequalities.iter().filter(|rule| rule.lesser == slot && rule.greater == index);
        let in_rule =
            network.sets.iter().find_map(|set| parent_in(&set.property, &set.keys, index));
        let parents = Parents {
            above_index: below_index.map(|rule| -rule.gap).min(),
            offset_in_rule: in_rule.filter(|&(parent, _)| parent == slot).map(|(_, offset)| offset),
        };
        (parents != Parents::default()).then_some(parents)
    }
}

/// Like `t` in `(t l r)[q] where 1 <= t <= 2`. The first of two coordinates with one range is none.
fn is_tag(slot: SlotId, line: &[Item], ranges: &[Interval]) -> bool {
    let is_like_next = matches!(line[1], Item::Token(next) if ranges[next] == ranges[slot]);
    (2..=MOST_KINDS).contains(&ranges[slot].members()) && !is_like_next
}

/// The name and its offset, if the rule joins it to vertex `index + 1` in each pass.
pub fn parent_in(property: &Property, keys: &[Key], index: SlotId) -> Option<(SlotId, i128)> {
    let (Property::Graph { shape, .. }, [first, second]) = (property, keys) else { return None };
    let ends = [shifted_name(first)?, shifted_name(second)?];
    let child = ends.iter().position(|&end| end == (index, 1))?;
    shape.is_connected().then_some(ends[1 - child])
}

/// The name and the constant, if the key is their sum.
pub fn shifted_name(key: &Key) -> Option<(SlotId, i128)> {
    let Key::Number(expr) = key else { return None };
    let sum = Linear::of(expr);
    sum.only_slot().filter(|&(_, factor)| factor == 1).map(|(slot, _)| (slot, sum.constant))
}

fn inequalities(network: &Network) -> Vec<Inequality> {
    let sums = network.constraints.iter().filter_map(|constraint| match &constraint.requirement {
        Requirement::Holds(condition) => Linear::never_negative(condition),
        _ => None,
    });
    let as_inequality = |sum: Linear| match sum.terms[..] {
        [(Expr::Slot(greater), 1), (Expr::Slot(lesser), -1)]
        | [(Expr::Slot(lesser), -1), (Expr::Slot(greater), 1)] => {
            Some(Inequality { lesser, greater, gap: sum.constant.checked_neg()? })
        }
        _ => None,
    };
    sums.flatten().filter_map(as_inequality).collect()
}
