//! The fast ways to play a game, each for the sizes where it measures best.

mod hashed;
mod screen;
mod tiny;

pub use hashed::HashingReferee;

use super::game::{GameEnd, Move};
use crate::options::Settings;
use crate::simd::Kernel;

pub struct Referee {
    kernel: Kernel,
    empty_board_seen: bool,
    screen: Box<screen::Screen>,
    hashed: HashingReferee,
}

impl Referee {
    pub fn new(settings: &Settings, kernel: Kernel) -> Self {
        Self {
            kernel,
            empty_board_seen: settings.empty_board_seen,
            screen: screen::Screen::new(kernel),
            hashed: HashingReferee::new(settings),
        }
    }

    /// `moves` is a whole game. The shortcuts take only games in which every move is legal.
    #[inline(always)]
    pub fn play(&mut self, side: u32, moves: &[Move]) -> GameEnd {
        let end = match side {
            ..=tiny::MAX_SIDE => tiny::play(self.kernel, side, moves, self.empty_board_seen),
            _ if side <= screen::MAX_SIDE => {
                self.screen.play(side, moves, self.empty_board_seen, &mut self.hashed)
            }
            _ => None,
        };
        end.unwrap_or_else(|| self.hashed.play(side, moves))
    }
}
