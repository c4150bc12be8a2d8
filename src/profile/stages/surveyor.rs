//! One thread's solver, which times each case and takes notes on it.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::ranking::{Cost, Ranking};
use super::tally::BoardTally;
use crate::builtin::Solver;
use crate::builtin::grid::{GridBatch, GridCase, Halt, Halted, Size};
use crate::builtin::jobs::plan::Plan;
use crate::engine::Output;
use crate::engine::probe::{Stage, timed};
use crate::os::thread_cpu_time;

/// Reading any clock would cost a smaller case more than solving it does.
const MIN_TIMED_TOKENS: usize = 256;
/// The thread's CPU time takes a system call to read, which only a case this large hides.
const MIN_CPU_TIMED_TOKENS: usize = 16 << 10;
/// A shorter time may be mostly an interrupt or a first touch of memory.
const MAX_DOUBTED_TIME: Duration = Duration::from_millis(2);
const RETIMINGS: usize = 2;

pub struct Surveyor<'a> {
    plan: &'a Plan<'a>,
    thread: usize,
    solver: Box<dyn Solver>,
    total: &'a Mutex<BoardTally>,
    /// Of all this thread's cases so far.
    costliest: Ranking,
    sizes: Vec<Size>,
    times: Vec<Option<Duration>>,
    /// Where each answer starts.
    offsets: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum CaseClock {
    Untimed,
    Wall,
    ThreadCpu,
}

impl<'a> Surveyor<'a> {
    pub fn new(plan: &'a Plan<'a>, thread: usize, total: &'a Mutex<BoardTally>) -> Self {
        Self {
            plan,
            thread,
            solver: plan.rules.solver(plan.settings, plan.grid.kernel),
            total,
            costliest: Ranking::default(),
            sizes: Vec::new(),
            times: Vec::new(),
            offsets: Vec::new(),
        }
    }

    pub fn solve(&mut self, batch: &GridBatch, output: &mut Output) -> Result<(), Halted> {
        let probe = self.plan.setup.probe;
        let any_is_timed = timed(probe, self.thread, Stage::Tally, || self.note_sizes(batch));
        // Nothing may be spilled before it is counted; batches are small enough for that.
        output.never_spill();
        if any_is_timed {
            batch.try_for_each(|case| self.solve_one(batch.first_case, case, output))?;
        } else {
            // The very loop that `solve` runs: a note taken between tiny cases would distort it.
            self.solver.solve_all(batch, output)?;
        }
        timed(probe, self.thread, Stage::Tally, || self.count(batch.first_case, &output.bytes));
        Ok(())
    }

    /// Starts the notes on a batch, and gives whether any of its cases will be timed.
    fn note_sizes(&mut self, batch: &GridBatch) -> bool {
        self.times.clear();
        self.offsets.clear();
        self.sizes.clear();
        batch.for_each(|case| self.sizes.push(case.size));
        self.answers_vary() || self.sizes.iter().any(|&size| self.tokens(size) >= MIN_TIMED_TOKENS)
    }

    /// If so, even a small case may take long.
    fn answers_vary(&self) -> bool {
        self.plan.rules.answers_vary(self.plan.settings)
    }

    fn tokens(&self, size: Size) -> usize {
        self.plan.grid.layout.case_len(size)
    }

    fn solve_one(
        &mut self,
        first_case: u64,
        case: &GridCase,
        output: &mut Output,
    ) -> Result<(), Halt> {
        let number = first_case + self.offsets.len() as u64;
        let offset = output.bytes.len();
        self.offsets.push(offset);
        let clock = match self.tokens(case.size) {
            tokens if tokens >= MIN_CPU_TIMED_TOKENS || self.answers_vary() => CaseClock::ThreadCpu,
            tokens if tokens >= MIN_TIMED_TOKENS => CaseClock::Wall,
            _ => CaseClock::Untimed,
        };
        let mut cost =
            Cost { case: number, size: case.size, time: self.time(case, clock, output)? };
        let is_doubted = |time| clock == CaseClock::Wall || time < MAX_DOUBTED_TIME;
        if cost.time.is_some_and(is_doubted) && self.costliest.would_take(cost) {
            let probe = self.plan.setup.probe;
            let again = timed(probe, self.thread, Stage::Tally, || self.retime(case, output))?;
            cost.time = cost.time.min(again);
        }
        self.costliest.offer(cost);
        self.times.push(cost.time);
        Ok(())
    }

    fn time(
        &mut self,
        case: &GridCase,
        clock: CaseClock,
        output: &mut Output,
    ) -> Result<Option<Duration>, Halt> {
        let wall_start = (clock == CaseClock::Wall).then(Instant::now);
        let cpu_start = (clock == CaseClock::ThreadCpu).then(thread_cpu_time);
        self.solver.solve(case, output)?;
        let cpu_time = cpu_start.map(|start| thread_cpu_time().saturating_sub(start));
        Ok(cpu_time.or(wall_start.map(|start| start.elapsed())))
    }

    /// The least CPU time of some more runs, whose answers are thrown away.
    fn retime(&mut self, case: &GridCase, output: &mut Output) -> Result<Option<Duration>, Halt> {
        let kept_bytes = output.bytes.len();
        let mut least = Some(Duration::MAX);
        for _ in 0..RETIMINGS {
            least = least.min(self.time(case, CaseClock::ThreadCpu, output)?);
            output.bytes.truncate(kept_bytes);
        }
        Ok(least)
    }

    fn count(&mut self, first_case: u64, answers: &[u8]) {
        if self.offsets.is_empty() {
            self.offsets.push(0);
            self.offsets.extend(memchr::memchr_iter(b'\n', answers).map(|line_end| line_end + 1));
        }
        let rules = self.plan.rules;
        let mut tally = BoardTally::default();
        for (index, (&size, &offset)) in self.sizes.iter().zip(&self.offsets).enumerate() {
            let time = self.times.get(index).copied().flatten();
            let cost = Cost { case: first_case + index as u64, size, time };
            tally.add(cost, rules.kind_of_answer(&answers[offset..]), &rules.facts().judge_limits);
        }
        self.total.lock().merge(tally);
    }
}
