//! The fast way to play a game.
//!
//! A fingerprint is the sum of a key for each spot. The cheap keys depend only on a cell's distances
//! from the edges, so they cost one product a move, and cannot tell some different patterns apart.
//! A game that fools them too often is played again with keys that can.

use std::hash::{BuildHasher, RandomState};

use super::{FACTS, Move, turned};
use crate::problems::Settings;
use crate::random::mix;
use crate::scan::{MINUS, PLUS};

/// Each false alarm costs a pass over the game, so the cheap keys are allowed only a few.
const MAX_FALSE_ALARMS: usize = 3;
/// Slots for each move in the table of fingerprints. A sparse table makes look-ups predictable.
const SLOTS_PER_MOVE: usize = 32;
/// Up to here a row of the board is one word, and clearing it all beats undoing the moves.
const SMALL_SIDE: u32 = 63;

/// Moves count from 1; move 0 stands for the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    Draw,
    /// The pattern after `losing` is that after `earlier`, turned clockwise. The fewest turns are given.
    Repeat {
        losing: usize,
        earlier: usize,
        quarter_turns: u32,
    },
    Illegal(usize),
}

/// One bit a cell, counted from 1.
#[derive(Default)]
struct Board {
    words: Vec<u64>,
    row_shift: u32,
}

impl Board {
    /// The board must be clear.
    fn prepare(&mut self, side: u32) {
        self.row_shift = side.max(SMALL_SIDE).ilog2() + 1;
        let words = 1 << (2 * self.row_shift - 6);
        if self.words.len() < words {
            self.words = vec![0; words];
        }
    }

    #[inline(always)]
    fn word_and_bit(&mut self, (row, col): (u32, u32)) -> (&mut u64, u32) {
        (&mut self.words[((row << self.row_shift | col) >> 6) as usize], col % 64)
    }

    /// Gives whether the cell had a spot.
    #[inline(always)]
    fn toggle(&mut self, cell: (u32, u32)) -> bool {
        let (word, bit) = self.word_and_bit(cell);
        *word ^= 1 << bit;
        *word >> bit & 1 == 0
    }

    fn has(&mut self, cell: (u32, u32)) -> bool {
        let (word, bit) = self.word_and_bit(cell);
        *word >> bit & 1 == 1
    }

    fn clear(&mut self, side: u32, moves: &[Move]) {
        if side <= SMALL_SIDE {
            self.words[..64].fill(0);
        } else {
            let on_board = moves.iter().filter(|&&played| is_well_formed(side, played));
            on_board.for_each(|&[row, col, _]| *self.word_and_bit((row, col)).0 = 0);
        }
    }
}

#[inline(always)]
fn is_well_formed(side: u32, [row, col, sign]: Move) -> bool {
    row.wrapping_sub(1) < side && col.wrapping_sub(1) < side && sign >= MINUS
}

/// The fingerprints of this game so far, by open addressing.
#[derive(Default)]
struct History {
    /// A move's number plus `base`. Anything smaller is left from an earlier game, so none are cleared.
    slots: Vec<u16>,
    base: u16,
    fingerprints: Vec<u64>,
}

pub struct Referee {
    empty_board_seen: bool,
    all_moves_must_be_legal: bool,
    board: Board,
    earlier_board: Board,
    history: History,
    /// Drawn afresh for each run, so that no input can be built to collide. Answers do not depend on it.
    secret: u64,
    /// A key for each signed distance from the centre line, in half cells; opposite distances share one.
    /// Even and odd boards have a table each, so that a board's rows are a plain slice of it.
    distance_keys: [Vec<u64>; 2],
}

impl Referee {
    pub fn new(settings: &Settings) -> Self {
        Self {
            empty_board_seen: settings.empty_board_seen,
            all_moves_must_be_legal: settings.strict,
            board: Board::default(),
            earlier_board: Board::default(),
            history: History::default(),
            secret: RandomState::new().hash_one(FACTS.name),
            distance_keys: Default::default(),
        }
    }

    pub fn play(&mut self, side: u32, moves: &[Move]) -> Outcome {
        let mut all_keys = std::mem::take(&mut self.distance_keys[side as usize % 2]);
        if all_keys.len() < side as usize {
            let key = |row: u32| mix(self.secret ^ u64::from(row.abs_diff(side - 1 - row))) | 1;
            all_keys = (0..side).map(key).collect();
        }
        let keys = &all_keys[(all_keys.len() - side as usize) / 2..][..side as usize];
        let mut sum = 0u64;
        let outcome = self.play_with(side, moves, MAX_FALSE_ALARMS, |(row, col), direction| {
            sum = sum.wrapping_add(
                keys[row as usize - 1].wrapping_mul(keys[col as usize - 1]).wrapping_mul(direction),
            );
            sum
        });
        self.distance_keys[side as usize % 2] = all_keys;
        outcome.unwrap_or_else(|| self.play_with_strong_keys(side, moves))
    }

    /// Keeps a sum for each rotation of the pattern; the smallest of the four stands for them all.
    #[cold]
    pub(super) fn play_with_strong_keys(&mut self, side: u32, moves: &[Move]) -> Outcome {
        let (secret, mut sums) = (self.secret, [0u64; 4]);
        let outcome = self.play_with(side, moves, usize::MAX, |mut cell, direction| {
            for sum in &mut sums {
                let key = mix(secret ^ u64::from(cell.0 << 16 | cell.1));
                *sum = sum.wrapping_add(key.wrapping_mul(direction));
                cell = turned(side, cell);
            }
            // The smallest of four is not spread evenly until it is mixed. Zero stays zero.
            mix(sums.into_iter().fold(u64::MAX, u64::min))
        });
        outcome.unwrap_or(Outcome::Draw)
    }

    /// `fingerprint` takes a move's cell and 1 or -1, and gives the new fingerprint; the empty board's is 0.
    /// The result is `None` after too many false alarms.
    #[inline(always)]
    fn play_with(
        &mut self,
        side: u32,
        moves: &[Move],
        false_alarms: usize,
        fingerprint: impl FnMut((u32, u32), u64) -> u64,
    ) -> Option<Outcome> {
        self.board.prepare(side);
        let mut outcome = self.find_repeat(side, moves, false_alarms, fingerprint);
        if let Some(Outcome::Repeat { losing, .. }) = outcome {
            let is_legal = |&played: &Move| {
                is_well_formed(side, played)
                    && (!self.all_moves_must_be_legal
                        || self.board.toggle((played[0], played[1])) == (played[2] == MINUS))
            };
            if let Some(index) = moves[losing..].iter().map(is_legal).position(|legal| !legal) {
                outcome = Some(Outcome::Illegal(losing + index + 1));
            }
        }
        self.board.clear(side, moves);
        outcome
    }

    #[inline(always)]
    fn find_repeat(
        &mut self,
        side: u32,
        moves: &[Move],
        mut false_alarms: usize,
        mut fingerprint: impl FnMut((u32, u32), u64) -> u64,
    ) -> Option<Outcome> {
        let History { slots, base, fingerprints } = &mut self.history;
        let slot_count = ((moves.len() + 1) * SLOTS_PER_MOVE).next_power_of_two();
        if slots.len() < slot_count || base.checked_add(moves.len() as u16 + 1).is_none() {
            slots.clear();
            slots.resize(slot_count.max(slots.capacity().min(1 << 12)), 0);
            *base = 1;
        }
        let (first, slots, shift) = (*base, &mut slots[..slot_count], 64 - slot_count.ilog2());
        *base += moves.len() as u16 + 1;
        if fingerprints.len() <= moves.len() {
            fingerprints.resize(moves.len() + 1, 0);
        }
        if self.empty_board_seen {
            slots[0] = first;
        }

        for (number, &played) in (1..).zip(moves) {
            let [row, col, sign] = played;
            if !is_well_formed(side, played) || self.board.toggle((row, col)) != (sign == MINUS) {
                return Some(Outcome::Illegal(number));
            }
            let print = fingerprint((row, col), if sign == PLUS { 1 } else { u64::MAX });
            let mut slot = (print >> shift) as usize;
            while let Some(earlier) = slots[slot].checked_sub(first).map(usize::from) {
                if fingerprints[earlier] == print {
                    let turns = confirm(
                        side,
                        &moves[..number],
                        earlier,
                        &mut self.board,
                        &mut self.earlier_board,
                    );
                    if let Some(quarter_turns) = turns {
                        return Some(Outcome::Repeat { losing: number, earlier, quarter_turns });
                    }
                    false_alarms = false_alarms.checked_sub(1)?;
                }
                slot = (slot + 1) & (slot_count - 1);
            }
            slots[slot] = first + number as u16;
            fingerprints[number] = print;
        }
        Some(Outcome::Draw)
    }
}

/// The fewest quarter turns that make the pattern after move `earlier` into `board`, the one after all `moves`.
#[inline(never)]
fn confirm(
    side: u32,
    moves: &[Move],
    earlier: usize,
    board: &mut Board,
    earlier_board: &mut Board,
) -> Option<u32> {
    let (before, between) = moves.split_at(earlier);
    if 2 * between.iter().filter(|played| played[2] == PLUS).count() != between.len() {
        return None;
    }
    // The commonest repeat by far: a move taken straight back.
    if let [first, second] = between
        && first[..2] == second[..2]
    {
        return Some(0);
    }
    // The patterns have equally many spots, so it is enough that one lies within the other.
    earlier_board.prepare(side);
    before.iter().for_each(|&[row, col, _]| _ = earlier_board.toggle((row, col)));
    let found = (0..4).find(|&turns| {
        let mut cells = before.iter().map(|&[row, col, _]| (row, col));
        cells.all(|cell| {
            !earlier_board.has(cell)
                || board.has((0..turns).fold(cell, |cell, _| turned(side, cell)))
        })
    });
    earlier_board.clear(side, before);
    found
}
