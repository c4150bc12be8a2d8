//! A program that is ready to be run, and what has been learned of how it reads.

use std::fmt;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::OnceLock;
use std::time::Duration;

use super::execution::Execution;
use super::order::{Finished, ReadingCheck, RunOrder, StderrUse};
use super::process::{Limits, Program, ProgramEnd, Stopper, Stream};
use super::run_folder::NamedFiles;
use crate::base::{Failure, shown};
use crate::files::FileSlice;
use crate::os::file::{pipe, wait_readable};
use crate::os::temporary::TEMPORARY_PREFIX;

/// Any system's pipe takes this much with nobody reading.
const PIPE_BYTES: u64 = 512;

#[derive(Clone, Debug)]
pub struct Executable {
    pub program: Program,
    named_files: NamedFiles,
    /// Whether it ignores an input that it seems not to read. One run settles that for all.
    is_deaf: OnceLock<bool>,
    /// Set once a run that printed nothing was seen to write no file either.
    writes_no_file: OnceLock<()>,
}

/// A program that uses the standard streams.
impl From<Program> for Executable {
    fn from(program: Program) -> Self {
        Self::new(program, NamedFiles::default())
    }
}

impl fmt::Display for Executable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.program.fmt(formatter)
    }
}

impl Executable {
    pub fn new(program: Program, named_files: NamedFiles) -> Self {
        Self { program, named_files, is_deaf: OnceLock::new(), writes_no_file: OnceLock::new() }
    }

    /// `on_start` gets the means to stop the run from another thread.
    pub fn run(&self, order: &RunOrder, on_start: &dyn Fn(Stopper)) -> Result<Finished, Failure> {
        // What reads without leaving a trace cannot be seen to start.
        let may_be_queued = order.may_be_queued && self.is_deaf.get() != Some(&false);
        let order = &RunOrder { may_be_queued, ..*order };
        let execution =
            Execution::start(&self.program, &self.named_files, order, order.input, Stream::Pipe)?;
        on_start(execution.stopper());
        let mut run = execution.finish()?;
        let is_in_doubt = match order.reading_check {
            ReadingCheck::Never => false,
            ReadingCheck::IfSilent => run.output.len() == 0,
            ReadingCheck::Always => true,
        };
        if run.seems_unread && run.ended_well() && is_in_doubt {
            run.ignored_input = self.ignores_input(order, &run)?;
        }
        let has_empty_answer = run.ended_well() && run.output.len() == 0 && !run.ignored_input;
        if has_empty_answer && order.reading_check == ReadingCheck::Always {
            self.require_no_output_file(order, on_start)?;
        }
        Ok(run)
    }

    /// Whether some run has shown that it ignores its input.
    pub fn is_known_to_ignore_input(&self) -> bool {
        self.is_deaf.get() == Some(&true)
    }

    /// For a run that ignored its input: what the program did, and what the user can do.
    pub fn describe_ignoring(&self, is_silent: bool) -> String {
        let what =
            if is_silent { "read nothing and printed nothing" } else { "never reads its input" };
        match &self.named_files.input {
            Some(name) => format!("{what}: is {} the file that it opens?", shown(name)),
            None => format!("{what}: if it uses named files, give --input-file and --output-file"),
        }
    }

    /// An empty answer may be right, or the program may have put its answer in a file. A run in a
    /// folder of its own fails if it leaves one there.
    fn require_no_output_file(
        &self,
        order: &RunOrder,
        on_start: &dyn Fn(Stopper),
    ) -> Result<(), Failure> {
        let has_own_folder = self.named_files.input.is_some() || self.named_files.output.is_some();
        let Some(mut input) = order.input else { return Ok(()) };
        if has_own_folder || self.writes_no_file.get().is_some() {
            return Ok(());
        }
        input.rewind().map_err(Failure::of_temporary_file)?;
        let unused_name = NamedFiles { input: None, output: Some(TEMPORARY_PREFIX.into()) };
        let order = &RunOrder { stderr: StderrUse::KeepEnds, ..*order };
        let execution =
            Execution::start(&self.program, &unused_name, order, Some(input), Stream::Pipe)?;
        on_start(execution.stopper());
        if execution.finish()?.usage.ending != ProgramEnd::Stopped {
            let _ = self.writes_no_file.set(());
        }
        Ok(())
    }

    /// An unmoved position proves nothing: the program may map its input, or open `/dev/stdin`.
    /// But one that leaves a pipe unread too, and prints the same again, does not read at all.
    fn ignores_input(&self, order: &RunOrder, run: &Finished) -> Result<bool, Failure> {
        if let Some(&is_deaf) = self.is_deaf.get() {
            return Ok(is_deaf);
        }
        let Some(input) = order.input else { return Ok(false) };
        let (reader, _still_open) =
            pipe_with_start_of(input).map_err(Failure::of_temporary_file)?;
        let has_read = || !wait_readable(&reader, Duration::ZERO);
        let patience = run.usage.wall * 4 + Duration::from_secs(10);
        let gives_up = |elapsed| has_read() || elapsed > patience;
        let order = &RunOrder {
            linger: order.linger,
            gives_up: Some(&gives_up),
            ..RunOrder::new(order.input, Limits::default(), order.max_output_bytes)
        };
        let again =
            Execution::start(&self.program, &self.named_files, order, Some(&reader), Stream::Pipe)?
                .finish()?;
        let difference =
            again.output.first_difference(&run.output).map_err(Failure::of_temporary_file)?;
        let is_deaf = again.ended_well() && !has_read() && difference.is_none();
        Ok(*self.is_deaf.get_or_init(|| is_deaf))
    }
}

/// The end to read, then the end to write.
fn pipe_with_start_of(input: &File) -> io::Result<(File, File)> {
    let (reader, mut writer) = pipe()?;
    io::copy(&mut FileSlice::whole(input.try_clone()?)?.take(PIPE_BYTES), &mut writer)?;
    Ok((reader, writer))
}
