//! Learning how the solver's outputs join, from five runs on three small cases.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::pace::Pace;
use crate::base::Failure;
use crate::cases::Stored;
use crate::engine::{CaseTexts, ordered};
use crate::exec::StderrUse;
use crate::shard::context::{Context, ShardingError};
use crate::shard::output::{Rule, infer};
use crate::shard::solver::{Launch, RunEnd, SolverRun};

/// The samples in each trial, the longest trial first so that all end together. The three run in
/// an order that neither rises nor falls, which shows a greatest or least value carried along.
const TRIALS: [&[usize]; 5] = [&[1, 2, 0], &[0, 0], &[2], &[1], &[0]];

/// A small case, and what the solver prints for it alone.
pub struct Sample {
    pub case: CaseTexts,
    pub output: Stored,
}

pub struct Lesson {
    pub rule: Rule,
    pub smallest: Sample,
    /// The runs of single cases, each with its case's number, which need not be made again.
    pub singles: BTreeMap<u64, SolverRun>,
}

pub fn learn(context: &Context, pace: &mut Pace) -> Result<Lesson, ShardingError> {
    let numbers = context.intake.smallest_cases();
    let cases = numbers.iter().map(|&case| context.intake.spool.load_case(case));
    let mut cases: Vec<CaseTexts> =
        cases.collect::<Result<_, _>>().map_err(Failure::of_temporary_file)?;
    let runs = run_trials(context, &cases)?;
    require_success(context, &cases, &runs)?;
    for (trial, run) in TRIALS.iter().zip(&runs).rev() {
        pace.record(trial.len() as u64, context.pool.unqueued_time(run), run.output.len());
    }
    let [together, twice, third, second, first] = runs;
    let singles = [&first.output, &second.output, &third.output];
    let rule = confirmed_rule(singles, &twice.output, &together.output)?;
    let output = first.output.clone();
    let smallest = Sample { case: cases.swap_remove(0), output };
    let singles = numbers.into_iter().zip([first, second, third]).collect();
    Ok(Lesson { rule, smallest, singles })
}

fn run_trials(context: &Context, cases: &[CaseTexts]) -> Result<[SolverRun; 5], Failure> {
    let is_settled = AtomicBool::new(false);
    let gives_up = |_| is_settled.load(Ordering::Relaxed) || context.intake.is_abandoned();
    let run_trial = |trial: &[usize]| -> Result<_, Failure> {
        let is_single = trial.len() == 1;
        let launch = Launch {
            stderr_use: if is_single { StderrUse::KeepAll } else { StderrUse::KeepEnds },
            time_limits: trial.len() as u64,
            must_read: true,
            ..context.pool.launch(&gives_up)
        };
        let run = context.run_cases(trial.iter().map(|&sample| &cases[sample]), launch)?;
        is_settled.fetch_or(is_single && run.end != RunEnd::Done, Ordering::Relaxed);
        Ok(run)
    };
    let threads = context.settings.processes.min(TRIALS.len());
    let runs = ordered::try_map(threads, TRIALS.into_iter(), run_trial)?;
    Ok(runs.try_into().expect("each trial has a run"))
}

fn require_success(
    context: &Context,
    cases: &[CaseTexts],
    runs: &[SolverRun],
) -> Result<(), ShardingError> {
    let gives_up = |_| context.intake.is_abandoned();
    for (trial, run) in TRIALS.iter().zip(runs).rev() {
        let RunEnd::Fault(fault) = run.end else { continue };
        let case = &cases[trial[0]];
        let mut is_certain = fault.is_for_any_input();
        if trial.len() == 1 && context.pool.was_crowded_out(run) {
            let launch = Launch { is_alone: true, ..context.pool.launch(&gives_up) };
            is_certain = context.run_cases([case].into_iter(), launch)?.end == run.end;
        } else if trial.len() == 1 {
            // A crash proves nothing yet: the solver may insist on the file's own count of cases.
            is_certain |= fault.is_limit();
        }
        if is_certain {
            run.pass_errors_on();
            return Err(context.blame(fault, Some(case.first_case)).into());
        }
        let what = context.pool.describe(fault);
        return Err(ShardingError::Untrusted(format!(
            "{what} when tried on case {}",
            case.first_case
        )));
    }
    match runs.iter().all(|run| run.end == RunEnd::Done) {
        true => Ok(()),
        false => Err(ShardingError::Untrusted("the solver was stopped".into())),
    }
}

fn confirmed_rule(
    singles: [&Stored; 3],
    twice: &Stored,
    together: &Stored,
) -> Result<Rule, ShardingError> {
    let rules = infer(singles[0], twice, &singles[1..]).map_err(Failure::of_temporary_file)?;
    let doubt = if !rules.is_empty() {
        "the solver prints something else for three cases together than for each alone"
    } else if twice.first_difference(singles[0]).map_err(Failure::of_temporary_file)?.is_none() {
        "the solver prints no more for two cases than for one"
    } else {
        "no rule makes the solver's output for two cases out of its output for one"
    };
    let in_order: Vec<&Stored> = TRIALS[0].iter().map(|&sample| singles[sample]).collect();
    for rule in rules {
        if rule.predicts(&in_order, together).map_err(Failure::of_temporary_file)? {
            return Ok(rule);
        }
    }
    Err(ShardingError::Untrusted(doubt.into()))
}
