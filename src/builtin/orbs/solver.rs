//! From a planned path to its answer.

use super::route::Planner;
use super::{replay, values};
use crate::builtin::grid::{GridCase, Halt, write_token};
use crate::builtin::solver::Solver;
use crate::engine::Output;
use crate::options::Settings;
use crate::source::answer::{Author, Mismatch, Words};

pub struct OrbsSolver {
    settings: Settings,
    planner: Planner,
}

impl OrbsSolver {
    pub fn new(settings: Settings) -> Self {
        Self { settings, planner: Planner::default() }
    }

    fn write_answer(&mut self, case: &GridCase, text: &mut Vec<u8>) {
        let size = case.size;
        let tokens = case.joined();
        let (start, target) = tokens.split_at(size.cells());
        let Some(path) = self.planner.plan(size.rows as usize, size.cols as usize, start, target)
        else {
            return text.extend_from_slice(b"-1\n");
        };
        write_token(path.len() as u32 - 1, text);
        text.push(b'\n');
        for &cell in path {
            let (row, col) = size.locate(cell.into());
            write_token(row as u32 + 1, text);
            text.push(b' ');
            write_token(col as u32 + 1, text);
            text.push(b'\n');
        }
    }
}

impl Solver for OrbsSolver {
    fn solve(&mut self, case: &GridCase, output: &mut Output) -> Result<(), Halt> {
        if !self.is_legal(case) {
            return Err(Halt::BadCase);
        }
        let answer_start = output.bytes.len();
        self.write_answer(case, &mut output.bytes);
        if self.settings.verify {
            let answer = &output.bytes[answer_start..];
            let verdict = self.judge(case, &mut Words::new(Ok(answer), Author::Contestant, false));
            if verdict.is_err() {
                output.bytes.truncate(answer_start);
                return Err(Halt::Disagreement);
            }
        }
        Ok(output.spill_if_large()?)
    }

    fn is_legal(&mut self, case: &GridCase) -> bool {
        values::first_fault(case, &self.settings).is_none()
    }

    fn judge(&mut self, case: &GridCase, answer: &mut Words) -> Result<(), Mismatch> {
        let tokens = case.joined();
        let (start, target) = tokens.split_at(case.size.cells());
        replay::judge(case.size, start, target, answer)
    }
}
