//! Distinct tuples and the edges of graphs, drawn all at once.

use hashbrown::HashSet;

use super::ranges::interval::Interval;
use super::request::TreeShape;
use super::style::uniform;
use crate::base::{Random, mix};

/// Where more than one in so many of the candidates is wanted, they are all listed and shuffled.
const DENSE: i128 = 4;

/// `count` different tuples, a value from each range; or all of them, if there are fewer.
pub fn distinct_tuples(ranges: &[Interval], count: usize, random: &mut Random) -> Vec<Vec<i128>> {
    let candidates = ranges.iter().map(|range| range.members()).fold(1, i128::saturating_mul);
    if candidates <= DENSE * count as i128 {
        let mut numbers: Vec<i128> = (0..candidates).collect();
        random.shuffle(&mut numbers);
        return numbers.into_iter().take(count).map(|number| nth_tuple(ranges, number)).collect();
    }
    let mut seen = HashSet::new();
    let mut tuples = Vec::new();
    while tuples.len() < count {
        let tuple: Vec<i128> = ranges.iter().map(|&range| uniform(range, random)).collect();
        if seen.insert(tuple.clone()) {
            tuples.push(tuple);
        }
    }
    tuples
}

fn nth_tuple(ranges: &[Interval], mut number: i128) -> Vec<i128> {
    let mut tuple = Vec::new();
    for range in ranges {
        tuple.push(range.low + number % range.members());
        number /= range.members();
    }
    tuple
}

impl TreeShape {
    pub fn any(random: &mut Random) -> Self {
        let shapes = [Self::Path, Self::Star, Self::Deep, Self::Binary];
        shapes.get(random.below(2 * shapes.len())).copied().unwrap_or(Self::Random)
    }

    /// The edges of a tree on the vertices from 1, each with the parent first.
    pub fn edges(self, vertices: usize, random: &mut Random) -> Vec<[i128; 2]> {
        let mut labels: Vec<i128> = (1..=vertices as i128).collect();
        if random.below(4) > 0 {
            random.shuffle(&mut labels);
        }
        let edge_to = |child: usize| {
            let parent = match self {
                Self::Path => child - 1,
                Self::Star => 0,
                Self::Random => random.below(child),
                Self::Deep => child - 1 - random.below(child.min(3)),
                Self::Binary => (child - 1) / 2,
            };
            [labels[parent], labels[child]]
        };
        (1..vertices).map(edge_to).collect()
    }
}

/// Adds edges up to `count`, or until there are no more, with no loop and none twice.
pub fn add_simple_edges(
    edges: &mut Vec<[i128; 2]>,
    vertices: i128,
    count: usize,
    random: &mut Random,
) {
    let undirected = |[from, to]: [i128; 2]| [from.min(to), from.max(to)];
    let mut seen: HashSet<[i128; 2]> = edges.iter().copied().map(undirected).collect();
    if vertices.saturating_mul(vertices - 1) / 2 <= DENSE * count as i128 {
        let pairs = (1..=vertices).flat_map(|to| (1..to).map(move |from| [from, to]));
        let mut unused: Vec<[i128; 2]> = pairs.filter(|pair| !seen.contains(pair)).collect();
        random.shuffle(&mut unused);
        unused.truncate(count.saturating_sub(edges.len()));
        return edges.extend(unused);
    }
    while edges.len() < count {
        let edge = any_edge(vertices, random);
        if edge[0] != edge[1] && seen.insert(undirected(edge)) {
            edges.push(edge);
        }
    }
}

/// Turns each edge to follow one random order of the vertices. A loop gets another end first.
pub fn direct_without_cycles(edges: &mut [[i128; 2]], vertices: i128, random: &mut Random) {
    let order = random.word();
    for edge in edges {
        if edge[0] == edge[1] {
            edge[1] = edge[0] % vertices + 1;
        }
        edge.sort_by_key(|&vertex| (mix(order ^ vertex as u64), vertex));
    }
}

pub fn any_edge(vertices: i128, random: &mut Random) -> [i128; 2] {
    [(); 2].map(|()| uniform(Interval::new(1, vertices), random))
}
