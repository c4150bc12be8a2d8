//! The reader of one input, and what the other threads may know of how far it is.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::Mutex;

use super::signal::Signal;
use super::smallest::{SAMPLES, Smallest};
use crate::base::Failure;
use crate::cases::Spool;
use crate::engine::{CaseTexts, Envelope, Part};
use crate::shard::job::{RunJob, RunProgress, RunSettings, Splitting};
use crate::{Diagnostic, Error, Input};

/// An input up to this size is kept to the end, so that it can still be run whole.
const KEPT_BYTES: u64 = 1 << 30;
/// Reading pauses this far ahead of the output, or further with many processes.
const READ_AHEAD_BYTES: u64 = 512 << 20;
const READ_AHEAD_BYTES_PER_PROCESS: u64 = 64 << 20;
/// The small cases to learn from are sought among this many, or in this many bytes.
const SAMPLED_CASES: u64 = 4096;
const SAMPLED_BYTES: u64 = 64 << 20;
/// More threads than this find cases no faster than they can be stored.
const MAX_READING_THREADS: usize = 4;

pub struct Intake {
    pub spool: Spool,
    pub signal: Signal,
    state: Mutex<IntakeState>,
    read_ahead_bytes: u64,
    /// Every case before this one has its output.
    first_needed: AtomicU64,
    keeps_all: AtomicBool,
    is_abandoned: AtomicBool,
}

#[derive(Default)]
struct IntakeState {
    so_far: ReadSoFar,
    envelope: Arc<Envelope>,
    smallest: Smallest,
    warnings: Vec<Diagnostic>,
    failure: Option<Failure>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadSoFar {
    pub cases: u64,
    pub reader: ReaderState,
    /// The first case that states its number in a way that numbering afresh would not bring back.
    pub misnumbered: Option<u64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ReaderState {
    #[default]
    Reading,
    /// It is far enough ahead.
    Paused,
    Done,
}

impl Intake {
    pub fn new(settings: &RunSettings) -> Self {
        if settings.splitting != Splitting::Trusted {
            return Self::keeping_all();
        }
        let for_processes = settings.processes as u64 * READ_AHEAD_BYTES_PER_PROCESS;
        Self {
            spool: Spool::default(),
            read_ahead_bytes: READ_AHEAD_BYTES.max(for_processes),
            keeps_all: AtomicBool::new(false),
            ..Self::keeping_all()
        }
    }

    /// One that never pauses, and frees nothing.
    pub fn keeping_all() -> Self {
        Self {
            spool: Spool::keeping_all(),
            signal: Signal::default(),
            state: Mutex::default(),
            read_ahead_bytes: u64::MAX,
            first_needed: AtomicU64::new(1),
            keeps_all: AtomicBool::new(true),
            is_abandoned: AtomicBool::new(false),
        }
    }

    /// The reading thread's whole work.
    pub fn read(&self, job: &RunJob, input: Input, progress: &RunProgress) {
        let threads = job.options.thread_count().min(MAX_READING_THREADS);
        let options = job.options.clone().threads(threads);
        let result = job.problem.split(input, &options, &mut |cases| {
            progress.read.fetch_add(cases.len() as u64, Ordering::Relaxed);
            self.receive(&cases).map_err(Error::Write)
        });
        let mut state = self.state.lock();
        match result {
            Ok(split) => {
                state.envelope = split.envelope;
                state.warnings = split.summary.warnings;
                state.so_far.reader = ReaderState::Done;
                progress.has_read_all.store(true, Ordering::Relaxed);
            }
            Err(_) if self.is_abandoned() => {}
            Err(error) => {
                state.failure = Some(match error {
                    Error::Write(error) => Failure::of_temporary_file(error),
                    error => Failure::of(error, job.input_name, job.output_name),
                });
                self.is_abandoned.store(true, Ordering::SeqCst);
            }
        }
        drop(state);
        self.signal.notify();
    }

    fn receive(&self, cases: &CaseTexts) -> io::Result<()> {
        if cases.len() == 0 {
            return Ok(());
        }
        self.spool.append(cases)?;
        let misnumbered = first_misnumbered(cases);
        let is_sampled = !self.has_sampled(cases.first_case - 1);
        let mut state = self.state.lock();
        if is_sampled {
            for case in cases.iter().take_while(|case| case.number <= SAMPLED_CASES) {
                state.smallest.consider(&case);
            }
        }
        state.envelope = cases.envelope.clone();
        state.so_far.cases += cases.len() as u64;
        state.so_far.misnumbered = state.so_far.misnumbered.or(misnumbered);
        drop(state);
        if self.is_far_ahead() {
            self.state.lock().so_far.reader = ReaderState::Paused;
            self.signal.notify();
            self.signal.wait_for(|| (self.is_abandoned() || !self.is_far_ahead()).then_some(()));
            self.state.lock().so_far.reader = ReaderState::Reading;
        }
        self.signal.notify();
        if self.is_abandoned() { Err(io::ErrorKind::Interrupted.into()) } else { Ok(()) }
    }

    fn is_far_ahead(&self) -> bool {
        let cases = self.so_far().cases;
        let first_needed = self.first_needed.load(Ordering::SeqCst);
        // The last case read is never handed out, as it may be the last of all.
        if self.keeps_all.load(Ordering::SeqCst) || cases < first_needed + SAMPLES as u64 {
            return false;
        }
        let needed = self.spool.weight_before(cases + 1) - self.spool.weight_before(first_needed);
        needed > self.read_ahead_bytes
    }

    fn has_sampled(&self, cases: u64) -> bool {
        let has_enough_bytes = self.spool.weight_before(cases + 1) >= SAMPLED_BYTES;
        cases >= SAMPLED_CASES || cases > SAMPLES as u64 && has_enough_bytes
    }

    pub fn so_far(&self) -> ReadSoFar {
        self.state.lock().so_far
    }

    pub fn envelope(&self) -> Arc<Envelope> {
        self.state.lock().envelope.clone()
    }

    /// Waits until there are enough cases to choose small ones from, or the input has ended.
    pub fn wait_for_samples(&self) -> Result<ReadSoFar, Failure> {
        self.wait_until(|so_far| self.has_sampled(so_far.cases))
    }

    /// Waits to see whether the input ends within about so many bytes.
    pub fn ends_within(&self, bytes: u64) -> Result<bool, Failure> {
        let is_longer = |so_far: ReadSoFar| self.spool.weight_before(so_far.cases + 1) > bytes;
        self.wait_until(is_longer).map(|so_far| !is_longer(so_far))
    }

    /// There must be a case.
    pub fn smallest_cases(&self) -> [u64; SAMPLES] {
        self.state.lock().smallest.numbers()
    }

    /// Reads to the end, freeing nothing more, and gives the count of cases.
    pub fn wait_for_all(&self) -> Result<u64, Failure> {
        self.keeps_all.store(true, Ordering::SeqCst);
        self.signal.notify();
        Ok(self.wait_until(|_| false)?.cases)
    }

    fn wait_until(&self, is_enough: impl Fn(ReadSoFar) -> bool) -> Result<ReadSoFar, Failure> {
        self.signal.wait_for(|| {
            let so_far = self.so_far();
            if self.is_abandoned() {
                return Some(Err(Self::abandonment()));
            }
            (so_far.reader == ReaderState::Done || is_enough(so_far)).then_some(Ok(so_far))
        })
    }

    /// Notes that every case before `case` has its output.
    pub fn finish_before(&self, case: u64) {
        self.first_needed.store(case, Ordering::SeqCst);
        if !self.keeps_all.load(Ordering::SeqCst) && self.spool.weight_before(case) > KEPT_BYTES {
            self.spool.free_before(case);
        }
        self.signal.notify();
    }

    /// Ends all work on this input.
    pub fn abandon(&self) {
        self.is_abandoned.store(true, Ordering::SeqCst);
        self.signal.notify();
    }

    pub fn is_abandoned(&self) -> bool {
        self.is_abandoned.load(Ordering::SeqCst)
    }

    /// What work ends with when the reader has failed. The reader's own failure then replaces it.
    pub fn abandonment() -> Failure {
        Error::Read(io::ErrorKind::Interrupted.into()).into()
    }

    /// The reader's warnings or its failure, once its thread has ended.
    pub fn take_result(&self) -> Result<Vec<Diagnostic>, Failure> {
        let mut state = self.state.lock();
        match state.failure.take() {
            Some(failure) => Err(failure),
            None => Ok(std::mem::take(&mut state.warnings)),
        }
    }

    /// Writes a whole input of `cases`.
    pub fn write_input(&self, cases: Range<u64>, output: &mut dyn Write) -> io::Result<()> {
        let so_far = self.so_far();
        let is_last = so_far.reader == ReaderState::Done && cases.end > so_far.cases;
        let envelope = self.envelope();
        envelope.write_head(cases.end - cases.start, output)?;
        self.spool.write_cases(cases, 1, output)?;
        envelope.write_ending(if is_last { Part::Last } else { Part::NotLast }, output)
    }

    /// Writes all of an input that has been read to its end.
    pub fn write_whole(&self, output: &mut dyn Write) -> io::Result<()> {
        let cases = self.so_far().cases;
        let envelope = self.envelope();
        envelope.write_head(cases, output)?;
        self.spool.write_all(cases, output)?;
        envelope.write_ending(Part::Last, output)
    }
}

fn first_misnumbered(cases: &CaseTexts) -> Option<u64> {
    let mut digits = itoa::Buffer::new();
    for case in cases.iter() {
        if case.text[case.own_number?] != *digits.format(case.number).as_bytes() {
            return Some(case.number);
        }
    }
    None
}
