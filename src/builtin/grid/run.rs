//! Running the engine on the grid framing.

use bytes::Bytes;

use super::batch::{GridBatch, Halt, Halted};
use super::blame::{self, LastToken};
use super::frame::GridFramer;
use super::plan::GridPlan;
use super::sample::InputStart;
use crate::engine::{self, Framer, Framing, Output, Setup, Sink, Summary, Worker};
use crate::source::RawBlock;
use crate::{Error, Input};

/// A worker that need only say which case is bad. The framing works out where and why.
pub type GridWorker<'a> = Box<dyn FnMut(&GridBatch, &mut Output) -> Result<(), Halted> + 'a>;

pub struct FailedRun {
    pub error: Error,
    pub sample: InputStart,
}

pub fn run<'w>(
    setup: &Setup,
    plan: &'w GridPlan,
    input: Input,
    new_worker: &(dyn Fn(usize) -> GridWorker<'w> + Sync),
    sink: &mut dyn Sink<GridBatch>,
) -> Result<Summary, Box<FailedRun>> {
    let blaming_worker = |thread| with_blame(plan, new_worker(thread));
    let mut framer = GridFramer::new(plan);
    match engine::run(setup, plan, &mut framer, input, &blaming_worker, sink) {
        Ok(mut summary) => {
            summary.had_terminator = framer.saw_terminator();
            summary.first_cr = framer.sample.first_cr();
            Ok(summary)
        }
        Err(error) => Err(Box::new(FailedRun { error, sample: framer.sample })),
    }
}

/// Whether plain `text` could be the start of a good input. It is read as one block on the calling
/// thread, which makes this far cheaper than a run.
pub fn could_start(plan: &GridPlan, text: &[u8], mut worker: GridWorker) -> bool {
    let raw = RawBlock { text: Bytes::copy_from_slice(text), stored_at: None, end: None };
    let mut scratch = plan.new_scratch();
    let block = plan.index(raw, &mut scratch);
    let mut batches = Vec::new();
    let finish = GridFramer::new(plan).frame(block, &mut scratch, &mut batches);
    let mut output = Output::default();
    !matches!(finish, Some(Err(_)))
        && batches.iter().all(|batch| worker(batch, &mut output).is_ok())
}

fn with_blame<'w>(plan: &'w GridPlan, mut worker: GridWorker<'w>) -> Worker<'w, GridBatch> {
    Box::new(move |batch, output| match worker(batch, output) {
        Ok(()) => Ok(()),
        Err(halted) => Err(explain(plan, batch, halted)),
    })
}

/// Turns a halt into an error, and drops the halted case and those after it from the batch.
fn explain(plan: &GridPlan, batch: &mut GridBatch, halted: Halted) -> Error {
    batch.cases = halted.case - batch.first_case;
    let disagreement = Error::Disagreement { case: halted.case };
    match halted.reason {
        Halt::BadCase => {
            let tokens = batch.pieces.slice(halted.tokens);
            blame::fault(plan, &tokens, halted.case, LastToken::Sealed).unwrap_or(disagreement)
        }
        Halt::Disagreement => disagreement,
        Halt::Failed(error) => error,
    }
}
