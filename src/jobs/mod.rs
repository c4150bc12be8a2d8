//! The jobs, each a worker and a sink on the one pipeline, for any problem.

pub mod check;
pub mod explain;
pub mod extract;
pub mod generate;
mod options;
pub mod profile;
#[cfg(any(test, feature = "internals"))]
pub mod reference;
pub mod solve;
mod suggest;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use check::{Judgement, Verdict};
pub use generate::Generator;
pub use options::{Board, Options};

use crate::engine::{self, Plan, Sink, Worker};
use crate::framing::grid::Job;
use crate::{Error, Input, Summary};

/// Runs the pipeline and, if the input fails to read, looks for a reading that fits.
fn run<'w>(
    plan: &Plan,
    input: Input,
    new_worker: &(dyn Fn(usize) -> Worker<'w> + Sync),
    sink: &mut Sink,
) -> Result<Summary, Error> {
    engine::run(plan, input, new_worker, sink).map_err(|mut failure| {
        if let Error::Input(fault) = &mut failure.error {
            let (sample, end) = &failure.sample;
            // Dozens of further readings for each input would starve a fuzzer.
            if !cfg!(fuzzing) && (fault.line(), fault.column()) <= (end.line, end.column) {
                fault.add_hint(suggest::other_reading(plan, sample));
            }
        }
        failure.error
    })
}

/// A sink that passes each job's output straight on, so that a slow input delays no answer.
fn write_to(
    output: &mut (dyn Write + Send),
) -> impl FnMut(Option<&Job>, &[u8]) -> Result<(), Error> + Send {
    |_, bytes| output.write_all(bytes).and_then(|()| output.flush()).map_err(Error::Write)
}
