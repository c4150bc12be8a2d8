//! A thread that runs one shard after another.

use std::ops::Range;
use std::sync::atomic::Ordering;

use parking_lot::Mutex;

use super::culprit::find_culprit;
use super::queue::{Queue, Shard, ShardOutput, ShardResult};
use crate::cases::Stored;
use crate::exec::StderrUse;
use crate::shard::context::{Context, ShardingError, name_cases};
use crate::shard::output::Labelling;
use crate::shard::solver::{Launch, RunEnd, SolverFault, SolverRun};

/// Audits may cost this share of the work, and so many process starts besides.
const AUDITED_SHARE: f64 = 0.015;
const FREE_AUDIT_STARTS: f64 = 4.0;
/// An audit takes one case in so many of its shard.
const CASES_PER_AUDITED_CASE: u64 = 256;

pub struct Workers<'a> {
    context: &'a Context<'a>,
    queue: &'a Queue<'a>,
    audit_seconds: Mutex<f64>,
}

impl<'a> Workers<'a> {
    pub fn new(context: &'a Context<'a>, queue: &'a Queue<'a>) -> Self {
        Self { context, queue, audit_seconds: Mutex::new(0.0) }
    }

    /// One thread's whole work.
    pub fn work(&self) {
        while let Some(shard) = self.queue.next_shard() {
            let cases = shard.cases.clone();
            match self.run(shard) {
                Ok(None) => {}
                Ok(Some(result)) => self.queue.hand_in(cases, result),
                Err(error) => self.queue.hand_in(cases, ShardResult::Failed(error)),
            }
        }
    }

    /// Gives no result if the shard went back to the queue in pieces.
    fn run(&self, shard: Shard) -> Result<Option<ShardResult>, ShardingError> {
        let Shard { cases, stderr_use } = shard;
        let count = cases.end - cases.start;
        let is_overdue = |elapsed| self.queue.with_pace(|pace| pace.is_overdue(count, elapsed));
        let gives_up = |elapsed| self.queue.is_closed() || count > 1 && is_overdue(elapsed);
        let launch = Launch { stderr_use, must_read: true, ..self.context.pool.launch(&gives_up) };
        let run = self.context.run_range(cases.clone(), launch)?;
        match run.end {
            RunEnd::Done => self.finish(cases, run, stderr_use).map(Some),
            RunEnd::Fault(_) if count == 1 && self.context.pool.was_crowded_out(&run) => {
                Ok(Some(ShardResult::CrowdedOut))
            }
            RunEnd::Fault(fault) if count == 1 || fault.is_for_any_input() => {
                Err(self.blame(fault, cases.start))
            }
            RunEnd::Fault(fault) if !fault.is_limit() => Err(self.explain(cases, fault)),
            RunEnd::Fault(_) | RunEnd::GivenUp => {
                let lost = self.context.pool.unqueued_time(&run);
                let pieces = self.queue.with_pace(|pace| pace.pieces_after(lost));
                self.queue.requeue(cases, pieces, stderr_use);
                Ok(None)
            }
        }
    }

    fn finish(
        &self,
        cases: Range<u64>,
        run: SolverRun,
        stderr_use: StderrUse,
    ) -> Result<ShardResult, ShardingError> {
        let count = cases.end - cases.start;
        let time = self.context.pool.unqueued_time(&run);
        self.queue.with_pace(|pace| pace.record(count, time, run.output.len()));
        let mut output = ShardOutput::new(run.output);
        // A shard whose errors are discarded has run before, and been counted.
        if stderr_use == StderrUse::PassLines {
            self.context.progress.solved.fetch_add(count, Ordering::Relaxed);
            output.audit = self.audit(cases)?;
        }
        Ok(ShardResult::Printed(output))
    }

    /// Runs a shard's last cases with none before them, as often as that can be afforded.
    ///
    /// If they then print something else, the solver carries state that the small cases did not show.
    fn audit(&self, shard: Range<u64>) -> Result<Option<(u64, Stored)>, ShardingError> {
        let shard_cases = shard.end - shard.start;
        let count = shard_cases.div_ceil(CASES_PER_AUDITED_CASE);
        let is_learned = matches!(self.context.settings.labelling, Labelling::Learned);
        if !is_learned || count == shard_cases || !self.can_afford_audit(count) {
            return Ok(None);
        }
        let is_overdue = |elapsed| self.queue.with_pace(|pace| pace.is_overdue(count, elapsed));
        let gives_up = |elapsed| self.queue.is_closed() || is_overdue(elapsed);
        let cases = shard.end - count..shard.end;
        let launch = Launch { must_read: true, ..self.context.pool.launch(&gives_up) };
        let run = self.context.run_range(cases.clone(), launch)?;
        match run.end {
            RunEnd::Done => Ok(Some((count, run.output))),
            RunEnd::Fault(SolverFault::Crash(_)) => {
                let cases = name_cases(&cases);
                Err(ShardingError::Untrusted(format!(
                    "the solver fails on {cases} without those before"
                )))
            }
            _ => Ok(None),
        }
    }

    fn can_afford_audit(&self, cases: u64) -> bool {
        let pace = self.queue.with_pace(|pace| pace.clone());
        let budget = AUDITED_SHARE * pace.work_done() + FREE_AUDIT_STARTS * pace.start();
        let mut spent = self.audit_seconds.lock();
        let can_afford = *spent + pace.expected(cases) <= budget;
        if can_afford {
            *spent += pace.expected(cases);
        }
        can_afford
    }

    /// A case that crashes alone may need what an earlier one leaves behind. Only a whole run can tell.
    fn blame(&self, fault: SolverFault, case: u64) -> ShardingError {
        let is_crash = matches!(fault, SolverFault::Crash(_));
        if is_crash && case > 1 && self.context.intake.spool.holds_all() {
            let what = self.context.pool.describe(fault);
            return ShardingError::Untrusted(format!(
                "{what} on case {case} without the cases before it"
            ));
        }
        self.context.blame(fault, Some(case)).into()
    }

    fn explain(&self, cases: Range<u64>, fault: SolverFault) -> ShardingError {
        match find_culprit(self.context, cases.clone(), fault, &|_| self.queue.is_closed()) {
            Ok(Some((case, fault))) => self.blame(fault, case),
            Ok(None) => ShardingError::Untrusted(format!(
                "{} on {} together, but on none of them alone",
                self.context.pool.describe(fault),
                name_cases(&cases)
            )),
            Err(failure) => failure.into(),
        }
    }
}
