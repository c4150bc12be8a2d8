//! The forms of trees and graphs, and how their vertices and edges are numbered.

use super::skeleton::Skeleton;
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
