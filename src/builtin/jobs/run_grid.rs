//! Running a built-in problem's plan.

use super::plan::Plan;
use super::suggest;
use crate::builtin::grid::{self, GridBatch, GridWorker};
use crate::engine::Sink;
use crate::{Error, Input, Summary};

/// Runs the engine and, if the input fails to read, looks for a reading that fits.
pub fn run<'w>(
    plan: &'w Plan,
    input: Input,
    new_worker: &(dyn Fn(usize) -> GridWorker<'w> + Sync),
    sink: &mut dyn Sink<GridBatch>,
) -> Result<Summary, Error> {
    let mut failed = match grid::run(&plan.setup, &plan.grid, input, new_worker, sink) {
        Ok(summary) => return Ok(summary),
        Err(failed) => failed,
    };
    let end = failed.sample.end();
    // Dozens of further readings for each input would starve a fuzzer.
    if !cfg!(fuzzing)
        && let Error::Input(fault) = &mut failed.error
        && (fault.line(), fault.column()) <= (end.line, end.column)
        && let Some(hint) = suggest::other_reading(plan, &failed.sample)
    {
        // The other hints took the input for what it is not.
        fault.drop_guesses();
        fault.add_hint(Some(hint));
    }
    Err(failed.error)
}
