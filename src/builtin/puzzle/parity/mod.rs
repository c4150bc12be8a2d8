//! The parity of a board's inversions, on a bit-packed Fenwick tree.
//!
//! Only parity matters, so a counter is one bit and a node is one word of 64 running parities: bit `d`
//! says whether an odd number of the node's tiles so far had a digit below `d`. A tile costs one shift
//! to read and one XOR to update on each level, and a million tiles take 125 KB. The root has 256
//! parities and stays in registers, which saves most boards a level.
//!
//! The leaves also prove the board a permutation: with the count right and every tile in range, each
//! was seen an odd number of times only if each was seen once.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod levels;
mod portable;

pub use levels::Parity;

use crate::simd::Kernel;

pub struct ParityTree {
    kernel: Kernel,
    nodes: Vec<u64>,
}

impl ParityTree {
    pub fn new(kernel: Kernel) -> Self {
        Self { kernel, nodes: Vec::new() }
    }

    /// `None` unless the `cells` tiles in `parts` are a permutation of `0..cells`.
    #[inline(always)]
    pub fn parity(&mut self, cells: usize, parts: &[&[u32]]) -> Option<Parity> {
        let nodes = &mut self.nodes;
        match self.kernel {
            Kernel::Portable => portable::parity(nodes, cells, parts),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(proof) => avx2::parity(proof, nodes, cells, parts),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(proof) if cells <= 64 => avx2::parity(proof.avx2(), nodes, cells, parts),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(proof) => avx2::parity_with_avx512(proof, nodes, cells, parts),
        }
    }
}
