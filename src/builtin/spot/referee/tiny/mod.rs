//! Boards of up to 8 × 8, where a whole pattern is one word.
//!
//! The word has 16 bits for each quarter of the board, so a quarter turn of the pattern is a rotation
//! of the word, and the least of the four rotations names the pattern exactly. Games are played to
//! the very end with no branch, since a mispredicted one costs more than several moves.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod quarters;

pub use quarters::MAX_SIDE;

use crate::builtin::spot::game::{GameEnd, Move};
use crate::simd::Kernel;

/// `moves` is a whole game. Gives `None` if any move is illegal.
#[inline(always)]
pub fn play(kernel: Kernel, side: u32, moves: &[Move], empty_board_seen: bool) -> Option<GameEnd> {
    match kernel {
        #[cfg(target_arch = "x86_64")]
        Kernel::Avx512(proof) => avx512::play(proof, side, moves, empty_board_seen),
        _ => portable::play(side, moves, empty_board_seen),
    }
}
