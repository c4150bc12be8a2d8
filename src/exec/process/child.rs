//! The guard over one running program.

use std::fs::File;
use std::io::{self, Read};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::hints::cannot_run;
use super::program::Program;
use crate::base::Failure;
use crate::os::child::{Limits, Order, Tree, Usage};
use crate::os::file::{null_device, pipe};
use crate::os::{cleanup, interrupt};

/// What one of a program's standard streams is joined to.
#[derive(Debug)]
pub enum Stream {
    /// Read or written from its present position, which a clone of the file shares.
    File(File),
    /// For output only: a pipe, whose other end is taken from the [`Child`].
    Pipe,
    Null,
}

#[derive(Debug)]
pub struct Streams {
    pub stdin: Stream,
    pub stdout: Stream,
    pub stderr: Stream,
}

/// A running program. Dropping this ends it and all that it started, and nothing else.
pub struct Child {
    program: Program,
    tree: Arc<Tree>,
    stdout: Option<File>,
    stderr: Option<File>,
}

impl Child {
    /// The limits hold from now on, whether or not anyone waits.
    ///
    /// When the program has ended, what it started gets `linger` to end by itself. On Unix, a
    /// program that is stopped or out of time gets as long to act on a `SIGTERM`.
    pub fn spawn(
        program: &Program,
        streams: Streams,
        limits: &Limits,
        linger: Duration,
    ) -> Result<Self, Failure> {
        interrupt::watch();
        let order = Order {
            words: program.words().to_vec(),
            folder: program.folder().map(Into::into),
            environment: program.environment().to_vec(),
            limits: Limits {
                memory_bytes: limits
                    .memory_bytes
                    .map(|bytes| bytes.saturating_add(program.spare_memory())),
                ..*limits
            },
            linger,
        };
        let child = Self::start(program, streams, &order);
        cleanup::wait_if_ending();
        child.map_err(|error| cannot_run(program, &error))
    }

    fn start(program: &Program, streams: Streams, order: &Order) -> io::Result<Self> {
        if matches!(streams.stdin, Stream::Pipe) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let (input, _) = ends(streams.stdin)?;
        let (output, stdout) = ends(streams.stdout)?;
        let (errors, stderr) = ends(streams.stderr)?;
        let tree = Arc::new(Tree::start(order, [input, output, errors])?);
        Ok(Self { program: program.clone(), tree, stdout, stderr })
    }

    pub fn take_stdout(&mut self) -> Option<OutputPipe> {
        Some(OutputPipe { file: self.stdout.take()?, tree: self.tree.clone() })
    }

    pub fn take_stderr(&mut self) -> Option<OutputPipe> {
        Some(OutputPipe { file: self.stderr.take()?, tree: self.tree.clone() })
    }

    pub fn stopper(&self) -> Stopper {
        Stopper(Arc::downgrade(&self.tree))
    }

    /// Waits for the program, and ends whatever it left running. Pipes not yet taken are closed.
    pub fn wait(mut self) -> Result<Usage, Failure> {
        self.stdout = None;
        self.stderr = None;
        let usage = self.tree.wait();
        cleanup::wait_if_ending();
        usage.map_err(|error| cannot_run(&self.program, &error))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.tree.stop();
        let _ = self.tree.wait();
    }
}

/// The program's end of a stream, and ours if it is a pipe.
fn ends(stream: Stream) -> io::Result<(File, Option<File>)> {
    match stream {
        Stream::File(file) => Ok((file, None)),
        Stream::Pipe => pipe().map(|(ours, theirs)| (theirs, Some(ours))),
        Stream::Null => Ok((null_device()?, None)),
    }
}

/// Ends a [`Child`] from any thread. It may be kept after the child is gone, and then does nothing.
#[derive(Clone)]
pub struct Stopper(Weak<Tree>);

impl Stopper {
    pub fn stop(&self) {
        if let Some(tree) = self.0.upgrade() {
            tree.stop();
        }
    }
}

/// A program's output. It ends when the program has, even if something else still holds it open.
pub struct OutputPipe {
    file: File,
    tree: Arc<Tree>,
}

impl Read for OutputPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.tree.read(&self.file, buffer);
        // Output that a signal to gridjudge cut short must not pass for all of it.
        cleanup::wait_if_ending();
        result
    }
}
