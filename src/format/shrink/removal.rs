//! Lowering a size by taking out some of the things that it counts, wherever they appear.

use std::ops::Range;

use hashbrown::HashSet;

use super::gaps::Gaps;
use super::guide::{Graph, Guide};
use super::links::Links;
use super::tree::{Node, PassNodes, characters, for_each_number, number_in, set_number};
use crate::format::model::{Expr, GraphShape, ScopeId, SlotId};

#[derive(Clone, Copy, PartialEq)]
pub enum Manner {
    /// What points at a thing goes on pointing at it, or at its heir.
    Renumbering,
    /// The same, but the things are taken in the order of their links.
    AlongLinks,
    /// No value changes unless a rule demands it.
    KeepingValues,
    /// A pass that points at a thing goes with it.
    WithUsers,
    /// The values that are taken out are added to a neighbour's.
    Merging,
}

pub const MANNERS: [Manner; 5] = [
    Manner::Renumbering,
    Manner::AlongLinks,
    Manner::KeepingValues,
    Manner::WithUsers,
    Manner::Merging,
];

/// Takes `chunk` out of the things that `size` counts. `None` if `manner` does not apply.
pub fn remove(
    guide: &Guide,
    owner: &PassNodes,
    size: SlotId,
    chunk: Range<u64>,
    manner: Manner,
) -> Option<PassNodes> {
    let count = u64::try_from(number_in(owner, size)?).ok()?;
    let has_pointers = guide.pointers.iter().any(|pointer| pointer.size == size);
    if !has_pointers && !matches!(manner, Manner::Renumbering | Manner::Merging) {
        return None;
    }
    let follows_links = has_pointers && matches!(manner, Manner::Renumbering | Manner::AlongLinks);
    let links = if follows_links { Links::find(guide, owner, size, count) } else { None };
    let left = count - (chunk.end - chunk.start);
    let gaps = match manner {
        Manner::AlongLinks => {
            Gaps::of(&links.as_ref()?.order()[chunk.start as usize..chunk.end as usize])
        }
        _ => Gaps::one(chunk),
    };
    let heirs = links.map_or(Vec::new(), |links| links.heirs(&gaps));
    let values = vec![0; guide.model.slots.len()];
    let mut removal =
        Removal { guide, size, count, left, gaps, heirs, manner, values, recounts: Vec::new() };
    Some(removal.pass(owner))
}

struct Removal<'g> {
    guide: &'g Guide,
    size: SlotId,
    count: u64,
    left: u64,
    gaps: Gaps,
    heirs: Vec<Option<u64>>,
    manner: Manner,
    /// By slot, as they were before.
    values: Vec<i128>,
    /// The other counts that have lost passes, with their new values.
    recounts: Vec<(SlotId, usize)>,
}

impl Removal<'_> {
    fn pass(&mut self, old: &PassNodes) -> PassNodes {
        let mut new: PassNodes = old.iter().map(|node| self.node(node)).collect();
        self.recounts.retain(|&(slot, count)| {
            let is_here = number_in(&new, slot).is_some();
            set_number(&mut new, slot, count as i128);
            !is_here
        });
        new
    }

    fn node(&mut self, node: &Node) -> Node {
        match *node {
            Node::Number(slot, value) => {
                self.values[slot] = value;
                Node::Number(
                    slot,
                    if slot == self.size { self.left.into() } else { self.redirected(slot, value) },
                )
            }
            Node::Text(slot, ref text) if self.guide.size_of_text(slot) == Some(self.size) => {
                let length = characters(text).count() as u64;
                let kept =
                    (0..).zip(characters(text)).filter(|&(index, _)| !self.takes(index, length));
                Node::Text(slot, kept.flat_map(|(_, character)| character).copied().collect())
            }
            Node::Repeat(scope, ref passes) => Node::Repeat(scope, self.repeat(scope, passes)),
            _ => node.clone(),
        }
    }

    /// The thing that a value points at, if it does.
    fn target(&self, slot: SlotId, value: i128) -> Option<(u64, i128)> {
        let first = self.guide.pointer(slot, self.size)?.first;
        Some((u64::try_from(value.checked_sub(first)?).ok()?, first))
    }

    fn redirected(&self, slot: SlotId, value: i128) -> i128 {
        match self.target(slot, value) {
            Some((thing, first))
                if !matches!(self.manner, Manner::KeepingValues | Manner::Merging) =>
            {
                let heir = self.heirs.get(thing as usize).copied().flatten().unwrap_or(thing);
                let is_past_the_end = thing >= self.count;
                let last = if is_past_the_end { u64::MAX } else { self.left.saturating_sub(1) };
                first + i128::from(self.gaps.renumbered(heir).min(last))
            }
            _ => value,
        }
    }

    /// Whether to take out one of `length` items whose number goes with the size.
    fn takes(&self, index: u64, length: u64) -> bool {
        let thing = match self.count.checked_sub(length) {
            // With `n - 1` items, the first thing has none.
            Some(skipped @ 0..=1) => index + skipped,
            _ if length == self.count + 1 => index,
            _ => (u128::from(index) * u128::from(self.count) / u128::from(length)) as u64,
        };
        self.gaps.contains(thing)
    }

    fn repeat(&mut self, scope: ScopeId, old: &[PassNodes]) -> Vec<PassNodes> {
        let guide = self.guide;
        let counts = &guide.model.scopes[scope].counts;
        let graphs =
            guide.graphs.iter().filter(|graph| graph.scope == scope && graph.vertices == self.size);
        let graphs: Vec<&Graph> = graphs.collect();
        let side_of = |count: &Expr| {
            let length = count.evaluate(&self.values[..]).map_or(1, |length| length.max(1) as u64);
            (length, count.slots().contains(&self.size) && graphs.is_empty())
        };
        let sides: Vec<(u64, bool)> = counts.iter().rev().map(side_of).collect();
        let is_sized = sides.iter().any(|&(_, is_sized)| is_sized);
        let mut new: Vec<PassNodes> = Vec::new();
        let mut carried = Vec::new();
        let mut edges = HashSet::new();
        for (index, pass) in (0..).zip(old) {
            if self.takes_cell(index, &sides) {
                carried.extend(Some(pass).filter(|_| self.manner == Manner::Merging));
            } else if is_sized || !self.goes_with_a_thing(pass) {
                let mut kept = self.pass(pass);
                carried.drain(..).for_each(|gone| self.merge(gone, &mut kept));
                if graphs.iter().all(|graph| is_still_an_edge(graph, pass, &kept, &mut edges)) {
                    new.push(kept);
                }
            }
        }
        if let Some(last) = new.last_mut() {
            carried.drain(..).for_each(|gone| self.merge(gone, last));
        }
        if let [Expr::Slot(count)] = counts[..]
            && count != self.size
            && new.len() != old.len()
        {
            self.recounts.push((count, new.len()));
        }
        new
    }

    /// `sides` has the length of each side of a grid, the innermost first, and whether it has the size.
    fn takes_cell(&self, mut index: u64, sides: &[(u64, bool)]) -> bool {
        sides.iter().any(|&(length, is_sized)| {
            let along = index % length;
            index /= length;
            is_sized && self.takes(along, length)
        })
    }

    fn goes_with_a_thing(&self, pass: &PassNodes) -> bool {
        self.manner == Manner::WithUsers
            && pass.iter().any(|node| match *node {
                Node::Number(slot, value) => {
                    self.target(slot, value).is_some_and(|(thing, _)| self.gaps.contains(thing))
                }
                _ => false,
            })
    }

    fn merge(&self, gone: &PassNodes, kept: &mut PassNodes) {
        for_each_number(kept, &mut |slot, value| {
            let rules = &self.guide.model.slots[slot];
            if let Some(more) = number_in(gone, slot).filter(|_| !rules.is_count) {
                *value = value.saturating_add(more).min(rules.high).max(rules.low);
            }
        });
    }
}

/// False if the edge has become a loop or, in a simple graph, one that is there already.
fn is_still_an_edge(
    graph: &Graph,
    old: &PassNodes,
    new: &PassNodes,
    seen: &mut HashSet<[Option<i128>; 2]>,
) -> bool {
    let [old_from, old_to] = graph.ends.map(|end| number_in(old, end));
    let [from, to] = graph.ends.map(|end| number_in(new, end));
    let is_new_loop = from == to && old_from != old_to;
    !is_new_loop
        && (graph.shape != GraphShape::Simple
            || from.is_none()
            || seen.insert([from.min(to), from.max(to)]))
}
