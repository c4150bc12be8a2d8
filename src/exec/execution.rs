//! One run under way: its streams are collected while it is watched.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use super::listener::listen;
use super::order::{ExcessOutput, Finished, RunOrder};
use super::process::{Child, Program, ProgramEnd, Stopper, Stream, Streams, Usage};
use super::run_folder::{NamedFiles, RunFolder};
use super::watch::{Observed, watch};
use crate::base::Failure;
use crate::cases::Stored;
use crate::os::file::shared_position;

const BUFFER_BYTES: usize = 64 << 10;

pub struct Execution<'a> {
    child: Child,
    surroundings: Surroundings<'a>,
}

/// What a program runs in, as other threads may look at it.
struct Surroundings<'a> {
    program: &'a Program,
    order: &'a RunOrder<'a>,
    folder: Option<RunFolder<'a>>,
    output_was_cut: AtomicBool,
}

/// What a program left in its pipes.
struct Collected {
    usage: Usage,
    output: Stored,
    stderr: Stored,
    has_dead_thread: bool,
}

impl<'a> Execution<'a> {
    /// Standard output is collected if `stdout` is [`Stream::Pipe`].
    pub fn start(
        program: &'a Program,
        named_files: &'a NamedFiles,
        order: &'a RunOrder<'a>,
        stdin: Option<&File>,
        stdout: Stream,
    ) -> Result<Self, Failure> {
        let folder =
            RunFolder::new(named_files, order.input).map_err(Failure::of_temporary_file)?;
        let stdin = stdin.map(File::try_clone).transpose().map_err(Failure::of_temporary_file)?;
        let stdin = stdin.map_or(Stream::Null, Stream::File);
        let streams = Streams { stdin, stdout, stderr: Stream::Pipe };
        let moved = folder.as_ref().map(|folder| folder.move_in(program));
        let child =
            Child::spawn(moved.as_ref().unwrap_or(program), streams, &order.limits, order.linger)?;
        let output_was_cut = AtomicBool::new(false);
        Ok(Self { child, surroundings: Surroundings { program, order, folder, output_was_cut } })
    }

    pub fn stopper(&self) -> Stopper {
        self.child.stopper()
    }

    /// For a caller that reads the output itself, while it is printed.
    pub fn take_output(&mut self) -> Option<impl Read + Send + use<>> {
        self.child.take_stdout()
    }

    /// The output is only stored here, so that no checking can hold the program up.
    pub fn finish(self) -> Result<Finished, Failure> {
        let Self { child, surroundings } = self;
        let order = surroundings.order;
        let stopper = child.stopper();
        let collect = || surroundings.collect(child);
        let (collected, observed) = if order.gives_up.is_some() || surroundings.folder.is_some() {
            let is_waiting = || order.may_be_queued && surroundings.seems_unread(shared_position);
            watch(stopper, &is_waiting, &|elapsed| surroundings.must_stop(elapsed), collect)?
        } else {
            (collect(), Observed::default())
        };
        let Collected { mut usage, output, stderr, has_dead_thread } = collected?;
        // A process that was stopped early might yet have ended in time.
        if usage.left_running && observed.was_stopped {
            usage.ending = ProgramEnd::Stopped;
        }
        let ended_well = usage.ending.is_success() && !has_dead_thread;
        Ok(Finished {
            usage,
            waited: observed.waited,
            gave_up: observed.was_stopped,
            output: surroundings.choose_output(output, ended_well)?,
            output_was_cut: surroundings.output_was_cut.load(Ordering::Relaxed),
            stderr,
            has_dead_thread,
            seems_unread: surroundings.seems_unread(|mut input| input.stream_position().ok()),
            ignored_input: false,
        })
    }
}

impl Surroundings<'_> {
    fn collect(&self, mut child: Child) -> Result<Collected, Failure> {
        let output_pipe = child.take_stdout();
        let error_pipe = child.take_stderr().expect("standard error is a pipe");
        let stderr_use = self.order.stderr;
        let listener = thread::Builder::new().spawn(move || listen(error_pipe, stderr_use));
        let listener = listener.map_err(Failure::no_thread)?;
        let output = output_pipe.map(|pipe| self.keep_output(pipe, &child.stopper()));
        let output = output.transpose()?.unwrap_or_default();
        let usage = child.wait()?;
        let heard = listener.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        Ok(Collected { usage, output, stderr: heard.text, has_dead_thread: heard.has_dead_thread })
    }

    fn keep_output(&self, pipe: impl Read, stopper: &Stopper) -> Result<Stored, Failure> {
        let mut kept = Stored::sparing_writer();
        let mut pipe = BufReader::with_capacity(BUFFER_BYTES, pipe);
        let mut copy = || {
            io::copy(&mut pipe.by_ref().take(self.order.max_output_bytes), &mut kept)?;
            if pipe.read(&mut [0])? > 0 {
                self.output_was_cut.store(true, Ordering::Relaxed);
                if self.order.excess_output == ExcessOutput::EndsTheRun {
                    stopper.stop();
                }
                // Left unread, the program would block, and look too slow.
                io::copy(&mut pipe, &mut io::sink())?;
            }
            Ok(())
        };
        copy().map_err(Failure::of_temporary_file)?;
        Stored::of_written(kept)
    }

    fn must_stop(&self, elapsed: Duration) -> bool {
        let floods =
            self.cut_named_output() && self.order.excess_output == ExcessOutput::EndsTheRun;
        floods || self.order.gives_up.is_some_and(|gives_up| gives_up(elapsed))
    }

    /// Says whether the output file was too long.
    fn cut_named_output(&self) -> bool {
        let max_bytes = self.order.max_output_bytes;
        let was_cut = self.folder.as_ref().is_some_and(|folder| folder.cut_output_at(max_bytes));
        self.output_was_cut.fetch_or(was_cut, Ordering::Relaxed);
        was_cut
    }

    /// The program's standard input shares its position with our file.
    fn seems_unread(&self, position_of: fn(&File) -> Option<u64>) -> bool {
        let Some(input) = self.order.input else { return false };
        position_of(input) == Some(0)
            && input.metadata().is_ok_and(|metadata| metadata.len() > 0)
            && !self.folder.as_ref().is_some_and(RunFolder::may_have_been_read)
    }

    /// The named output file if the program made it, or else what it `printed`.
    fn choose_output(&self, printed: Stored, ended_well: bool) -> Result<Stored, Failure> {
        let Some(folder) = &self.folder else { return Ok(printed) };
        self.cut_named_output();
        if let Some(written) = folder.output().map_err(Failure::of_temporary_file)? {
            return Ok(written);
        }
        if ended_well
            && printed.len() == 0
            && let Some(name) = folder.other_new_file()
        {
            return Err(Failure::usage(format!(
                "`{}` printed nothing, but wrote {name}: if that is its answer, give --output-file {name}",
                self.program
            )));
        }
        Ok(printed)
    }
}
