//! Process trees on Unix.
//!
//! ```text
//! gridjudge -> launcher -> keeper -> the program -> whatever it starts
//! ```
//!
//! The launcher is one copy of gridjudge, made while that is still small. A program's peak memory
//! starts from the size of the process that it was forked from, and so does the cost of the fork.
//!
//! For each program the launcher forks a keeper. On Linux the keeper adopts the program's orphans, so
//! its descendants are exactly that program's tree. It ends the tree when its pipe from gridjudge
//! closes, which also happens when gridjudge is killed.

mod descendants;
mod keeper;
mod launcher;
mod messages;
mod signal_mask;
mod stack;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::sync::Mutex;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::terms::{Order, Usage};
use crate::os::file::pipe;
use crate::pool::lock;
pub use launcher::{end_all, prepare};

/// A running program and all that it starts.
pub struct Tree {
    /// Closing this tells the keeper to end the tree.
    orders: Mutex<Option<PipeWriter>>,
    /// Readable from the moment that the tree has ended.
    reports: PipeReader,
}

impl Tree {
    /// `streams` become the program's standard input, output and error.
    pub fn start(order: &Order, streams: [File; 3]) -> io::Result<Self> {
        // Made first: a keeper that waits for its order would hold up an exit for lack of memory.
        let order = messages::encode_order(order);
        let (keepers_orders, mut orders) = io::pipe()?;
        let (reports, keepers_reports) = io::pipe()?;
        launcher::start_keeper(keeper::Files {
            orders: keepers_orders,
            reports: keepers_reports,
            streams: streams.map(Into::into),
        })?;
        // If no keeper is there to read this, the report says why.
        let _ = orders.write_all(&order);
        messages::read_start(&reports)?;
        Ok(Self { orders: Mutex::new(Some(orders)), reports })
    }

    /// Begins to end the tree, without waiting.
    pub fn stop(&self) {
        lock(&self.orders).take();
    }

    /// Waits until no process of the tree is left. Only the first call gets the figures.
    pub fn wait(&self) -> io::Result<Usage> {
        messages::read_usage(&self.reports)
    }

    /// A pipe for the program's input: its end, then ours.
    pub fn input_pipe() -> io::Result<(File, File)> {
        let (reader, writer) = pipe()?;
        rustix::io::ioctl_fionbio(&writer, true)?;
        Ok((reader, writer))
    }

    /// A pipe for the program's output: its end, then ours.
    pub fn output_pipe() -> io::Result<(File, File)> {
        let (reader, writer) = pipe()?;
        Ok((writer, reader))
    }

    /// Reads from an output pipe, which ends with the tree even if some other process holds it.
    pub fn read(&self, mut pipe: &File, buffer: &mut [u8]) -> io::Result<usize> {
        if self.wait_until_ready(pipe, PollFlags::IN)? { pipe.read(buffer) } else { Ok(0) }
    }

    /// Writes to an input pipe, which breaks with the tree even if some other process holds it.
    pub fn write(&self, mut pipe: &File, bytes: &[u8]) -> io::Result<usize> {
        while self.wait_until_ready(pipe, PollFlags::OUT)? {
            match pipe.write(bytes) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                result => return result,
            }
        }
        Err(io::ErrorKind::BrokenPipe.into())
    }

    /// False if the tree has ended and the pipe is still not ready.
    fn wait_until_ready(&self, pipe: &File, event: PollFlags) -> io::Result<bool> {
        // The pipe is asked last, so that what was written just before the end is seen.
        let mut watched = [
            PollFd::from_borrowed_fd(self.reports.as_fd(), PollFlags::IN),
            PollFd::new(pipe, event),
        ];
        retry_on_intr(|| poll(&mut watched, None))?;
        Ok(!watched[1].revents().is_empty())
    }
}
