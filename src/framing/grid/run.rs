//! Running the engine on the grid framing.

use super::batch::{GridBatch, Halt, Halted};
use super::blame;
use super::frame::GridFramer;
use super::plan::GridPlan;
use crate::cursor::Cursor;
use crate::engine::{self, Output, Setup, Sink, Summary, Worker};
use crate::{Error, Input};

/// A worker that need only say which case is bad. The framing works out where and why.
pub type GridWorker<'a> = Box<dyn FnMut(&GridBatch, &mut Output) -> Result<(), Halted> + 'a>;

pub struct FailedRun {
    pub error: Error,
    /// The text that the input starts with, from which to guess what it really is.
    pub sample: Vec<u8>,
    pub sample_end: Cursor,
}

pub fn run<'w>(
    setup: &Setup,
    plan: &'w GridPlan,
    input: Input,
    new_worker: &(dyn Fn(usize) -> GridWorker<'w> + Sync),
    sink: &mut dyn Sink<GridBatch>,
) -> Result<Summary, Box<FailedRun>> {
    let blaming_worker = |thread| -> Worker<GridBatch> {
        let mut worker = new_worker(thread);
        Box::new(move |batch, output| {
            worker(batch, output).map_err(|halted| explain(plan, batch, halted))
        })
    };
    let mut framer = GridFramer::new(plan);
    match engine::run(setup, plan, &mut framer, input, &blaming_worker, sink) {
        Ok(mut summary) => {
            summary.had_terminator = framer.saw_terminator();
            Ok(summary)
        }
        Err(error) => {
            let sample_end = framer.start.past(&framer.sample);
            Err(Box::new(FailedRun { error, sample: framer.sample, sample_end }))
        }
    }
}

/// Also drops the halted case, and those after it, from the batch.
fn explain(plan: &GridPlan, batch: &mut GridBatch, halted: Halted) -> Error {
    batch.cases = halted.case - batch.first_case;
    let disagreement = Error::Disagreement { case: halted.case };
    match halted.reason {
        Halt::BadCase => {
            let tokens = batch.pieces.slice(halted.tokens);
            blame::fault(plan, &tokens, halted.case, false).unwrap_or(disagreement)
        }
        Halt::Disagreement => disagreement,
        Halt::Failed(error) => error,
    }
}
