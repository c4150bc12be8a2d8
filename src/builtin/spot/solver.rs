//! From how a game ends to its answer.

use super::game::{GameEnd, JUDGE_MAX_SIDE, answer};
use super::referee::Referee;
use super::whole_boards;
use crate::builtin::grid::{GridCase, Halt};
use crate::builtin::solver::Solver;
use crate::engine::Output;
use crate::options::Settings;
use crate::simd::Kernel;

const LINE_BYTES: usize = 32;

pub struct SpotSolver {
    settings: Settings,
    referee: Referee,
    /// For each losing move that the judge allows, the answer padded to a fixed size, and its length.
    /// Copying one takes no branch.
    lines: Vec<([u8; LINE_BYTES], usize)>,
}

fn padded_line(losing: usize) -> ([u8; LINE_BYTES], usize) {
    let answer = answer(losing);
    let mut padded = [b'\n'; LINE_BYTES];
    padded[..answer.len()].copy_from_slice(answer.as_bytes());
    (padded, answer.len() + 1)
}

impl SpotSolver {
    pub fn new(settings: &Settings, kernel: Kernel) -> Self {
        let lines = (0..=2 * JUDGE_MAX_SIDE as usize).map(padded_line).collect();
        Self { settings: *settings, referee: Referee::new(settings, kernel), lines }
    }
}

impl Solver for SpotSolver {
    #[inline(always)]
    fn solve(&mut self, case: &GridCase, output: &mut Output) -> Result<(), Halt> {
        let side = case.size.rows;
        let tokens = case.joined();
        let (moves, _) = tokens.as_chunks();
        let end = self.referee.play(side, moves);
        let GameEnd::Over { losing } = end else { return Err(Halt::BadCase) };
        if self.settings.verify && end != whole_boards::play(side, moves, &self.settings).0 {
            return Err(Halt::Disagreement);
        }
        match self.lines.get(losing) {
            Some((padded, len)) => output.push_padded(padded, *len),
            None => output.bytes.extend_from_slice((answer(losing) + "\n").as_bytes()),
        }
        Ok(())
    }

    #[inline(always)]
    fn is_legal(&mut self, case: &GridCase) -> bool {
        let tokens = case.joined();
        let (moves, _) = tokens.as_chunks();
        matches!(self.referee.play(case.size.rows, moves), GameEnd::Over { .. })
    }
}
