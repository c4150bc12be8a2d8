//! What an answer file shows of each case, when nothing can work answers out.
//!
//! Only labels can cut a case's answer out. Line counts may add up by chance, so no case and no
//! answer is ever taken from them.

use super::culprit::GiveUp;
use super::first_wrong::StartRuns;
use super::labels::AnswerLabels;
use super::lines::FilledLines;
use super::parts::Parts;
use crate::base::Failure;
use crate::cases::{Stored, on_stored_text};
use crate::engine::CaseList;
use crate::judge::checker::answer_text;
use crate::judge::compare::{Difference, TokenComparison, compare_tokens};
use crate::judge::run_limits::{TrialLimits, TrialScope};
use crate::judge::verdict::TrialVerdict;
use crate::source::skip_utf8_bom;

pub struct AnswerKey<'a> {
    parts: Parts<'a>,
    answer: FilledLines,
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
        Ok(Self { parts, labels: AnswerLabels::find(&answer, parts.cases), answer })
    }

    /// Whether the text from one label to the next is an answer of its own. With a footer such as
    /// `END` or a separator it is not, and then a case that the solution gets right fails alone too.
    pub fn can_cut(&self, wrong_case: Option<u64>) -> Result<bool, GiveUp> {
        let cases = self.parts.cases;
        if self.labels.is_none() || self.answer.count() as u64 == cases {
            return Ok(self.labels.is_some());
        }
        let Some(early) = (1..cases).find(|&case| Some(case) != wrong_case) else {
            return Ok(false);
        };
        for case in [early, cases] {
            let answer = self.cut(&CaseList::only(case));
            let trial =
                self.parts.run(&CaseList::only(case), answer, &self.parts.judge.limits())?;
            if trial.verdict != TrialVerdict::Accepted {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn first_wrong_case(&self, difference: Difference) -> Result<WrongCase, GiveUp> {
        let output = skip_utf8_bom(self.parts.whole.output.reader());
        let output = FilledLines::read(output.map_err(Failure::of_temporary_file)?)?;
        let in_answer = difference.in_answer.offset as usize;
        let is_at_answer_line = self.answer.starts_a_line(in_answer);
        let is_at_output_line = output.starts_a_line(difference.in_output.offset as usize);
        let mut runs = StartRuns::new(self.parts, difference);
        let last_right = runs.last_right()?;
        let next = self.parts.cases.min(last_right + 1);
        let case = if is_at_output_line && !is_at_answer_line {
            // As with `1` for `1 2`, the line before stops short.
            last_right.max(1)
        } else if difference.output_has_ended {
            next
        } else {
            runs.first_wrong()?
        };
        let is_plain = self.answer.count() == output.count();
        match &self.labels {
            Some(labels) => {
                // As with `1 2` for `1`, the line before may go on too long.
                let goes_on = is_at_answer_line && !is_at_output_line;
                let line = self.answer.index_at(in_answer).saturating_sub(goes_on.into());
                Ok(WrongCase { case: case.min(labels.case_of(line)), is_plain })
            }
            None if case > next && !is_plain => Err(GiveUp::Because(format!(
                "case {next} prints nothing, and case {case} the first wrong token; \
                 only --reference can tell which is at fault"
            ))),
            None => Ok(WrongCase { case, is_plain }),
        }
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
            text.extend(labels.renumbered(self.text_of(labels, case), case, number));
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
    pub fn is_as_in_the_file(&self, case: u64, output: &Stored) -> Result<bool, GiveUp> {
        let in_file = self.bytes_printed(case - 1)?..self.bytes_printed(case)?;
        let mut in_file =
            self.parts.whole.output.bytes(in_file).map_err(Failure::of_temporary_file)?;
        if let Some(labels) = &self.labels {
            in_file = labels.renumbered(in_file.trim_ascii_start(), case, 1);
        }
        let exactly = TokenComparison::default();
        let compared = compare_tokens(&mut output.reader(), &mut in_file.as_slice(), &exactly);
        Ok(compared.map_err(on_stored_text)?.1.is_none())
    }

    /// The length of the solution's output for the first cases.
    fn bytes_printed(&self, cases: u64) -> Result<u64, GiveUp> {
        if cases == 0 {
            return Ok(0);
        }
        let limits =
            TrialLimits { scope: TrialScope::EndingAndOutput, ..self.parts.judge.limits() };
        Ok(self.parts.run(&CaseList::through(cases), None, &limits)?.output.len())
    }
}

/// Each of the cases, after its number in an input of only these.
fn numbered(cases: &CaseList) -> impl Iterator<Item = (u64, u64)> {
    (1..).zip(cases.ranges().iter().cloned().flatten())
}
