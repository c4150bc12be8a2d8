//! A loop for each side, short enough to be unrolled in full.

use super::quarters::{BIT_INDICES, CENTRE, CENTRE_BITS, MAX_SIDE, QUARTER_BITS};
use crate::builtin::spot::game::{GameEnd, Move};
use crate::simd::numbers::MINUS;

/// [`BIT_INDICES`] as the bits themselves.
static BITS: [[u64; 64]; MAX_SIDE as usize] = {
    let mut bits = [[0; 64]; MAX_SIDE as usize];
    let mut entry = 0;
    while entry < 64 * MAX_SIDE as usize {
        bits[entry / 64][entry % 64] = match BIT_INDICES[entry / 64][entry % 64] {
            CENTRE => CENTRE_BITS,
            index => 1 << index,
        };
        entry += 1;
    }
    bits
};

#[inline]
pub fn play(side: u32, moves: &[Move], empty_board_seen: bool) -> Option<GameEnd> {
    match side {
        2 => play_unrolled::<4>(moves, empty_board_seen),
        3 => play_unrolled::<6>(moves, empty_board_seen),
        4 => play_unrolled::<8>(moves, empty_board_seen),
        5 => play_unrolled::<10>(moves, empty_board_seen),
        6 => play_unrolled::<12>(moves, empty_board_seen),
        7 => play_unrolled::<14>(moves, empty_board_seen),
        8 => play_unrolled::<16>(moves, empty_board_seen),
        _ => None,
    }
}

#[inline(never)]
fn play_unrolled<const MOVES: usize>(moves: &[Move], empty_board_seen: bool) -> Option<GameEnd> {
    let side = MOVES as u32 / 2;
    let moves: &[Move; MOVES] = moves.try_into().ok()?;
    // No game this short fills a word, so that stands for an empty board that does not count.
    let start = if empty_board_seen { 0 } else { u64::MAX };
    let mut names = [start; 1 + 2 * MAX_SIDE as usize];
    let mut pattern = 0;
    let mut clashes = 0;
    let mut common_sign_bits = MINUS;
    for (&[row, col, sign], name) in moves.iter().zip(&mut names[1..]) {
        let row = row.wrapping_sub(1);
        let col = col.wrapping_sub(1);
        if row >= side || col >= side {
            return None;
        }
        let square = BITS[side as usize - 1][(row * 8 + col) as usize];
        // As signed numbers the signs are -1 and -2, so this is all ones for a removal and 0 otherwise.
        let is_removal = (i64::from(sign as i32) + 1) as u64;
        clashes |= (pattern ^ is_removal) & square;
        common_sign_bits &= sign;
        pattern ^= square;
        *name = least_rotation(pattern);
    }
    let mut losing = 0;
    for number in (2..MOVES + 1).rev() {
        // A repeat has as many spots, so it comes an even number of moves later.
        for back in 1..number / 2 + 1 {
            let is_repeat = names[number] == names[number - 2 * back];
            losing = std::hint::select_unpredictable(is_repeat, number, losing);
        }
    }
    (clashes == 0 && common_sign_bits == MINUS).then_some(GameEnd::Over { losing })
}

#[inline(always)]
fn least_rotation(pattern: u64) -> u64 {
    let turned = |quarter_turns: u32| pattern.rotate_left(quarter_turns * QUARTER_BITS);
    pattern.min(turned(1)).min(turned(2).min(turned(3)))
}
