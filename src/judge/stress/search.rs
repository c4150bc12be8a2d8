//! Trying the scheduled inputs on every thread, and shrinking the first that fails.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::generated_inputs::GeneratedInputs;
use super::inputs::{InputMaker, MadeInput};
use super::pace::Brakes;
use super::schedule::{LARGEST_SCALE, orders};
use super::user_inputs::UserInputs;
use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::cases::generate::{Choices, InputOrder, SizeReached, merge_sizes};
use crate::engine::ordered;
use crate::exec::Program;
use crate::files::would_replace;
use crate::judge::excerpts::first_lines;
use crate::judge::run_limits::{TrialLimits, TrialScope};
use crate::judge::shrink::{ShrinkEnd, Shrunk, shrink};
use crate::judge::trial::{Activity, Judge};
use crate::judge::validator::{Origin, rejects_nearly_everything};
use crate::judge::verdict::{Trial, TrialError, TrialVerdict};
use crate::os::interrupt::was_interrupted;

/// A validator rejects nearly everything if it passes fewer than one input in so many.
const LEAST_YIELD: u64 = 50;
/// From so many rejections on, that is not left to the end of the search.
const ENOUGH_REJECTIONS: u64 = 200;
/// After a rejection, an input of fewer cases by this factor is tried in its place.
const FEWER_CASES: u64 = 8;

pub enum InputChoice {
    /// gridjudge's own.
    Generated(Choices),
    FromProgram(Program),
}

pub struct StressPlan {
    pub inputs: InputChoice,
    pub seed: u64,
    /// No input is begun after this long.
    pub time: Duration,
    /// Whether an input on which the solution passes a limit is shrunk too.
    pub shrinks_past_limits: bool,
}

impl StressPlan {
    /// Whether the generator's command names this file.
    pub fn names_file(&self, path: &Path) -> bool {
        let InputChoice::FromProgram(generator) = &self.inputs else { return false };
        would_replace(path, generator.paths())
    }
}

#[derive(Default)]
pub struct StressReport {
    pub cases: u64,
    pub inputs: u64,
    /// The inputs that the validator rejected, which are not among those.
    pub rejected: u64,
    /// The greatest counts and lengths in them, as far as those are known.
    pub sizes: Vec<SizeReached>,
    pub largest_bytes: u64,
    /// Without the shrinking.
    pub search_time: Duration,
    /// From this scale on, only crashes and limits were looked for, as the reference was too slow.
    pub unanswered_scale: Option<u64>,
    pub was_interrupted: bool,
    pub found: Option<FoundFailure>,
}

impl StressReport {
    /// Whether the reference answered all but the very largest inputs.
    pub fn lacks_only_the_largest_answers(&self) -> bool {
        self.unanswered_scale == Some(LARGEST_SCALE)
    }

    fn is_mostly_rejected(&self) -> bool {
        self.rejected > self.inputs * LEAST_YIELD
    }
}

pub struct FoundFailure {
    /// The seed that finds it again.
    pub seed: u64,
    pub shrunk: Shrunk,
}

/// On Ctrl-C, it reports what it has.
pub fn stress(judge: &Judge, plan: &StressPlan) -> Result<StressReport, Failure> {
    let maker = input_maker(judge, plan)?;
    let pace = Mutex::new(Brakes::new(judge.solution.time_limit));
    let search = StressSearch { judge, maker: maker.as_ref(), pace };
    judge.jury.running.deferring_ctrl_c(|| {
        let mut report = StressReport::default();
        let failed = search.first_failure(plan.time, &mut report)?;
        report.unanswered_scale = search.pace.lock().unanswered;
        report.was_interrupted = was_interrupted();
        if let Some(Attempt { trial, input: MadeInput { seed, .. } }) = failed {
            let is_past_a_limit =
                matches!(trial.verdict, TrialVerdict::TimeLimit | TrialVerdict::MemoryLimit);
            let (best, end) = match is_past_a_limit && !plan.shrinks_past_limits {
                true => (trial.clone(), ShrinkEnd::Finished),
                false => shrink(judge, &trial)?,
            };
            let shrunk = Shrunk::new(judge, &trial, best, end)?;
            report.found = Some(FoundFailure { seed, shrunk });
        } else {
            maker.require_variety()?;
        }
        Ok(report)
    })
}

fn input_maker<'a>(
    judge: &'a Judge<'a>,
    plan: &'a StressPlan,
) -> Result<Box<dyn InputMaker + 'a>, Failure> {
    Ok(match &plan.inputs {
        InputChoice::FromProgram(generator) => {
            Box::new(UserInputs::new(judge, generator, plan.seed))
        }
        InputChoice::Generated(_) if matches!(judge.jury.problem, AnyProblem::Tokens) => {
            return Err(Failure::usage(
                "inputs cannot be made up for `tokens`: \
                 give a format, such as 't cases: n; a[n]', or --generator",
            ));
        }
        InputChoice::Generated(choices) => {
            let source = judge.jury.problem.input_source(choices.clone(), &judge.jury.options)?;
            Box::new(GeneratedInputs::new(source, plan.seed)?)
        }
    })
}

/// A trial on a made-up input.
struct Attempt {
    trial: Trial,
    input: MadeInput,
}

enum Outcome {
    Tried(Box<Attempt>),
    /// By the validator, for this reason.
    Rejected(String),
    /// The input turned out too large, or the reference too slow for it.
    GivenUp,
}

struct StressSearch<'a> {
    judge: &'a Judge<'a>,
    maker: &'a dyn InputMaker,
    pace: Mutex<Brakes>,
}

impl StressSearch<'_> {
    /// The first in the schedule's order, however many threads there are.
    fn first_failure(
        &self,
        time: Duration,
        report: &mut StressReport,
    ) -> Result<Option<Attempt>, Failure> {
        let start = Instant::now();
        let orders = orders(self.maker.most_cases(), self.maker.greatest_scale())
            .take_while(|order| order.number == 0 || start.elapsed() < time && !was_interrupted())
            .filter_map(|order| self.pace.lock().adjust(order));
        let mut last_objection = String::new();
        let receive = |result: Result<Outcome, TrialError>| {
            let outcome = match result {
                Ok(Outcome::GivenUp) | Err(TrialError::Stopped) => return ControlFlow::Continue(()),
                Ok(Outcome::Rejected(reason)) => {
                    report.rejected += 1;
                    last_objection = reason;
                    if report.rejected < ENOUGH_REJECTIONS || !report.is_mostly_rejected() {
                        return ControlFlow::Continue(());
                    }
                    Ok(None)
                }
                Ok(Outcome::Tried(attempt)) => {
                    report.inputs += 1;
                    report.cases += attempt.input.cases;
                    report.largest_bytes = report.largest_bytes.max(attempt.input.text.len());
                    merge_sizes(&mut report.sizes, &attempt.input.sizes);
                    self.judge.set_activity(Activity::Searching { cases: report.cases });
                    if !attempt.trial.verdict.is_failure() {
                        return ControlFlow::Continue(());
                    }
                    Ok::<_, Failure>(Some(*attempt))
                }
                Err(error) => Err(error.into()),
            };
            self.judge.jury.running.halt();
            ControlFlow::Break(outcome)
        };
        let threads = self.judge.jury.options.thread_count();
        let outcome = ordered::map(threads, orders, |order| self.attempt(order), receive);
        self.judge.jury.running.resume();
        report.search_time = start.elapsed();
        match outcome.transpose()?.flatten() {
            None if report.is_mostly_rejected() => {
                Err(rejects_nearly_everything(report.rejected, report.inputs, &last_objection))
            }
            failed => Ok(failed),
        }
    }

    fn attempt(&self, mut order: InputOrder) -> Result<Outcome, TrialError> {
        loop {
            let start = Instant::now();
            let Some(input) = self.maker.make(order)? else {
                self.pace.lock().note_too_large(order.scale);
                return Ok(Outcome::GivenUp);
            };
            let Some(reason) = self.judge.jury.objection_to(&input.text, Origin::MadeUp)? else {
                return self.try_on(input, order, start);
            };
            // One bad case is enough to spoil an input of many.
            if order.most_cases == 1 || input.cases > order.most_cases {
                return Ok(Outcome::Rejected(reason));
            }
            order.most_cases = (input.cases / FEWER_CASES).max(1);
        }
    }

    /// The input was begun at `start`.
    fn try_on(
        &self,
        input: MadeInput,
        order: InputOrder,
        start: Instant,
    ) -> Result<Outcome, TrialError> {
        let limits = self.limits_at(order.scale);
        // One of the largest cannot be ordered with fewer cases.
        let cases = if order.is_largest() { 1 } else { input.cases };
        match self.judge.try_on(input.text.clone().into(), &limits) {
            Ok(trial) => {
                self.pace.lock().note_trial(order.scale, cases, start.elapsed());
                Ok(Outcome::Tried(Box::new(Attempt { trial, input })))
            }
            // A brute force often has no room for these, but the solution can still be run on them.
            Err(TrialError::SlowReference(_) | TrialError::Jury(_))
                if order.is_largest() && limits.scope != TrialScope::Ending =>
            {
                self.pace.lock().note_slow_reference(order.scale, cases);
                self.try_on(input, order, Instant::now())
            }
            Err(TrialError::SlowReference(_)) if order.scale > 1 => {
                self.pace.lock().note_slow_reference(order.scale, cases);
                Ok(Outcome::GivenUp)
            }
            Err(TrialError::Jury(mut failure) | TrialError::SlowReference(mut failure)) => {
                let shown = first_lines(&input.text)?.join("\n");
                failure.message += &format!("\non this input, from seed {}:\n{shown}", input.seed);
                failure.message += "\nhint: --set can keep the inputs to what it can handle";
                Err(TrialError::Jury(failure))
            }
            Err(error) => Err(error),
        }
    }

    /// The smallest scale cannot be given up, so there the reference has all the time that it may have.
    fn limits_at(&self, scale: u64) -> TrialLimits {
        let mut limits = self.judge.limits();
        let pace = self.pace.lock();
        if !pace.is_answered(scale) || !self.judge.jury.can_judge_any_output() {
            limits.scope = TrialScope::Ending;
        }
        limits.reference_time = pace.reference_time().filter(|_| scale > 1);
        limits
    }
}
