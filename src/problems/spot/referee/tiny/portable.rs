//! Boards of up to 8 × 8, where a whole pattern is one word.

use crate::problems::spot::game::{GameEnd, Move};
use crate::scan::MINUS;

pub const MAX_SIDE: u32 = 8;

/// For each side and cell, the cell's bit in each of the four rotations.
static BITS: [[[u64; 4]; 64]; MAX_SIDE as usize] = {
    let mut bits = [[[0; 4]; 64]; MAX_SIDE as usize];
    let mut index = 0;
    while index < 64 * MAX_SIDE as usize {
        let last = index / 64;
        let row = index / 8 % 8;
        let col = index % 8;
        if row <= last && col <= last {
            let up = last - row;
            let left = last - col;
            bits[last][index % 64] = [
                1 << (row * 8 + col),
                1 << (col * 8 + up),
                1 << (up * 8 + left),
                1 << (left * 8 + row),
            ];
        }
        index += 1;
    }
    bits
};

/// `None` if any move is illegal.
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

/// Plays to the very end with no branch, since a mispredicted one costs more than several moves.
#[inline(never)]
fn play_unrolled<const MOVES: usize>(moves: &[Move], empty_board_seen: bool) -> Option<GameEnd> {
    let (side, moves): (u32, &[Move; MOVES]) = (MOVES as u32 / 2, moves.try_into().ok()?);
    // No game this short fills a word, so that stands for an empty board that does not count.
    let mut patterns = [if empty_board_seen { 0 } else { u64::MAX }; 1 + 2 * MAX_SIDE as usize];
    let mut rotations = [0; 4];
    let mut clashes = 0;
    let mut common_sign_bits = MINUS;
    for (&[row, col, sign], pattern) in moves.iter().zip(&mut patterns[1..]) {
        let row = row.wrapping_sub(1);
        let col = col.wrapping_sub(1);
        if row >= side || col >= side {
            return None;
        }
        let cell = &BITS[side as usize - 1][(row * 8 + col) as usize];
        // As signed numbers the signs are -1 and -2, so this is all ones for a removal and 0 otherwise.
        let is_removal = (i64::from(sign as i32) + 1) as u64;
        clashes |= (rotations[0] ^ is_removal) & cell[0];
        common_sign_bits &= sign;
        rotations = std::array::from_fn(|turns| rotations[turns] ^ cell[turns]);
        *pattern = rotations[0].min(rotations[1]).min(rotations[2].min(rotations[3]));
    }
    let mut losing = 0;
    for number in (2..MOVES + 1).rev() {
        // A repeat has as many spots, so it comes an even number of moves later.
        for back in 1..number / 2 + 1 {
            losing = std::hint::select_unpredictable(
                patterns[number] == patterns[number - 2 * back],
                number,
                losing,
            );
        }
    }
    (clashes == 0 && common_sign_bits == MINUS).then_some(GameEnd::Over { losing })
}
