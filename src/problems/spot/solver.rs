//! From a game's outcome to its answer.

use super::referee::{Outcome, Referee};
use super::{FACTS, whole_boards, winner};
use crate::cpu::Kernel;
use crate::engine::Output;
use crate::framing::grid::{Case, Halt};
use crate::problems::{Settings, Solver};

const LINE_BYTES: usize = 32;

pub struct SpotSolver {
    settings: Settings,
    referee: Referee,
    /// For each losing move that the judge allows, the answer padded to a fixed size, and its length.
    /// Copying one takes no branch.
    lines: Vec<([u8; LINE_BYTES], usize)>,
}

/// The answer for a losing move, where 0 is none.
pub fn answer(losing: usize) -> String {
    match losing {
        0 => "Draw".into(),
        _ => format!("Player {} wins on move {losing}", winner(losing)),
    }
}

impl SpotSolver {
    pub fn new(settings: &Settings, kernel: Kernel) -> Self {
        let line = |losing: usize| {
            let answer = answer(losing);
            let mut padded = [b'\n'; LINE_BYTES];
            padded[..answer.len()].copy_from_slice(answer.as_bytes());
            (padded, answer.len() + 1)
        };
        let lines = (0..=2 * FACTS.judge_limits.max_side as usize).map(line).collect();
        Self { settings: *settings, referee: Referee::new(settings, kernel), lines }
    }
}

impl Solver for SpotSolver {
    #[inline(always)]
    fn solve(&mut self, case: &Case, output: &mut Output) -> Result<(), Halt> {
        let side = case.size.rows;
        let tokens = case.joined();
        let (moves, _) = tokens.as_chunks();
        let outcome = self.referee.play(side, moves);
        let Outcome::Over { losing } = outcome else { return Err(Halt::BadCase) };
        if self.settings.verify && outcome != whole_boards::play(side, moves, &self.settings).0 {
            return Err(Halt::Disagreement);
        }
        match self.lines.get(losing) {
            Some((padded, len)) => output.push_padded(padded, *len),
            None => output.bytes.extend_from_slice((answer(losing) + "\n").as_bytes()),
        }
        Ok(())
    }

    #[inline(always)]
    fn is_legal(&mut self, case: &Case) -> bool {
        matches!(
            self.referee.play(case.size.rows, case.joined().as_chunks().0),
            Outcome::Over { .. }
        )
    }
}
