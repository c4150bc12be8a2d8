//! Which vertices of a graph its edges so far connect.

/// Each vertex's parent in its component. Vertices count from 0.
#[derive(Clone, Default)]
pub struct Components(Vec<u32>);

impl Components {
    pub fn new(vertices: u32) -> Self {
        Self((0..vertices).collect())
    }

    /// The same as [`new`](Self::new), in the memory that it has.
    pub fn restart(&mut self, vertices: u32) {
        self.0.clear();
        self.0.extend(0..vertices);
    }

    #[cfg(feature = "cli")]
    pub fn has(&self, vertex: u32) -> bool {
        (vertex as usize) < self.0.len()
    }

    /// The least vertex of its component.
    pub fn root(&mut self, mut vertex: u32) -> u32 {
        while self.0[vertex as usize] != vertex {
            let grandparent = self.0[self.0[vertex as usize] as usize];
            self.0[vertex as usize] = grandparent;
            vertex = grandparent;
        }
        vertex
    }

    /// False if the two were connected already.
    pub fn join(&mut self, from: u32, to: u32) -> bool {
        let from = self.root(from);
        let to = self.root(to);
        self.0[from.max(to) as usize] = from.min(to);
        from != to
    }
}
