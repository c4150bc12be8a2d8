//! The user's own closure on every case.

use std::any::Any;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use super::case::{Case, Scanner};
use super::validate::plan;
use crate::engine::relay::relay;
use crate::engine::{Worker, WriteTo};
use crate::format::check::Mode;
use crate::format::frame::{self, CaseFinder, InputPart, TextBatch};
use crate::{Error, Format, Input, Options, Summary};

type AnyError = Box<dyn std::error::Error + Send + Sync>;

impl Format {
    /// Calls `solver` on every case, on all cores, and writes the answers in input order.
    ///
    /// Each thread calls `new_scratch` once. `solver` gets a case, its thread's scratch, and an empty
    /// buffer for the answer, line end included. Memory does not grow with the input.
    ///
    /// Any white space, encoding and compression is read, and the format's rules are not checked:
    /// [`validate`](Self::validate) does that.
    ///
    /// # Errors
    ///
    /// The solver's error or panic becomes [`Error::Solver`], which names the case. An input that does
    /// not fit the layout, or a token of the wrong type, is [`Error::Input`]. Either way, the answers
    /// before that case have been written, and none after it.
    ///
    /// ```
    /// use std::io::Write;
    ///
    /// use gridjudge::{Format, Options};
    ///
    /// let format = Format::parse("t cases: n; a[n]")?;
    /// let input = "2\n3\n1 2 3\n2\n-5 4\n".as_bytes();
    /// let mut answers = Vec::new();
    /// format.solve(input, &mut answers, &Options::new(), Vec::<i64>::new, |case, a, answer| {
    ///     let mut tokens = case.tokens();
    ///     let n = tokens.read()?;
    ///     tokens.read_into(a, n)?;
    ///     Ok(writeln!(answer, "Case #{}: {}", case.number(), a.iter().sum::<i64>())?)
    /// })?;
    /// assert_eq!(answers, b"Case #1: 6\nCase #2: -1\n");
    /// # Ok::<(), gridjudge::Error>(())
    /// ```
    pub fn solve<'a, Scratch>(
        &self,
        input: impl Into<Input<'a>>,
        mut output: impl Write,
        options: &Options,
        new_scratch: impl Fn() -> Scratch + Sync,
        solver: impl Fn(&Case, &mut Scratch, &mut Vec<u8>) -> Result<(), AnyError> + Sync,
    ) -> Result<Summary, Error> {
        let mut plan = plan(self, Mode::Framing, options)?;
        plan.spread_over = Some(options.thread_count());
        let plan = &plan;
        let new_scratch = &new_scratch;
        let solver = &solver;
        let new_worker = |_| -> Worker<TextBatch> {
            let mut finder = CaseFinder::new(plan);
            let scanner = Scanner { kernel: plan.kernel, run: Default::default() };
            let mut scratch = None;
            let mut answer = Vec::new();
            Box::new(move |batch, output| {
                if batch.part != InputPart::Cases {
                    return Ok(());
                }
                for span in finder.find(batch) {
                    let case = Case {
                        number: span.number,
                        batch,
                        span: span.text.clone(),
                        scanner: &scanner,
                    };
                    answer.clear();
                    let solve =
                        || solver(&case, scratch.get_or_insert_with(new_scratch), &mut answer);
                    let solved = catch_unwind(AssertUnwindSafe(solve))
                        .unwrap_or_else(|panic| Err(describe_panic(&*panic)));
                    if let Err(error) = solved {
                        // A panic may have left the scratch half changed.
                        scratch = None;
                        return Err(solver_error(span.number, error));
                    }
                    output.write_all(&answer).map_err(Error::Write)?;
                }
                Ok(())
            })
        };
        let input = input.into();
        relay(&mut output, |output| {
            frame::run(&options.setup(), plan, input, &new_worker, &mut WriteTo(output))
        })
    }
}

fn describe_panic(panic: &(dyn Any + Send)) -> AnyError {
    let message = panic
        .downcast_ref::<&str>()
        .copied()
        .or(panic.downcast_ref::<String>().map(String::as_str));
    format!("the solver panicked: {}", message.unwrap_or("with no message")).into()
}

/// A token that could not be read is the input's fault, not the solver's.
fn solver_error(case: u64, source: AnyError) -> Error {
    match source.downcast_ref() {
        Some(Error::Input(fault)) if fault.case() == Some(case) => Error::Input(fault.clone()),
        _ => Error::Solver { case, source },
    }
}
