//! The edges of each form of graph: a skeleton, in which a vertex hangs from an earlier one, and then
//! further edges of the form's own kind, for as many as are asked for.

use hashbrown::HashSet;

use super::graphs::{GraphForm, GraphNeeds};
use crate::base::Random;

/// Vertices count from 0.
type Edge = [u32; 2];

/// After so many edges in a row that were there already, a form has no more to give.
const REFUSALS: u32 = 32;

/// A form at one size.
#[derive(Clone, Copy)]
pub struct Skeleton {
    form: GraphForm,
    vertices: u32,
    /// The size of a row, a layer, a cycle or a component, or the number of chains.
    width: u32,
}

impl Skeleton {
    pub fn new(form: GraphForm, vertices: u32, variant: u64) -> Self {
        let pick = |choices: &[u32]| choices[(variant >> 32) as usize % choices.len()];
        let root = vertices.isqrt();
        let width = match form {
            GraphForm::Chains => pick(&[2, 2, 3, 4]),
            GraphForm::Tall => pick(&[3, 5, 10]),
            GraphForm::Cycles => pick(&[vertices, vertices, vertices.div_ceil(3), root]).max(3),
            GraphForm::Components => pick(&[vertices.div_ceil(2), vertices.div_ceil(5), root]),
            GraphForm::Layered => pick(&[2, 3, root]),
            _ => root,
        };
        Self { form, vertices, width: width.max(1) }
    }

    /// The earlier vertex that `child` hangs from. Vertex 0 is the root, and has none.
    #[inline]
    pub fn parent(self, child: u32, random: &mut Random) -> u32 {
        let Self { form, vertices, width } = self;
        let half = vertices.div_ceil(2);
        let mut below = |bound: u32| random.below(bound as usize) as u32;
        match form {
            GraphForm::Path | GraphForm::Cycles | GraphForm::Dense => child - 1,
            GraphForm::Caterpillar | GraphForm::Broom if child < half => child - 1,
            GraphForm::Caterpillar => child - half,
            GraphForm::Broom => half - 1,
            GraphForm::Star => 0,
            GraphForm::Binary => (child - 1) / 2,
            GraphForm::Chains => child.saturating_sub(width),
            GraphForm::Tall => child - 1 - below(child.min(width)),
            GraphForm::Components if self.starts_a_part(child) => child - 1,
            GraphForm::Components => child - 1 - below(child % width),
            GraphForm::Grid => child - if child.is_multiple_of(width) { width } else { 1 },
            GraphForm::Layered => match (child - 1) / width {
                0 => 0,
                layer => 1 + (layer - 1) * width + below(width),
            },
            GraphForm::Bipartite => child - 1 - 2 * below(child.div_ceil(2)),
            GraphForm::Random | GraphForm::NearTree | GraphForm::Loops | GraphForm::Parallel => {
                below(child)
            }
        }
    }

    /// Whether the vertex is joined to the earlier ones only if the graph must be connected.
    fn starts_a_part(self, vertex: u32) -> bool {
        matches!(self.form, GraphForm::Cycles | GraphForm::Components)
            && vertex.is_multiple_of(self.width)
    }

    pub(super) fn edges(self, count: usize, needs: GraphNeeds, random: &mut Random) -> Vec<Edge> {
        let mut list = EdgeList { edges: Vec::with_capacity(count), seen: HashSet::new(), needs };
        if needs.is_connected || self.form != GraphForm::Random {
            let children =
                (1..self.vertices).filter(|&v| needs.is_connected || !self.starts_a_part(v));
            list.edges
                .extend(children.take(count).map(|child| [self.parent(child, random), child]));
        }
        if needs.is_simple && list.edges.len() < count {
            list.seen.reserve(count);
            list.seen.extend(list.edges.iter().copied().map(key_of));
        }
        for edge in self.listed_edges() {
            if list.edges.len() == count {
                break;
            }
            list.add(edge);
        }
        let reach = 2 + 2 * (count / self.vertices as usize);
        list.add_until(count, |edges| self.further_edge(edges, reach, random));
        let pairs = || (1..self.vertices).flat_map(|to| (0..to).map(move |from| [from, to]));
        if needs.is_simple && list.edges.len() < count && pairs().nth(4 * count).is_none() {
            // Chance would take too long to find the last free pairs.
            let mut free: Vec<Edge> =
                pairs().filter(|&pair| !list.seen.contains(&key_of(pair))).collect();
            random.shuffle(&mut free);
            list.edges.extend(&free[..count - list.edges.len()]);
        }
        while list.edges.len() < count {
            list.add_until(count, |_| self.any_edge(random));
        }
        list.edges
    }

    /// The edges beyond the skeleton that complete the form.
    fn listed_edges(self) -> Box<dyn Iterator<Item = Edge>> {
        let Self { vertices, width, .. } = self;
        match self.form {
            GraphForm::Cycles => {
                let starts = (0..vertices).step_by(width as usize);
                Box::new(starts.map(move |start| [vertices.min(start + width) - 1, start]))
            }
            GraphForm::Grid => {
                let inner = (width..vertices).filter(move |vertex| vertex % width != 0);
                Box::new(inner.map(move |vertex| [vertex - width, vertex]))
            }
            GraphForm::Dense => {
                Box::new((2..vertices).flat_map(|to| (0..to - 1).map(move |from| [from, to])))
            }
            _ => Box::new(std::iter::empty()),
        }
    }

    /// An edge that keeps the form's character. In a deep form it spans at most `reach` vertices.
    fn further_edge(self, edges: &[Edge], reach: usize, random: &mut Random) -> Edge {
        use GraphForm::*;
        let [from, to] = self.any_edge(random);
        let width = self.width;
        // The vertex that `to` stands for among the `width` from `start` on, if there are so many.
        let among = |start: u32| (start + to % width).min(self.vertices - 1);
        match self.form {
            Path | Caterpillar | Broom | Chains | Tall | Grid => {
                [from.saturating_sub(1 + random.below(reach) as u32), from]
            }
            Cycles | Components => [from, among(from - from % width)],
            Layered if from <= width => [0, from],
            Layered => [among(from - (from - 1) % width - width), from],
            Bipartite if from % 2 == to % 2 => [from, to.abs_diff(1).min(self.vertices - 1)],
            Loops if random.coin() => [from, from],
            Parallel if !edges.is_empty() => edges[random.below(edges.len()) / 2],
            _ => [from, to],
        }
    }

    fn any_edge(self, random: &mut Random) -> Edge {
        [(); 2].map(|()| random.below(self.vertices as usize) as u32)
    }
}

/// Edges that meet the needs.
struct EdgeList {
    edges: Vec<Edge>,
    /// Only for a simple graph.
    seen: HashSet<u64>,
    needs: GraphNeeds,
}

impl EdgeList {
    fn add(&mut self, edge: Edge) -> bool {
        let is_refused = self.needs.has_no_loops && edge[0] == edge[1]
            || self.needs.is_simple && !self.seen.insert(key_of(edge));
        if !is_refused {
            self.edges.push(edge);
        }
        !is_refused
    }

    /// Stops early if `next` keeps giving edges that are refused.
    fn add_until(&mut self, count: usize, mut next: impl FnMut(&[Edge]) -> Edge) {
        let mut refusals = 0;
        while self.edges.len() < count && refusals < REFUSALS {
            refusals = if self.add(next(&self.edges)) { 0 } else { refusals + 1 };
        }
    }
}

fn key_of([from, to]: Edge) -> u64 {
    u64::from(from.min(to)) << 32 | u64::from(from.max(to))
}
