//! Solving with the probes on, while counting what the data holds.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::jobs::plan::Plan;
use crate::jobs::run_grid::run;
use crate::engine::probe::{Probe, Stage, Timings, timed};
use crate::engine::{Output, WriteTo};
use crate::framing::grid::{GridBatch, GridWorker, Halted, Limits, Size, Trailing};
use crate::pool::lock;
use crate::problems::Solver;
use crate::{Error, Input, Options, Problem, Summary};

const COSTLIEST_KEPT: usize = 5;
/// Reading the clock would cost a smaller case more than solving it does.
const MIN_TIMED_TOKENS: usize = 256;

pub struct Profile {
    pub summary: Summary,
    pub wall: Duration,
    pub timings: Timings,
    pub survey: Survey,
}

/// Ordered by cost: time where it was measured, then size, then the earlier case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub time: Option<Duration>,
    pub cells: usize,
    pub case: Reverse<u64>,
    pub size: Size,
}

#[derive(Default)]
pub struct Survey {
    /// At index `k`, the cases of more than `2^(k-1)` and at most `2^k` cells.
    pub sizes: [u64; 32],
    pub answers: BTreeMap<&'static str, u64>,
    /// The costliest first.
    pub costliest: Vec<Cost>,
    /// Cases whose size the judge allows and that have its smallest side, its largest, or its largest board.
    pub at_min_side: u64,
    pub at_max_side: u64,
    pub at_max_board: u64,
    pub beyond_limits: u64,
}

impl Survey {
    fn add(&mut self, cost: Cost, answer: &'static str, limits: &Limits) {
        let Size { rows, cols } = cost.size;
        self.sizes[cost.cells.next_power_of_two().ilog2() as usize] += 1;
        *self.answers.entry(answer).or_default() += 1;
        let is_allowed = limits.allows(cost.size);
        self.beyond_limits += u64::from(!is_allowed);
        self.at_min_side += u64::from(is_allowed && rows.min(cols) == limits.min_side);
        self.at_max_side += u64::from(is_allowed && rows.max(cols) == limits.max_side);
        self.at_max_board += u64::from(is_allowed && rows.min(cols) == limits.max_side);
        self.rank(cost);
    }

    fn rank(&mut self, cost: Cost) {
        if self.costliest.get(COSTLIEST_KEPT - 1).is_none_or(|last| *last < cost) {
            self.costliest.insert(self.costliest.partition_point(|other| *other > cost), cost);
            self.costliest.truncate(COSTLIEST_KEPT);
        }
    }

    fn merge(&mut self, other: Self) {
        self.sizes.iter_mut().zip(other.sizes).for_each(|(total, count)| *total += count);
        other
            .answers
            .into_iter()
            .for_each(|(answer, count)| *self.answers.entry(answer).or_default() += count);
        other.costliest.into_iter().for_each(|cost| self.rank(cost));
        self.at_min_side += other.at_min_side;
        self.at_max_side += other.at_max_side;
        self.at_max_board += other.at_max_board;
        self.beyond_limits += other.beyond_limits;
    }
}

/// One thread's solver, and its notes on the current batch's cases.
struct Surveyor<'a> {
    plan: &'a Plan<'a>,
    thread: usize,
    solver: Box<dyn Solver>,
    total: &'a Mutex<Survey>,
    sizes: Vec<Size>,
    times: Vec<Option<Duration>>,
    /// Where each answer starts.
    offsets: Vec<usize>,
}

impl Surveyor<'_> {
    fn solve(&mut self, batch: &GridBatch, output: &mut Output) -> Result<(), Halted> {
        let (plan, answers_vary) = (self.plan, self.plan.rules.answers_vary(self.plan.settings));
        let is_timed =
            |size: Size| answers_vary || plan.grid.layout.case_len(size) >= MIN_TIMED_TOKENS;
        let any_is_timed = timed(plan.setup.probe, self.thread, Stage::Tally, || {
            self.sizes.clear();
            batch.for_each(|case| self.sizes.push(case.size));
            self.sizes.iter().copied().any(is_timed)
        });
        self.times.clear();
        self.offsets.clear();
        // Nothing may be spilled before it is counted; batches are small enough for that.
        output.never_spill();
        if any_is_timed {
            batch.try_for_each(|case| {
                self.offsets.push(output.bytes.len());
                let start = is_timed(case.size).then(Instant::now);
                let result = self.solver.solve(case, output);
                self.times.push(start.map(|start| start.elapsed()));
                result
            })?;
        } else {
            // The very loop that `solve` runs: any note taken between tiny cases would distort their time.
            self.solver.solve_all(batch, output)?;
        }
        timed(plan.setup.probe, self.thread, Stage::Tally, || {
            self.count(batch.first_case, &output.bytes)
        });
        Ok(())
    }

    fn count(&mut self, first_case: u64, answers: &[u8]) {
        if self.offsets.is_empty() {
            self.offsets.push(0);
            self.offsets.extend(memchr::memchr_iter(b'\n', answers).map(|line_end| line_end + 1));
        }
        let (rules, mut survey) = (self.plan.rules, Survey::default());
        for (index, (&size, &offset)) in self.sizes.iter().zip(&self.offsets).enumerate() {
            let (time, case) =
                (self.times.get(index).copied().flatten(), Reverse(first_case + index as u64));
            let cost = Cost { time, cells: size.cells(), case, size };
            survey.add(cost, rules.kind_of_answer(&answers[offset..]), &rules.facts().judge_limits);
        }
        lock(self.total).merge(survey);
    }
}

/// Answers are written to `output`, so that the write stage is a real one.
pub fn profile(
    problem: Problem,
    input: Input,
    output: &mut (dyn std::io::Write + Send),
    options: &Options,
) -> Result<Profile, Error> {
    let probe = Probe { origin: Instant::now(), timings: Mutex::default() };
    let mut plan = options.plan(problem, Trailing::Warn)?;
    plan.setup.probe = Some(&probe);
    let total = Mutex::new(Survey::default());
    let new_worker = |thread| -> GridWorker {
        let solver = plan.rules.solver(plan.settings, plan.grid.kernel);
        let mut surveyor = Surveyor {
            plan: &plan,
            thread,
            solver,
            total: &total,
            sizes: Vec::new(),
            times: Vec::new(),
            offsets: Vec::new(),
        };
        Box::new(move |batch, output| surveyor.solve(batch, output))
    };
    let summary = run(&plan, input, &new_worker, &mut WriteTo(output))?;
    let (wall, mut timings) = (probe.origin.elapsed(), std::mem::take(&mut *lock(&probe.timings)));
    for totals in &mut timings.totals {
        totals[Stage::Solve as usize] -= totals[Stage::Tally as usize];
    }
    let survey = std::mem::take(&mut *lock(&total));
    Ok(Profile { summary, wall, timings, survey })
}
