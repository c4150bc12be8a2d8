//! What a problem must say about itself. It never sees a file, a thread or the command line.

use super::figure::Explanation;
use super::recipe::{Recipe, Shape, SuiteFile};
use crate::cpu::Kernel;
use crate::engine::Output;
use crate::framing::grid::{
    Body, Case, Ending, Fault, GridBatch, Halt, Halted, Header, Limits, Size,
};
use crate::random::Random;
use crate::words::{Mismatch, Words};

/// Where a sliding puzzle's tiles belong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// 1, 2, 3, … row by row, then the blank.
    #[default]
    BlankLast,
    /// The blank, then 1, 2, 3, … row by row.
    BlankFirst,
    /// 1, 2, 3, … clockwise from the top left, ending in the blank.
    Spiral,
}

/// The choices that change what a case means or how it is answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    /// Hold cases to the judge's own rules.
    pub strict: bool,
    /// Work each answer out a second time, by an independent method.
    pub verify: bool,
    pub moves: bool,
    pub goal: Goal,
    pub empty_board_seen: bool,
}

pub struct Facts {
    pub name: &'static str,
    pub alias: &'static str,
    pub title: &'static str,
    /// Where the problem was set.
    pub origin: &'static str,
    pub header: Header,
    pub body: Body,
    pub ending: Ending,
    pub judge_limits: Limits,
    /// What every command but `validate` takes.
    pub limits: Limits,
    /// The options that apply to this problem but not to all.
    pub flags: &'static [&'static str],
    /// The first is the default.
    pub shapes: &'static [Shape],
    /// The generator's default range of sides.
    pub default_sides: (u32, u32),
    /// Inputs from the original statement.
    pub samples: &'static [&'static str],
    /// For problem packages: the statement's body in LaTeX, and a solution in C++.
    pub statement: &'static str,
    pub accepted_solution: &'static str,
}

pub trait Rules: Sync + std::panic::RefUnwindSafe {
    fn facts(&self) -> &'static Facts;

    fn solver(&self, settings: &Settings, kernel: Kernel) -> Box<dyn Solver>;

    /// What belongs at `index` of a case's body, as in "expected ...".
    fn expected(&self, size: Size, index: usize, settings: &Settings) -> String;

    /// The first token that breaks a rule in a case, which may be cut short. It need not be fast,
    /// but must find one in exactly the whole cases that the solver rejects.
    fn first_fault(&self, case: &Case, settings: &Settings) -> Option<Fault>;

    /// Whether a case has many right answers. They are long and slow to find, and are checked by
    /// [`Solver::judge`]. Otherwise the answer is one line, and is checked by comparing.
    fn answers_vary(&self, _settings: &Settings) -> bool {
        false
    }

    /// A label to count an answer under.
    fn kind_of_answer(&self, answer: &[u8]) -> &'static str;

    /// Why a legal case has its answer.
    fn explain(&self, case: &Case, settings: &Settings) -> Explanation;

    /// The size that [`generate`](Self::generate) should make when `size` is drawn, if any will do.
    fn fit(&self, recipe: Recipe, size: Size) -> Option<Size>;

    /// Appends a case's body. What a seed gives must never change.
    fn generate(&self, recipe: Recipe, size: Size, random: &mut Random, body: &mut Vec<u32>);

    /// A judge-ready data set, apart from the samples.
    fn suite(&self) -> Vec<SuiteFile>;
}

/// One thread's solver, with its scratch memory.
pub trait Solver: Send {
    /// Appends the answer, or nothing if it halts on this case's account.
    fn solve(&mut self, case: &Case, output: &mut Output) -> Result<(), Halt>;

    fn is_legal(&mut self, case: &Case) -> bool;

    // These two loops are compiled for each solver, which spares a tiny case a dynamic call.

    fn solve_all(&mut self, batch: &GridBatch, output: &mut Output) -> Result<(), Halted> {
        batch.try_for_each(|case| self.solve(case, output))
    }

    fn require_all_legal(&mut self, batch: &GridBatch) -> Result<(), Halted> {
        batch.try_for_each(|case| if self.is_legal(case) { Ok(()) } else { Err(Halt::BadCase) })
    }

    /// Reads someone's answer to a legal case and replays it. Needed only where answers vary.
    fn judge(&mut self, _case: &Case, _answer: &mut Words) -> Result<(), Mismatch> {
        Err(Mismatch::wrong("this problem's answers are compared, not replayed".into()))
    }
}
