//! The AVX2 kernel. Eight bytes of text end at most four tokens, so one table-driven shuffle
//! gathers them all, and no branch depends on how long the tokens are.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::coding::{SEPARATOR_CELL, SEPARATORS_BY_NIBBLE};
use super::select::select_spaced_bits;
use super::stretch::{self, CHUNK, Classified, SLACK, ScanLanes, TakenText, TextChunk, Workspace};
use crate::simd::kernel::Avx2;
use crate::simd::numbers::lexer::Syntax;
use crate::simd::numbers::tokens::BlockTokens;
use crate::simd::vectors::{load, prefetch, store};

/// For each byte of the `ends` bitmap, the shuffle that takes the cells before each end, last first,
/// out of the 16 cells that surround the byte's start.
#[repr(align(64))]
struct Shuffles<const BYTES: usize>([[u8; BYTES]; 256]);

static NARROW: Shuffles<16> = Shuffles::new();
static WIDE: Shuffles<32> = Shuffles::new();

impl<const BYTES: usize> Shuffles<BYTES> {
    const fn new() -> Self {
        let width = BYTES / 4;
        let mut table = [[0; BYTES]; 256];
        let mut ends = 0;
        while ends < 256 {
            let mut left = ends;
            let mut at = 0;
            while left != 0 && at < BYTES {
                table[ends][at] = (7 + left.trailing_zeros() as usize - at % width) as u8;
                at += 1;
                if at % width == 0 {
                    left &= left - 1;
                }
            }
            ends += 1;
        }
        Self(table)
    }
}

pub fn scan(
    proof: Avx2,
    text: &[TextChunk],
    syntax: Syntax,
    workspace: &mut Workspace,
    tokens: &mut BlockTokens,
) -> Option<TakenText> {
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    fn with_features(
        proof: Avx2,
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

// SAFETY, for each method: `self` proves that the CPU has the features, and the two conversions
// pass on what their callers promise.
#[allow(clippy::undocumented_unsafe_blocks)]
impl ScanLanes for Avx2 {
    #[inline(always)]
    fn classify<const SIGNS: bool>(
        self,
        text: &[TextChunk],
        workspace: &mut Workspace,
    ) -> Option<Classified> {
        unsafe { classify::<SIGNS>(text, workspace) }
    }

    #[inline(always)]
    fn bytes_equal(self, chunk: &TextChunk, byte: u8) -> u64 {
        unsafe { bytes_equal(chunk, byte) }
    }

    #[inline(always)]
    fn select_bits(self, bits: u64, mask: u64) -> u64 {
        if self.has_fast_pext() {
            unsafe { _pext_u64(bits, mask) }
        } else {
            select_spaced_bits(bits, mask)
        }
    }

    #[inline(always)]
    unsafe fn convert_narrow(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
        unsafe { convert_narrow(workspace, chunks, out) }
    }

    #[inline(always)]
    unsafe fn convert_wide(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
        unsafe { convert_wide(workspace, chunks, out) }
    }
}

/// Writes a vector's high bits as one half of a bitmap word, which saves shifting the halves together.
#[inline]
#[target_feature(enable = "avx2")]
fn store_bits(word: &mut u64, half: usize, vector: __m256i) {
    // SAFETY: a `u64` is two `i32`s, the low one first.
    let halves = unsafe { &mut *(&raw mut *word).cast::<[i32; 2]>() };
    halves[half] = _mm256_movemask_epi8(vector);
}

#[target_feature(enable = "avx2")]
fn classify<const SIGNS: bool>(
    text: &[TextChunk],
    workspace: &mut Workspace,
) -> Option<Classified> {
    workspace.cells[0] = [SEPARATOR_CELL as u8; CHUNK];
    let splat = |byte: u8| _mm256_set1_epi8(byte as i8);
    let separators = load([SEPARATORS_BY_NIBBLE; 2].as_flattened());
    let separator_cell = splat(SEPARATOR_CELL as u8);
    let mut plain = splat(0xff);
    let mut crs = splat(0);
    let mut feeds = [splat(0); 2];
    let bitmaps = workspace.token_bytes[1..].iter_mut().zip(&mut workspace.sign_bytes);
    for ((chunk, cells), (token_bytes, sign_bytes)) in
        text.iter().zip(&mut workspace.cells[1..]).zip(bitmaps)
    {
        for (half, feeds) in feeds.iter_mut().enumerate() {
            let bytes = load(&chunk[32 * half..]);
            let is = |byte| _mm256_cmpeq_epi8(bytes, splat(byte));
            let mut coded = _mm256_min_epu8(_mm256_sub_epi8(bytes, splat(b'0')), separator_cell);
            if SIGNS {
                let signs = _mm256_or_si256(is(b'+'), is(b'-'));
                coded = _mm256_add_epi8(_mm256_or_si256(coded, signs), is(b'-'));
                store_bits(sign_bytes, half, signs);
            }
            let in_token = _mm256_cmpgt_epi8(separator_cell, coded);
            let separator = _mm256_cmpeq_epi8(_mm256_shuffle_epi8(separators, bytes), bytes);
            plain = _mm256_and_si256(plain, _mm256_or_si256(in_token, separator));
            crs = _mm256_or_si256(crs, is(b'\r'));
            *feeds = _mm256_sub_epi8(*feeds, is(b'\n'));
            store(&mut cells[32 * half..], coded);
            store_bits(token_bytes, half, in_token);
        }
    }
    let low_sums = _mm256_sad_epu8(feeds[0], splat(0));
    let high_sums = _mm256_sad_epu8(feeds[1], splat(0));
    let mut sums = [0u64; 4];
    store(&mut sums, _mm256_add_epi64(low_sums, high_sums));
    let line_feeds = sums.iter().sum::<u64>() as usize;
    let has_cr = _mm256_movemask_epi8(crs) != 0;
    (_mm256_movemask_epi8(plain) == -1).then_some(Classified { line_feeds, has_cr })
}

#[inline]
#[target_feature(enable = "avx2")]
fn bytes_equal(chunk: &TextChunk, byte: u8) -> u64 {
    let wanted = _mm256_set1_epi8(byte as i8);
    let low = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(&chunk[..32]), wanted)) as u32;
    let high = _mm256_movemask_epi8(_mm256_cmpeq_epi8(load(&chunk[32..]), wanted)) as u32;
    u64::from(high) << 32 | u64::from(low)
}

/// # Safety
///
/// As for [`ScanLanes::convert_narrow`].
#[target_feature(enable = "avx2,popcnt")]
unsafe fn convert_narrow(workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
    let mut next = out.as_mut_ptr();
    for_each_eight(workspace.cells.as_flattened(), &workspace.ends[..chunks], |cells, ends| {
        // SAFETY: the table's rows are aligned. `out` has a slot for each end and `SLACK` more, and
        // the store reaches at most 4 slots past the last token.
        unsafe {
            let shuffle = _mm_load_si128(NARROW.0[ends].as_ptr().cast());
            _mm_storeu_si128(next.cast(), _mm_shuffle_epi8(cells, shuffle));
            next = next.add(ends.count_ones() as usize);
        }
    });
    for eight in out.chunks_exact_mut(8) {
        let cells = load(eight);
        let separators = _mm256_cmpgt_epi8(cells, _mm256_set1_epi8(9));
        let below_first = _mm256_add_epi32(separators, _mm256_set1_epi32(-1));
        store(eight, fold_fours(cells, separators, below_first));
    }
}

/// # Safety
///
/// As for [`ScanLanes::convert_wide`].
#[target_feature(enable = "avx2,popcnt")]
unsafe fn convert_wide(workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
    let mut next = workspace.gathered.as_mut_ptr();
    for_each_eight(workspace.cells.as_flattened(), &workspace.ends[..chunks], |cells, ends| {
        let gathered = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cells), load(&WIDE.0[ends]));
        // SAFETY: at most every second byte ends a token, and `gathered` has that many slots and `SLACK` more.
        unsafe {
            _mm256_storeu_si256(next.cast(), gathered);
            next = next.add(ends.count_ones() as usize);
        }
    });
    let used = out.len() - SLACK + 7;
    for (eight, gathered) in out[..used].chunks_exact_mut(8).zip(workspace.gathered.chunks_exact(8))
    {
        // The slots are cold while a large board is being collected.
        prefetch(eight, 1024);
        let fours = |first: usize| {
            let cells = load(&gathered[first..]);
            let separators = _mm256_cmpgt_epi8(cells, _mm256_set1_epi8(9));
            fold_fours(cells, separators, _mm256_add_epi64(separators, _mm256_set1_epi64x(-1)))
        };
        let values = _mm256_madd_epi16(
            _mm256_packs_epi32(fours(0), fours(4)),
            _mm256_set1_epi32(10_000 << 16 | 1),
        );
        store(eight, _mm256_permute4x64_epi64(values, 0b11_01_10_00));
    }
}

/// Visits each byte of `ends` with the 16 cells around the start of its eight.
#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn for_each_eight(cells: &[u8], ends: &[u64], mut visit: impl FnMut(__m128i, usize)) {
    assert!(cells.len() >= (ends.len() + 1) * CHUNK);
    for (chunk, ends) in ends.iter().enumerate() {
        for eighth in 0..8 {
            // SAFETY: the byte lies within `ends`, and the assertion covers the cells. The read is
            // volatile because a load is cheaper than the shift and mask it would become.
            unsafe {
                let ends = (&raw const *ends).cast::<u8>().add(eighth).read_volatile();
                let around = cells.as_ptr().add((chunk + 1) * CHUNK + eighth * 8 - 8);
                visit(_mm_loadu_si128(around.cast()), usize::from(ends));
            }
        }
    }
}

/// Drops each token's first separator and all beyond it, then folds every four cells to a number.
#[inline]
#[target_feature(enable = "avx2")]
fn fold_fours(cells: __m256i, separators: __m256i, below_first: __m256i) -> __m256i {
    let digits = _mm256_and_si256(cells, _mm256_andnot_si256(separators, below_first));
    let pairs = _mm256_maddubs_epi16(_mm256_set1_epi16(10 << 8 | 1), digits);
    _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1))
}
