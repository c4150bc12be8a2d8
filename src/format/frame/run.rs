//! Running the engine on the text framing.

use super::batch::{InputPart, TextBatch};
use super::framer::TextFramer;
use super::inspect::BatchChecker;
use super::plan::TextPlan;
use crate::base::Pool;
use crate::engine::{self, Setup, Sink, Summary, Worker};
use crate::format::check::Unwatched;
use crate::{Error, Input};

/// Workers and `sink` get each part of the input in one piece, unless the plan says otherwise. The
/// summary counts all the cases that were framed, chosen or not.
pub fn run<'w>(
    setup: &Setup,
    plan: &'w TextPlan,
    input: Input,
    new_worker: &(dyn Fn(usize) -> Worker<'w, TextBatch> + Sync),
    sink: &mut dyn Sink<TextBatch>,
) -> Result<Summary, Error> {
    // One pool for all threads, so that only as many large buffers exist as are in use at once.
    let buffers = Pool::default();
    let joining_worker = |thread| -> Worker<TextBatch> {
        let mut worker = new_worker(thread);
        let buffers = &buffers;
        Box::new(move |batch, output| {
            if !(plan.leaves_cases_in_pieces && batch.part == InputPart::Cases) {
                batch.excerpt.join(buffers);
            }
            if batch.part.is_a_fault() { Ok(()) } else { worker(batch, output) }
        })
    };
    let mut framer = TextFramer::new(plan);
    let mut sink = FaultFinder { plan, sink };
    let mut summary = engine::run(setup, plan, &mut framer, input, &joining_worker, &mut sink)?;
    summary.cases = framer.cases();
    Ok(summary)
}

/// Turns the text that the walker got stuck in into an error, unless the sink's own checker does.
struct FaultFinder<'a> {
    plan: &'a TextPlan<'a>,
    sink: &'a mut dyn Sink<TextBatch>,
}

impl Sink<TextBatch> for FaultFinder<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.sink.write(bytes)
    }

    fn finish_batch(&mut self, batch: &mut TextBatch, output: &[u8]) -> Result<(), Error> {
        if batch.part.is_a_fault() && !self.plan.mode.checks_rules() {
            return BatchChecker::new(self.plan).check(batch, &mut Unwatched);
        }
        self.sink.finish_batch(batch, output)
    }
}
