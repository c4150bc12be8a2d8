//! The fast ways to play a game, each for the sizes where it measures best.

mod hashed;
mod screen;
mod tiny;

pub use hashed::Hashed;

use super::Move;
use crate::cpu::Kernel;
use crate::problems::Settings;
use crate::scan::MINUS;

/// Moves count from 1; move 0 stands for the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The move that repeats a pattern, or 0 in a draw: one number, so that telling the two apart takes no branch.
    Over {
        losing: usize,
    },
    Illegal(usize),
}

impl Outcome {
    pub const DRAW: Self = Self::Over { losing: 0 };
}

#[inline(always)]
fn is_well_formed(side: u32, [row, col, sign]: Move) -> bool {
    (row.wrapping_sub(1) < side) & (col.wrapping_sub(1) < side) & (sign >= MINUS)
}

pub struct Referee {
    empty_board_seen: bool,
    screen: Box<screen::Screen>,
    hashed: Hashed,
}

impl Referee {
    pub fn new(settings: &Settings, kernel: Kernel) -> Self {
        Self {
            empty_board_seen: settings.empty_board_seen,
            screen: screen::Screen::new(kernel),
            hashed: Hashed::new(settings),
        }
    }

    /// `moves` is a whole game. The shortcuts take only games in which every move is legal.
    #[inline(always)]
    pub fn play(&mut self, side: u32, moves: &[Move]) -> Outcome {
        let outcome = match side {
            ..=tiny::MAX_SIDE => tiny::play(side, moves, self.empty_board_seen),
            _ if side <= screen::MAX_SIDE => {
                self.screen.play(side, moves, self.empty_board_seen, &mut self.hashed)
            }
            _ => None,
        };
        outcome.unwrap_or_else(|| self.hashed.play(side, moves))
    }
}
