//! The tree with a 256-way root in a vector register, which saves most boards a level.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{ABOVE, DIGIT_BITS, FROM, Parity, Root, in_one_word, visit, with_root};
use crate::cpu::Avx2;

/// For each digit of the root: its own bit, and the bits above it.
#[repr(align(64))]
struct RootMasks([[[u64; 4]; 2]; 256]);

static ROOT_MASKS: RootMasks = {
    let mut masks = [[[0; 4]; 2]; 256];
    let mut digit = 0;
    while digit < 256 {
        let mut word = digit / 64;
        masks[digit][0][word] = 1 << (digit % 64);
        masks[digit][1][word] = ABOVE << (digit % 64);
        while word < 3 {
            word += 1;
            masks[digit][1][word] = u64::MAX;
        }
        digit += 1;
    }
    RootMasks(masks)
};

#[inline]
pub fn parity(
    _proof: Avx2,
    nodes: &mut Vec<u64>,
    cells: usize,
    parts: &[&[u32]],
) -> Option<Parity> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn small(tiles: &[u32]) -> Option<Parity> {
        in_one_word(tiles)
    }
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn large(nodes: &mut Vec<u64>, cells: usize, parts: &[&[u32]]) -> Option<Parity> {
        let zero = _mm256_setzero_si256();
        with_root(VectorRoot { node: zero, root_ascents: zero, ascents: 0 }, nodes, cells, parts)
    }
    // SAFETY: the proof shows that the CPU has these features.
    unsafe {
        match parts {
            [tiles] if cells <= 64 => small(tiles),
            _ => large(nodes, cells, parts),
        }
    }
}

/// Only made where AVX2 is proven.
struct VectorRoot {
    node: __m256i,
    /// The parity of its set bits counts.
    root_ascents: __m256i,
    ascents: u64,
}

impl Root for VectorRoot {
    const BITS: u32 = 8;

    #[inline(always)]
    fn insert<const LEVELS: usize>(&mut self, tiles: &[u32], levels: &mut [&mut [u64]; LEVELS]) {
        for &tile in tiles {
            let mut digits = tile;
            // SAFETY: AVX2 is proven. The caller has checked that the tile is on the board, so each
            // level has its node and what is left of it is a digit of the root.
            unsafe {
                for (level, nodes) in levels.iter_mut().enumerate() {
                    let node = nodes.get_unchecked_mut((digits >> DIGIT_BITS) as usize);
                    self.ascents ^= visit(node, digits, if level == 0 { FROM } else { ABOVE });
                    digits >>= DIGIT_BITS;
                }
                let [own, above] = ROOT_MASKS.0.get_unchecked(digits as usize);
                let below = _mm256_and_si256(self.node, _mm256_load_si256(own.as_ptr().cast()));
                self.root_ascents = _mm256_xor_si256(self.root_ascents, below);
                self.node = _mm256_xor_si256(self.node, _mm256_load_si256(above.as_ptr().cast()));
            }
        }
    }

    #[inline(always)]
    fn ascents(&self) -> u64 {
        // SAFETY: both types are 32 bytes of plain bits.
        let words = unsafe { std::mem::transmute::<__m256i, [u64; 4]>(self.root_ascents) };
        self.ascents ^ u64::from((words[0] ^ words[1] ^ words[2] ^ words[3]).count_ones())
    }
}
