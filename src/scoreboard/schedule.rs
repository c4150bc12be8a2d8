//! Which runs are made, and when.
//!
//! 1. If no limit is given, the solutions that must be in time run first, and set it.
//! 2. All runs that count are made, on every core.
//! 3. Each that is near the limit is repeated alone. That may make more tests count, so 2 comes again.

use std::collections::{HashSet, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::board::{Board, Entrant};
use super::record::Record;
use super::run::{Outcome, Run};
use super::time_limit::{slowest_in_time, times};
use crate::base::Failure;
use crate::engine::unordered;

/// Between these shares of the limit, other runs may have made the difference.
const NEAR_FROM: f64 = 0.85;
const NEAR_UP_TO: f64 = 1.4;
/// Judges allow a run that waits so many limits of wall time.
const FIRST_CUT_OFF: f64 = 2.0;
/// Once a solution has been cut off, so many limits are enough to tell a run from one that is near.
const LATER_CUT_OFF: f64 = 1.6;
/// A run that used less of its wall time than this share was waiting.
const BUSY_SHARE: f64 = 0.1;

/// The runs that have been made, by solution.
pub struct Runs {
    made: Vec<Vec<Option<Run>>>,
    /// For each test, the one whose run stands for it.
    first_of_kind: Vec<usize>,
}

impl Runs {
    /// By test.
    pub fn of(&self, solution: usize) -> Vec<Option<&Run>> {
        self.first_of_kind.iter().map(|&test| self.made[solution][test].as_ref()).collect()
    }

    pub fn of_all(&self) -> Vec<Vec<Option<&Run>>> {
        (0..self.made.len()).map(|solution| self.of(solution)).collect()
    }
}

pub struct Schedule<'a> {
    board: &'a Board<'a>,
    entrants: &'a [&'a Entrant],
    /// `None` until it is known.
    limit: Option<Duration>,
    state: Mutex<State>,
    runs_so_far: &'a AtomicU64,
}

struct State {
    runs: Runs,
    /// By solution: the tests to run, and those that are running.
    waiting: Vec<VecDeque<usize>>,
    running: Vec<HashSet<usize>>,
    failure: Option<Failure>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        board: &'a Board,
        entrants: &'a [&'a Entrant],
        first_of_kind: Vec<usize>,
        runs_so_far: &'a AtomicU64,
    ) -> Self {
        let state = State {
            runs: Runs { made: vec![vec![None; board.tests.len()]; entrants.len()], first_of_kind },
            waiting: vec![VecDeque::new(); entrants.len()],
            running: vec![HashSet::new(); entrants.len()],
            failure: None,
        };
        Self {
            board,
            entrants,
            limit: board.rules.time.limit,
            state: Mutex::new(state),
            runs_so_far,
        }
    }

    pub fn into_runs(self) -> Runs {
        self.state.into_inner().runs
    }

    /// Gives the time limit.
    pub fn run_all(&mut self) -> Result<Duration, Failure> {
        let limit = match self.limit {
            Some(limit) => limit,
            None => self.find_limit()?,
        };
        self.limit = Some(limit);
        loop {
            let has_run_any = self.run_on_every_core()?;
            if !self.repeat_doubtful_runs(limit)? && !has_run_any {
                return Ok(limit);
            }
        }
    }

    fn find_limit(&mut self) -> Result<Duration, Failure> {
        while self.run_on_every_core()? {}
        let rules = &self.board.rules.time;
        let slowest = slowest_in_time(self.entrants, &self.state.get_mut().runs.of_all());
        Ok(slowest.map_or(rules.patience, |bound| rules.limit_for(bound.time)))
    }

    /// Says whether there was anything to run.
    fn run_on_every_core(&self) -> Result<bool, Failure> {
        let mut state = self.state.lock();
        (0..self.entrants.len()).for_each(|solution| self.plan(&mut state, solution));
        let tasks: usize = state.waiting.iter().map(VecDeque::len).sum();
        drop(state);
        unordered::on_each_thread(self.board.threads().min(tasks), &|| {
            while let Some((solution, test, cut_off)) = self.next_task() {
                let run = self.run(solution, test, cut_off);
                self.enter(solution, test, run);
            }
        });
        self.state.lock().failure.take().map_or(Ok(tasks > 0), Err)
    }

    /// Cores work on different solutions where they can, since a failure may spare a solution's other
    /// tests. The slow solutions go first, so that no core is left with one at the end.
    fn next_task(&self) -> Option<(usize, usize, Duration)> {
        let state = &mut *self.state.lock();
        let ready =
            (0..self.entrants.len()).filter(|&solution| !state.waiting[solution].is_empty());
        let solution = ready.filter(|_| state.failure.is_none()).min_by_key(|&solution| {
            (state.running[solution].len(), self.entrants[solution].expectation.slow_on.is_empty())
        })?;
        let test = state.waiting[solution].pop_front()?;
        state.running[solution].insert(test);
        Some((solution, test, self.cut_off(&state.runs.made[solution])))
    }

    /// A run goes on past the limit to show the room there, until one has shown all of it.
    fn cut_off(&self, runs: &[Option<Run>]) -> Duration {
        match self.limit {
            None => self.board.rules.time.patience,
            Some(limit) if runs.iter().flatten().any(|run| run.was_cut_off) => {
                times(limit, LATER_CUT_OFF)
            }
            Some(limit) => self.full_cut_off(limit),
        }
    }

    fn full_cut_off(&self, limit: Duration) -> Duration {
        times(limit, self.board.rules.time.room_above.max(FIRST_CUT_OFF))
    }

    fn run(&self, solution: usize, test: usize, cut_off: Duration) -> Result<Run, Failure> {
        let Entrant { program, expectation, .. } = &self.entrants[solution];
        let program = program.as_ref().expect("only a program is given tests");
        let mut run = Run::make(self.board, &self.board.tests[test], program, cut_off)?;
        if !expectation.needs_messages() {
            run.marks.judge_message = String::new();
        }
        self.runs_so_far.fetch_add(1, Ordering::Relaxed);
        Ok(run)
    }

    fn enter(&self, solution: usize, test: usize, run: Result<Run, Failure>) {
        let mut state = self.state.lock();
        state.running[solution].remove(&test);
        match run {
            Ok(run) => {
                let has_passed =
                    run.outcome_under(self.limit.unwrap_or(Duration::MAX)) == Outcome::Accepted;
                state.runs.made[solution][test] = Some(run);
                if !has_passed {
                    self.plan(&mut state, solution);
                }
            }
            Err(failure) => state.failure = Some(failure),
        }
    }

    /// Works out which tests the solution has yet to run.
    fn plan(&self, state: &mut State, solution: usize) {
        let runs = state.runs.of(solution);
        let mut taken = state.running[solution].clone();
        let wanted = self.wanted_tests(self.entrants[solution], &runs).into_iter();
        let firsts = wanted.map(|test| state.runs.first_of_kind[test]);
        state.waiting[solution] =
            firsts.filter(|&test| runs[test].is_none() && taken.insert(test)).collect();
    }

    fn wanted_tests(&self, entrant: &Entrant, runs: &[Option<&Run>]) -> Vec<usize> {
        let expectation = &entrant.expectation;
        let record = Record::new(self.board, runs, self.limit.unwrap_or(Duration::MAX));
        // No other test can change that verdict, and a checker that hangs would take long on each.
        if entrant.program.is_err() || record.graded.overall.outcome == Outcome::JuryFailed {
            return Vec::new();
        }
        let Some(limit) = self.limit else {
            // One that hangs would take all that time on every test.
            let hangs = runs.iter().flatten().any(|run| run.was_cut_off);
            let mut tests = record.graded.tests;
            tests.retain(|&test| !hangs && expectation.is_quick_on(test));
            return tests;
        };
        let may_need_extra_time =
            expectation.may_have_extra_time && !record.shortfalls(expectation).is_empty();
        let mut tests = record.graded.tests;
        if may_need_extra_time || !expectation.slow_on.is_empty() {
            let longer = times(limit, self.board.rules.time.room_above);
            tests.extend(Record::new(self.board, runs, longer).graded.tests);
        }
        tests
    }

    /// Says whether there were any.
    fn repeat_doubtful_runs(&self, limit: Duration) -> Result<bool, Failure> {
        let mut has_repeated = false;
        for solution in 0..self.entrants.len() {
            while let Some(test) = self.first_doubtful_run(solution, limit) {
                let mut run = self.run(solution, test, self.full_cut_off(limit))?;
                run.was_alone = true;
                self.state.lock().runs.made[solution][test] = Some(run);
                has_repeated = true;
            }
        }
        Ok(has_repeated)
    }

    fn first_doubtful_run(&self, solution: usize, limit: Duration) -> Option<usize> {
        let state = self.state.lock();
        let runs = state.runs.of(solution);
        let expectation = &self.entrants[solution].expectation;
        let is_slow = |run: &Run| run.outcome_under(limit) == Outcome::TimeLimit;
        let is_slow_alone = runs.iter().flatten().any(|run| run.was_alone && is_slow(run));
        // With a core to itself, such a run was not kept waiting by the others.
        let has_own_core =
            thread::available_parallelism().is_ok_and(|cores| self.board.threads() <= cores.get());
        let was_stuck =
            |run: &Run| has_own_core && run.was_cut_off && run.cpu < run.wall.mul_f64(BUSY_SHARE);

        let is_doubtful = |test: usize, run: &Run| {
            let must_be_quick = expectation.is_quick_on(test);
            let has_set_the_limit = must_be_quick && self.board.rules.time.limit.is_none();
            // Wall time that is far above the CPU time may be down to a busy machine.
            let is_near = (run.time >= times(limit, NEAR_FROM) || run.was_cut_off)
                && run.cpu <= times(limit, NEAR_UP_TO)
                && !was_stuck(run);
            let is_a_surprise = is_slow(run) && must_be_quick && !is_slow_alone;
            !run.was_alone && !run.is_untimed && !has_set_the_limit && (is_near || is_a_surprise)
        };
        let mut counted = Record::new(self.board, &runs, limit).graded.tests.into_iter();
        let test = counted.find(|&test| runs[test].is_some_and(|run| is_doubtful(test, run)))?;
        Some(state.runs.first_of_kind[test])
    }
}
