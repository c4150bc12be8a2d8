//! Who does what next, and when reading must wait. All shared state is here, behind one lock that is
//! held only to hand steps out and take results in.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::Error;
use crate::framing::grid::batch::Job;
use crate::framing::grid::frame::{Finish, ScannedBlock};
use crate::pool::lock;
use crate::source::RawBlock;

/// Reading pauses while unwritten jobs hold more than this for each worker. It is a little more than
/// the tokens of the largest board that a judge allows.
const JOB_BYTES_PER_WORKER: usize = 5 << 20;
/// Solving pauses while unwritten output is more than this for each worker.
const OUTPUT_BYTES_PER_WORKER: usize = 2 << 20;
/// Blocks read but not yet framed, for each worker.
const BLOCKS_PER_WORKER: u64 = 4;

pub struct Solved {
    pub job: Job,
    pub output: Vec<u8>,
    /// Ends the run once the output is written.
    pub fault: Option<Error>,
}

/// Blocks and jobs each carry their number in input order.
pub enum Step {
    Write(Solved),
    Frame(ScannedBlock),
    Solve(u64, Job),
    /// A file's block is still to be read.
    Parse(u64, Option<RawBlock>),
}

pub enum Done {
    Parsed(u64, ScannedBlock),
    Framed(Vec<Job>, Option<Finish>),
    Solved(u64, Solved),
    Written { cases: u64, job_bytes: usize, output_bytes: usize, fault: Option<Error> },
}

#[derive(Default)]
struct State {
    file_blocks: u64,
    blocks_read: u64,
    unparsed: VecDeque<(u64, RawBlock)>,
    unframed: BTreeMap<u64, ScannedBlock>,
    blocks_framed: u64,
    /// Set when framing is over; it is the run's result if no job fails.
    finish: Option<Finish>,
    jobs_framed: u64,
    unsolved: VecDeque<(u64, Job)>,
    unwritten: BTreeMap<u64, Solved>,
    jobs_written: u64,
    cases_written: u64,
    job_bytes: usize,
    output_bytes: usize,
    is_over: bool,
    sleeping_workers: usize,
    reader_sleeps: bool,
}

pub struct Schedule {
    state: Mutex<State>,
    workers: usize,
    for_workers: Condvar,
    for_reader: Condvar,
}

impl Schedule {
    pub fn new(workers: usize, file_blocks: u64) -> Self {
        let state = Mutex::new(State { file_blocks, ..State::default() });
        Self { state, workers, for_workers: Condvar::new(), for_reader: Condvar::new() }
    }

    /// Takes in a worker's last result and gives its next step, or `None` when the run is over.
    pub fn next(&self, done: Option<Done>) -> Option<Step> {
        let mut state = lock(&self.state);
        if let Some(done) = done.filter(|_| !state.is_over) {
            state.record(done);
            self.wake(&state);
        }
        while !state.is_over {
            if let Some(step) = self.take_step(&mut state) {
                return Some(step);
            }
            state = self.sleep(state);
        }
        None
    }

    /// A step's own counter moves only when it is done, so one worker at most frames or writes.
    /// Jobs start in order, so the one whose turn it is to write is always under way.
    fn take_step(&self, state: &mut State) -> Option<Step> {
        if let Some(solved) = state.unwritten.remove(&state.jobs_written) {
            return Some(Step::Write(solved));
        }
        let still_framing = state.finish.is_none();
        if still_framing && let Some(block) = state.unframed.remove(&state.blocks_framed) {
            return Some(Step::Frame(block));
        }
        if state.output_bytes < self.workers * OUTPUT_BYTES_PER_WORKER
            && let Some((number, job)) = state.unsolved.pop_front()
        {
            return Some(Step::Solve(number, job));
        }
        if still_framing && let Some((number, block)) = state.unparsed.pop_front() {
            return Some(Step::Parse(number, Some(block)));
        }
        if still_framing && state.blocks_read < state.file_blocks && self.has_room(state) {
            state.blocks_read += 1;
            return Some(Step::Parse(state.blocks_read - 1, None));
        }
        None
    }

    fn has_room(&self, state: &State) -> bool {
        state.blocks_read - state.blocks_framed < self.workers as u64 * BLOCKS_PER_WORKER
            && state.job_bytes < self.workers * JOB_BYTES_PER_WORKER
    }

    /// Hands in a stream's block, and waits until there is room for another. False if none is wanted.
    pub fn feed(&self, block: RawBlock) -> bool {
        let mut state = lock(&self.state);
        let (number, is_last) = (state.blocks_read, block.end.is_some());
        state.unparsed.push_back((number, block));
        state.blocks_read += 1;
        self.wake(&state);
        loop {
            if is_last || state.is_over || state.finish.is_some() {
                return false;
            } else if self.has_room(&state) {
                return true;
            }
            state.reader_sleeps = true;
            state = self.for_reader.wait(state).unwrap_or_else(PoisonError::into_inner);
            state.reader_sleeps = false;
        }
    }

    /// Waits until all jobs before this one are written. False if the run ends first.
    pub fn wait_for_turn(&self, job: u64) -> bool {
        let mut state = lock(&self.state);
        while !state.is_over && state.jobs_written < job {
            state = self.sleep(state);
        }
        !state.is_over
    }

    /// Ends the run now, unless it has ended.
    pub fn abort(&self, error: Error) {
        let mut state = lock(&self.state);
        if !state.is_over {
            (state.finish, state.is_over) = (Some(Err(error)), true);
            self.wake(&state);
        }
    }

    /// The cases written, and how the run ended.
    pub fn into_result(self) -> (u64, Finish) {
        let state = self.state.into_inner().unwrap_or_else(PoisonError::into_inner);
        (state.cases_written, state.finish.unwrap_or(Ok(None)))
    }

    fn sleep<'a>(&self, mut state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        state.sleeping_workers += 1;
        state = self.for_workers.wait(state).unwrap_or_else(PoisonError::into_inner);
        state.sleeping_workers -= 1;
        state
    }

    /// A wake-up is a system call even when nobody waits, hence the counts.
    fn wake(&self, state: &State) {
        if state.sleeping_workers > 0 {
            self.for_workers.notify_all();
        }
        if state.reader_sleeps && (state.is_over || state.finish.is_some() || self.has_room(state))
        {
            self.for_reader.notify_one();
        }
    }
}

impl State {
    fn record(&mut self, done: Done) {
        match done {
            Done::Parsed(number, block) => drop(self.unframed.insert(number, block)),
            Done::Framed(jobs, finish) => {
                self.blocks_framed += 1;
                self.finish = finish;
                for job in jobs {
                    self.job_bytes += job.weight();
                    self.unsolved.push_back((self.jobs_framed, job));
                    self.jobs_framed += 1;
                }
            }
            Done::Solved(number, solved) => {
                self.output_bytes += solved.output.len();
                self.unwritten.insert(number, solved);
            }
            Done::Written { cases, job_bytes, output_bytes, fault } => {
                self.jobs_written += 1;
                self.cases_written += cases;
                self.job_bytes -= job_bytes;
                self.output_bytes -= output_bytes;
                if let Some(fault) = fault {
                    (self.finish, self.is_over) = (Some(Err(fault)), true);
                }
            }
        }
        self.is_over |= self.finish.is_some() && self.jobs_written == self.jobs_framed;
    }
}
