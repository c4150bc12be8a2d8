//! The rules over a whole repeat.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use super::numerals;
use crate::format::model::{GraphShape, Property};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyPart {
    Number(i128),
    /// With whether it is ordered by value, where it is a number.
    Text(Vec<u8>, bool),
}

pub fn compare_texts(left: &[u8], right: &[u8], by_value: bool) -> Ordering {
    numerals::compare(left, right).filter(|_| by_value).unwrap_or_else(|| left.cmp(right))
}

pub struct Collection {
    passes: Option<u64>,
    /// In the order of their passes, each with its offset.
    members: Vec<(Vec<KeyPart>, usize)>,
    seen: BTreeSet<Vec<KeyPart>>,
}

impl Collection {
    pub fn new(passes: Option<u64>) -> Self {
        Self { passes, members: Vec::new(), seen: BTreeSet::new() }
    }

    /// False if the member breaks the rule, whatever may follow.
    pub fn insert(
        &mut self,
        property: &Property,
        mut member: Vec<KeyPart>,
        vertices: Option<i128>,
        offset: usize,
    ) -> bool {
        let previous = self.members.last().map(|(previous, _)| previous.clone());
        self.members.push((member.clone(), offset));
        match (property, &member[..]) {
            (Property::Sorted, _) => {
                previous.is_none_or(|previous| compare(&previous, &member).is_le())
            }
            (Property::Permutation { first }, [KeyPart::Number(value)]) => {
                let ranks = 0..self.passes.map_or(1 << 64, i128::from);
                value.checked_sub(*first).is_some_and(|rank| ranks.contains(&rank))
                    && self.seen.insert(member)
            }
            (Property::Graph { shape, .. }, &[KeyPart::Number(from), KeyPart::Number(to)]) => {
                let Some(vertices) = vertices else { return true };
                member.sort();
                from.min(to) >= 1
                    && from.max(to) <= vertices
                    && (*shape != GraphShape::Acyclic || from.max(to) < 1 << 32)
                    && (*shape != GraphShape::Simple || from != to && self.seen.insert(member))
            }
            _ => self.seen.insert(member),
        }
    }

    /// The error has the offset of the member to blame, if one is.
    pub fn finish(&self, property: &Property, vertices: Option<i128>) -> Result<(), Option<usize>> {
        let count = self.members.len() as i128;
        let holds = match (property, vertices) {
            (Property::Permutation { first }, _) => {
                (0..count).all(|rank| self.seen.contains(&vec![KeyPart::Number(first + rank)]))
            }
            (Property::Graph { shape: GraphShape::Tree, .. }, Some(vertices)) => {
                vertices == count + 1 && self.components(vertices, GraphShape::Tree)? == 1
            }
            (Property::Graph { shape: GraphShape::Connected, .. }, Some(vertices)) => {
                (0..=count + 1).contains(&vertices)
                    && self.components(vertices, GraphShape::Connected)? <= 1
            }
            (Property::Graph { shape: GraphShape::Acyclic, .. }, Some(_)) => {
                return self.refuse_cycles();
            }
            _ => true,
        };
        if holds { Ok(()) } else { Err(None) }
    }

    /// An edge closes a cycle if the edges before it lead from its end back to its start.
    fn refuse_cycles(&self) -> Result<(), Option<usize>> {
        let mut targets: BTreeMap<&KeyPart, Vec<&KeyPart>> = BTreeMap::new();
        for (edge, offset) in &self.members {
            let mut reached = BTreeSet::new();
            let mut waiting = vec![&edge[1]];
            while let Some(vertex) = waiting.pop() {
                if reached.insert(vertex) {
                    waiting.extend(targets.get(vertex).into_iter().flatten());
                }
            }
            if reached.contains(&edge[0]) {
                return Err(Some(*offset));
            }
            targets.entry(&edge[0]).or_default().push(&edge[1]);
        }
        Ok(())
    }

    /// Paints each component a colour of its own. In a tree, an edge within one colour is an error.
    fn components(&self, vertices: i128, shape: GraphShape) -> Result<usize, Option<usize>> {
        let mut colours: Vec<i128> = (0..vertices).collect();
        for (edge, offset) in &self.members {
            let [KeyPart::Number(from), KeyPart::Number(to)] = edge[..] else { continue };
            let old = colours[from as usize - 1];
            let new = colours[to as usize - 1];
            if old == new && shape == GraphShape::Tree {
                return Err(Some(*offset));
            }
            colours.iter_mut().filter(|colour| **colour == old).for_each(|colour| *colour = new);
        }
        Ok(colours.iter().collect::<BTreeSet<_>>().len())
    }
}

fn compare(left: &[KeyPart], right: &[KeyPart]) -> Ordering {
    let mut orders = left.iter().zip(right).map(|pair| match pair {
        (KeyPart::Text(left, by_value), KeyPart::Text(right, _)) => {
            compare_texts(left, right, *by_value)
        }
        (left, right) => left.cmp(right),
    });
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}
