//! Whether some edges make a tree, found by taking leaves away until one vertex is left.
//!
//! Unlike joining components, this has no loop whose length depends on the data, so it is faster
//! on most trees. A long shuffled path that outgrows the cache is the exception.

#[derive(Clone, Copy, Default)]
struct Vertex {
    degree: u32,
    /// All of them, combined by exclusive or. For a leaf, that is its one neighbour.
    neighbours: u32,
}

#[derive(Clone, Default)]
pub struct TreeCheck {
    vertices: Vec<Vertex>,
    leaves: Vec<u32>,
}

impl TreeCheck {
    /// The vertices are from 0 to the number of edges.
    #[inline(always)]
    pub fn is_a_tree(&mut self, edges: impl ExactSizeIterator<Item = (u32, u32)>) -> bool {
        let edge_count = edges.len();
        self.vertices.clear();
        self.vertices.resize(edge_count + 1, Vertex::default());
        self.leaves.resize(edge_count + 2, 0);
        let (vertices, leaves) = (&mut self.vertices[..], &mut self.leaves[..]);
        for (from, to) in edges {
            for (end, other) in [(from, to), (to, from)] {
                vertices[end as usize].degree += 1;
                vertices[end as usize].neighbours ^= other;
            }
        }

        // A vertex is always written to the list, but counted only if it is a leaf.
        let mut found = 0;
        for (number, vertex) in (0..).zip(&*vertices) {
            leaves[found] = number;
            found += usize::from(vertex.degree == 1);
        }
        for taken in 0..edge_count {
            if taken == found || vertices[leaves[taken] as usize].degree != 1 {
                return false;
            }
            let leaf = leaves[taken];
            let parent = vertices[leaf as usize].neighbours;
            let above = &mut vertices[parent as usize];
            above.degree -= 1;
            above.neighbours ^= leaf;
            leaves[found] = parent;
            found += usize::from(above.degree == 1);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::format::components::Components;

    #[test]
    fn it_agrees_with_joining_components() {
        let mut check = TreeCheck::default();
        for seed in 0..5000 {
            let random = &mut Random::new(seed, 0);
            let vertices = 1 + random.below(12);
            let any_edge = |child| {
                let child = if random.below(8) == 0 { random.below(vertices) } else { child };
                (child as u32, random.below(child + 1).saturating_sub(random.below(3)) as u32)
            };
            let edges: Vec<_> = (1..vertices).map(any_edge).collect();
            let mut components = Components::new(vertices as u32);
            let expected = edges.iter().all(|&(from, to)| components.join(from, to));
            assert_eq!(check.is_a_tree(edges.iter().copied()), expected, "{edges:?}");
        }
    }
}
