//! The AVX-512 kernel. A byte compress lists a chunk's token ends, and one two-source permute
//! gathers the cells before 8 or 16 of them.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::coding::{SEPARATOR_CELL, SEPARATORS_BY_NIBBLE};
use super::stretch::{self, CHUNK, Classified, SLACK, ScanLanes, TakenText, TextChunk, Workspace};
use crate::simd::kernel::Avx512;
use crate::simd::numbers::lexer::Syntax;
use crate::simd::numbers::tokens::BlockTokens;
use crate::simd::vectors::prefetch;

pub fn scan(
    proof: Avx512,
    text: &[TextChunk],
    syntax: Syntax,
    workspace: &mut Workspace,
    tokens: &mut BlockTokens,
) -> Option<TakenText> {
    #[target_feature(enable = "avx512f,avx512bw,avx512vbmi,avx512vbmi2,avx2,bmi1,bmi2,popcnt")]
    fn with_features(
        proof: Avx512,
        text: &[TextChunk],
        syntax: Syntax,
        workspace: &mut Workspace,
        tokens: &mut BlockTokens,
    ) -> Option<TakenText> {
        stretch::scan(proof, text, syntax, workspace, tokens)
    }
    // SAFETY: `proof` shows that the CPU has these features.
    unsafe { with_features(proof, text, syntax, workspace, tokens) }
}

impl Avx512 {
    #[inline(always)]
    fn load(self, chunk: &TextChunk) -> __m512i {
        // SAFETY: `self` proves the features, and a chunk is 64 bytes.
        unsafe { _mm512_loadu_si512(chunk.as_ptr().cast()) }
    }

    /// Copies the cells before each end to `out`, last first, as many as fill a `T`.
    /// It panics unless `out` has a slot for each end and [`SLACK`] more.
    #[inline(always)]
    fn gather<T>(self, cells: &[TextChunk], ends: &[u64], out: &mut [T]) {
        let width = size_of::<T>();
        let per_step = CHUNK / size_of::<T>();
        // Index 64 is the chunk's first cell, so 63 + i is the last cell of a token that ends at i.
        let last_cells = self.load(&std::array::from_fn(|at| 63 + at as u8));
        let token_of_byte = self.load(&std::array::from_fn(|at| (at / width) as u8));
        let place_in_token = self.load(&std::array::from_fn(|at| (at % width) as u8));
        let mut count = 0;
        for (pair, &ends) in cells.windows(2).zip(ends) {
            let before = self.load(&pair[0]);
            let here = self.load(&pair[1]);
            let mut slot = count;
            let mut tokens = token_of_byte;
            count += ends.count_ones() as usize;
            // SAFETY: `self` proves the features, and each store covers exactly its slice.
            unsafe {
                let listed = _mm512_maskz_compress_epi8(ends, last_cells);
                loop {
                    // Two steps nearly always do, which keeps the loop predictable.
                    for step in out[slot..slot + 2 * per_step].chunks_exact_mut(per_step) {
                        let indices = _mm512_sub_epi8(
                            _mm512_permutexvar_epi8(tokens, listed),
                            place_in_token,
                        );
                        _mm512_storeu_si512(
                            step.as_mut_ptr().cast(),
                            _mm512_permutex2var_epi8(before, indices, here),
                        );
                        tokens = _mm512_add_epi8(tokens, _mm512_set1_epi8(per_step as i8));
                    }
                    slot += 2 * per_step;
                    if slot >= count {
                        break;
                    }
                }
            }
        }
    }
}

impl ScanLanes for Avx512 {
    #[inline(always)]
    fn classify<const SIGNS: bool>(
        self,
        text: &[TextChunk],
        workspace: &mut Workspace,
    ) -> Option<Classified> {
        workspace.cells[0] = [SEPARATOR_CELL as u8; CHUNK];
        let separators = self.load(&std::array::from_fn(|at| SEPARATORS_BY_NIBBLE[at % 16]));
        let bitmaps = workspace.token_bytes[1..].iter_mut().zip(&mut workspace.sign_bytes);
        let mut plain = u64::MAX;
        let mut crs = 0;
        let mut line_feeds = 0;
        for ((chunk, cells), (token_bytes, sign_bytes)) in
            text.iter().zip(&mut workspace.cells[1..]).zip(bitmaps)
        {
            let bytes = self.load(chunk);
            // SAFETY: `self` proves the features, and the store covers one chunk.
            unsafe {
                let separator_cell = _mm512_set1_epi8(SEPARATOR_CELL);
                let mut coded = _mm512_min_epu8(
                    _mm512_sub_epi8(bytes, _mm512_set1_epi8(b'0' as i8)),
                    separator_cell,
                );
                if SIGNS {
                    let plus = self.bytes_equal(chunk, b'+');
                    let minus = self.bytes_equal(chunk, b'-');
                    coded = _mm512_mask_mov_epi8(coded, plus, _mm512_set1_epi8(-1));
                    coded = _mm512_mask_mov_epi8(coded, minus, _mm512_set1_epi8(-2));
                    *sign_bytes = plus | minus;
                }
                *token_bytes = _mm512_cmplt_epi8_mask(coded, separator_cell);
                plain &= *token_bytes
                    | _mm512_cmpeq_epi8_mask(_mm512_shuffle_epi8(separators, bytes), bytes);
                _mm512_storeu_si512(cells.as_mut_ptr().cast(), coded);
            }
            crs |= self.bytes_equal(chunk, b'\r');
            line_feeds += self.bytes_equal(chunk, b'\n').count_ones() as usize;
        }
        (plain == u64::MAX).then_some(Classified { line_feeds, has_cr: crs != 0 })
    }

    #[inline(always)]
    fn bytes_equal(self, chunk: &TextChunk, byte: u8) -> u64 {
        // SAFETY: `self` proves the features.
        unsafe { _mm512_cmpeq_epi8_mask(self.load(chunk), _mm512_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    fn select_bits(self, bits: u64, mask: u64) -> u64 {
        // SAFETY: `self` proves BMI2.
        unsafe { _pext_u64(bits, mask) }
    }

    #[inline(always)]
    unsafe fn convert_narrow(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
        self.gather(&workspace.cells, &workspace.ends[..chunks], out);
        for sixteen in out.chunks_exact_mut(16) {
            // SAFETY: `self` proves the features; the load and the store cover exactly the slice.
            unsafe {
                let cells = _mm512_loadu_si512(sixteen.as_ptr().cast());
                let separators = separators_in(cells);
                let below_first = _mm512_add_epi32(separators, _mm512_set1_epi32(-1));
                _mm512_storeu_si512(
                    sixteen.as_mut_ptr().cast(),
                    fold_fours(cells, separators, below_first),
                );
            }
        }
    }

    #[inline(always)]
    unsafe fn convert_wide(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
        self.gather(&workspace.cells, &workspace.ends[..chunks], &mut workspace.gathered);
        let used = out.len() - SLACK + 15;
        for (sixteen, gathered) in
            out[..used].chunks_exact_mut(16).zip(workspace.gathered.chunks_exact(16))
        {
            // The slots are cold while a large board is being collected.
            prefetch(sixteen, 1024);
            // SAFETY: `self` proves the features, and the store covers exactly its slice.
            unsafe { _mm512_storeu_si512(sixteen.as_mut_ptr().cast(), fold_sixteen(gathered)) };
        }
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn fold_sixteen(gathered: &[u64]) -> __m512i {
    let fours = |first: usize| {
        // SAFETY: the load covers exactly its slice.
        let cells = unsafe { _mm512_loadu_si512(gathered[first..first + 8].as_ptr().cast()) };
        let separators = separators_in(cells);
        fold_fours(cells, separators, _mm512_add_epi64(separators, _mm512_set1_epi64(-1)))
    };
    let values = _mm512_madd_epi16(
        _mm512_packs_epi32(fours(0), fours(8)),
        _mm512_set1_epi32(10_000 << 16 | 1),
    );
    _mm512_permutexvar_epi64(_mm512_setr_epi64(0, 2, 4, 6, 1, 3, 5, 7), values)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn separators_in(cells: __m512i) -> __m512i {
    _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(cells, _mm512_set1_epi8(SEPARATOR_CELL)))
}

/// Drops each token's first separator and all beyond it, then folds every four cells to a number.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn fold_fours(cells: __m512i, separators: __m512i, below_first: __m512i) -> __m512i {
    let digits = _mm512_and_si512(cells, _mm512_andnot_si512(separators, below_first));
    let pairs = _mm512_maddubs_epi16(_mm512_set1_epi16(10 << 8 | 1), digits);
    _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 << 16 | 1))
}
