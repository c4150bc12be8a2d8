//! Which part of the solution's output belongs to which case, learned by running the first cases.

use std::collections::HashMap;

use super::culprit::GiveUp;
use super::lines::FilledLines;
use super::parts::Parts;
use crate::base::bisect::first_true;
use crate::base::failure::Failure;
use crate::cases::stored::Stored;
use crate::engine::CaseList;
use crate::judge::run_limits::{Terms, TrialScope};
use crate::simd::text::is_space;
use crate::source::answer::common_prefix_len;
use crate::source::skip_utf8_bom;

/// What the solution printed for the first cases.
#[derive(Clone, Copy, Default)]
pub struct PrintedSoFar {
    pub lines: usize,
    /// Without white space at the end.
    bytes: usize,
    /// How far it is the same as the output for all of the cases.
    agreeing_bytes: usize,
}

impl PrintedSoFar {
    /// False if, for example, the solution prints a footer.
    pub fn is_start_of_whole(self) -> bool {
        self.agreeing_bytes >= self.bytes
    }
}

pub struct OwnOutput<'a> {
    parts: Parts<'a>,
    /// The output for all of the cases.
    pub whole: FilledLines,
    printed: HashMap<u64, PrintedSoFar>,
}

impl<'a> OwnOutput<'a> {
    pub fn new(parts: Parts<'a>) -> Result<Self, GiveUp> {
        let whole = lines_of_output(&parts.whole.output)?;
        Ok(Self { parts, whole, printed: HashMap::from([(0, PrintedSoFar::default())]) })
    }

    pub fn through(&mut self, case: u64) -> Result<PrintedSoFar, GiveUp> {
        if let Some(&known) = self.printed.get(&case) {
            return Ok(known);
        }
        let terms = Terms { scope: TrialScope::EndingAndOutput, ..self.parts.judge.terms() };
        let trial = self.parts.run(&CaseList::through(case), None, &terms)?;
        let output = lines_of_output(&trial.output)?;
        let bytes = output.text.trim_ascii_end().len();
        let agreeing_bytes = common_prefix_len(&output.text, &self.whole.text, false);
        let printed = PrintedSoFar { lines: output.count(), bytes, agreeing_bytes };
        self.printed.insert(case, printed);
        Ok(printed)
    }

    /// False if a second run prints something else, as one that reads unset memory may.
    fn is_steady(&mut self) -> Result<bool, GiveUp> {
        Ok(self.through(self.parts.cases)?.agreeing_bytes == self.whole.text.len())
    }

    /// The case that printed the token at `offset`.
    pub fn case_of_token(&mut self, offset: usize) -> Result<u64, GiveUp> {
        // All of the token must be there again, or a footer could pass for it.
        let mut needed = offset;
        if self.is_steady()? {
            needed += self.whole.text[offset..].iter().take_while(|&&byte| !is_space(byte)).count();
        }
        first_true(0, self.parts.cases, |case| {
            let printed = self.through(case)?;
            Ok(printed.agreeing_bytes >= needed && printed.bytes > offset)
        })
    }

    /// The case that printed the last token before `offset`, or 0 if there is none.
    pub fn case_before(&mut self, offset: usize) -> Result<u64, GiveUp> {
        let before = self.whole.text[..offset].trim_ascii_end();
        if before.is_empty() {
            return Ok(0);
        }
        let token = before.iter().rposition(|&byte| is_space(byte)).map_or(0, |space| space + 1);
        self.case_of_token(token)
    }
}

fn lines_of_output(output: &Stored) -> Result<FilledLines, GiveUp> {
    FilledLines::read(skip_utf8_bom(output.reader()).map_err(Failure::of_temporary_file)?)
}
