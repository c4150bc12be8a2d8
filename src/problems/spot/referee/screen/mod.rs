//! Boards of the judge's size, in two passes with no unpredictable branch.
//!
//! The first pass gives each pattern a 16-bit fingerprint: the sum of a key for each spot, where a
//! cell's four rotations share a key. Between a pattern and its repeat, as many spots are taken off
//! as are put on. So with R removals in the game, the second pass need only compare the list of
//! fingerprints with itself shifted by 2, 4, ... 2R, a vector at a time. R is usually about 2.

#[cfg(target_arch = "x86_64")]
mod avx2;

use super::hashed::Hashed;
use super::{Move, Outcome, is_well_formed};
use crate::cpu::Kernel;
use crate::scan::MINUS;

pub const MAX_SIDE: u32 = 63;
const CELLS: usize = 64 * 64;
/// Room for the longest game, in whole vectors.
const MAX_MOVES: usize = 128;
/// Each false alarm costs a pass over the game, so after a few it is left to stronger fingerprints.
const MAX_FALSE_ALARMS: usize = 4;

/// From `MAX_MOVES` on, the fingerprint after each move. The zeros before stand for the empty board.
type Prints = [u16; 2 * MAX_MOVES];
/// The low byte of the last sign played on each cell.
type Board = [u8; CELLS];

#[repr(C, align(64))]
pub struct Screen {
    prints: Prints,
    board: Board,
    #[cfg(target_arch = "x86_64")]
    scratch: avx2::Scratch,
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    kernel: Kernel,
}

/// What the second pass needs besides the fingerprints.
struct Game<'a> {
    side: u32,
    moves: &'a [Move],
    empty_board_seen: bool,
    exact: &'a mut Hashed,
}

impl Screen {
    pub fn new(kernel: Kernel) -> Box<Self> {
        Box::new(Self {
            prints: [0; _],
            board: [0; _],
            #[cfg(target_arch = "x86_64")]
            scratch: avx2::Scratch::new(),
            kernel,
        })
    }

    /// `None` if any move is illegal, or the fingerprints are fooled too often.
    #[inline]
    pub fn play(
        &mut self,
        side: u32,
        moves: &[Move],
        empty_board_seen: bool,
        exact: &mut Hashed,
    ) -> Option<Outcome> {
        let game = Game { side, moves, empty_board_seen, exact };
        #[cfg(target_arch = "x86_64")]
        if let Some(proof) = self.kernel.avx2() {
            return avx2::play(proof, self, game);
        }
        self.play_plainly(game)
    }

    #[inline(never)]
    fn play_plainly(&mut self, game: Game) -> Option<Outcome> {
        let side = game.side;
        let len = game.moves.len();
        self.board[..(side * side) as usize].fill(MINUS as u8);
        let mut print = 0u16;
        let mut removals = 0;
        for (&played, slot) in game.moves.iter().zip(&mut self.prints[MAX_MOVES..]) {
            if !is_well_formed(side, played) {
                return None;
            }
            let row = played[0] - 1;
            let col = played[1] - 1;
            let sign = played[2];
            if std::mem::replace(&mut self.board[(row * side + col) as usize % CELLS], sign as u8)
                == sign as u8
            {
                return None;
            }
            let key = EDGE_KEYS[row.min(side - 1 - row) as usize % 32]
                .wrapping_mul(EDGE_KEYS[col.min(side - 1 - col) as usize % 32]);
            print = print.wrapping_add(if sign == MINUS { key.wrapping_neg() } else { key });
            removals += usize::from(sign == MINUS);
            *slot = print;
        }
        game.first_repeat(removals, |shift| {
            let pairs =
                self.prints[MAX_MOVES..][..len].iter().zip(&self.prints[MAX_MOVES - shift..]);
            let any_equal =
                pairs.clone().fold(false, |found, (later, earlier)| found | (later == earlier));
            pairs
                .take(if any_equal { len } else { 0 })
                .rfold(0, |bits, (later, earlier)| bits << 1 | u128::from(later == earlier))
        })
    }
}

/// An odd number for each distance from the nearest edge.
const EDGE_KEYS: [u16; 32] = {
    let mut keys = [0; 32];
    let mut distance = 0;
    while distance < 32 {
        keys[distance] = crate::random::mix(distance as u64 + 1) as u16 | 1;
        distance += 1;
    }
    keys
};

impl Game<'_> {
    /// Bit `k` of `equal_prints(shift)` says whether move `k + 1` has the fingerprint of `shift` moves before.
    #[inline(always)]
    fn first_repeat(
        self,
        removals: usize,
        equal_prints: impl Fn(usize) -> u128,
    ) -> Option<Outcome> {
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
        Some(Outcome::Over {
            losing: if moves_before == self.moves.len() { 0 } else { moves_before + 1 },
        })
    }
}
