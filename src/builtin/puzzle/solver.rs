//! From a board's parity to its answer.

use std::collections::HashMap;

use super::parity::{Parity, ParityTree};
use super::replay::{self, Replay};
use super::slides::Slider;
use super::{goal, inversions};
use crate::builtin::grid::{GridCase, Halt, Size};
use crate::builtin::solver::Solver;
use crate::engine::Output;
use crate::options::{Goal, Settings};
use crate::simd::Kernel;
use crate::source::answer::{Mismatch, Words};

const MAX_REMEMBERED_SPIRALS: usize = 4096;

pub struct PuzzleSolver {
    settings: Settings,
    tree: ParityTree,
    slider: Slider,
    spiral_classes: HashMap<(u32, u32), bool>,
}

/// Which of the two classes of boards this one is in. Slides never leave a class.
#[inline]
fn class(size: Size, parity: Parity) -> bool {
    let blank_row = parity.blank_cell as u32 / size.cols;
    parity.is_odd ^ (!size.cols & blank_row & 1 == 1)
}

#[inline(never)]
fn is_in_order(case: &GridCase) -> bool {
    case.tokens().filter(|&tile| tile != 0).is_sorted()
}

impl PuzzleSolver {
    pub fn new(settings: Settings, kernel: Kernel) -> Self {
        Self {
            settings,
            tree: ParityTree::new(kernel),
            slider: Slider::default(),
            spiral_classes: HashMap::new(),
        }
    }

    /// `None` if the board is no permutation.
    #[inline(always)]
    pub fn is_solvable(&mut self, case: &GridCase) -> Option<bool> {
        let size = case.size;
        let parity = self.tree.parity(size.cells(), case.parts)?;
        if size.is_line() {
            return Some(is_in_order(case));
        }
        let goal_class = match self.settings.goal {
            Goal::BlankLast => !size.has_odd_side(),
            Goal::BlankFirst => false,
            Goal::Spiral => self.spiral_class(size)?,
        };
        Some(class(size, parity) == goal_class)
    }

    #[inline(never)]
    fn spiral_class(&mut self, size: Size) -> Option<bool> {
        if let Some(&class) = self.spiral_classes.get(&(size.rows, size.cols)) {
            return Some(class);
        }
        if self.spiral_classes.len() == MAX_REMEMBERED_SPIRALS {
            self.spiral_classes.clear();
        }
        let spiral = goal::board(Goal::Spiral, size);
        let class = class(size, self.tree.parity(size.cells(), &[&spiral])?);
        self.spiral_classes.insert((size.rows, size.cols), class);
        Some(class)
    }

    #[inline(never)]
    fn solve_in_full(
        &mut self,
        case: &GridCase,
        solvable: bool,
        output: &mut Output,
    ) -> Result<(), Halt> {
        if self.settings.verify && solvable != inversions::is_solvable(case, self.settings.goal) {
            return Err(Halt::Disagreement);
        }
        if !(solvable && self.settings.moves) {
            write_answer(solvable, output);
            return Ok(());
        }
        let goal = goal::board(self.settings.goal, case.size);
        let rows = case.size.rows as usize;
        let cols = case.size.cols as usize;
        if self.settings.verify {
            // The slides are too many to hold back, so they are found twice: to replay, then to print.
            let mut replay = Replay::new(case);
            if self.slider.write(rows, cols, case.tokens(), &goal, &mut replay).is_err()
                || replay.board() != goal
            {
                return Err(Halt::Disagreement);
            }
        }
        output.bytes.extend_from_slice(b"YES");
        if !case.tokens().eq(goal.iter().copied()) {
            output.bytes.push(b' ');
            self.slider.write(rows, cols, case.tokens(), &goal, output)?;
        }
        output.bytes.push(b'\n');
        Ok(())
    }
}

/// Without a branch, since on random boards the answer cannot be predicted.
#[inline(always)]
fn write_answer(solvable: bool, output: &mut Output) {
    output.push_padded([b"NO\n\n", b"YES\n"][usize::from(solvable)], 3 + usize::from(solvable));
}

impl Solver for PuzzleSolver {
    #[inline(always)]
    fn solve(&mut self, case: &GridCase, output: &mut Output) -> Result<(), Halt> {
        let solvable = self.is_solvable(case).ok_or(Halt::BadCase)?;
        if self.settings.verify || self.settings.moves {
            return self.solve_in_full(case, solvable, output);
        }
        write_answer(solvable, output);
        Ok(())
    }

    fn is_legal(&mut self, case: &GridCase) -> bool {
        self.tree.parity(case.size.cells(), case.parts).is_some()
    }

    fn judge(&mut self, case: &GridCase, answer: &mut Words) -> Result<(), Mismatch> {
        let solvable = self.is_solvable(case) == Some(true);
        let expected = if solvable { "YES" } else { "NO" };
        if !answer.take(expected) {
            let found = answer.peek();
            return Err(Mismatch {
                is_malformed: found.is_none(),
                ..Mismatch::instead_of(&format!("`{expected}`"), found)
            });
        }
        if solvable {
            replay::judge(case, &goal::board(self.settings.goal, case.size), answer)
        } else {
            Ok(())
        }
    }
}
