//! Any game. Each rotation of the pattern has a 64-bit sum of cell keys, updated in constant time,
//! and the smallest of the four is looked up among the earlier moves'.

use std::hash::{BuildHasher, RandomState};

use crate::base::mix;
use crate::builtin::spot::bit_board::BitBoard;
use crate::builtin::spot::game::{GameEnd, Move, is_well_formed, turned};
use crate::options::Settings;
use crate::simd::numbers::{MINUS, PLUS};

const SLOTS_PER_MOVE: usize = 8;

pub struct HashingReferee {
    settings: Settings,
    /// Drawn afresh for each run, so that no input can be built to collide. Answers do not depend on it.
    secret: u64,
    board: BitBoard,
    compared: [BitBoard; 2],
    /// Open addressing: one more than a move's number, or 0.
    slots: Vec<u16>,
    prints: Vec<u64>,
}

impl HashingReferee {
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: *settings,
            secret: RandomState::new().hash_one(()),
            board: BitBoard::default(),
            compared: Default::default(),
            slots: Vec::new(),
            prints: Vec::new(),
        }
    }

    /// `moves` may be a game cut short.
    #[inline(never)]
    pub fn play(&mut self, side: u32, moves: &[Move]) -> GameEnd {
        let malformed = moves.iter().position(|&played| !is_well_formed(side, played));
        let moves = &moves[..malformed.unwrap_or(moves.len())];
        self.board.prepare(side);
        let mut end = self.find_repeat(side, moves);
        // The judge wants the moves after the deciding one to be legal too.
        if self.settings.strict
            && let GameEnd::Over { losing: losing @ 1.. } = end
            && let Some(index) = moves[losing..].iter().position(|&played| !self.board.play(played))
        {
            end = GameEnd::Illegal(losing + index + 1);
        }
        self.board.clear(moves);
        match (end, malformed) {
            (GameEnd::Over { .. }, Some(index)) => GameEnd::Illegal(index + 1),
            _ => end,
        }
    }

    fn find_repeat(&mut self, side: u32, moves: &[Move]) -> GameEnd {
        let mask = ((moves.len() + 1) * SLOTS_PER_MOVE).next_power_of_two() - 1;
        self.slots.clear();
        self.slots.resize(mask + 1, 0);
        // The empty board's fingerprint is 0.
        self.slots[0] = self.settings.empty_board_seen.into();
        self.prints.clear();
        self.prints.push(0);
        let mut sums = [0u64; 4];
        for (number, &played) in (1..).zip(moves) {
            if !self.board.play(played) {
                return GameEnd::Illegal(number);
            }
            let mut cell = (played[0], played[1]);
            for sum in &mut sums {
                let key = mix(self.secret ^ u64::from(cell.0 << 16 | cell.1));
                *sum = sum.wrapping_add(if played[2] == MINUS { key.wrapping_neg() } else { key });
                cell = turned(side, cell, 1);
            }
            let print = sums.into_iter().fold(u64::MAX, u64::min);
            let mut slot = print as usize & mask;
            while let Some(earlier) = usize::from(self.slots[slot]).checked_sub(1) {
                if self.prints[earlier] == print && self.is_repeat(side, &moves[..number], earlier)
                {
                    return GameEnd::Over { losing: number };
                }
                slot = (slot + 1) & mask;
            }
            self.slots[slot] = number as u16 + 1;
            self.prints.push(print);
        }
        GameEnd::DRAW
    }

    /// Whether legal `moves` end in a rotation of the pattern after move `earlier`. This is exact.
    pub fn is_repeat(&mut self, side: u32, moves: &[Move], earlier: usize) -> bool {
        let (before, between) = moves.split_at(earlier);
        // The commonest repeat by far is a move taken straight back.
        if let [first, second] = between
            && first[..2] == second[..2]
        {
            return true;
        }
        let puts_between = between.iter().filter(|played| played[2] == PLUS).count();
        if 2 * puts_between != between.len() {
            return false;
        }
        let [then, now] = &mut self.compared;
        for (board, moves) in [(&mut *then, before), (&mut *now, moves)] {
            board.prepare(side);
            for &played in moves {
                board.play(played);
            }
        }
        // The patterns have equally many spots, so it is enough that one lies within the other.
        let played_before = before.iter().map(|&[row, col, _]| (row, col));
        let spots_then = played_before.filter(|&square| then.has(square));
        let mut is_repeat = false;
        for turns in 0..4 {
            is_repeat =
                is_repeat || spots_then.clone().all(|spot| now.has(turned(side, spot, turns)));
        }
        then.clear(before);
        now.clear(moves);
        is_repeat
    }
}
