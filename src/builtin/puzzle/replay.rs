//! Playing slides on a board, as a stream: a large board takes billions.

use std::io;

use crate::base::{counted, grouped, quote};
use crate::builtin::grid::{GridCase, Size};
use crate::source::answer::{Mismatch, Words};

pub struct Replay {
    size: Size,
    board: Vec<u32>,
    blank: (u32, u32),
    slides: u64,
}

/// The step in rows and columns for each letter. Anything else leaves every board.
const STEPS: [(i32, i32); 256] = {
    let mut steps = [(i32::MIN, 0); 256];
    steps[b'U' as usize] = (-1, 0);
    steps[b'D' as usize] = (1, 0);
    steps[b'L' as usize] = (0, -1);
    steps[b'R' as usize] = (0, 1);
    steps
};

fn is_slide(letter: u8) -> bool {
    matches!(letter, b'U' | b'D' | b'L' | b'R')
}

impl Replay {
    pub fn new(case: &GridCase) -> Self {
        let board: Vec<u32> = case.parts.concat();
        let (row, col) = case.size.locate(board.iter().position(|&tile| tile == 0).unwrap_or(0));
        Self { size: case.size, board, blank: (row as u32, col as u32), slides: 0 }
    }

    pub fn board(&self) -> &[u32] {
        &self.board
    }

    /// Plays letters up to the first that is no slide or would leave the board, and counts them.
    fn play(&mut self, letters: impl Iterator<Item = u8>) -> usize {
        let cell = |(row, col): (u32, u32)| (row * self.size.cols + col) as usize;
        let mut blank = self.blank;
        let mut played = 0;
        for letter in letters {
            let (down, right) = STEPS[usize::from(letter)];
            let next = (blank.0.wrapping_add_signed(down), blank.1.wrapping_add_signed(right));
            if next.0 >= self.size.rows || next.1 >= self.size.cols {
                break;
            }
            self.board[cell(blank)] = self.board[cell(next)];
            blank = next;
            played += 1;
        }
        self.board[cell(blank)] = 0;
        self.blank = blank;
        self.slides += played as u64;
        played
    }
}

/// Takes no more bytes once one is not a legal slide.
impl io::Write for Replay {
    fn write(&mut self, letters: &[u8]) -> io::Result<usize> {
        Ok(self.play(letters.iter().copied()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Replays the slides that follow a `YES`. White space may split them, since no answer starts like one.
pub fn judge(case: &GridCase, goal: &[u32], answer: &mut Words) -> Result<(), Mismatch> {
    // Clearing this bit turns a lower-case letter into its capital.
    let case_mask = if answer.ignores_case { !0x20 } else { !0 };
    let mut replay = Replay::new(case);
    let mut starts_word = true;
    loop {
        let ahead = answer.ahead();
        let played = replay.play(ahead.iter().map(|letter| letter & case_mask));
        starts_word &= played == 0;
        let next = ahead.get(played).copied();
        let is_over = ahead.is_empty();
        let number = || grouped(replay.slides + 1);
        match next {
            None if is_over => break,
            None => answer.consume(played),
            Some(b' ') => {
                answer.consume(played + 1);
                starts_word = true;
            }
            Some(letter) if is_slide(letter & case_mask) => {
                return Err(Mismatch::wrong(format!(
                    "slide {}, {}, takes the blank off the board",
                    number(),
                    quote(&[letter])
                )));
            }
            Some(_) if starts_word => break,
            Some(other) => {
                return Err(Mismatch::instead_of(
                    &format!("U, D, L or R as slide {}", number()),
                    Some(&[other]),
                ));
            }
        }
    }
    let Some(cell) = replay.board.iter().zip(goal).position(|(tile, wanted)| tile != wanted) else {
        return Ok(());
    };
    Err(Mismatch::wrong(format!(
        "after {}, {} holds {} and not {}",
        counted(replay.slides, "slide"),
        case.size.name_cell(cell),
        replay.board[cell],
        goal[cell]
    )))
}
