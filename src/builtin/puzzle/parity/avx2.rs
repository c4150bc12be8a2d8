//! The tree with its root in one vector register, and the smallest boards with no loop at all.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::levels::{
    ABOVE, DIGIT_BITS, FROM, Parity, ROOT_MASKS, Root, STRIDE, in_one_word, with_root,
};
use crate::simd::vectors::prefetch;
use crate::simd::{Avx2, Avx512};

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
        with_root(VectorRoot::new(), nodes, cells, parts)
    }
    // SAFETY: the proof shows that the CPU has these features.
    unsafe {
        match parts {
            [tiles] if cells <= 32 => in_four_vectors(tiles),
            [tiles] if cells <= 64 => small(tiles),
            _ => large(nodes, cells, parts),
        }
    }
}

/// For boards of over 64 cells. The same code gains from AVX-512's wider checks and three-way logic.
pub fn parity_with_avx512(
    _proof: Avx512,
    nodes: &mut Vec<u64>,
    cells: usize,
    parts: &[&[u32]],
) -> Option<Parity> {
    #[target_feature(enable = "avx512f,avx512vl,avx2,bmi1,bmi2,popcnt")]
    fn with_features(nodes: &mut Vec<u64>, cells: usize, parts: &[&[u32]]) -> Option<Parity> {
        with_root(VectorRoot::new(), nodes, cells, parts)
    }
    // SAFETY: the proof shows that the CPU has these features.
    unsafe { with_features(nodes, cells, parts) }
}

/// A loop over so few tiles would spend most of its time mispredicting its own end.
///
/// The board is padded to 32 tiles with higher ones in order, which adds no inversion. It is then read
/// lane by lane, not vector by vector: that reordering is an even permutation, so it changes nothing either.
#[inline]
#[target_feature(enable = "avx2,bmi1,popcnt")]
fn in_four_vectors(tiles: &[u32]) -> Option<Parity> {
    let zero = _mm256_setzero_si256();
    let one = _mm256_set1_epi32(1);
    let len = _mm256_set1_epi32(tiles.len() as i32);
    let load = |first: i32| {
        let cells =
            _mm256_add_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32(first));
        let on_board = _mm256_cmpgt_epi32(len, cells);
        // SAFETY: only lanes under the mask are read, and those lie within `tiles`.
        let loaded = unsafe {
            _mm256_maskload_epi32(tiles.as_ptr().wrapping_add(first as usize).cast(), on_board)
        };
        _mm256_blendv_epi8(cells, loaded, on_board)
    };
    let vectors = [load(0), load(8), load(16), load(24)];

    // Each tile is one bit, or none if it is out of range. `seen` holds the tiles before it in its lane.
    let mut seen = [zero; 5];
    for (index, &tiles) in vectors.iter().enumerate() {
        seen[index + 1] = _mm256_xor_si256(seen[index], _mm256_sllv_epi32(one, tiles));
    }
    let mut up_to_lane = _mm256_xor_si256(seen[4], _mm256_slli_si256(seen[4], 4));
    up_to_lane = _mm256_xor_si256(up_to_lane, _mm256_slli_si256(up_to_lane, 8));
    let low_half = _mm256_shuffle_epi32(up_to_lane, 0xff);
    up_to_lane = _mm256_xor_si256(up_to_lane, _mm256_permute2x128_si256(low_half, low_half, 0x08));
    if _mm256_extract_epi32(up_to_lane, 7) != -1 {
        return None;
    }
    let earlier_lanes = _mm256_xor_si256(up_to_lane, seen[4]);
    let mut larger = zero;
    for (&seen, &tiles) in seen.iter().zip(&vectors) {
        larger = _mm256_xor_si256(
            larger,
            _mm256_srlv_epi32(_mm256_xor_si256(seen, earlier_lanes), tiles),
        );
    }

    let bytes = _mm256_packs_epi16(
        _mm256_packs_epi32(vectors[0], vectors[1]),
        _mm256_packs_epi32(vectors[2], vectors[3]),
    );
    let in_order = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    let blank_cell = _mm256_movemask_epi8(_mm256_cmpeq_epi8(in_order, zero)).trailing_zeros();
    Some(Parity {
        is_odd: (bit_parity(larger) ^ blank_cell) & 1 == 1,
        blank_cell: blank_cell as usize,
    })
}

/// In its lowest bit, whether an odd number of bits are set.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn bit_parity(bits: __m256i) -> u32 {
    let half = _mm_xor_si128(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1));
    (_mm_cvtsi128_si64(half) ^ _mm_extract_epi64(half, 1)).count_ones()
}

/// Only made where AVX2 and BMI2 are proven.
struct VectorRoot {
    node: __m256i,
    /// The parity of its set bits counts.
    root_ascents: __m256i,
    ascents: u64,
}

impl VectorRoot {
    #[inline]
    #[target_feature(enable = "avx2,bmi2,popcnt")]
    fn new() -> Self {
        let zero = _mm256_setzero_si256();
        Self { node: zero, root_ascents: zero, ascents: 0 }
    }

    /// # Safety
    ///
    /// As for [`Root::insert`].
    #[inline(always)]
    unsafe fn insert_one<const LEVELS: usize>(&mut self, tile: u32, levels: [*mut u64; LEVELS]) {
        let mut digits = u64::from(tile);
        // SAFETY: the features are proven. The caller promises that each level has the tile's node,
        // and that what is left of the tile is a digit of the root.
        unsafe {
            for (level, nodes) in levels.into_iter().enumerate() {
                let update = if level == 0 { FROM } else { ABOVE }.wrapping_shl(digits as u32);
                let below: u64;
                // This is the portable `visit`. The compiler would load and store the node in instructions
                // of their own, and the loop is bound by its instruction count.
                std::arch::asm!(
                    "shrx {below}, [{nodes} + 8*{index}], {digits}",
                    "xor [{nodes} + 8*{index}], {update}",
                    below = out(reg) below,
                    nodes = in(reg) nodes,
                    index = in(reg) digits >> DIGIT_BITS,
                    digits = in(reg) digits,
                    update = in(reg) update,
                    options(nostack),
                );
                self.ascents ^= below;
                digits >>= DIGIT_BITS;
            }
            let [own, above] = ROOT_MASKS.0.get_unchecked(digits as usize);
            let below = _mm256_and_si256(self.node, _mm256_load_si256(own.as_ptr().cast()));
            self.root_ascents = _mm256_xor_si256(self.root_ascents, below);
            self.node = _mm256_xor_si256(self.node, _mm256_load_si256(above.as_ptr().cast()));
        }
    }
}

impl Root for VectorRoot {
    #[inline(always)]
    unsafe fn insert<const LEVELS: usize>(
        &mut self,
        tiles: &[u32],
        levels: &mut [&mut [u64]; LEVELS],
    ) {
        let levels = levels.each_mut().map(|nodes| nodes.as_mut_ptr());
        let (eights, rest) = tiles.as_chunks::<8>();
        for eight in eights {
            // A large board's tiles were parsed long ago, or on another core.
            prefetch(eight, 2 * STRIDE);
            for &tile in eight {
                // SAFETY: the caller vouches for every tile.
                unsafe { self.insert_one(tile, levels) };
            }
        }
        for &tile in rest {
            // SAFETY: the caller vouches for every tile.
            unsafe { self.insert_one(tile, levels) };
        }
    }

    #[inline(always)]
    fn ascents(&self) -> u64 {
        // SAFETY: the features are proven.
        self.ascents ^ u64::from(unsafe { bit_parity(self.root_ascents) })
    }
}
