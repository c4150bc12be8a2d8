//! Cutting an answer file into cases, when nothing can work answers out.
//!
//! Labels show the cuts. Without them, the solution does: up to its first wrong answer, what it
//! prints for the first cases is as long as their answers.

use super::culprit::GiveUp;
use super::labels::AnswerLabels;
use super::lines::FilledLines;
use super::own_output::{OwnOutput, lines_of_output};
use super::parts::Parts;
use crate::framing::CaseList;
use crate::jobs::bisect::first_true;
use crate::jobs::check::{Difference, TokenComparison, compare_tokens};
use crate::jobs::checker::answer_text;
use crate::jobs::stored::Stored;
use crate::jobs::stored::on_stored_text;

/// Several lines to a case are believed only after this many cases that had them.
const CASES_TO_SHOW_A_PATTERN: u64 = 3;

/// How the end of a case's answer is known.
enum Cuts {
    AtLabels(AnswerLabels),
    /// Every case has this many lines.
    Even(usize),
    /// Each case has as many lines as the solution prints for it.
    AsPrinted,
    Unknown,
}

pub struct AnswerKey<'a> {
    parts: Parts<'a>,
    answer: FilledLines,
    own: OwnOutput<'a>,
    cuts: Cuts,
}

impl<'a> AnswerKey<'a> {
    /// A key by what the answer shows of itself: labels, or one line for each case.
    pub fn new(parts: Parts<'a>, answer: &Stored) -> Result<Self, GiveUp> {
        let answer = FilledLines::read(answer_text(answer))?;
        let cuts = match AnswerLabels::find(&answer, parts.cases) {
            Some(labels) => Cuts::AtLabels(labels),
            None if answer.count() as u64 == parts.cases => Cuts::Even(1),
            None => Cuts::Unknown,
        };
        Ok(Self { parts, answer, own: OwnOutput::new(parts)?, cuts })
    }

    pub fn has_cuts(&self) -> bool {
        !matches!(self.cuts, Cuts::Unknown)
    }

    /// The case that the first difference is due to. Finding it also settles the cuts.
    pub fn first_wrong_case(&mut self, difference: Difference) -> Result<u64, GiveUp> {
        let output = &self.own.whole;
        let in_answer = difference.in_answer.offset as usize;
        let in_output = (difference.in_output.offset as usize).min(output.text.len());
        let mut answer_line = self.answer.index_at(in_answer);
        let mut output_line = output.index_at(in_output);
        let case = match (self.answer.starts_a_line(in_answer), output.starts_a_line(in_output)) {
            // The line before stops short.
            (false, true) => {
                output_line = output_line.saturating_sub(1);
                self.own.case_before(in_output)?.max(1)
            }
            // A line goes on too long.
            (true, false) => {
                answer_line = answer_line.saturating_sub(1);
                self.own.case_of_token(in_output)?
            }
            _ if in_output == output.text.len() => {
                self.parts.cases.min(self.own.case_before(in_output)? + 1)
            }
            _ => self.own.case_of_token(in_output)?,
        };
        if let Cuts::AtLabels(labels) = &self.cuts {
            return Ok(case.min(labels.case_of(answer_line)));
        }
        self.cuts = Cuts::Unknown;
        if answer_line != output_line {
            return Ok(case);
        }
        if self.answer.count() == self.own.whole.count() {
            self.cuts = Cuts::AsPrinted;
            return Ok(case);
        }
        self.first_case_of_wrong_length(case)
    }

    /// A missing or an extra line may show only some cases later, at `case`.
    fn first_case_of_wrong_length(&mut self, case: u64) -> Result<u64, GiveUp> {
        let lines_each = self.answer.count() / self.parts.cases as usize;
        if lines_each as u64 * self.parts.cases != self.answer.count() as u64 {
            return Ok(case);
        }
        let first = first_true::<GiveUp>(0, case, |last| {
            let printed = self.own.through(last)?;
            Ok(printed.is_start_of_whole() && printed.lines != last as usize * lines_each)
        })?;
        if lines_each > 1 && first <= CASES_TO_SHOW_A_PATTERN {
            return Ok(case);
        }
        self.cuts = Cuts::Even(lines_each);
        Ok(first)
    }

    /// Whether the answer to the first cases is the start of the answer to all, as with no footer.
    pub fn holds_through(&mut self, case: u64) -> Result<bool, GiveUp> {
        if self.lines_through(case - 1)?.is_none() || self.lines_through(case)?.is_none() {
            return Ok(false);
        }
        let printed = self.own.through(case.saturating_sub(1).max(1))?;
        Ok(printed.is_start_of_whole())
    }

    /// How many of the answer's lines belong to the cases up to this one.
    fn lines_through(&mut self, case: u64) -> Result<Option<usize>, GiveUp> {
        Ok(match &self.cuts {
            Cuts::Unknown => None,
            Cuts::AtLabels(labels) => labels.line_of(case + 1).or(Some(self.answer.count())),
            Cuts::Even(lines_each) => Some(case as usize * lines_each),
            Cuts::AsPrinted => {
                let printed = self.own.through(case)?;
                (!printed.shares_a_line).then_some(printed.lines)
            }
        })
    }

    /// The right answer to an input of these cases.
    pub fn answer_to(&mut self, cases: &CaseList) -> Result<Option<Stored>, GiveUp> {
        let mut text = Vec::new();
        if let Cuts::AtLabels(labels) = &self.cuts {
            for (number, case) in (1..).zip(cases.ranges().iter().cloned().flatten()) {
                let start = labels.line_of(case).unwrap_or_default();
                let end = labels.line_of(case + 1).unwrap_or(self.answer.count());
                text.extend(labels.renumbered(self.answer.slice(start..end), number));
            }
            return Ok(Some(text.into()));
        }
        for range in cases.ranges() {
            let start = self.lines_through(range.start() - 1)?;
            let end = self.lines_through(*range.end())?;
            let Some((start, end)) = start.zip(end) else { return Ok(None) };
            text.extend_from_slice(self.answer.slice(start..end));
        }
        Ok(Some(text.into()))
    }

    /// Whether the solution printed for `case` alone what it printed in the whole file. If not, it
    /// may have printed a header or a label that is right but that this key knows nothing of.
    pub fn is_as_in_the_file(&mut self, case: u64, output: &Stored) -> Result<bool, GiveUp> {
        let lines = self.own.through(case - 1)?.lines..self.own.through(case)?.lines;
        if !self.own.is_steady()? {
            return Ok(lines_of_output(output)?.count() == lines.len());
        }
        let mut in_file = self.own.whole.slice(lines).to_vec();
        if let Cuts::AtLabels(labels) = &self.cuts {
            in_file = labels.renumbered(&in_file, 1);
        }
        let exactly = TokenComparison::default();
        let compared = compare_tokens(&mut output.reader(), &mut in_file.as_slice(), &exactly);
        Ok(compared.map_err(on_stored_text)?.1.is_none())
    }
}
