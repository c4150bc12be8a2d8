//! Finding the columns that go in twos: the ends of edges and of ranges, and the coordinates of points.

use super::linear::Linear;
use super::ranges::interval::Interval;
use super::ranges::network::{KeyedSet, Network};
use super::roles::{Inequality, Role, Roles, shifted_name};
use super::shapes::GraphNeeds;
use crate::format::model::{
    CASES, Comparison, Expr, GraphShape, Item, Origin, Property, SlotId, for_each_item,
};

#[derive(Clone, Debug)]
pub struct Pair {
    pub slots: [SlotId; 2],
    /// The first is never greater than the second.
    pub is_ordered: bool,
    pub may_be_range: bool,
    pub may_be_point: bool,
    pub edges: Option<Edges>,
}

#[derive(Clone, Debug)]
pub struct Edges {
    pub vertices: Expr,
    /// What the rules on the graph add to each name to get a vertex, which counts from 1. With no
    /// such rule, only the limits suggest that these are edges.
    pub offsets: Option<[i128; 2]>,
    pub needs: GraphNeeds,
    pub is_tree: bool,
}

impl Pair {
    fn new(slots: [SlotId; 2], roles: &Roles) -> Self {
        let is_below = |[lesser, greater]: [SlotId; 2]| {
            let mut rules = roles.inequalities().iter();
            rules.any(|rule| rule.lesser == lesser && rule.greater == greater && rule.gap >= 0)
        };
        let slots = if is_below([slots[1], slots[0]]) { [slots[1], slots[0]] } else { slots };
        Self {
            slots,
            is_ordered: is_below(slots),
            may_be_range: false,
            may_be_point: false,
            edges: None,
        }
    }

    /// Whether a rule on a graph demands these edges.
    pub fn has_rule(&self) -> bool {
        self.edges.as_ref().is_some_and(|edges| edges.offsets.is_some())
    }

    /// Whether the rule is on just these edges, so that it is among their needs.
    pub fn covers(&self, set: &KeyedSet) -> bool {
        let Some(Edges { vertices, offsets: Some(offsets), .. }) = &self.edges else {
            return false;
        };
        let own = [0, 1].map(|end| (self.slots[end], offsets[end]));
        matches!(&set.property, Property::Graph { vertices: theirs, .. } if theirs == vertices)
            && ends_of(set).is_some_and(|ends| ends == own || ends == [own[1], own[0]])
    }

    /// Whether the condition says no more than that an edge is no loop.
    pub fn forbids_loops(&self, condition: &Expr) -> bool {
        let Expr::Compare(Comparison::NotEqual, left, right) = condition else { return false };
        let Some(difference) = Linear::difference(left, right) else { return false };
        let [first, second] = self.edges.as_ref().and_then(|edges| edges.offsets).unwrap_or([0, 0]);
        difference.split_off(self.slots[0]).is_some_and(|(factor, rest)| {
            let constant = first.checked_sub(second).and_then(|gap| gap.checked_mul(factor));
            rest.only_slot() == Some((self.slots[1], -factor)) && Some(rest.constant) == constant
        })
    }
}

/// No name is in two pairs. The surest signs are looked at first.
pub fn find_pairs(network: &Network, ranges: &[Interval], roles: &Roles) -> Vec<Pair> {
    let scope_of = |slot: SlotId| network.variables[slot].scope;
    let mut pairs: Vec<Pair> = Vec::new();
    let mut add = |pair: Pair| {
        let [first, second] = pair.slots;
        let is_free = |slot: SlotId| {
            matches!(roles.of(slot), Role::Value | Role::Position | Role::Kind)
                && network.variables[slot].origin == Origin::Read
                && pairs.iter().all(|other| !other.slots.contains(&slot))
        };
        if first != second
            && scope_of(first) == scope_of(second)
            && is_free(first)
            && is_free(second)
        {
            pairs.push(pair);
        }
    };
    network.sets.iter().filter_map(|set| under_rule(set, network, roles)).for_each(&mut add);
    let is_number = |slot: SlotId| matches!(roles.of(slot), Role::Value | Role::Position);
    let ordered = roles
        .inequalities()
        .iter()
        .filter(|rule| rule.gap >= 0)
        .map(|rule| [rule.lesser, rule.greater]);
    for slots in ordered.chain(side_by_side(network)) {
        if scope_of(slots[0]) <= CASES || !slots.into_iter().all(is_number) {
            continue;
        }
        let mut pair = Pair::new(slots, roles);
        let [first, second] = slots.map(|slot| roles.ceiling_of(slot, network));
        pair.may_be_range = pair.is_ordered || first.is_some() && first == second;
        pair.may_be_point = !pair.may_be_range && ranges[slots[0]] == ranges[slots[1]];
        if pair.may_be_range || pair.may_be_point {
            add(pair);
        }
    }
    guess_edges(&mut pairs, network, ranges, roles);
    pairs
}

fn ends_of(set: &KeyedSet) -> Option<[(SlotId, i128); 2]> {
    let [from, to] = &set.keys[..] else { return None };
    Some([shifted_name(from)?, shifted_name(to)?])
}

fn under_rule(set: &KeyedSet, network: &Network, roles: &Roles) -> Option<Pair> {
    let Property::Graph { vertices, .. } = &set.property else { return None };
    let ends = ends_of(set)?;
    if ends
        .iter()
        .any(|&(slot, _)| network.is_optional(slot) || network.variables[slot].scope != set.scope)
    {
        return None;
    }
    let mut pair = Pair::new(ends.map(|(slot, _)| slot), roles);
    let offsets = pair.slots.map(|slot| ends[usize::from(slot == ends[1].0)].1);
    let mut edges = Edges {
        vertices: vertices.clone(),
        offsets: Some(offsets),
        needs: GraphNeeds::default(),
        is_tree: false,
    };
    pair.edges = Some(edges.clone());
    for other in network.sets.iter().filter(|other| pair.covers(other)) {
        let Property::Graph { shape, .. } = other.property else { continue };
        edges.is_tree |= shape == GraphShape::Tree;
        edges.needs.is_connected |= shape.is_connected();
        edges.needs.is_simple |= shape == GraphShape::Simple;
        edges.needs.is_acyclic |= shape == GraphShape::Acyclic;
    }
    edges.needs.has_no_loops = has_no_loops(&pair, network);
    Some(Pair { edges: Some(edges), ..pair })
}

fn has_no_loops(pair: &Pair, network: &Network) -> bool {
    network.conditions_on(pair.slots[0]).any(|condition| pair.forbids_loops(condition))
}

/// Names that follow each other on a line, from the left.
fn side_by_side(network: &Network) -> Vec<[SlotId; 2]> {
    let mut lines: Vec<&[Item]> = Vec::new();
    for items in [&network.model.preamble, &network.model.body] {
        for_each_item(items, &mut |item| match item {
            Item::Repeat(repeat) => lines.push(&repeat.body),
            Item::Choice(choice) => {
                lines.extend(choice.branches.iter().map(|branch| &branch.body[..]))
            }
            _ => {}
        });
    }
    let neighbours = lines.into_iter().flat_map(|line| line.windows(2));
    let as_names = |items: &[Item]| match *items {
        [Item::Token(left), Item::Token(right)] => Some([left, right]),
        _ => None,
    };
    neighbours.filter_map(as_names).collect()
}

/// In a format with no graph of its own, takes the first two names that count the same things for
/// edges. Later ones are more likely queries about that graph. So is `l <= r`, though `u < v` is not.
fn guess_edges(pairs: &mut [Pair], network: &Network, ranges: &[Interval], roles: &Roles) {
    let has_parents = roles.all().any(|(_, role)| matches!(role, Role::Parent(_)));
    if has_parents || pairs.iter().any(Pair::has_rule) {
        return;
    }
    let mut edge_scope = None;
    pairs.sort_by_key(|pair| pair.slots[0]);
    for pair in pairs {
        let [first, second] = pair.slots.map(|slot| roles.ceiling_of(slot, network));
        let is_strict = roles
            .inequalities()
            .iter()
            .any(|rule| [rule.lesser, rule.greater] == pair.slots && rule.gap > 0);
        let scope = network.variables[pair.slots[0]].scope;
        // Under `0 <= l < r <= n` there is one place more than there are things.
        let reaches_ceiling = |rule: &Inequality| {
            rule.lesser == pair.slots[1] && Some(rule.greater) == first && rule.gap == 0
        };
        let is_half_open =
            ranges[pair.slots[0]].low == 0 && roles.inequalities().iter().any(reaches_ceiling);
        let may_be_edges = !pair.is_ordered || is_strict && !is_half_open;
        if let Some(vertices) = first.filter(|_| first == second && may_be_edges)
            && *edge_scope.get_or_insert(scope) == scope
        {
            let needs = GraphNeeds {
                has_no_loops: is_strict || has_no_loops(pair, network),
                ..GraphNeeds::default()
            };
            pair.edges = Some(Edges {
                vertices: Expr::Slot(vertices),
                offsets: None,
                needs,
                is_tree: false,
            });
        }
    }
}
