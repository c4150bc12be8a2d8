//! What the kernels share: their tables, and the search that confirms or clears each equal fingerprint.

use crate::builtin::spot::game::{GameEnd, Move};
use crate::builtin::spot::referee::hashed::HashingReferee;

pub const MAX_SIDE: u32 = 63;
pub const CELLS: usize = 64 * 64;
/// Room for the longest game, in whole vectors.
pub const MAX_MOVES: usize = 128;
/// Each false alarm costs a pass over the game, so after a few it is left to stronger fingerprints.
const MAX_FALSE_ALARMS: usize = 4;

#[repr(C)]
pub struct Tables {
    /// From `MAX_MOVES` on, the fingerprint after each move. The zeros before stand for the empty board.
    pub prints: [u16; 2 * MAX_MOVES],
    /// The low byte of the last sign played on each cell.
    pub last_signs: [u8; CELLS],
}

/// What the second pass needs besides the fingerprints.
pub struct RepeatSearch<'a> {
    pub side: u32,
    pub moves: &'a [Move],
    pub empty_board_seen: bool,
    pub exact: &'a mut HashingReferee,
}

impl RepeatSearch<'_> {
    /// Bit `k` of `equal_prints(shift)` says whether move `k + 1` has the fingerprint of `shift` moves before.
    #[inline(always)]
    pub fn first_repeat(
        self,
        removals: usize,
        equal_prints: impl Fn(usize) -> u128,
    ) -> Option<GameEnd> {
        // A later shift can hold an earlier repeat, so each looks at the moves before the best so far.
        let mut moves_before = self.moves.len();
        let mut false_alarms = 0;
        for shift in (1..removals + 1).map(|removals| 2 * removals) {
            let wanted = u128::MAX << (shift - usize::from(self.empty_board_seen))
                & !(u128::MAX << moves_before);
            let mut candidates = equal_prints(shift) & wanted;
            while candidates != 0 {
                let number = candidates.trailing_zeros() as usize + 1;
                if self.exact.is_repeat(self.side, &self.moves[..number], number - shift) {
                    moves_before = number - 1;
                    break;
                } else if false_alarms == MAX_FALSE_ALARMS {
                    return None;
                }
                false_alarms += 1;
                candidates &= candidates - 1;
            }
        }
        Some(GameEnd::Over {
            losing: if moves_before == self.moves.len() { 0 } else { moves_before + 1 },
        })
    }
}
