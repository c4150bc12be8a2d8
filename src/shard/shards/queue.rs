//! Which cases run next, and the results that wait for their turn to be joined.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;

use super::pace::Pace;
use crate::cases::Stored;
use crate::exec::StderrUse;
use crate::shard::context::ShardingError;
use crate::shard::input::{Intake, ReadSoFar, ReaderState};

const MAX_SHARD_BYTES: u64 = 64 << 20;
/// Behind a slow shard, no more are cut once this much waits.
const MAX_WAITING_MEMORY_BYTES: u64 = 16 << 20;
const MAX_WAITING_FILES: u64 = 128;
const MAX_WAITING_FILE_BYTES: u64 = 2 << 30;
const BYTES_PER_ENTRY: u64 = 512;

/// Cases to run.
#[derive(Debug)]
pub struct Shard {
    pub cases: Range<u64>,
    pub stderr_use: StderrUse,
}

/// What a shard printed.
#[derive(Debug)]
pub struct ShardOutput {
    pub printed: Stored,
    /// So many cases at its start are being run again, and the rest start at this offset.
    pub skipped: Option<(u64, u64)>,
    /// What so many of its last cases print with none before them.
    pub audit: Option<(u64, Stored)>,
}

impl ShardOutput {
    pub fn new(printed: Stored) -> Self {
        Self { printed, skipped: None, audit: None }
    }
}

#[derive(Debug)]
pub enum ShardResult {
    Printed(ShardOutput),
    /// One case passed the time limit, but perhaps only because it had to share a core.
    CrowdedOut,
    Failed(ShardingError),
}

pub struct Queue<'a> {
    intake: &'a Intake,
    state: Mutex<QueueState>,
    is_closed: AtomicBool,
}

struct QueueState {
    pace: Pace,
    first_uncut: u64,
    first_unjoined: u64,
    /// Shards that go before any new one, by their first cases.
    requeued: BTreeMap<u64, Shard>,
    /// By their first cases, each with the case after its last.
    waiting: BTreeMap<u64, (u64, ShardResult)>,
    backlog: Backlog,
    /// Nothing after this case is needed, since the run stops there.
    last_needed: u64,
}

/// What the waiting results hold.
#[derive(Default)]
struct Backlog {
    memory_bytes: u64,
    files: u64,
    file_bytes: u64,
}

impl Backlog {
    fn change(&mut self, result: &ShardResult, apply: fn(u64, u64) -> u64) {
        self.memory_bytes = apply(self.memory_bytes, BYTES_PER_ENTRY);
        let ShardResult::Printed(output) = result else { return };
        for printed in output.audit.iter().map(|(_, audit)| audit).chain([&output.printed]) {
            if printed.in_file().is_some() {
                self.files = apply(self.files, 1);
                self.file_bytes = apply(self.file_bytes, printed.len());
            } else {
                self.memory_bytes = apply(self.memory_bytes, printed.len());
            }
        }
    }

    fn is_full(&self) -> bool {
        self.memory_bytes > MAX_WAITING_MEMORY_BYTES
            || self.files > MAX_WAITING_FILES
            || self.file_bytes > MAX_WAITING_FILE_BYTES
    }
}

/// What the joiner gets next.
pub enum Turn {
    Result(Range<u64>, ShardResult),
    AllJoined,
    Closed,
}

impl<'a> Queue<'a> {
    pub fn new(intake: &'a Intake, pace: Pace) -> Self {
        let state = QueueState {
            pace,
            first_uncut: 1,
            first_unjoined: 1,
            requeued: BTreeMap::new(),
            waiting: BTreeMap::new(),
            backlog: Backlog::default(),
            last_needed: u64::MAX,
        };
        Self { intake, state: Mutex::new(state), is_closed: AtomicBool::new(false) }
    }

    pub fn with_pace<T>(&self, look: impl FnOnce(&mut Pace) -> T) -> T {
        look(&mut self.state.lock().pace)
    }

    /// Ends every run, and every wait for one.
    pub fn close(&self) {
        self.is_closed.store(true, Ordering::SeqCst);
        self.intake.signal.notify();
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Ordering::SeqCst) || self.intake.is_abandoned()
    }

    /// Makes the first shard this long, before any is cut.
    pub fn open_with(&self, cases: u64) {
        self.state.lock().first_uncut = cases + 1;
        self.requeue(1..cases + 1, 1, StderrUse::PassLines);
    }

    /// Waits for a shard to run. There is none once the queue is closed.
    pub fn next_shard(&self) -> Option<Shard> {
        self.intake.signal.wait_for(|| {
            if self.is_closed() {
                return Some(None);
            }
            let so_far = self.intake.so_far();
            let mut state = self.state.lock();
            let shard = match state.requeued.pop_first() {
                Some((_, shard)) => shard,
                None => {
                    Shard { cases: self.cut(&mut state, so_far)?, stderr_use: StderrUse::PassLines }
                }
            };
            (shard.cases.start <= state.last_needed).then_some(Some(shard))
        })
    }

    fn cut(&self, state: &mut QueueState, so_far: ReadSoFar) -> Option<Range<u64>> {
        while let Some((end, _)) = state.waiting.get(&state.first_uncut) {
            state.first_uncut = *end;
        }
        let first = state.first_uncut.max(state.first_unjoined);
        // Until the input ends, the last case read may be the one that gets the ending.
        let end = so_far.cases + u64::from(so_far.reader == ReaderState::Done);
        let is_held_back = state.backlog.is_full() && first != state.first_unjoined;
        if first >= end || first > state.last_needed || is_held_back {
            return None;
        }
        let mut cases = state.pace.shard_cases(so_far.cases);
        let weight_before = |case| self.intake.spool.weight_before(case);
        while cases > 1 && weight_before(first + cases) - weight_before(first) > MAX_SHARD_BYTES {
            cases /= 2;
        }
        let fair_share = state.pace.fair_share(end - first, so_far.cases).min(end - first);
        if cases > fair_share && so_far.reader == ReaderState::Reading {
            return None;
        }
        let next_known = state.waiting.range(first..).next().map_or(end, |(&case, _)| case);
        state.first_uncut = next_known.min(first + cases.min(fair_share));
        Some(first..state.first_uncut)
    }

    /// Has `cases` run again, in up to so many shards.
    pub fn requeue(&self, cases: Range<u64>, pieces: u64, stderr_use: StderrUse) {
        let step = (cases.end - cases.start).div_ceil(pieces);
        let mut state = self.state.lock();
        for first in cases.clone().step_by(step as usize) {
            let shard = Shard { cases: first..cases.end.min(first + step), stderr_use };
            state.requeued.insert(first, shard);
        }
        drop(state);
        self.intake.signal.notify();
    }

    pub fn hand_in(&self, cases: Range<u64>, result: ShardResult) {
        let mut state = self.state.lock();
        if matches!(result, ShardResult::Failed(_)) {
            state.last_needed = state.last_needed.min(cases.start);
        }
        state.backlog.change(&result, u64::saturating_add);
        state.waiting.insert(cases.start, (cases.end, result));
        drop(state);
        self.intake.signal.notify();
    }

    /// Waits for the result that starts at `first`. All the cases before it must have been joined.
    pub fn next_turn(&self, first: u64) -> Turn {
        self.state.lock().first_unjoined = first;
        self.intake.finish_before(first);
        self.intake.signal.wait_for(|| {
            let so_far = self.intake.so_far();
            if self.is_closed() {
                return Some(Turn::Closed);
            }
            if so_far.reader == ReaderState::Done && first > so_far.cases {
                return Some(Turn::AllJoined);
            }
            let mut state = self.state.lock();
            let (end, result) = state.waiting.remove(&first)?;
            state.backlog.change(&result, u64::saturating_sub);
            state.first_uncut = state.first_uncut.max(end);
            Some(Turn::Result(first..end, result))
        })
    }
}
