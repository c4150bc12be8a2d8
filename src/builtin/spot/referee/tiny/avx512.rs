//! A whole game of any tiny size at once, with a vector for each player's moves.
//!
//! A repeat has as many spots, so one player makes both patterns. The conflict instruction, which
//! compares each lane with all before it, then finds every repeat.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::quarters::{BIT_INDICES, CENTRE, CENTRE_BITS, QUARTER_BITS};
use crate::builtin::spot::game::{GameEnd, Move};
use crate::simd::Avx512;
use crate::simd::numbers::{MINUS, PLUS};

/// Picks from the packed tokens 16 rows, 16 columns and 16 signs: in each, the first player's eight
/// and then the second's.
const FIELDS: [u8; 64] = {
    let mut picks = [0; 64];
    let mut at = 0;
    while at < 48 {
        let field = at / 16;
        let player = at / 8 % 2;
        let token = 3 * (2 * (at % 8) + player) + field;
        // Packing takes four tokens from each vector in turn.
        picks[at] = (token % 16 / 4 * 16 + token / 16 * 4 + token % 4) as u8;
        at += 1;
    }
    picks
};

#[inline]
pub fn play(_proof: Avx512, side: u32, moves: &[Move], empty_board_seen: bool) -> Option<GameEnd> {
    // SAFETY: the proof shows that the CPU has the features.
    let losing = unsafe { losing_move(side, moves, empty_board_seen) }?;
    Some(GameEnd::Over { losing })
}

#[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,avx512vbmi,bmi1,bmi2")]
fn losing_move(side: u32, moves: &[Move], empty_board_seen: bool) -> Option<usize> {
    let bit_indices = load(&BIT_INDICES[side as usize - 1]);
    let one_player = _bzhi_u32(0xff, side) as u8;
    let both_players = u16::from_le_bytes([one_player; 2]);

    let fields = _mm512_permutexvar_epi8(load(&FIELDS), tokens_as_bytes(moves.as_flattened()));
    let one = _mm_set1_epi8(1);
    let rows = _mm_sub_epi8(_mm512_castsi512_si128(fields), one);
    let cols = _mm_sub_epi8(_mm512_extracti32x4_epi32(fields, 1), one);
    let signs = _mm512_extracti32x4_epi32(fields, 2);
    let on_board = _mm_cmplt_epu8_mask(_mm_max_epu8(rows, cols), _mm_set1_epi8(side as i8));
    let well_formed = _mm_mask_cmpge_epu8_mask(on_board, signs, _mm_set1_epi8(MINUS as i8));
    if well_formed != both_players {
        return None;
    }

    // Lanes past the game's end hold nonsense. It only ever spreads to later lanes.
    let squares = _mm_add_epi8(_mm_slli_epi16(rows, 3), cols);
    let indices = _mm512_permutexvar_epi8(_mm512_castsi128_si512(squares), bit_indices);
    let indices = _mm512_castsi512_si128(indices);
    let first_bits = bits_at(indices);
    let second_bits = bits_at(_mm_srli_si128(indices, 8));
    let second_patterns = running_xor(_mm512_xor_si512(first_bits, second_bits));
    let first_patterns = _mm512_xor_si512(second_patterns, second_bits);

    let leaves_spot = u16::from_le_bytes([
        _mm512_mask_test_epi64_mask(one_player, first_patterns, first_bits),
        _mm512_mask_test_epi64_mask(one_player, second_patterns, second_bits),
    ]);
    if leaves_spot != _mm_cmpeq_epi8_mask(signs, _mm_set1_epi8(PLUS as i8)) {
        return None;
    }

    let may_be_empty = if empty_board_seen { u8::MAX } else { 0 };
    let emptied = _mm512_mask_testn_epi64_mask(may_be_empty, second_patterns, second_patterns);
    let first_repeats = repeats(first_patterns) & one_player;
    let second_repeats = (repeats(second_patterns) | emptied) & one_player;
    // A bit at each losing move's number. With none, 32 zeros trail.
    let losing =
        _pdep_u32(first_repeats.into(), 0xaaaa) | _pdep_u32(second_repeats.into(), 0x1_5554);
    Some(losing.trailing_zeros() as usize % 32)
}

#[inline]
#[target_feature(enable = "avx512f")]
fn load(bytes: &[u8; 64]) -> __m512i {
    // SAFETY: the read covers exactly the array.
    unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
}

/// Up to 48 tokens as signed bytes, and zeros after them. A token too large for a byte stays out of range.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,bmi2")]
fn tokens_as_bytes(tokens: &[u32]) -> __m512i {
    let present = _bzhi_u64(u64::MAX, tokens.len().min(48) as u32);
    // SAFETY: only lanes under the mask are read, and those lie within `tokens`.
    let sixteen = |first: usize| unsafe {
        let start = tokens.as_ptr().wrapping_add(first);
        _mm512_maskz_loadu_epi32((present >> first) as u16, start.cast())
    };
    let last = sixteen(32);
    _mm512_packs_epi16(_mm512_packs_epi32(sixteen(0), sixteen(16)), _mm512_packs_epi32(last, last))
}

/// The bits of the squares whose indices are the low eight bytes.
#[inline]
#[target_feature(enable = "avx512f")]
fn bits_at(indices: __m128i) -> __m512i {
    let indices = _mm512_cvtepu8_epi64(indices);
    let is_centre = _mm512_cmpeq_epi64_mask(indices, _mm512_set1_epi64(CENTRE.into()));
    let bits = _mm512_sllv_epi64(_mm512_set1_epi64(1), indices);
    _mm512_mask_mov_epi64(bits, is_centre, _mm512_set1_epi64(CENTRE_BITS as i64))
}

/// Each lane combined with all before it.
#[inline]
#[target_feature(enable = "avx512f")]
fn running_xor(mut lanes: __m512i) -> __m512i {
    let zero = _mm512_setzero_si512();
    lanes = _mm512_xor_si512(lanes, _mm512_alignr_epi64(lanes, zero, 7));
    lanes = _mm512_xor_si512(lanes, _mm512_alignr_epi64(lanes, zero, 6));
    _mm512_xor_si512(lanes, _mm512_alignr_epi64(lanes, zero, 4))
}

/// A bit for each pattern that is a rotation of an earlier one.
#[inline]
#[target_feature(enable = "avx512f,avx512cd")]
fn repeats(patterns: __m512i) -> u8 {
    const QUARTER: i32 = QUARTER_BITS as i32;
    let once = _mm512_rol_epi64::<QUARTER>(patterns);
    let twice = _mm512_rol_epi64::<{ 2 * QUARTER }>(patterns);
    let thrice = _mm512_rol_epi64::<{ 3 * QUARTER }>(patterns);
    let names = _mm512_min_epu64(_mm512_min_epu64(patterns, once), _mm512_min_epu64(twice, thrice));
    let equal_earlier = _mm512_conflict_epi64(names);
    _mm512_test_epi64_mask(equal_earlier, equal_earlier)
}
