//! What an answer file shows of each case, when nothing can work answers out.
//!
//! Only labels can cut a case's answer out. Line counts help to name the wrong case, but they may
//! add up by chance, so no answer is ever taken from them.

use super::culprit::GiveUp;
use super::labels::AnswerLabels;
use super::lines::FilledLines;
use super::own_output::OwnOutput;
use super::parts::Parts;
use crate::base::bisect::first_true;
use crate::cases::stored::{Stored, on_stored_text};
use crate::engine::CaseList;
use crate::judge::checker::answer_text;
use crate::judge::compare::{Difference, TokenComparison, compare_tokens};
use crate::judge::verdict::TrialVerdict;

/// Several lines to a case are believed only after this many cases that had them.
const CASES_TO_SHOW_A_PATTERN: u64 = 3;

pub struct AnswerKey<'a> {
    parts: Parts<'a>,
    answer: FilledLines,
    own: OwnOutput<'a>,
    labels: Option<AnswerLabels>,
}

/// The case that the first difference is due to.
pub struct WrongCase {
    pub case: u64,
    /// The wrong tokens are in the solution's output for this case, and are no missing line.
    pub is_plain: bool,
}

impl<'a> AnswerKey<'a> {
    pub fn new(parts: Parts<'a>, answer: &Stored) -> Result<Self, GiveUp> {
        let answer = FilledLines::read(answer_text(answer))?;
        let labels = AnswerLabels::find(&answer, parts.cases);
        Ok(Self { parts, answer, own: OwnOutput::new(parts)?, labels })
    }

    /// Whether the text from one label to the next is an answer of its own. With a footer or a
    /// separator it is not, and then a case that the solution gets right fails alone too.
    pub fn can_cut(&mut self, wrong_case: Option<u64>) -> Result<bool, GiveUp> {
        let cases = self.parts.cases;
        if self.labels.is_none() || self.answer.count() as u64 == cases {
            return Ok(self.labels.is_some());
        }
        let Some(early) = (1..cases).find(|&case| Some(case) != wrong_case) else {
            return Ok(false);
        };
        for case in [early, cases] {
            let answer = self.cut(&CaseList::only(case));
            let trial = self.parts.run(&CaseList::only(case), answer, &self.parts.judge.terms())?;
            if trial.verdict != TrialVerdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn first_wrong_case(&mut self, difference: Difference) -> Result<WrongCase, GiveUp> {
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
        let is_in_step = answer_line == output_line;
        let is_plain = is_in_step && self.answer.count() == self.own.whole.count();
        let case = match &self.labels {
            Some(labels) => case.min(labels.case_of(answer_line)),
            None if is_in_step && !is_plain => self.first_case_of_wrong_length(case)?,
            None => case,
        };
        Ok(WrongCase { case, is_plain })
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
        Ok(if lines_each > 1 && first <= CASES_TO_SHOW_A_PATTERN { case } else { first })
    }

    /// The right answer to an input of these cases, if the key [can cut](Self::can_cut) it out.
    pub fn answer_to(&self, cases: &CaseList) -> Option<Stored> {
        let labels = self.labels.as_ref()?;
        let is_in_doubt = |(number, case): (u64, u64)| {
            number != case && labels.repeats_number(self.text_of(labels, case), case)
        };
        if numbered(cases).any(is_in_doubt) { None } else { self.cut(cases) }
    }

    fn cut(&self, cases: &CaseList) -> Option<Stored> {
        let labels = self.labels.as_ref()?;
        let mut text = Vec::new();
        for (number, case) in numbered(cases) {
            text.extend(labels.renumbered(self.text_of(labels, case), number));
        }
        Some(text.into())
    }

    fn text_of(&self, labels: &AnswerLabels, case: u64) -> &[u8] {
        let start = labels.line_of(case).unwrap_or_default();
        let end = labels.line_of(case + 1).unwrap_or(self.answer.count());
        self.answer.slice(start..end)
    }

    /// Whether the solution printed for `case` alone what it printed in the whole file. If not, it
    /// may have printed a header or a label that is right but that this key knows nothing of.
    pub fn is_as_in_the_file(&mut self, case: u64, output: &Stored) -> Result<bool, GiveUp> {
        let lines = self.own.through(case - 1)?.lines..self.own.through(case)?.lines;
        let mut in_file = self.own.whole.slice(lines).to_vec();
        if let Some(labels) = &self.labels {
            in_file = labels.renumbered(&in_file, 1);
        }
        let exactly = TokenComparison::default();
        let compared = compare_tokens(&mut output.reader(), &mut in_file.as_slice(), &exactly);
        Ok(compared.map_err(on_stored_text)?.1.is_none())
    }
}

/// Each of the cases, after its number in an input of only these.
fn numbered(cases: &CaseList) -> impl Iterator<Item = (u64, u64)> {
    (1..).zip(cases.ranges().iter().cloned().flatten())
}
