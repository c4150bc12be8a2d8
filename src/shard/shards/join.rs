//! Writing each shard's output in its turn.

use std::io::{self, Write};
use std::ops::Range;

use super::inspect::{Body, Inspector};
use super::queue::{Queue, ShardOutput, ShardResult, Turn};
use crate::base::Failure;
use crate::exec::StderrUse;
use crate::shard::context::{Context, ShardingError, name_cases};
use crate::shard::input::Intake;
use crate::shard::output::{Labels, Outlet, digit_count};
use crate::shard::solver::{Launch, RunEnd};

/// An output up to this size is checked and rewritten in one pass. A larger one takes two.
const STAGED_BYTES: u64 = 16 << 20;
/// Cases whose labels are unsure are run again in up to so many shards, and those likewise.
const UNSURE_PIECES: u64 = 32;
/// After so many extra processes, one whole run is the quicker way.
const MAX_UNSURE_RUNS: u64 = 2000;

pub struct Joiner<'a, 'o> {
    context: &'a Context<'a>,
    queue: &'a Queue<'a>,
    outlet: &'a mut Outlet<'o>,
    inspector: Inspector<'a>,
    staged: Vec<u8>,
    unsure_runs: u64,
    shards: u64,
}

impl<'a, 'o> Joiner<'a, 'o> {
    pub fn new(
        context: &'a Context<'a>,
        queue: &'a Queue<'a>,
        outlet: &'a mut Outlet<'o>,
        inspector: Inspector<'a>,
    ) -> Self {
        Self { context, queue, outlet, inspector, staged: Vec::new(), unsure_runs: 0, shards: 0 }
    }

    /// Joins every shard, and gives how many there were.
    pub fn join_all(mut self) -> Result<u64, ShardingError> {
        self.outlet
            .write_all(&self.inspector.rule.header)
            .map_err(|error| self.cannot_write(error))?;
        let mut next = 1;
        loop {
            let turn = self.queue.next_turn(next);
            if let Some(case) = self.context.intake.so_far().misnumbered {
                return Err(ShardingError::Untrusted(format!("case {case} states another number")));
            }
            let (cases, output) = match turn {
                Turn::Result(cases, ShardResult::Printed(output)) => (cases, output),
                Turn::Result(cases, ShardResult::CrowdedOut) => {
                    (cases.clone(), self.run_alone(cases)?)
                }
                Turn::Result(_, ShardResult::Failed(error)) => return Err(error),
                Turn::Closed => return Err(Intake::abandonment().into()),
                Turn::AllJoined => break,
            };
            next = self.join(cases, output)?;
        }
        self.outlet
            .write_all(&self.inspector.rule.footer)
            .map_err(|error| self.cannot_write(error))?;
        Ok(self.shards)
    }

    fn run_alone(&self, cases: Range<u64>) -> Result<ShardOutput, Failure> {
        let gives_up = |_| self.queue.is_closed();
        let launch = self.context.pool.launch(&gives_up);
        let launch = Launch { stderr_use: StderrUse::PassThrough, is_alone: true, ..launch };
        let run = self.context.run_range(cases.clone(), launch)?;
        match run.end {
            RunEnd::Done => Ok(ShardOutput::new(run.output)),
            RunEnd::Fault(fault) => Err(self.context.blame(fault, Some(cases.start))),
            RunEnd::GivenUp => Err(Intake::abandonment()),
        }
    }

    /// Gives the first case that is still to be joined.
    fn join(&mut self, cases: Range<u64>, output: ShardOutput) -> Result<u64, ShardingError> {
        let body = self.inspector.body_of(&cases, &output)?;
        self.inspector.learn_spellings(&body)?;
        let is_staged = self.is_staged(&body);
        self.staged.clear();
        let relabelled: &mut dyn Write = if is_staged { &mut self.staged } else { &mut io::sink() };
        let labels = self.inspector.check_labels(&body, relabelled)?;
        if let Labels::Unsure { cases: unsure, sure_from } = labels {
            self.run_unsure_again(cases.clone(), unsure, sure_from, output)?;
            return Ok(cases.start);
        }
        if let Some((count, audit)) = &output.audit
            && !self
                .inspector
                .agrees_with_audit(&body, *count, audit)
                .map_err(Failure::of_temporary_file)?
        {
            let audited = name_cases(&(cases.end - count..cases.end));
            return Err(ShardingError::Untrusted(format!(
                "the output for {audited} depends on those before"
            )));
        }
        self.write(&body, is_staged).map_err(|error| self.cannot_write(error))?;
        self.shards += 1;
        Ok(cases.end)
    }

    fn is_staged(&self, body: &Body) -> bool {
        let most_growth = body.numbering.cases * digit_count(body.cases().end) as u64;
        self.inspector.rule.label.is_some()
            && body.range.end - body.range.start + most_growth <= STAGED_BYTES
    }

    fn run_unsure_again(
        &mut self,
        cases: Range<u64>,
        unsure: u64,
        sure_from: u64,
        mut output: ShardOutput,
    ) -> Result<(), ShardingError> {
        self.unsure_runs += unsure.min(UNSURE_PIECES);
        let can_run_whole = self.context.intake.spool.holds_all();
        if self.unsure_runs > MAX_UNSURE_RUNS && can_run_whole {
            return Err(ShardingError::Untrusted(
                "the solver's labels cannot be told from answers".into(),
            ));
        }
        let first_sure = cases.start + unsure;
        if first_sure < cases.end {
            let skipped_before = output.skipped.map_or(0, |(skipped, _)| skipped);
            output.skipped = Some((skipped_before + unsure, sure_from));
            output.audit.take_if(|(audited, _)| *audited > cases.end - first_sure);
            self.queue.hand_in(first_sure..cases.end, ShardResult::Printed(output));
        }
        self.queue.requeue(cases.start..first_sure, UNSURE_PIECES, StderrUse::KeepEnds);
        Ok(())
    }

    fn write(&mut self, body: &Body, is_staged: bool) -> io::Result<()> {
        if body.numbering.new_first > 1 {
            self.outlet.write_all(&self.inspector.rule.separator)?;
        }
        match &self.inspector.rule.label {
            Some(_) if is_staged => self.outlet.write_all(&self.staged),
            Some(label) => body.relabel(label, self.outlet).map(drop),
            None => body.printed.copy(body.range.clone(), self.outlet),
        }
    }

    fn cannot_write(&self, error: io::Error) -> Failure {
        Failure::writing(self.context.job.output_name, &error)
    }
}
