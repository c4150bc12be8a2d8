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
mod stack;

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;

use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::retry_on_intr;

use super::order::{Order, Usage};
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
        let order = messages::encode(order)?;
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
        self.orders.lock().take();
    }

    /// Waits until no process of the tree is left. Only the first call gets the figures.
    pub fn wait(&self) -> io::Result<Usage> {
        messages::read(&self.reports)
    }

    /// Reads from an output pipe, which ends with the tree even if some other process holds it.
    pub fn read(&self, mut pipe: &File, buffer: &mut [u8]) -> io::Result<usize> {
        // The pipe is asked last, so that what was written just before the end is seen.
        let mut watched = [self.reports.as_fd(), pipe.as_fd()]
            .map(|fd| PollFd::from_borrowed_fd(fd, PollFlags::IN));
        retry_on_intr(|| poll(&mut watched, None))?;
        let has_ended = watched[1].revents().is_empty();
        if has_ended { Ok(0) } else { pipe.read(buffer) }
    }
}
