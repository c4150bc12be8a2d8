//! Which case printed the first wrong token, learned by holding runs on the first cases to the
//! answer to all of them. Nothing is assumed of how long a case's answer is.

use std::collections::HashMap;

use super::culprit::GiveUp;
use super::parts::Parts;
use crate::base::first_true;
use crate::engine::CaseList;
use crate::judge::compare::Difference;

pub struct StartRuns<'a> {
    parts: Parts<'a>,
    /// Where the output for all of the cases goes wrong.
    difference: Difference,
    /// By the last case that a run had: its message, and where it went wrong.
    runs: HashMap<u64, (Option<String>, Option<Difference>)>,
}

impl<'a> StartRuns<'a> {
    pub fn new(parts: Parts<'a>, difference: Difference) -> Self {
        Self { parts, difference, runs: HashMap::new() }
    }

    fn through(&mut self, case: u64) -> Result<&(Option<String>, Option<Difference>), GiveUp> {
        if !self.runs.contains_key(&case) {
            let answer = self.parts.whole.test.answer.clone();
            let run =
                self.parts.run(&CaseList::through(case), answer, &self.parts.judge.limits())?;
            self.runs.insert(case, (run.message, run.difference));
        }
        Ok(&self.runs[&case])
    }

    /// How much of the answer the output for the first cases gets right.
    fn right_bytes(&mut self, case: u64) -> Result<u64, GiveUp> {
        let (_, difference) = self.through(case)?;
        Ok(difference.map_or(0, |difference| difference.in_answer.offset))
    }

    /// The case that printed the last right token before the difference, or 0 if there is none.
    pub fn last_right(&mut self) -> Result<u64, GiveUp> {
        let wanted = self.difference.in_answer.offset;
        let cases = self.parts.cases;
        if self.difference.equal_tokens == 0 {
            return Ok(0);
        }
        let case = first_true::<GiveUp>(0, cases, |last| Ok(self.right_bytes(last)? >= wanted))?;
        // A header such as `5 cases` is wrong for every part.
        if case == cases && cases > 2 && self.right_bytes(1)? == self.right_bytes(cases - 1)? {
            return Err(GiveUp::Because(
                "the output for a part does not start as the whole does".into(),
            ));
        }
        Ok(case)
    }

    /// The case that printed the wrong token.
    pub fn first_wrong(&mut self) -> Result<u64, GiveUp> {
        let Parts { whole, cases, .. } = self.parts;
        let wanted = self.difference.in_answer.offset;
        // The very token must be there again, or a footer could pass for it. But a solution that
        // reads unset memory prints another each time.
        let is_steady = self.through(cases)?.0 == whole.message;
        first_true(0, cases, |last| {
            let (message, difference) = self.through(last)?;
            let has_a_token =
                |seen: Difference| seen.in_answer.offset >= wanted && !seen.output_has_ended;
            Ok(if is_steady {
                *message == whole.message
            } else {
                difference.is_some_and(has_a_token)
            })
        })
    }
}
