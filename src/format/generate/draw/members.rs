//! What a rule over a whole repeat remembers, so that a pass that would break it is drawn again.

use std::cmp::Ordering;

use hashbrown::HashSet;

use crate::format::components::Components;
use crate::format::model::{GraphShape, Key, Property};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum KeyValue {
    Number(i128),
    Text(Vec<u8>),
}

/// The values of a rule's keys in one pass.
pub type KeyTuple = Vec<KeyValue>;

pub fn compare(keys: &[Key], left: &KeyTuple, right: &KeyTuple) -> Ordering {
    let mut orders = keys.iter().zip(left.iter().zip(right)).map(|pair| match pair {
        (Key::Text(_, order), (KeyValue::Text(left), KeyValue::Text(right))) => {
            order.compare(left, right)
        }
        (_, (KeyValue::Number(left), KeyValue::Number(right))) => left.cmp(right),
        _ => Ordering::Equal,
    });
    orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
}

#[derive(Clone, Default)]
pub struct SetMemory {
    pub previous: Option<KeyTuple>,
    seen: HashSet<KeyTuple>,
    /// For a graph that must be connected.
    components: Components,
    component_count: u32,
}

impl SetMemory {
    /// `vertices` is zero unless they must be connected.
    pub fn new(vertices: u32) -> Self {
        Self { components: Components::new(vertices), component_count: vertices, ..Self::default() }
    }

    pub fn admits(
        &mut self,
        property: &Property,
        keys: &[Key],
        member: &KeyTuple,
        passes_after: u64,
    ) -> bool {
        match property {
            Property::Sorted => {
                self.previous.as_ref().is_none_or(|last| compare(keys, last, member).is_le())
            }
            Property::Graph { shape: GraphShape::Simple, .. } => {
                !self.seen.contains(&undirected(member))
            }
            Property::Graph { shape, .. } => match self.ends_of(member) {
                Some([from, to]) if self.components.root(from) == self.components.root(to) => {
                    *shape == GraphShape::Connected
                        && u64::from(self.component_count) <= passes_after + 1
                }
                _ => true,
            },
            Property::Distinct | Property::Permutation { .. } => !self.seen.contains(member),
        }
    }

    pub fn insert(&mut self, property: &Property, member: KeyTuple) {
        match property {
            Property::Sorted => self.previous = Some(member),
            Property::Graph { shape: GraphShape::Simple, .. } => {
                self.seen.insert(undirected(&member));
            }
            Property::Graph { .. } => {
                if let Some([from, to]) = self.ends_of(&member)
                    && self.components.join(from, to)
                {
                    self.component_count -= 1;
                }
            }
            Property::Distinct | Property::Permutation { .. } => {
                self.seen.insert(member);
            }
        }
    }

    /// Counted from 0. `None` unless both are among the vertices to connect.
    fn ends_of(&self, edge: &KeyTuple) -> Option<[u32; 2]> {
        let [KeyValue::Number(from), KeyValue::Number(to)] = edge[..] else {
            return None;
        };
        let vertex =
            |end: i128| u32::try_from(end - 1).ok().filter(|&vertex| self.components.has(vertex));
        Some([vertex(from)?, vertex(to)?])
    }
}

fn undirected(edge: &KeyTuple) -> KeyTuple {
    match edge[..] {
        [KeyValue::Number(from), KeyValue::Number(to)] => {
            vec![KeyValue::Number(from.min(to)), KeyValue::Number(from.max(to))]
        }
        _ => edge.clone(),
    }
}
