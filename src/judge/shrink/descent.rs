//! Trying smaller and smaller inputs, several at a time, and keeping those that still fail.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::time::Instant;

use crate::base::Failure;
use crate::engine::ordered;
use crate::judge::run_limits::TrialLimits;
use crate::judge::trial::{Activity, Judge};
use crate::judge::validator::Origin;
use crate::judge::verdict::{Test, Trial, TrialError};
use crate::os::interrupt::was_interrupted;

/// A source of smaller inputs, each of which obeys the problem's rules.
pub trait Proposer {
    /// What it needs to go on from a proposal.
    type Step;

    /// Several may be drawn before any is judged. `None` means that nothing is left to try.
    fn propose(&mut self) -> Result<Option<(Self::Step, Test)>, Failure>;

    /// Goes on from this proposal. Those drawn after it are void.
    fn accept(&mut self, step: Self::Step);
}

/// Why shrinking ended.
#[derive(Clone, Debug, PartialEq)]
pub enum ShrinkEnd {
    /// Nothing smaller that was tried fails.
    Finished,
    OutOfTime,
    Interrupted,
    /// The cases themselves could not be made smaller, for this reason.
    Impossible(String),
}

pub struct Descent<'a> {
    judge: &'a Judge<'a>,
    limits: TrialLimits,
    deadline: Instant,
    runs_left: usize,
    /// The smallest input that was seen to fail. Only the same verdict replaces it.
    pub best: Trial,
    /// The hashes of inputs that did not fail.
    harmless: HashSet<u64>,
    hasher: RandomState,
}

impl<'a> Descent<'a> {
    pub fn new(
        judge: &'a Judge<'a>,
        failed: Trial,
        limits: TrialLimits,
        deadline: Instant,
    ) -> Self {
        Self {
            judge,
            limits,
            deadline,
            runs_left: usize::MAX,
            best: failed,
            harmless: HashSet::new(),
            hasher: RandomState::new(),
        }
    }

    pub fn with_max_runs(self, runs: usize) -> Self {
        Self { runs_left: runs, ..self }
    }

    pub fn follow<P: Proposer>(&mut self, proposer: &mut P) -> Result<ShrinkEnd, Failure> {
        loop {
            self.judge.set_activity(Activity::Shrinking { bytes: self.best.test.input.len() });
            if was_interrupted() {
                return Ok(ShrinkEnd::Interrupted);
            }
            let (mut steps, tests) = self.draw(proposer)?;
            if self.is_spent() {
                return Ok(ShrinkEnd::OutOfTime);
            }
            if tests.is_empty() {
                return Ok(ShrinkEnd::Finished);
            }
            self.runs_left = self.runs_left.saturating_sub(tests.len());
            if let Some(index) = self.first_failing(&tests)? {
                proposer.accept(steps.swap_remove(index));
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.runs_left == 0 || Instant::now() > self.deadline
    }

    /// One new proposal for each thread.
    fn draw<P: Proposer>(&self, proposer: &mut P) -> Result<(Vec<P::Step>, Vec<Test>), Failure> {
        let threads = self.judge.jury.options.thread_count();
        let mut steps = Vec::new();
        let mut tests = Vec::new();
        while tests.len() < threads && !self.is_spent() {
            let Some((step, test)) = proposer.propose()? else { break };
            if self.hash_of(&test).is_none_or(|hash| !self.harmless.contains(&hash)) {
                steps.push(step);
                tests.push(test);
            }
        }
        Ok((steps, tests))
    }

    /// Only short inputs are likely to be proposed twice.
    fn hash_of(&self, test: &Test) -> Option<u64> {
        test.input.in_memory().map(|bytes| self.hasher.hash_one(bytes))
    }

    /// The first in order is taken, not the quickest, so the result does not depend on timing.
    fn first_failing(&mut self, tests: &[Test]) -> Result<Option<usize>, Failure> {
        let judge = self.judge;
        let limits = self.limits;
        let try_if_valid =
            |test: &Test| match judge.jury.objection_to(&test.input, Origin::MadeUp)? {
                None => judge.try_on(test.clone(), &limits).map(Some),
                Some(_) => Ok(None),
            };
        let try_one = |index: usize| (index, try_if_valid(&tests[index]));
        let receive = |(index, result): (usize, Result<Option<Trial>, TrialError>)| {
            let found = match result {
                Ok(Some(trial)) if trial.verdict == self.best.verdict => {
                    self.best = trial;
                    Ok(index)
                }
                Err(TrialError::Fatal(failure)) => Err(failure),
                // An input that the jury cannot judge is of no use either.
                _ => {
                    self.harmless.extend(self.hash_of(&tests[index]));
                    return ControlFlow::Continue(());
                }
            };
            judge.jury.running.halt();
            ControlFlow::Break(found)
        };
        let found = ordered::map(tests.len(), 0..tests.len(), try_one, receive);
        judge.jury.running.resume();
        found.transpose()
    }
}
