//! Looking for a cycle among directed edges, in time and memory that go with their number.

use hashbrown::HashMap;

/// Vertices count from 0.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    /// Says where it was met.
    pub mark: u32,
}

/// Ends a vertex's list of edges.
const NO_EDGE: u32 = u32::MAX;

pub fn has_cycle(edges: &[Edge], vertices: usize) -> bool {
    // Any number of vertices may have no edge, and those must take no memory.
    if vertices > 2 * edges.len() {
        let (edges, vertices) = renumbered(edges);
        return has_edges_left(&edges, vertices);
    }
    has_edges_left(edges, vertices)
}

/// The index of the first edge that closes a cycle, if one does.
pub fn first_closing_edge(edges: &[Edge], vertices: usize) -> Option<usize> {
    if !has_cycle(edges, vertices) {
        return None;
    }
    let (edges, vertices) = renumbered(edges);
    let lasts: Vec<usize> = (0..edges.len()).collect();
    Some(lasts.partition_point(|&last| !has_edges_left(&edges[..=last], vertices)))
}

/// The same edges on only the vertices that they touch, and the number of those.
fn renumbered(edges: &[Edge]) -> (Vec<Edge>, usize) {
    let mut numbers = HashMap::new();
    let mut number_of = |vertex: u32| {
        let next = numbers.len() as u32;
        *numbers.entry(vertex).or_insert(next)
    };
    let edges = edges.iter().map(|edge| Edge {
        from: number_of(edge.from),
        to: number_of(edge.to),
        ..*edge
    });
    (edges.collect(), numbers.len())
}

/// Takes away each vertex that no edge leads to, with its own edges. Only a cycle stops that.
fn has_edges_left(edges: &[Edge], vertices: usize) -> bool {
    let mut incoming = vec![0u32; vertices];
    let mut first_edge = vec![NO_EDGE; vertices];
    let mut next_edge = Vec::with_capacity(edges.len());
    for (index, edge) in (0..).zip(edges) {
        incoming[edge.to as usize] += 1;
        next_edge.push(std::mem::replace(&mut first_edge[edge.from as usize], index));
    }
    let mut free: Vec<usize> = (0..vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    let mut edges_left = edges.len();
    while let Some(vertex) = free.pop() {
        let mut index = first_edge[vertex];
        while index != NO_EDGE {
            let target = edges[index as usize].to as usize;
            incoming[target] -= 1;
            if incoming[target] == 0 {
                free.push(target);
            }
            edges_left -= 1;
            index = next_edge[index as usize];
        }
    }
    edges_left > 0
}
