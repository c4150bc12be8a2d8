//! Who does what next, and when reading must wait. All shared state is here, behind one lock that is
//! held only to hand steps out and take results in.

use std::collections::{BTreeMap, VecDeque};

use parking_lot::{Condvar, Mutex, MutexGuard};

use super::framing::{Batch, Finish};
use crate::Error;
use crate::source::RawBlock;

/// Reading pauses while unwritten batches hold more than this for each worker. It is a little more than
/// the tokens of the largest board that a judge allows.
const BATCH_BYTES_PER_WORKER: usize = 5 << 20;
/// It goes on while some worker has no batch at all, up to this much for each worker.
const LARGE_BATCH_BYTES_PER_WORKER: usize = 32 << 20;
/// Solving pauses while unwritten output is more than this for each worker.
const OUTPUT_BYTES_PER_WORKER: usize = 2 << 20;
/// Blocks read but not yet framed, for each worker.
const BLOCKS_PER_WORKER: u64 = 4;

/// A batch with its number in input order, and its weight when it was framed.
pub struct Queued<B> {
    pub number: u64,
    pub weight: usize,
    pub batch: B,
}

pub struct Solved<B> {
    pub queued: Queued<B>,
    pub output: Vec<u8>,
    /// Ends the run once the output is written.
    pub fault: Option<Error>,
}

/// A block's number is its place in input order.
pub enum NextStep<Block, B> {
    Write(Solved<B>),
    Frame(Block),
    Solve(Queued<B>),
    Index(u64, RawBlock),
    ReadAndIndex(u64),
}

pub enum Done<Block, B> {
    Indexed(u64, Block),
    Framed(Vec<B>, Option<Finish>),
    Solved(Solved<B>),
    Written { cases: u64, batch_bytes: usize, output_bytes: usize, fault: Option<Error> },
}

struct Queues<Block, B> {
    unindexed: VecDeque<(u64, RawBlock)>,
    unframed: BTreeMap<u64, Block>,
    unsolved: VecDeque<Queued<B>>,
    unwritten: BTreeMap<u64, Solved<B>>,
    counts: Counts,
    /// Set when framing is over; it is the run's result if no batch fails.
    finish: Option<Finish>,
    is_over: bool,
    has_last_block: bool,
}

#[derive(Default)]
struct Counts {
    blocks_read: u64,
    blocks_framed: u64,
    batches_framed: u64,
    batches_written: u64,
    cases_written: u64,
    batch_bytes: usize,
    output_bytes: usize,
}

pub struct Schedule<Block, B> {
    state: Mutex<Queues<Block, B>>,
    workers: usize,
    file_blocks: u64,
    for_workers: Condvar,
    for_reader: Condvar,
}

impl<Block, B: Batch> Schedule<Block, B> {
    pub fn new(workers: usize, file_blocks: u64) -> Self {
        let state = Mutex::new(Queues {
            unindexed: VecDeque::new(),
            unframed: BTreeMap::new(),
            unsolved: VecDeque::new(),
            unwritten: BTreeMap::new(),
            counts: Counts::default(),
            finish: None,
            is_over: false,
            has_last_block: false,
        });
        Self {
            state,
            workers,
            file_blocks,
            for_workers: Condvar::new(),
            for_reader: Condvar::new(),
        }
    }

    /// Takes in a worker's last result and gives its next step, or `None` when the run is over.
    pub fn wait_for_step(&self, done: Option<Done<Block, B>>) -> Option<NextStep<Block, B>> {
        let mut state = self.take_in(done);
        while !state.is_over {
            if let Some(step) = self.take_step(&mut state) {
                return Some(step);
            }
            self.for_workers.wait(&mut state);
        }
        None
    }

    /// The same, but `None` also when no step is ready.
    pub fn ready_step(&self, done: Option<Done<Block, B>>) -> Option<NextStep<Block, B>> {
        let mut state = self.take_in(done);
        if state.is_over { None } else { self.take_step(&mut state) }
    }

    fn take_in(&self, done: Option<Done<Block, B>>) -> MutexGuard<'_, Queues<Block, B>> {
        let mut state = self.state.lock();
        if let Some(done) = done.filter(|_| !state.is_over) {
            state.record(done);
            self.wake(&state);
        }
        state
    }

    /// A step's own counter moves only when it is done, so one worker at most frames or writes.
    /// Batches start in order, so the one whose turn it is to write is always under way.
    fn take_step(&self, state: &mut Queues<Block, B>) -> Option<NextStep<Block, B>> {
        if let Some(solved) = state.unwritten.remove(&state.counts.batches_written) {
            return Some(NextStep::Write(solved));
        }
        let still_framing = state.finish.is_none();
        if still_framing && let Some(block) = state.unframed.remove(&state.counts.blocks_framed) {
            return Some(NextStep::Frame(block));
        }
        if state.counts.output_bytes < self.workers * OUTPUT_BYTES_PER_WORKER
            && let Some(queued) = state.unsolved.pop_front()
        {
            return Some(NextStep::Solve(queued));
        }
        if still_framing && let Some((number, block)) = state.unindexed.pop_front() {
            return Some(NextStep::Index(number, block));
        }
        if still_framing && state.counts.blocks_read < self.file_blocks && self.has_room(state) {
            state.counts.blocks_read += 1;
            return Some(NextStep::ReadAndIndex(state.counts.blocks_read - 1));
        }
        None
    }

    fn has_room(&self, state: &Queues<Block, B>) -> bool {
        let counts = &state.counts;
        let workers = self.workers as u64;
        let is_one_idle = counts.batches_framed - counts.batches_written < workers;
        let per_worker =
            if is_one_idle { LARGE_BATCH_BYTES_PER_WORKER } else { BATCH_BYTES_PER_WORKER };
        counts.blocks_read - counts.blocks_framed < workers * BLOCKS_PER_WORKER
            && counts.batch_bytes < self.workers * per_worker
    }

    /// Hands in a stream's block.
    pub fn feed(&self, block: RawBlock) {
        let mut state = self.state.lock();
        let number = state.counts.blocks_read;
        state.has_last_block = block.end.is_some();
        state.unindexed.push_back((number, block));
        state.counts.blocks_read += 1;
        self.wake(&state);
    }

    /// Waits until there is room for another of a stream's blocks. False if none is wanted.
    pub fn wait_for_room(&self) -> bool {
        let mut state = self.state.lock();
        loop {
            if state.has_last_block || state.is_over || state.finish.is_some() {
                return false;
            } else if self.has_room(&state) {
                return true;
            }
            self.for_reader.wait(&mut state);
        }
    }

    pub fn has_failed(&self) -> bool {
        matches!(self.state.lock().finish, Some(Err(_)))
    }

    /// Waits until all batches before this one are written. False if the run ends first.
    pub fn wait_for_turn(&self, batch: u64) -> bool {
        let mut state = self.state.lock();
        while !state.is_over && state.counts.batches_written < batch {
            self.for_workers.wait(&mut state);
        }
        !state.is_over
    }

    /// Ends the run now, unless it has ended.
    pub fn abort(&self, error: Error) {
        let mut state = self.state.lock();
        if !state.is_over {
            state.fail(error);
            self.wake(&state);
        }
    }

    /// The cases written, and how the run ended.
    pub fn into_result(self) -> (u64, Finish) {
        let state = self.state.into_inner();
        (state.counts.cases_written, state.finish.unwrap_or(Ok(None)))
    }

    fn wake(&self, state: &Queues<Block, B>) {
        self.for_workers.notify_all();
        if state.is_over || state.finish.is_some() || self.has_room(state) {
            self.for_reader.notify_one();
        }
    }
}

impl<Block, B: Batch> Queues<Block, B> {
    fn record(&mut self, done: Done<Block, B>) {
        match done {
            Done::Indexed(number, block) => drop(self.unframed.insert(number, block)),
            Done::Framed(batches, finish) => {
                self.counts.blocks_framed += 1;
                self.finish = finish;
                for batch in batches {
                    let weight = batch.weight();
                    self.unsolved.push_back(Queued {
                        number: self.counts.batches_framed,
                        weight,
                        batch,
                    });
                    self.counts.batch_bytes += weight;
                    self.counts.batches_framed += 1;
                }
            }
            Done::Solved(solved) => {
                self.counts.output_bytes += solved.output.len();
                self.unwritten.insert(solved.queued.number, solved);
            }
            Done::Written { cases, batch_bytes, output_bytes, fault } => {
                self.counts.batches_written += 1;
                self.counts.cases_written += cases;
                self.counts.batch_bytes -= batch_bytes;
                self.counts.output_bytes -= output_bytes;
                if let Some(fault) = fault {
                    self.fail(fault);
                }
            }
        }
        self.is_over |=
            self.finish.is_some() && self.counts.batches_written == self.counts.batches_framed;
    }

    fn fail(&mut self, error: Error) {
        self.finish = Some(Err(error));
        self.is_over = true;
    }
}
