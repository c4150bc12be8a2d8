//! A file for each command.

pub mod answers;
pub mod check;
pub mod completions;
pub mod explain;
pub mod export;
pub mod extract;
pub mod generate;
pub mod infer;
pub mod profile;
pub mod run;
pub mod solve;
pub mod stress;
pub mod test;
pub mod validate;
pub mod verify;

use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Instant;

use indicatif::DecimalBytes;

use super::progress::{AboveBar, with_bar};
use super::report::warn;
use crate::base::{Failure, counted};
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::files::Destination;
use crate::{Error, Options, Summary};

/// A job that streams into one destination: `solve`, `gen` or `extract`.
struct Streaming<'a> {
    /// For the summary, as in "solved 2 cases".
    verb: &'static str,
    input_name: &'a str,
    total_bytes: Option<u64>,
    common: &'a Common,
    options: &'a Options,
}

impl Streaming<'_> {
    fn run(
        self,
        mut output: Destination,
        job: impl FnOnce(&mut (dyn Write + Send)) -> Result<Summary, Error>,
    ) -> Result<Exit, Failure> {
        let start = Instant::now();
        let result = with_bar(self.common, self.options, self.total_bytes, || {
            if output.is_terminal() { job(&mut AboveBar(&mut output)) } else { job(&mut output) }
        });
        let summary =
            match result.map_err(|error| Failure::of(error, self.input_name, &output.name)) {
                Err(failure) if failure.is_closed_pipe => return Ok(Exit::Done),
                result => result?,
            };
        output.commit()?;
        warn(&summary.warnings, self.input_name);
        let cases = counted(summary.cases, "case");
        let seconds = start.elapsed().as_secs_f64();
        let bytes = DecimalBytes(self.options.progress.bytes.load(Ordering::Relaxed));
        self.common.summarise(format!("{} {cases} ({bytes} in {seconds:.2} s)", self.verb));
        Ok(Exit::Done)
    }
}
