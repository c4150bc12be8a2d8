//! Solving and validating.

use std::io::Write;

use super::plan::Plan;
use super::run_grid::run;
use super::workers::{checking_worker, solving_worker};
use crate::builtin::grid::Trailing;
use crate::engine::relay::relay;
use crate::engine::{Discard, WriteTo};
use crate::{Error, Input, Options, Problem, Summary};

impl Problem {
    /// Writes the answer to every case, in input order.
    ///
    /// The input may be compressed, UTF-16, or loosely laid out. Data after the terminator is not
    /// read, and gives a warning.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] names the input's first fault; the answers before that case have been written.
    ///
    /// ```
    /// use gridjudge::{Error, Options, Problem};
    ///
    /// let result = Problem::PUZZLE.solve("2 2\n1 1\n3 0\n".as_bytes(), Vec::new(), &Options::new());
    /// let Err(Error::Input(fault)) = result else { panic!("tile 1 appears twice") };
    /// assert_eq!((fault.case(), fault.line(), fault.column()), (Some(1), 2, 3));
    /// ```
    pub fn solve<'a>(
        self,
        input: impl Into<Input<'a>>,
        mut output: impl Write,
        options: &Options,
    ) -> Result<Summary, Error> {
        let input = input.into();
        relay(&mut output, |output| solve_leniently(self, input, output, options))
    }

    /// Holds an input to the judge's limits and to the statement's exact layout.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] names the first fault. Of the options, only the thread count applies.
    ///
    /// ```
    /// use gridjudge::{Options, Problem};
    ///
    /// let validate = |text: &str| Problem::PUZZLE.validate(text.as_bytes(), &Options::new());
    /// assert!(validate("2 3\n1 2 3\n4 5 0\n0 0\n").is_ok());
    /// assert!(validate("2 3\n1 02 3\n4 5 0\n0 0\n").is_err());
    /// ```
    pub fn validate<'a>(
        self,
        input: impl Into<Input<'a>>,
        options: &Options,
    ) -> Result<Summary, Error> {
        options.refuse_flags("does not apply to validation")?;
        let mut options = options.clone();
        options.settings.strict = true;
        let plan = options.plan(self, Trailing::Refuse)?;
        run(&plan, input.into(), &|_| checking_worker(&plan), &mut Discard)
    }
}

/// Data after the last case is only a warning.
pub fn solve_leniently(
    problem: Problem,
    input: Input,
    output: &mut (dyn Write + Send),
    options: &Options,
) -> Result<Summary, Error> {
    solve(&options.plan(problem, Trailing::Warn)?, input, output)
}

/// Holds an input to the judge's limits, however it is laid out.
#[cfg(feature = "cli")]
pub fn validate_loosely(
    problem: Problem,
    input: Input,
    options: &Options,
) -> Result<Summary, Error> {
    let mut options = options.clone();
    options.settings.strict = true;
    let mut plan = options.plan(problem, Trailing::Refuse)?;
    plan.grid.layout.strict = false;
    run(&plan, input, &|_| checking_worker(&plan), &mut Discard)
}

pub fn solve(plan: &Plan, input: Input, output: &mut (dyn Write + Send)) -> Result<Summary, Error> {
    run(plan, input, &|_| solving_worker(plan), &mut WriteTo(output))
}
