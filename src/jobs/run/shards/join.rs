//! Holding each shard's output to the rule, and writing it in its turn.

use std::io::{self, Write};
use std::ops::Range;

use super::learn::Sample;
use super::padding::{self, Padding};
use super::queue::{Queue, ShardOutput, ShardResult, Turn};
use crate::failure::Failure;
use crate::jobs::run::context::{Context, Setback, name_cases};
use crate::jobs::run::input::Intake;
use crate::jobs::run::output::{Label, Labels, Numbering, Outlet, Rule, digit_count, relabel};
use crate::jobs::run::solver::{
    Comparer, Errors, Launch, Printed, RunEnd, require_room, temporary_failure,
};
use crate::text::quote;

/// An output up to this size is checked and rewritten in one pass. A larger one takes two.
const STAGED_BYTES: u64 = 16 << 20;
/// Cases whose labels are unsure are run again in up to so many shards, and those likewise.
const UNSURE_PIECES: u64 = 32;
/// After so many extra processes, one whole run is the quicker way.
const MAX_UNSURE_RUNS: u64 = 2000;
/// Answers often start with a bare number. After so many proofs that they are answers, it is believed.
const PROOFS_FOR_BARE_LABELS: u32 = 4;

pub struct Joiner<'a, 'o> {
    context: &'a Context<'a>,
    queue: &'a Queue<'a>,
    outlet: &'a mut Outlet<'o>,
    rule: Rule,
    /// There is none if the user gave the rule.
    smallest: Option<Sample>,
    padding: Padding,
    staged: Vec<u8>,
    unsure_runs: u64,
    proofs: u32,
    shards: u64,
}

/// A shard's output, less its header and footer.
struct Body<'a> {
    printed: &'a Printed,
    range: Range<u64>,
    numbering: Numbering,
}

impl Body<'_> {
    fn relabel(&self, label: &Label, output: &mut dyn Write) -> io::Result<Labels> {
        relabel(label, self.printed, self.range.clone(), self.numbering, output)
    }

    fn cases(&self) -> Range<u64> {
        self.numbering.new_first..self.numbering.new_first + self.numbering.cases
    }
}

impl<'a, 'o> Joiner<'a, 'o> {
    pub fn new(
        context: &'a Context<'a>,
        queue: &'a Queue<'a>,
        outlet: &'a mut Outlet<'o>,
        rule: Rule,
        smallest: Option<Sample>,
        padding: Padding,
    ) -> Self {
        Self {
            context,
            queue,
            outlet,
            rule,
            smallest,
            padding,
            staged: Vec::new(),
            unsure_runs: 0,
            proofs: 0,
            shards: 0,
        }
    }

    /// Joins every shard, and gives how many there were.
    pub fn join_all(mut self) -> Result<u64, Setback> {
        self.outlet.write_all(&self.rule.header).map_err(|error| self.cannot_write(error))?;
        let mut next = 1;
        loop {
            let turn = self.queue.next_turn(next);
            if let Some(case) = self.context.intake.so_far().misnumbered {
                return Err(Setback::Doubt(format!("case {case} states another number")));
            }
            let (cases, output) = match turn {
                Turn::Result(cases, ShardResult::Printed(output)) => (cases, output),
                Turn::Result(cases, ShardResult::CrowdedOut) => {
                    (cases.clone(), self.run_alone(cases)?)
                }
                Turn::Result(_, ShardResult::Setback(setback)) => return Err(setback),
                Turn::Closed => return Err(Intake::abandonment().into()),
                Turn::AllJoined => break,
            };
            next = self.join(cases, output)?;
        }
        self.outlet.write_all(&self.rule.footer).map_err(|error| self.cannot_write(error))?;
        Ok(self.shards)
    }

    fn run_alone(&self, cases: Range<u64>) -> Result<ShardOutput, Failure> {
        let gives_up = |_| self.queue.is_closed();
        let launch = self.context.pool.launch(&gives_up);
        let launch = Launch { errors: Errors::PassThrough, is_alone: true, ..launch };
        let run = self.context.run_range(cases.clone(), launch)?;
        match run.end {
            RunEnd::Done => Ok(ShardOutput::new(run.output)),
            RunEnd::Fault(fault) => Err(self.context.blame(fault, Some(cases.start))),
            RunEnd::GivenUp => Err(Intake::abandonment()),
        }
    }

    /// Gives the first case that is still to be joined.
    fn join(&mut self, cases: Range<u64>, output: ShardOutput) -> Result<u64, Setback> {
        let body = self.body_of(&cases, &output)?;
        self.learn_spellings(&body)?;
        let is_staged = self.is_staged(&body);
        let labels = self.check_labels(&body, is_staged)?;
        if let Labels::Unsure { cases: unsure, sure_from } = labels {
            self.run_unsure_again(cases.clone(), unsure, sure_from, output)?;
            return Ok(cases.start);
        }
        if let Some((count, audit)) = &output.audit
            && !self.agrees_with_audit(&body, *count, audit).map_err(temporary_failure)?
        {
            let audited = name_cases(&(cases.end - count..cases.end));
            return Err(Setback::Doubt(format!(
                "the output for {audited} depends on those before"
            )));
        }
        self.write(&body, is_staged).map_err(|error| self.cannot_write(error))?;
        if let Printed::InFile { file, .. } = &output.printed {
            require_room(file).map_err(temporary_failure)?;
        }
        self.shards += 1;
        Ok(cases.end)
    }

    fn body_of<'p>(
        &self,
        cases: &Range<u64>,
        output: &'p ShardOutput,
    ) -> Result<Body<'p>, Setback> {
        let printed = &output.printed;
        let Some(mut range) = self.rule.body(printed).map_err(temporary_failure)? else {
            return Err(self.misfit(format!("{} has another header or footer", output_for(cases))));
        };
        if self.rule.may_hide_a_silent_case(printed, &range).map_err(temporary_failure)? {
            return Err(self.misfit(format!("{} starts or ends with no answer", output_for(cases))));
        }
        let mut numbering =
            Numbering { cases: cases.end - cases.start, old_first: 1, new_first: cases.start };
        if let Some((skipped, offset)) = output.skipped {
            numbering.old_first += skipped;
            range.start = offset;
        }
        Ok(Body { printed, range, numbering })
    }

    /// Makes sure of how labels are spelt, up to this shard's last.
    fn learn_spellings(&mut self, body: &Body) -> Result<(), Setback> {
        let Some(smallest) = &self.smallest else { return Ok(()) };
        while let Some(mut label) = self.rule.label.clone()
            && padding::first_unknown_place(&label) < body.cases().end
        {
            let old_end = body.numbering.old_first + body.numbering.cases;
            let shard_shows_it = padding::first_unknown_place(&label) < old_end;
            let is_unchanged = match self.padding {
                Padding::Nowhere if shard_shows_it => true,
                Padding::Nowhere => {
                    let total = self.context.intake.so_far().cases;
                    !self.queue.with_pace(|pace| padding::is_cheap_to_try(&label, pace, total))
                }
                Padding::AfterWord if shard_shows_it => {
                    let labels = body.relabel(&label, &mut io::sink());
                    labels.map_err(temporary_failure)? == Labels::Sure
                }
                Padding::AfterWord | Padding::Anywhere => false,
            };
            if is_unchanged {
                padding::keep_spelling(&mut label);
                self.rule.label = Some(label);
                self.padding = Padding::Nowhere;
            } else {
                let gives_up = |_| self.queue.is_closed();
                let rule = &mut self.rule;
                self.padding =
                    padding::try_next_digit(self.context, rule, &label, smallest, &gives_up)?;
            }
        }
        Ok(())
    }

    fn is_staged(&self, body: &Body) -> bool {
        let most_growth = body.numbering.cases * digit_count(body.cases().end) as u64;
        self.rule.label.is_some() && body.range.end - body.range.start + most_growth <= STAGED_BYTES
    }

    /// Gives `Sure`, or `Unsure` if several cases must be run again.
    fn check_labels(&mut self, body: &Body, is_staged: bool) -> Result<Labels, Setback> {
        let Some(label) = self.rule.label.clone() else { return Ok(Labels::Sure) };
        self.staged.clear();
        let labels = match is_staged {
            true => body.relabel(&label, &mut self.staged),
            false => body.relabel(&label, &mut io::sink()),
        };
        let is_single = body.numbering.cases == 1 && body.numbering.old_first == 1;
        match labels.map_err(temporary_failure)? {
            Labels::Missing { index } => {
                let case = body.numbering.new_first + index;
                let pattern = quote(&label.pattern());
                Err(self
                    .misfit(format!("the output for case {case} does not start with {pattern}")))
            }
            Labels::Sure => {
                self.require_known_separator(body)?;
                Ok(Labels::Sure)
            }
            labels if is_single => {
                self.prove_lookalikes_are_answers(body, &label, labels)?;
                Ok(Labels::Sure)
            }
            Labels::Surplus => {
                Ok(Labels::Unsure { cases: body.numbering.cases, sure_from: body.range.end })
            }
            unsure => Ok(unsure),
        }
    }

    /// A given label says nothing of a blank line between cases, which would be lost between shards.
    fn require_known_separator(&self, body: &Body) -> Result<(), Setback> {
        let (None, Some(label)) = (&self.smallest, &self.rule.label) else { return Ok(()) };
        let is_blank_before = |text: &[u8]| text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n");
        let Range { start, end } = body.range;
        let opening = body.printed.bytes(start..end.min(start + (64 << 10)));
        let opening = opening.map_err(temporary_failure)?;
        let ending = body.printed.bytes(end.saturating_sub(3)..end).map_err(temporary_failure)?;
        let second_label = [b"\n", &label.text(body.numbering.old_first + 1)[..]].concat();
        let second = memchr::memmem::find(&opening, &second_label);
        if body.numbering.cases > 1
            && second.is_some_and(|line_end| is_blank_before(&opening[..=line_end]))
            && !is_blank_before(&ending)
        {
            return Err(Setback::Doubt("the solver prints a blank line between cases".into()));
        }
        Ok(())
    }

    /// One case has lines that look like labels. If they are answers, they stay as they are when
    /// the case comes second.
    fn prove_lookalikes_are_answers(
        &mut self,
        body: &Body,
        label: &Label,
        labels: Labels,
    ) -> Result<(), Setback> {
        let case = body.numbering.new_first;
        let too_many = || format!("the output for case {case} has more than one label");
        let Some(smallest) = &self.smallest else {
            let is_surplus = labels == Labels::Surplus && label.is_worded();
            return if is_surplus { Err(self.misfit(too_many())) } else { Ok(()) };
        };
        if !label.is_worded() && self.proofs >= PROOFS_FOR_BARE_LABELS {
            return Ok(());
        }
        let text = self.context.intake.spool.load_case(case).map_err(temporary_failure)?;
        let gives_up = |_| self.queue.is_closed();
        let launch = Launch { time_limits: 2, ..self.context.pool.launch(&gives_up) };
        let pair = self.context.run_cases([&smallest.case, &text].into_iter(), launch)?;
        let singles = [&smallest.output, body.printed];
        if !self.rule.predicts(&singles, &pair.output).map_err(temporary_failure)? {
            return Err(self.misfit(too_many()));
        }
        self.proofs += 1;
        Ok(())
    }

    fn run_unsure_again(
        &mut self,
        cases: Range<u64>,
        unsure: u64,
        sure_from: u64,
        mut output: ShardOutput,
    ) -> Result<(), Setback> {
        self.unsure_runs += unsure.min(UNSURE_PIECES);
        let can_run_whole = self.context.intake.spool.holds_all();
        if self.unsure_runs > MAX_UNSURE_RUNS && can_run_whole {
            return Err(Setback::Doubt("the solver's labels cannot be told from answers".into()));
        }
        let first_sure = cases.start + unsure;
        if first_sure < cases.end {
            let skipped_before = output.skipped.map_or(0, |(skipped, _)| skipped);
            output.skipped = Some((skipped_before + unsure, sure_from));
            output.audit.take_if(|(audited, _)| *audited > cases.end - first_sure);
            self.queue.hand_in(first_sure..cases.end, ShardResult::Printed(output));
        }
        self.queue.requeue(cases.start..first_sure, UNSURE_PIECES, Errors::Discard);
        Ok(())
    }

    /// Whether the shard ends with what its last `count` cases printed by themselves.
    fn agrees_with_audit(&self, body: &Body, count: u64, audit: &Printed) -> io::Result<bool> {
        let Some(range) = self.rule.body(audit)? else { return Ok(false) };
        let new_first = body.numbering.old_first + body.numbering.cases - count;
        let numbering = Numbering { cases: count, old_first: 1, new_first };
        let audit = Body { printed: audit, range, numbering };
        if audit.range.end - audit.range.start > STAGED_BYTES / 4 {
            return Ok(true);
        }
        let mut expected = Vec::new();
        match &self.rule.label {
            None => audit.printed.copy(audit.range, &mut expected)?,
            Some(label) => match audit.relabel(label, &mut expected)? {
                Labels::Sure => {}
                Labels::Missing { .. } => return Ok(false),
                Labels::Surplus | Labels::Unsure { .. } => return Ok(true),
            },
        }
        let start = body.range.end.saturating_sub(expected.len() as u64).max(body.range.start);
        let mut comparer = Comparer::new(body.printed, start);
        comparer.write_all(&expected)?;
        // Or `15` would pass for `5`.
        let before = body.printed.bytes(start.saturating_sub(1).max(body.range.start)..start)?;
        let splits_a_number = before.first().is_some_and(u8::is_ascii_digit)
            && expected.first().is_some_and(u8::is_ascii_digit)
            && expected.last().is_some_and(u8::is_ascii_whitespace);
        Ok(comparer.matched_up_to(body.range.end) && !splits_a_number)
    }

    fn write(&mut self, body: &Body, is_staged: bool) -> io::Result<()> {
        if body.numbering.new_first > 1 {
            self.outlet.write_all(&self.rule.separator)?;
        }
        match &self.rule.label {
            Some(_) if is_staged => self.outlet.write_all(&self.staged),
            Some(label) => body.relabel(label, self.outlet).map(drop),
            None => body.printed.copy(body.range.clone(), self.outlet),
        }
    }

    /// A learned rule that does not fit is a doubt. A rule that the user gave is an error.
    fn misfit(&self, what: String) -> Setback {
        match self.smallest {
            Some(_) => Setback::Doubt(what),
            None => self.context.wrong(what).into(),
        }
    }

    fn cannot_write(&self, error: io::Error) -> Failure {
        Failure::writing(self.context.job.output_name, &error)
    }
}

fn output_for(cases: &Range<u64>) -> String {
    format!("the output for {}", name_cases(cases))
}
