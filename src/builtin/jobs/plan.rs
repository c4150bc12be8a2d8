//! The plan that the caller's options make for a built-in problem.

use crate::builtin::grid::{
    BodyRules, CasesEnd, Fault, GridCase, GridPlan, Header, Layout, Size, Trailing,
};
use crate::builtin::{Reads, Rules};
use crate::engine::Setup;
use crate::options::{Board, Flag, LayoutChoice, Options, Settings};
use crate::{Error, Problem};

/// Where answers are slow to find, batches are this small, so that a short file still fills all threads.
const SLOW_BATCH_TOKENS: usize = 1024;

pub struct Plan<'a> {
    pub rules: &'a dyn Rules,
    pub settings: &'a Settings,
    pub(super) problem: Problem,
    pub(super) layout_choice: LayoutChoice,
    pub grid: GridPlan,
    pub setup: Setup<'a>,
}

struct RulesWithSettings {
    rules: &'static dyn Reads,
    settings: Settings,
}

impl BodyRules for RulesWithSettings {
    fn expected(&self, size: Size, index: usize) -> String {
        self.rules.expected(size, index, &self.settings)
    }

    fn first_fault(&self, case: &GridCase) -> Option<Fault> {
        self.rules.first_fault(case, &self.settings)
    }
}

impl Options {
    pub(crate) fn plan(&self, problem: Problem, trailing: Trailing) -> Result<Plan<'_>, Error> {
        for flag in self.flags() {
            problem.require_flag(flag)?;
        }
        let layout = self.chosen_layout(problem)?;
        let is_slow = problem.0.answers_vary(&self.settings);
        let grid = GridPlan {
            layout,
            rules: Box::new(RulesWithSettings { rules: problem.0, settings: self.settings }),
            trailing,
            is_validating: self.settings.strict,
            last_case: u64::MAX,
            batch_tokens: if is_slow { SLOW_BATCH_TOKENS } else { usize::MAX },
            kernel: self.chosen_kernel()?,
        };
        Ok(Plan {
            rules: problem.0,
            settings: &self.settings,
            problem,
            layout_choice: self.layout,
            grid,
            setup: self.setup(),
        })
    }

    fn chosen_layout(&self, problem: Problem) -> Result<Layout, Error> {
        let LayoutChoice { counted, board, numbered } = self.layout;
        let mut layout = problem.layout(self.settings.strict);
        if let Some(board) = board {
            layout.header = match board {
                Board::Square => Header::Side,
                Board::Fixed(rows, cols) => {
                    problem.require_size(Size { rows, cols })?;
                    Header::Absent(Size { rows, cols })
                }
            };
            layout.ending = CasesEnd::EndOfInput;
            layout.informal = true;
            layout.numbered = numbered;
        } else if numbered {
            return Err(Error::Usage("--numbered needs --board, as in `--board 4x4`".into()));
        }
        if counted {
            layout.ending = CasesEnd::Counted;
        }
        Ok(layout)
    }
}

impl Problem {
    /// The judge's own layout.
    pub(crate) fn layout(self, strict: bool) -> Layout {
        let facts = self.facts();
        let limits = if strict { facts.judge_limits } else { facts.limits };
        Layout {
            header: facts.header,
            body: facts.body,
            ending: facts.ending,
            limits,
            strict,
            numbered: false,
            informal: false,
        }
    }

    pub(super) fn require_flag(self, flag: Flag) -> Result<(), Error> {
        let applies = self.facts().flags.contains(&flag);
        if applies { Ok(()) } else { Err(Error::Usage(format!("{flag} does not apply to {self}"))) }
    }

    pub(super) fn require_size(self, size: Size) -> Result<(), Error> {
        let limits = self.facts().limits;
        if limits.allows(size) {
            Ok(())
        } else {
            Err(Error::Usage(format!("{self} takes {limits}, not {size}")))
        }
    }
}
