//! Things that point at each other: the edges of a graph, or an array of parents or successors.

use std::collections::VecDeque;

use super::gaps::Gaps;
use super::guide::Guide;
use super::tree::{Node, PassNodes, number_in};
use crate::format::model::SlotId;

pub struct Links {
    /// By thing.
    neighbours: Vec<Vec<usize>>,
    /// Otherwise the links are edges, and go both ways.
    is_directed: bool,
}

impl Links {
    /// The first links among the `count` things that `size` numbers in this pass.
    pub fn find(guide: &Guide, pass: &PassNodes, size: SlotId, count: u64) -> Option<Self> {
        pass.iter().find_map(|node| {
            let Node::Repeat(scope, passes) = node else { return None };
            let count = usize::try_from(count).ok().filter(|&count| count <= passes.len() + 1)?;
            let graph = guide.graphs.iter().find(|graph| {
                graph.scope == *scope && graph.vertices == size && graph.shape.is_connected()
            });
            if let Some(graph) = graph {
                return Self::of_edges(passes, graph.ends, count);
            }
            let [passes_count] = &guide.model.scopes[*scope].counts[..] else { return None };
            let is_own = |slot: SlotId| guide.model.slots[slot].scope == *scope;
            let mut pointers =
                guide.pointers.iter().filter(|own| own.size == size && is_own(own.slot));
            let pointer = pointers.next().filter(|_| pointers.next().is_none())?;
            let skipped =
                count.checked_sub(passes.len()).filter(|_| passes_count.slots() == [size])?;
            let mut neighbours = vec![Vec::new(); skipped];
            for pass in passes {
                let target = number_in(pass, pointer.slot)
                    .and_then(|value| thing(value, pointer.first, count));
                neighbours.push(target.into_iter().collect());
            }
            Some(Self { neighbours, is_directed: true })
        })
    }

    fn of_edges(edges: &[PassNodes], ends: [SlotId; 2], count: usize) -> Option<Self> {
        let mut neighbours = vec![Vec::new(); count];
        for edge in edges {
            let [from, to] = ends.map(|end| thing(number_in(edge, end)?, 1, count));
            neighbours[from?].push(to?);
            neighbours[to?].push(from?);
        }
        Some(Self { neighbours, is_directed: false })
    }

    /// All the things, depth first, so that a cycle or a subtree is in one piece.
    pub fn order(&self) -> Vec<u64> {
        let mut is_seen = vec![false; self.neighbours.len()];
        let mut order = Vec::new();
        let mut stack: Vec<usize> = (0..self.neighbours.len()).rev().collect();
        while let Some(next) = stack.pop() {
            if !std::mem::replace(&mut is_seen[next], true) {
                order.push(next as u64);
                stack.extend(&self.neighbours[next]);
            }
        }
        order
    }

    /// For each thing, the nearest that is left, which takes its place. This is what keeps a tree a
    /// tree and a permutation a permutation.
    pub fn heirs(&self, gaps: &Gaps) -> Vec<Option<u64>> {
        let count = self.neighbours.len();
        let mut pointing_at = vec![Vec::new(); if self.is_directed { count } else { 0 }];
        for (from, targets) in self.neighbours.iter().enumerate().filter(|_| self.is_directed) {
            targets.iter().for_each(|&to| pointing_at[to].push(from));
        }
        let sources = if self.is_directed { &pointing_at } else { &self.neighbours };
        let mut heirs: Vec<Option<u64>> =
            (0..count as u64).map(|thing| (!gaps.contains(thing)).then_some(thing)).collect();
        let mut queue: VecDeque<usize> =
            (0..count).filter(|&thing| heirs[thing].is_some()).collect();
        while let Some(reached) = queue.pop_front() {
            for &source in &sources[reached] {
                if heirs[source].is_none() {
                    heirs[source] = heirs[reached];
                    queue.push_back(source);
                }
            }
        }
        heirs
    }
}

fn thing(value: i128, first: i128, count: usize) -> Option<usize> {
    usize::try_from(value.checked_sub(first)?).ok().filter(|&thing| thing < count)
}
