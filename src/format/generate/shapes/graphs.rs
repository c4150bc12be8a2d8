//! Trees and graphs. Each form is a skeleton, in which a vertex hangs from an earlier one, and then
//! further edges of its own kind, for as many as are asked for.

use hashbrown::HashSet;

use super::span::Span;
use super::unique::spread_apart;
use crate::base::Random;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum GraphForm {
    #[default]
    Random,
    Path,
    Star,
    Binary,
    Caterpillar,
    Broom,
    Chains,
    Tall,
    Cycles,
    Components,
    Grid,
    Layered,
    Dense,
    Bipartite,
    NearTree,
    Loops,
    Parallel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Labels {
    /// The vertices, the edges and their ends are all in random order.
    #[default]
    Shuffled,
    /// As the graph was built, each edge from the earlier vertex.
    InOrder,
    /// The same, with each edge the other way round.
    Flipped,
    /// The same two, with the vertices numbered at random, so that no cache helps a solution.
    Renamed,
    RenamedFlipped,
}

impl Labels {
    pub fn renames(self) -> bool {
        !matches!(self, Self::InOrder | Self::Flipped)
    }
}

/// What the rules demand of a graph.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GraphNeeds {
    pub is_connected: bool,
    pub is_simple: bool,
    pub is_acyclic: bool,
    pub has_no_loops: bool,
}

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

impl GraphForm {
    pub fn is_tree(self) -> bool {
        use GraphForm::*;
        matches!(self, Path | Star | Binary | Caterpillar | Broom | Chains | Tall)
    }

    /// Fills the columns with the ends of edges, which count from 0. False if no such graph exists.
    pub fn fill(
        self,
        [froms, tos]: [&mut [i64]; 2],
        vertices: u64,
        (needs, labels): (GraphNeeds, Labels),
        variant: u64,
        random: &mut Random,
    ) -> bool {
        let count = froms.len();
        if !needs.can_be_met(vertices, count as u64) {
            return false;
        } else if count == 0 {
            return true;
        }
        let used = self.vertices_used(vertices, count as u64, needs);
        let mut edges = Skeleton::new(self, used, variant).edges(count, needs, random);
        if needs.is_acyclic {
            edges.iter_mut().for_each(|edge| *edge = [edge[0].min(edge[1]), edge[0].max(edge[1])]);
        }
        if labels == Labels::Shuffled {
            random.shuffle(&mut edges);
        }
        let names = if labels.renames() { some_of(vertices, used, random) } else { Vec::new() };
        let keeps_direction = needs.is_acyclic || self == Self::Cycles;
        let name = |vertex: u32| names.get(vertex as usize).copied().unwrap_or(vertex.into());
        for ((from, to), edge) in froms.iter_mut().zip(tos).zip(edges) {
            let first = usize::from(match labels {
                Labels::Shuffled => !keeps_direction && random.coin(),
                other => matches!(other, Labels::Flipped | Labels::RenamedFlipped),
            });
            [*from, *to] = [name(edge[first]), name(edge[1 - first])];
        }
        true
    }

    /// With few edges, a form is built on some of the vertices, and the others are left alone.
    fn vertices_used(self, vertices: u64, edges: u64, needs: GraphNeeds) -> u32 {
        let for_a_clique = (2 * edges).isqrt() + 2;
        let wanted = match self {
            _ if needs.is_connected => vertices,
            Self::Random => 4 * edges,
            Self::Dense => for_a_clique,
            Self::Cycles | Self::NearTree => edges,
            _ if self.is_tree() => edges + 1,
            _ => edges / 2 + 1,
        };
        wanted.max(for_a_clique).min(vertices) as u32
    }
}

impl GraphNeeds {
    fn can_be_met(self, vertices: u64, edges: u64) -> bool {
        let pairs = u128::from(vertices) * u128::from(vertices.saturating_sub(1)) / 2;
        (edges == 0 || vertices > self.has_no_loops.into())
            && (!self.is_connected || vertices <= edges + 1)
            && (!self.is_simple || pairs >= edges.into())
    }
}

/// So many of the numbers below `bound`, in random order.
fn some_of(bound: u64, count: u32, random: &mut Random) -> Vec<i64> {
    let mut numbers: Vec<i64> = (0..count.into()).collect();
    if bound > count.into() {
        let span = Span::new(0, (bound - 1) as i64);
        numbers.fill_with(|| span.draw(random));
        numbers.sort_unstable();
        spread_apart(&mut numbers, span);
    }
    random.shuffle(&mut numbers);
    numbers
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

    fn edges(self, count: usize, needs: GraphNeeds, random: &mut Random) -> Vec<Edge> {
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
