//! What holds of a name's values over a whole repeat, and how unlikely that would be by chance.

use crate::format::components::Components;

/// Longer repeats are taken to have no such property, so that memory stays flat.
pub const MAX_RUN: usize = 4 << 20;

/// `None` once a run has broken the property. Until then, how much speaks for it, in nats: chance
/// would have kept it with a probability of about `exp(-support)`.
pub type Support = Option<f64>;

fn add(support: &mut Support, more: impl FnOnce() -> Support) {
    *support = support.and_then(|so_far| Some(so_far + more()?));
}

#[derive(Clone)]
pub struct RunFacts {
    /// By the first value: 0 or 1.
    pub permutation: [Support; 2],
    pub sorted: Support,
    pub distinct: Support,
}

impl RunFacts {
    pub const UNKNOWN: Self =
        Self { permutation: [Some(0.0); 2], sorted: Some(0.0), distinct: Some(0.0) };
    pub const NONE: Self = Self { permutation: [None; 2], sorted: None, distinct: None };

    pub fn add(&mut self, run: &[i64]) {
        let len = run.len() as f64;
        add(&mut self.sorted, || {
            let rises = run.windows(2).filter(|pair| pair[0] < pair[1]).count() as f64;
            // The logarithm of the number of orders, by Stirling.
            run.is_sorted().then(|| ((rises + 1.0) * (rises + 1.0).ln() - rises).max(0.0))
        });
        if self.distinct.is_none() || run.is_empty() {
            return;
        }
        let mut sorted = run.to_vec();
        sorted.sort_unstable();
        let (least, greatest) = (sorted[0], sorted[run.len() - 1]);
        let are_distinct = sorted.is_sorted_by(|one, next| one < next);
        // So many pairs would be equal, were the values drawn evenly from their range.
        let collisions = len * (len - 1.0) / 2.0 / (greatest as f64 - least as f64 + 1.0);
        add(&mut self.distinct, || are_distinct.then_some(collisions));
        for (first, support) in (0..).zip(&mut self.permutation) {
            let fills_range = least == first && greatest == first + run.len() as i64 - 1;
            add(support, || (are_distinct && fills_range).then_some(len - 1.0));
        }
    }
}

/// Whether two names are the ends of the edges of a tree.
#[derive(Clone)]
pub struct TreeFacts {
    pub vertices: usize,
    pub ends: [usize; 2],
    /// By the first vertex: 0 or 1.
    pub support: [Support; 2],
}

impl TreeFacts {
    pub fn add(&mut self, vertices: Option<i64>, from: &[i64], to: &[i64]) {
        let has_the_edges = vertices == Some(from.len() as i64 + 1) && from.len() == to.len();
        for (first, support) in (0..).zip(&mut self.support) {
            add(support, || {
                (has_the_edges && is_tree(first, from, to)).then_some(from.len() as f64)
            });
        }
    }
}

fn is_tree(first: i64, from: &[i64], to: &[i64]) -> bool {
    let vertices = from.len() as u32 + 1;
    let index = |vertex: i64| u32::try_from(vertex - first).ok().filter(|&index| index < vertices);
    let mut components = Components::new(vertices);
    let mut edges = from.iter().zip(to).map(|(&from, &to)| index(from).zip(index(to)));
    edges.all(|edge| edge.is_some_and(|(from, to)| components.join(from, to)))
}
