//! Carrying out the schedule's steps.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::probe::{Stage, timed};
use super::schedule::{Done, Schedule, Solved, Step};
use super::{Plan, Sink, Trailing, Worker};
use crate::Error;
use crate::framing::grid::batch::{Halt, Job, Output};
use crate::framing::grid::blame;
use crate::framing::grid::frame::{Framer, ScannedBlock};
use crate::pool::{Pool, lock};
use crate::scan::Scanner;
use crate::source::{FileBlocks, Patience, StreamBlocks};

/// After the last case, a pipe that stays open and silent this long is taken to have ended.
const WAIT_FOR_TRAILING_DATA: Duration = Duration::from_millis(500);

pub struct Run<'a, 's> {
    pub plan: &'a Plan<'a>,
    pub file: Option<&'a FileBlocks>,
    pub patience: &'a Patience,
    pub schedule: Schedule,
    // The schedule lets one worker at a time near these two, so their locks never wait.
    pub framer: Mutex<Framer<'a>>,
    pub sink: Mutex<&'a mut Sink<'s>>,
}

/// Makes sure that when one thread leaves, by a panic too, no other waits for it for ever.
struct Departure<'a>(&'a Schedule, &'a Patience);

impl Drop for Departure<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.abort(Error::System(io::Error::other("a thread panicked")));
        }
        self.1.limit(Duration::ZERO);
    }
}

impl Run<'_, '_> {
    pub fn feed(&self, thread: usize, stream: &mut StreamBlocks) {
        let _departure = Departure(&self.schedule, self.patience);
        while self.schedule.feed(timed(self.plan.probe, thread, Stage::Read, || stream.read())) {}
    }

    pub fn work(&self, thread: usize, mut worker: Worker) {
        let _departure = Departure(&self.schedule, self.patience);
        let probe = self.plan.probe;
        let mut scanner = Scanner::new(self.plan.kernel, self.plan.format.syntax());
        let (texts, token_buffers) = (Pool::default(), Pool::default());
        let mut done = None;
        while let Some(step) = self.schedule.next(done) {
            done = match step {
                Step::Parse(number, raw) => {
                    let read = |file: &FileBlocks| {
                        timed(probe, thread, Stage::Read, || file.read(number, &texts))
                    };
                    raw.or_else(|| self.file.map(read)).map(|raw| {
                        let mut tokens = token_buffers.take();
                        let scanned = timed(probe, thread, Stage::Parse, || {
                            scanner.scan(&raw.text, false, &mut tokens)
                        });
                        Done::Parsed(number, ScannedBlock { raw, tokens, scanned })
                    })
                }
                Step::Frame(block) => {
                    Some(timed(probe, thread, Stage::Frame, || self.frame(block, &mut scanner)))
                }
                Step::Solve(number, job) => Some(timed(probe, thread, Stage::Solve, || {
                    self.solve(number, job, &mut worker)
                })),
                Step::Write(solved) => {
                    Some(timed(probe, thread, Stage::Write, || self.write(solved)))
                }
            };
        }
    }

    fn frame(&self, block: ScannedBlock, scanner: &mut Scanner) -> Done {
        let (mut framer, mut jobs) = (lock(&self.framer), Vec::new());
        let finish = framer.frame(block, scanner, &mut jobs);
        if framer.is_past_the_cases() && self.plan.trailing == Trailing::Warn {
            self.patience.limit(WAIT_FOR_TRAILING_DATA);
        }
        Done::Framed(jobs, finish)
    }

    fn solve(&self, number: u64, mut job: Job, worker: &mut Worker) -> Done {
        let spill = |bytes: &[u8]| {
            if self.schedule.wait_for_turn(number) {
                match lock(&self.sink)(None, bytes) {
                    Ok(()) => return Ok(()),
                    Err(error) => self.schedule.abort(error),
                }
            }
            Err(io::ErrorKind::BrokenPipe.into())
        };
        let mut output = Output { bytes: Vec::new(), spill: Some(&spill) };
        let fault = worker(&job, &mut output).err().map(|halted| {
            job.cases = halted.case - job.first_case;
            let blamed = match halted.reason {
                Halt::BadCase => {
                    blame::fault(self.plan, &job.pieces.slice(halted.tokens), halted.case, false)
                }
                Halt::Disagreement | Halt::Abandoned => None,
            };
            // An abandoned job's run already has its result, so this one is never seen.
            blamed.unwrap_or(Error::Disagreement { case: halted.case })
        });
        Done::Solved(number, Solved { job, output: output.bytes, fault })
    }

    fn write(&self, Solved { job, output, fault }: Solved) -> Done {
        let fault = lock(&self.sink)(Some(&job), &output).err().or(fault);
        self.plan.progress.cases.fetch_add(job.cases, Ordering::Relaxed);
        Done::Written {
            cases: job.cases,
            job_bytes: job.weight(),
            output_bytes: output.len(),
            fault,
        }
    }
}
