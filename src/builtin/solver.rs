//! The interface between a problem's solver and the workers that feed it.

use super::grid::{GridBatch, GridCase, Halt, Halted};
use crate::engine::Output;
use crate::source::answer::{Mismatch, Words};

/// One thread's solver, with its scratch memory.
pub trait Solver: Send {
    /// Appends the answer, or nothing if it halts on this case's account.
    fn solve(&mut self, case: &GridCase, output: &mut Output) -> Result<(), Halt>;

    fn is_legal(&mut self, case: &GridCase) -> bool;

    // These two loops are compiled for each solver, which spares a tiny case a dynamic call.

    fn solve_all(&mut self, batch: &GridBatch, output: &mut Output) -> Result<(), Halted> {
        batch.try_for_each(|case| self.solve(case, output))
    }

    fn require_all_legal(&mut self, batch: &GridBatch) -> Result<(), Halted> {
        batch.try_for_each(|case| if self.is_legal(case) { Ok(()) } else { Err(Halt::BadCase) })
    }

    /// Reads someone's answer to a legal case and replays it. Needed only where answers vary.
    fn judge(&mut self, _case: &GridCase, _answer: &mut Words) -> Result<(), Mismatch> {
        Err(Mismatch::wrong("this problem's answers are compared, not replayed".into()))
    }
}
