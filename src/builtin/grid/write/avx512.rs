//! Sixteen tokens at a time. Each gets a lane of digits and a separator, and a byte compress drops
//! the leading zeros.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::portable;
use crate::builtin::grid::lines::EVERY_NTH;
use crate::simd::Avx512;
use crate::simd::numbers::{MINUS, PLUS};

const LANES: usize = 16;

#[inline]
pub fn write_lines(
    _proof: Avx512,
    tokens: &[u32],
    width: usize,
    column: usize,
    text: &mut Vec<u8>,
) {
    // SAFETY: the proof shows that the CPU has the features.
    unsafe { with_features(tokens, width, column, text) }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,bmi1,bmi2,popcnt")]
fn with_features(tokens: &[u32], width: usize, column: usize, text: &mut Vec<u8>) {
    let every_line = EVERY_NTH[width.min(64)];
    // How many tokens come before the next one that ends a line.
    let mut before_end = width - 1 - column;
    for group in tokens.chunks(LANES) {
        let present = _bzhi_u32(u32::MAX, group.len() as u32) as u16;
        // SAFETY: only lanes under the mask are read, and those lie within `group`.
        let values = unsafe { _mm512_maskz_loadu_epi32(present, group.as_ptr().cast()) };
        let line_ends = (every_line << before_end.min(LANES)) as u16;
        let signs = _mm512_cmpge_epu32_mask(values, splat(MINUS));
        if _mm512_cmpge_epu32_mask(values, splat(1000)) == signs {
            write_three_digits(values, present, signs, line_ends, text);
        } else if _mm512_cmpge_epu32_mask(values, splat(10_000_000)) == 0 {
            let low = _mm512_castsi512_si256(values);
            let high = _mm512_extracti64x4_epi64(values, 1);
            write_seven_digits(low, present as u8, line_ends as u8, text);
            write_seven_digits(high, (present >> 8) as u8, (line_ends >> 8) as u8, text);
        } else {
            portable::write_lines(group, width, width - 1 - before_end, text);
        }
        before_end = before_end + width * line_ends.count_ones() as usize - LANES;
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn splat(value: u32) -> __m512i {
    _mm512_set1_epi32(value as i32)
}

/// The quotients and remainders by 100 of numbers below 10,000, in 16-bit lanes.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn divide_by_100(numbers: __m512i) -> (__m512i, __m512i) {
    let hundreds = _mm512_srli_epi16(_mm512_mulhi_epu16(numbers, _mm512_set1_epi16(5243)), 3);
    let rest = _mm512_sub_epi16(numbers, _mm512_mullo_epi16(hundreds, _mm512_set1_epi16(100)));
    (hundreds, rest)
}

/// The two digits of numbers below 100, in 16-bit lanes with the tens in the low byte.
#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
fn two_digits(numbers: __m512i) -> __m512i {
    let tens = _mm512_mulhi_epu16(numbers, _mm512_set1_epi16(6554));
    let ones = _mm512_sub_epi16(numbers, _mm512_mullo_epi16(tens, _mm512_set1_epi16(10)));
    _mm512_or_si512(tens, _mm512_slli_epi16(ones, 8))
}

/// Writes signs, and numbers below 1,000.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
fn write_three_digits(
    values: __m512i,
    present: u16,
    signs: u16,
    line_ends: u16,
    text: &mut Vec<u8>,
) {
    let lane = |bytes: &[u8; 4]| splat(u32::from_le_bytes(*bytes));
    let (hundreds, rest) = divide_by_100(values);
    let digits = _mm512_or_si512(hundreds, _mm512_slli_epi32(two_digits(rest), 8));
    // Each digit that is to be shown becomes a character, and the others stay NUL.
    let mut shown = lane(b"\x00\x000\x00");
    shown = _mm512_mask_mov_epi32(
        shown,
        _mm512_cmpge_epu32_mask(values, splat(10)),
        lane(b"\x0000\x00"),
    );
    shown =
        _mm512_mask_mov_epi32(shown, _mm512_cmpge_epu32_mask(values, splat(100)), lane(b"000\x00"));
    let mut words = _mm512_or_si512(digits, shown);
    words = _mm512_mask_mov_epi32(words, signs, lane(b"\0\0-\0"));
    words = _mm512_mask_mov_epi32(
        words,
        _mm512_cmpeq_epi32_mask(values, splat(PLUS)),
        lane(b"\0\0+\0"),
    );
    let separators = _mm512_mask_mov_epi32(lane(b"\0\0\0 "), line_ends, lane(b"\0\0\0\n"));
    let bytes = _mm512_maskz_or_epi32(present, words, separators);
    append(bytes, _mm512_test_epi8_mask(bytes, bytes), text);
}

/// Writes eight numbers below 10,000,000.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
fn write_seven_digits(values: __m256i, present: u8, line_ends: u8, text: &mut Vec<u8>) {
    let lane = |bytes: &[u8; 8]| _mm512_set1_epi64(i64::from_le_bytes(*bytes));
    let values = _mm512_cvtepu32_epi64(values);
    // The factor is 2^45 / 10,000, rounded up.
    let high = _mm512_srli_epi64(_mm512_mul_epu32(values, _mm512_set1_epi64(3_518_437_209)), 45);
    let low = _mm512_sub_epi64(values, _mm512_mul_epu32(high, _mm512_set1_epi64(10_000)));
    let (hundreds, rest) = divide_by_100(_mm512_or_si512(high, _mm512_slli_epi64(low, 32)));
    let eight_digits = two_digits(_mm512_or_si512(hundreds, _mm512_slli_epi32(rest, 16)));
    let digits = _mm512_srli_epi64(eight_digits, 8);

    let characters = _mm512_mask_mov_epi64(lane(b"0000000 "), line_ends, lane(b"0000000\n"));
    let bytes = _mm512_maskz_or_epi64(present, digits, characters);
    // A lane is kept from its first digit that is not a zero, or else from its last digit.
    let starts = _mm512_test_epi8_mask(digits, digits) | 0x4040_4040_4040_4040;
    let leading_zeros = (starts - 0x0101_0101_0101_0101) & !starts;
    append(bytes, _mm512_mask_test_epi8_mask(!leading_zeros, bytes, bytes), text);
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
fn append(bytes: __m512i, kept: u64, text: &mut Vec<u8>) {
    text.reserve(64);
    let len = text.len();
    // SAFETY: there is room for all 64 bytes, and the new length covers only some of those.
    unsafe {
        let packed = _mm512_maskz_compress_epi8(kept, bytes);
        _mm512_storeu_si512(text.as_mut_ptr().add(len).cast(), packed);
        text.set_len(len + kept.count_ones() as usize);
    }
}
