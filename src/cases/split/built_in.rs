//! A built-in problem's cases as text, for another program to read.

use std::sync::Arc;

use crate::base::{Cursor, Diagnostic, Place};
use crate::builtin::grid::{CasesEnd, GridBatch, GridWorker, Halt, Layout, Trailing};
use crate::builtin::jobs::run_grid::run;
use crate::engine::{CaseTexts, EachBatch, Envelope, Output};
use crate::{Error, Input, Options, Problem, Summary};

/// Receives an input's cases in order. Reading waits for it, and its error ends the job.
pub type ReceiveCases<'a> = dyn FnMut(CaseTexts) -> Result<(), Error> + Send + 'a;

pub struct Split {
    pub summary: Summary,
    /// As the cases had it, but with any optional ending that the input turned out to have.
    pub envelope: Arc<Envelope>,
}

/// The text is a clean copy in the input's own layout, which is all that a solution can be expected to read.
pub fn split(
    problem: Problem,
    input: Input,
    options: &Options,
    receive: &mut ReceiveCases,
) -> Result<Split, Error> {
    let mut plan = options.plan(problem, Trailing::Refuse)?;
    plan.grid.batch_tokens = usize::MAX;
    let layout = plan.grid.layout;
    let mut envelope = Arc::new(envelope_of(layout));
    let new_worker = |_| -> GridWorker {
        let mut solver = plan.rules.solver(plan.settings, plan.grid.kernel);
        Box::new(move |batch, output: &mut Output| {
            batch.try_for_each(|case| {
                if !solver.is_legal(case) {
                    return Err(Halt::BadCase);
                }
                layout.write_case(case, &mut output.bytes);
                output.bytes.push(CASE_END);
                Ok(())
            })
        })
    };
    let mut sink = EachBatch(|batch: &mut GridBatch, marked: &[u8]| {
        let mut cases = CaseTexts {
            envelope: envelope.clone(),
            first_case: batch.first_case,
            ..CaseTexts::default()
        };
        cases.text.reserve(marked.len());
        let mut start = 0;
        for end in memchr::memchr_iter(CASE_END, marked) {
            cases.text.extend_from_slice(&marked[start..end]);
            cases.ends.push(cases.text.len());
            start = end + 1;
        }
        if cases.len() == 0 { Ok(()) } else { receive(cases) }
    });
    let mut summary = run(&plan, input, &new_worker, &mut sink)?;
    summary.warnings.extend(summary.first_cr.map(changed_line_ends));
    if summary.had_terminator && layout.ending == CasesEnd::EndOfInput {
        let terminated = Layout { ending: CasesEnd::Terminator, ..layout };
        envelope = Arc::new(Envelope { ending_is_optional: true, ..envelope_of(terminated) });
    }
    Ok(Split { summary, envelope })
}

/// Tells that from `first` on, a program does not get the very bytes of the file.
pub(super) fn changed_line_ends(first: Cursor) -> Diagnostic {
    let message =
        "line ends were changed for the program: it gets an LF after each line, and no CR";
    Diagnostic::warning(Place::bare(first), message.into())
}

/// Ends each case in a worker's output. Clean text has no such byte.
const CASE_END: u8 = 0;

fn envelope_of(layout: Layout) -> Envelope {
    let mut envelope = Envelope { can_split: true, ..Envelope::default() };
    if layout.ending == CasesEnd::Counted {
        envelope.head = b"0\n".into();
        envelope.count = Some(0..1);
    }
    layout.write_ending(&mut envelope.ending);
    envelope
}
