//! What the engine needs to know to find the cases in an input.

use crate::base::Cursor;
use crate::source::{RawBlock, Reading};
use crate::{Diagnostic, Error};

/// The part of finding cases that any worker can do on any block.
pub trait Framing: Sync {
    /// Each thread has its own.
    type Scratch;
    /// A block whose tokens have been found.
    type Block: Send;
    type Batch: Batch;

    fn reading(&self) -> Reading;

    /// A file gets a worker for each this many bytes at most, so that a small one starts no threads.
    fn bytes_per_worker(&self) -> usize {
        512
    }

    fn new_scratch(&self) -> Self::Scratch;

    fn index(&self, raw: RawBlock, scratch: &mut Self::Scratch) -> Self::Block;
}

/// The serial part, which sees the blocks in input order.
pub trait Framer<F: Framing>: Send {
    /// Says where the first block starts, which is after any title.
    fn start_at(&mut self, cursor: Cursor);

    /// Says that a title was skipped.
    fn note_title(&mut self) {}

    /// Where the blocks so far end.
    fn cursor(&self) -> Cursor;

    /// Adds the cases that end in this block to `batches`.
    fn frame(
        &mut self,
        block: F::Block,
        scratch: &mut F::Scratch,
        batches: &mut Vec<F::Batch>,
    ) -> Option<Finish>;

    /// Whether the input's end is awaited only to warn of data after the last case.
    fn may_stop_waiting(&self) -> bool;
}

/// How framing ended: well, perhaps with a warning, or at a fault after the last batch.
pub type Finish = Result<Option<Diagnostic>, Error>;

/// A worker's unit of work: whole cases that follow each other.
pub trait Batch: Send {
    /// Counted from 1.
    fn first_case(&self) -> u64;

    fn cases(&self) -> u64;

    /// The memory that it holds, in bytes.
    fn weight(&self) -> usize;
}
