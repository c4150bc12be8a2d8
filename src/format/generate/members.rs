//! What a rule over a whole repeat remembers, so that a pass that would break it is drawn again.

use std::cmp::Ordering;

use hashbrown::HashSet;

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
    /// For a graph that must be connected: each vertex's parent in its component, from 0.
    parents: Vec<usize>,
    components: usize,
}

impl SetMemory {
    /// `vertices` is zero unless they must be connected.
    pub fn new(vertices: usize) -> Self {
        Self { parents: (0..vertices).collect(), components: vertices, ..Self::default() }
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
            Property::Graph { shape, .. } => match self.roots(member) {
                Some([from, to]) if from == to => {
                    *shape == GraphShape::Connected && self.components as u64 <= passes_after + 1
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
                if let Some([from, to]) = self.roots(&member).filter(|[from, to]| from != to) {
                    self.parents[from] = to;
                    self.components -= 1;
                }
            }
            Property::Distinct | Property::Permutation { .. } => {
                self.seen.insert(member);
            }
        }
    }

    fn roots(&mut self, edge: &KeyTuple) -> Option<[usize; 2]> {
        let [KeyValue::Number(from), KeyValue::Number(to)] = edge[..] else { return None };
        Some([self.root(from)?, self.root(to)?])
    }

    fn root(&mut self, vertex: i128) -> Option<usize> {
        let mut vertex = usize::try_from(vertex - 1).ok()?;
        while *self.parents.get(vertex)? != vertex {
            self.parents[vertex] = self.parents[self.parents[vertex]];
            vertex = self.parents[vertex];
        }
        Some(vertex)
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
