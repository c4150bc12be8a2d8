//! The AVX-512 kernel. It folds as the AVX2 kernel does, eight integers at a time.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::ascii_set::AsciiSet;
use super::avx2::{BIT_BY_NIBBLE, FIVE_TO_THE_EIGHTH, REVERSED, SPACES_BY_NIBBLE};
use super::lanes::{Chunk, ChunkEnds, Lanes, MAX_TOP, NO_INTEGER};
use crate::simd::kernel::Avx512;

const OFFSETS: Chunk = {
    let mut offsets = [0; 64];
    let mut at = 0;
    while at < 64 {
        offsets[at] = at as u8;
        at += 1;
    }
    offsets
};

/// Runs `work`, which must be inlined, with the CPU's features on.
#[inline(always)]
pub fn with_features<T>(_proof: Avx512, work: impl FnOnce() -> T) -> T {
    #[target_feature(
        enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512dq,avx512vbmi,avx512vbmi2"
    )]
    fn enabled<T>(work: impl FnOnce() -> T) -> T {
        work()
    }
    // SAFETY: the proof shows that the CPU has these features.
    unsafe { enabled(work) }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { _mm512_cmpeq_epi8_mask(load(chunk), _mm512_set1_epi8(byte as i8)) }
    }

    #[inline(always)]
    fn spaces(self, chunk: &Chunk) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe {
            _mm512_cmpeq_epi8_mask(
                _mm512_shuffle_epi8(table(SPACES_BY_NIBBLE), load(chunk)),
                load(chunk),
            )
        }
    }

    #[inline(always)]
    fn digits(self, chunk: &Chunk) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe {
            let cells = _mm512_sub_epi8(load(chunk), _mm512_set1_epi8(b'0' as i8));
            _mm512_cmplt_epu8_mask(cells, _mm512_set1_epi8(10))
        }
    }

    #[inline(always)]
    fn non_ascii(self, chunk: &Chunk) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { _mm512_movepi8_mask(load(chunk)) }
    }

    #[inline(always)]
    fn members(self, chunk: &Chunk, set: &AsciiSet) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe {
            let bytes = load(chunk);
            let high_halves = _mm512_and_si512(_mm512_srli_epi16(bytes, 4), _mm512_set1_epi8(15));
            let bits = _mm512_shuffle_epi8(table(BIT_BY_NIBBLE), high_halves);
            _mm512_test_epi8_mask(_mm512_shuffle_epi8(table(set.0), bytes), bits)
        }
    }

    #[inline(always)]
    fn pack_bits(self, bits: u64, places: u64) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { _pext_u64(bits, places) }
    }

    #[inline(always)]
    fn list_bits(self, bits: u64, base: u32, list: &mut ChunkEnds) {
        // SAFETY: `self` proves that the CPU has the features, and each quarter is one vector long.
        unsafe {
            let mut offsets = _mm512_maskz_compress_epi8(bits, load(&OFFSETS));
            for (index, quarter) in (1..).zip(list.as_chunks_mut::<16>().0) {
                let wide = _mm512_cvtepu8_epi32(_mm512_castsi512_si128(offsets));
                let ends = _mm512_add_epi32(wide, _mm512_set1_epi32(base as i32));
                _mm512_storeu_si512(quarter.as_mut_ptr().cast(), ends);
                // Few chunks need the second half, but whether one needs the second quarter cannot be predicted.
                if index == 2 && bits.count_ones() <= 32 {
                    return;
                }
                offsets = _mm512_alignr_epi32(offsets, offsets, 4);
            }
        }
    }

    #[inline(always)]
    unsafe fn fold<const LONG: bool>(self, text: &[u8], ends: &[u32], values: &mut [i64]) -> bool {
        // SAFETY: `self` proves that the CPU has the features, and the caller vouches for the ends.
        unsafe { fold::<LONG>(text, ends, values) }
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(chunk: &Chunk) -> __m512i {
    // SAFETY: a chunk is one vector long.
    unsafe { _mm512_loadu_si512(chunk.as_ptr().cast()) }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn table(row: [u8; 16]) -> __m512i {
    // SAFETY: the row is 16 bytes long.
    _mm512_broadcast_i32x4(unsafe { _mm_loadu_si128(row.as_ptr().cast()) })
}

/// Eight bytes of each of eight tokens, last byte lowest.
struct Eights {
    /// Pairs of four-digit numbers.
    fours: __m512i,
    /// The tokens whose digits go on into the next eight.
    goes_on: __mmask8,
    /// The tokens whose digits a minus sign ends.
    minus: __mmask8,
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn fold_eights(bytes: __m512i, is_reached: __mmask8) -> Eights {
    // No byte that can stand before digits has this bit, and every digit has it.
    let others = _mm512_andnot_si512(bytes, _mm512_set1_epi8(0x10));
    let borrowed = _mm512_mask_add_epi64(others, is_reached, others, _mm512_set1_epi8(-1));
    // The digits, and the low half of the first byte that is none.
    let reach = _mm512_andnot_si512(others, borrowed);
    let digits = _mm512_and_si512(_mm512_subs_epu8(bytes, _mm512_set1_epi8(b'0' as i8)), reach);
    let pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(10 << 8 | 1));
    // Of digits, white space and `-`, only `-` survives these two subtractions.
    let signs = _mm512_subs_epu8(
        _mm512_sub_epi8(bytes, _mm512_set1_epi8(0x30)),
        _mm512_set1_epi8(0xf0u8 as i8),
    );
    Eights {
        fours: _mm512_madd_epi16(pairs, _mm512_set1_epi32(100 << 16 | 1)),
        goes_on: _mm512_mask_testn_epi64_mask(is_reached, others, others),
        minus: _mm512_test_epi64_mask(signs, reach),
    }
}

/// The 16 bytes from `back` before each of eight offsets, reversed: the last eights, and the eights before them.
///
/// # Safety
///
/// Those bytes must be readable. The offsets count from `text`.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
unsafe fn gather(text: *const u8, back: usize, offsets: &[u32; 8]) -> (__m512i, __m512i) {
    // SAFETY: the caller vouches for the offsets.
    let at =
        |index: usize| unsafe { _mm_loadu_si128(text.add(offsets[index] as usize - back).cast()) };
    let every_second = |first: usize| {
        let vector = _mm512_inserti32x4(_mm512_castsi128_si512(at(first)), at(first + 2), 1);
        let vector =
            _mm512_inserti32x4(_mm512_inserti32x4(vector, at(first + 4), 2), at(first + 6), 3);
        _mm512_shuffle_epi8(vector, table(REVERSED))
    };
    let even = every_second(0);
    let odd = every_second(1);
    (_mm512_unpacklo_epi64(even, odd), _mm512_unpackhi_epi64(even, odd))
}

/// # Safety
///
/// As for [`Lanes::fold`].
#[target_feature(enable = "avx512f,avx512bw,avx512dq")]
unsafe fn fold<const LONG: bool>(text: &[u8], ends: &[u32], values: &mut [i64]) -> bool {
    let zero = _mm512_setzero_si512();
    let mut any_long = 0;
    for (ends, values) in ends.as_chunks::<8>().0.iter().zip(values.as_chunks_mut::<8>().0) {
        // SAFETY: each end is in the text, and has `LOOK_BEHIND` bytes before it.
        let (last, before) = unsafe { gather(text.as_ptr(), 16, ends) };
        let low = fold_eights(last, u8::MAX);
        let middle = fold_eights(before, low.goes_on);
        let eights = _mm512_madd_epi16(
            _mm512_packus_epi32(low.fours, middle.fours),
            _mm512_set1_epi32(10_000 << 16 | 1),
        );
        let high =
            _mm512_mul_epu32(_mm512_unpackhi_epi32(eights, zero), _mm512_set1_epi64(100_000_000));
        let mut sizes = _mm512_add_epi64(_mm512_unpacklo_epi32(eights, zero), high);
        let mut minus = low.minus | middle.minus;
        any_long |= middle.goes_on;
        let mut is_too_large = 0;
        if LONG {
            // SAFETY: these are the 16 bytes before those, and the text starts with them at the latest.
            let (earlier, _) = unsafe { gather(text.as_ptr(), 32, ends) };
            let top = fold_eights(earlier, middle.goes_on);
            is_too_large =
                top.goes_on | _mm512_cmpgt_epi64_mask(top.fours, _mm512_set1_epi64(MAX_TOP));
            let factor = _mm512_set1_epi64(FIVE_TO_THE_EIGHTH);
            let scaled = _mm512_mul_epu32(_mm512_mul_epu32(top.fours, factor), factor);
            sizes = _mm512_add_epi64(sizes, _mm512_slli_epi64(scaled, 16));
            minus |= top.minus;
        }
        let signed = _mm512_mask_sub_epi64(sizes, minus, zero, sizes);
        let signed = _mm512_mask_set1_epi64(signed, is_too_large, NO_INTEGER);
        // SAFETY: eight `i64`s are one vector.
        unsafe { _mm512_storeu_si512(values.as_mut_ptr().cast(), signed) };
    }
    any_long != 0
}
