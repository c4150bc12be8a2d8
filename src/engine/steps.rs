//! Carrying out the schedule's steps.

use std::io;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::Mutex;

use super::framing::{Batch, Framer, Framing};
use super::output::Output;
use super::probe::{Probe, Stage, timed, timed_on_cases};
use super::schedule::{Done, NextStep, Queued, Schedule, Solved};
use super::sink::Sink;
use crate::Error;
use crate::base::Pool;
use crate::source::{FileBlocks, Progress, RawBlock, SilenceLimit, StreamBlocks};

/// After the last case, a pipe that stays open and silent this long is taken to have ended.
const WAIT_FOR_TRAILING_DATA: Duration = Duration::from_millis(500);

/// Works on batches; each thread makes its own, which holds that thread's scratch.
///
/// Its error, of any kind, ends the run once the output that it left has been written.
pub type Worker<'a, B> = Box<dyn FnMut(&mut B, &mut Output) -> Result<(), Error> + 'a>;

pub struct Steps<'a, 'w, F: Framing> {
    pub probe: Option<&'a dyn Probe>,
    pub progress: &'a Progress,
    pub framing: &'a F,
    pub file: Option<&'a FileBlocks>,
    pub silence_limit: &'a SilenceLimit,
    /// A checksum comes last, so a run that ends well does not call off its reader.
    pub must_read_to_the_end: bool,
    pub new_worker: &'a (dyn Fn(usize) -> Worker<'w, F::Batch> + Sync),
    pub schedule: Schedule<F::Block, F::Batch>,
    // The schedule lets one worker at a time near these two, so their locks never wait.
    pub framer: Mutex<&'a mut dyn Framer<F>>,
    pub sink: Mutex<&'a mut dyn Sink<F::Batch>>,
}

/// What one thread keeps from step to step.
struct ThreadState<'w, F: Framing> {
    thread: usize,
    worker: Worker<'w, F::Batch>,
    scratch: F::Scratch,
    buffers: Pool<Vec<u8>>,
}

/// Makes sure that when one thread leaves, by a panic too, no other waits for it for ever.
struct ReleaseOthersOnDrop<'s, 'a, 'w, F: Framing>(&'s Steps<'a, 'w, F>);

impl<F: Framing> Drop for ReleaseOthersOnDrop<'_, '_, '_, F> {
    fn drop(&mut self) {
        let steps = self.0;
        if std::thread::panicking() {
            steps.schedule.abort(Error::System(io::Error::other("a thread panicked")));
        }
        if !steps.must_read_to_the_end || steps.schedule.has_failed() {
            steps.silence_limit.shorten_to(Duration::ZERO);
        }
    }
}

impl<'w, F: Framing> Steps<'_, 'w, F> {
    /// Reads a stream for the workers.
    pub fn feed(&self, thread: usize, stream: &mut StreamBlocks) {
        let _guard = ReleaseOthersOnDrop(self);
        loop {
            let block = timed(self.probe, thread, Stage::Read, || stream.read());
            self.schedule.feed(block);
            if !self.schedule.wait_for_room() {
                return;
            }
        }
    }

    pub fn work(&self, thread: usize) {
        let _guard = ReleaseOthersOnDrop(self);
        let mut state = self.new_thread_state(thread);
        let mut done = None;
        while let Some(step) = self.schedule.wait_for_step(done) {
            done = Some(self.carry_out(step, &mut state));
        }
    }

    /// Does it all, for when the system gives no second thread.
    pub fn feed_and_work(&self, stream: &mut StreamBlocks) {
        let _guard = ReleaseOthersOnDrop(self);
        let mut state = self.new_thread_state(0);
        while self.schedule.wait_for_room() {
            self.schedule.feed(timed(self.probe, 0, Stage::Read, || stream.read()));
            let mut done = None;
            while let Some(step) = self.schedule.ready_step(done) {
                done = Some(self.carry_out(step, &mut state));
            }
        }
    }

    fn new_thread_state(&self, thread: usize) -> ThreadState<'w, F> {
        ThreadState {
            thread,
            worker: (self.new_worker)(thread),
            scratch: self.framing.new_scratch(),
            buffers: Pool::default(),
        }
    }

    fn carry_out(
        &self,
        step: NextStep<F::Block, F::Batch>,
        state: &mut ThreadState<F>,
    ) -> Done<F::Block, F::Batch> {
        let thread = state.thread;
        match step {
            NextStep::ReadAndIndex(number) => {
                let file = self.file.expect("only a file has blocks for the workers to read");
                let raw =
                    timed(self.probe, thread, Stage::Read, || file.read(number, &state.buffers));
                self.index(number, raw, state)
            }
            NextStep::Index(number, raw) => self.index(number, raw, state),
            NextStep::Frame(block) => {
                timed(self.probe, thread, Stage::Frame, || self.frame(block, state))
            }
            NextStep::Solve(queued) => {
                let cases = case_numbers(&queued.batch);
                timed_on_cases(self.probe, thread, Stage::Solve, cases, || {
                    self.solve(queued, state)
                })
            }
            NextStep::Write(solved) => {
                let cases = case_numbers(&solved.queued.batch);
                timed_on_cases(self.probe, thread, Stage::Write, cases, || self.write(solved))
            }
        }
    }

    fn index(
        &self,
        number: u64,
        raw: RawBlock,
        state: &mut ThreadState<F>,
    ) -> Done<F::Block, F::Batch> {
        let block = timed(self.probe, state.thread, Stage::Parse, || {
            self.framing.index(raw, &mut state.scratch)
        });
        Done::Indexed(number, block)
    }

    fn frame(&self, block: F::Block, state: &mut ThreadState<F>) -> Done<F::Block, F::Batch> {
        let mut framer = self.framer.lock();
        let mut batches = Vec::new();
        let finish = framer.frame(block, &mut state.scratch, &mut batches);
        if framer.may_stop_waiting() {
            self.silence_limit.shorten_to(WAIT_FOR_TRAILING_DATA);
        }
        Done::Framed(batches, finish)
    }

    fn solve(
        &self,
        mut queued: Queued<F::Batch>,
        state: &mut ThreadState<F>,
    ) -> Done<F::Block, F::Batch> {
        let number = queued.number;
        let spill = |bytes: &[u8]| {
            if self.schedule.wait_for_turn(number) {
                match self.sink.lock().write(bytes) {
                    Ok(()) => return Ok(()),
                    Err(error) => self.schedule.abort(error),
                }
            }
            Err(io::ErrorKind::BrokenPipe.into())
        };
        let mut output = Output { bytes: Vec::new(), spill: Some(&spill) };
        let fault = (state.worker)(&mut queued.batch, &mut output).err();
        Done::Solved(Solved { queued, output: output.bytes, fault })
    }

    fn write(&self, mut solved: Solved<F::Batch>) -> Done<F::Block, F::Batch> {
        let batch = &mut solved.queued.batch;
        let written = self.sink.lock().finish_batch(batch, &solved.output);
        self.progress.cases.fetch_add(batch.cases(), Ordering::Relaxed);
        Done::Written {
            cases: batch.cases(),
            batch_bytes: solved.queued.weight,
            output_bytes: solved.output.len(),
            fault: written.err().or(solved.fault),
        }
    }
}

fn case_numbers(batch: &impl Batch) -> std::ops::Range<u64> {
    batch.first_case()..batch.first_case() + batch.cases()
}
