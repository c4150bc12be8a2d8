//! Holding each shard's output to the rule.

use std::io::{self, Write};
use std::ops::Range;

use super::learn::Sample;
use super::padding::{self, Padding};
use super::queue::{Queue, ShardOutput};
use crate::base::{Failure, quote};
use crate::cases::{Comparer, Stored};
use crate::shard::context::{Context, ShardingError, name_cases};
use crate::shard::output::{CaseLabel, Labels, Numbering, Rule, relabel};
use crate::shard::solver::Launch;

const MAX_AUDITED_BYTES: u64 = 4 << 20;
/// Answers often start with a bare number. After so many proofs that they are answers, it is believed.
const PROOFS_FOR_BARE_LABELS: u32 = 4;

pub struct Inspector<'a> {
    context: &'a Context<'a>,
    queue: &'a Queue<'a>,
    pub rule: Rule,
    /// There is none if the user gave the rule.
    smallest: Option<Sample>,
    padding: Padding,
    proofs: u32,
}

/// A shard's output, less its header and footer.
pub struct Body<'a> {
    pub printed: &'a Stored,
    pub range: Range<u64>,
    pub numbering: Numbering,
}

impl Body<'_> {
    pub fn relabel(&self, label: &CaseLabel, output: &mut dyn Write) -> io::Result<Labels> {
        relabel(label, self.printed, self.range.clone(), self.numbering, output)
    }

    pub fn cases(&self) -> Range<u64> {
        self.numbering.new_first..self.numbering.new_first + self.numbering.cases
    }
}

impl<'a> Inspector<'a> {
    pub fn new(
        context: &'a Context<'a>,
        queue: &'a Queue<'a>,
        rule: Rule,
        smallest: Option<Sample>,
        padding: Padding,
    ) -> Self {
        Self { context, queue, rule, smallest, padding, proofs: 0 }
    }

    pub fn body_of<'p>(
        &self,
        cases: &Range<u64>,
        output: &'p ShardOutput,
    ) -> Result<Body<'p>, ShardingError> {
        let printed = &output.printed;
        let Some(mut range) = self.rule.body(printed).map_err(Failure::of_temporary_file)? else {
            return Err(self.misfit(format!("{} has another header or footer", output_for(cases))));
        };
        if self.rule.may_hide_a_silent_case(printed, &range).map_err(Failure::of_temporary_file)? {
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
    pub fn learn_spellings(&mut self, body: &Body) -> Result<(), ShardingError> {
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
                    labels.map_err(Failure::of_temporary_file)? == Labels::Sure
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

    /// Gives `Sure`, or `Unsure` if several cases must be run again. It relabels on the way.
    pub fn check_labels(
        &mut self,
        body: &Body,
        relabelled: &mut dyn Write,
    ) -> Result<Labels, ShardingError> {
        let Some(label) = self.rule.label.clone() else { return Ok(Labels::Sure) };
        let is_single = body.numbering.cases == 1 && body.numbering.old_first == 1;
        match body.relabel(&label, relabelled).map_err(Failure::of_temporary_file)? {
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
    fn require_known_separator(&self, body: &Body) -> Result<(), ShardingError> {
        let (None, Some(label)) = (&self.smallest, &self.rule.label) else { return Ok(()) };
        let is_blank_before = |text: &[u8]| text.ends_with(b"\n\n") || text.ends_with(b"\n\r\n");
        let Range { start, end } = body.range;
        let opening = body.printed.bytes(start..end.min(start + (64 << 10)));
        let opening = opening.map_err(Failure::of_temporary_file)?;
        let ending =
            body.printed.bytes(end.saturating_sub(3)..end).map_err(Failure::of_temporary_file)?;
        let second_label = [b"\n", &label.text(body.numbering.old_first + 1)[..]].concat();
        let second = memchr::memmem::find(&opening, &second_label);
        if body.numbering.cases > 1
            && second.is_some_and(|line_end| is_blank_before(&opening[..=line_end]))
            && !is_blank_before(&ending)
        {
            return Err(ShardingError::Untrusted(
                "the solver prints a blank line between cases".into(),
            ));
        }
        Ok(())
    }

    /// One case has lines that look like labels. If they are answers, they stay as they are when
    /// the case comes second.
    fn prove_lookalikes_are_answers(
        &mut self,
        body: &Body,
        label: &CaseLabel,
        labels: Labels,
    ) -> Result<(), ShardingError> {
        let case = body.numbering.new_first;
        let too_many = || format!("the output for case {case} has more than one label");
        let Some(smallest) = &self.smallest else {
            let is_surplus = labels == Labels::Surplus && label.is_worded();
            return if is_surplus { Err(self.misfit(too_many())) } else { Ok(()) };
        };
        if !label.is_worded() && self.proofs >= PROOFS_FOR_BARE_LABELS {
            return Ok(());
        }
        let text = self.context.intake.spool.load_case(case).map_err(Failure::of_temporary_file)?;
        let gives_up = |_| self.queue.is_closed();
        let launch = Launch { time_limits: 2, ..self.context.pool.launch(&gives_up) };
        let pair = self.context.run_cases([&smallest.case, &text].into_iter(), launch)?;
        let singles = [&smallest.output, body.printed];
        if !self.rule.predicts(&singles, &pair.output).map_err(Failure::of_temporary_file)? {
            return Err(self.misfit(too_many()));
        }
        self.proofs += 1;
        Ok(())
    }

    /// Whether the shard ends with what its last `count` cases printed by themselves.
    pub fn agrees_with_audit(&self, body: &Body, count: u64, audit: &Stored) -> io::Result<bool> {
        let Some(range) = self.rule.body(audit)? else { return Ok(false) };
        let new_first = body.numbering.old_first + body.numbering.cases - count;
        let numbering = Numbering { cases: count, old_first: 1, new_first };
        let audit = Body { printed: audit, range, numbering };
        if audit.range.end - audit.range.start > MAX_AUDITED_BYTES {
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

    /// A learned rule that does not fit is a doubt. A rule that the user gave is an error.
    fn misfit(&self, what: String) -> ShardingError {
        match self.smallest {
            Some(_) => ShardingError::Untrusted(what),
            None => self.context.wrong(what).into(),
        }
    }
}

fn output_for(cases: &Range<u64>) -> String {
    format!("the output for {}", name_cases(cases))
}
