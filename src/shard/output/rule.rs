//! The shape of a solver's output: a header, the cases with a separator between them, and a footer.

use std::io::{self, Write};
use std::ops::Range;

use crate::cases::{CaseLabel, Comparer, LabelCounter, Stored};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    pub header: Vec<u8>,
    /// Stands between two cases. What follows every case, the last too, is simply part of it.
    pub separator: Vec<u8>,
    pub footer: Vec<u8>,
    pub label: Option<CaseLabel>,
}

impl Rule {
    /// What is between the header and the footer, if both are there.
    pub fn body(&self, printed: &Stored) -> io::Result<Option<Range<u64>>> {
        let start = self.header.len() as u64;
        let end = printed.len().checked_sub(self.footer.len() as u64);
        let Some(end) = end.filter(|&end| start <= end) else { return Ok(None) };
        let is_framed = printed.has_at(0, &self.header)? && printed.has_at(end, &self.footer)?;
        Ok(is_framed.then_some(start..end))
    }

    /// What follows the label in the output of one case alone, if that output fits the rule.
    pub fn answer(&self, single: &Stored) -> io::Result<Option<Range<u64>>> {
        let Some(body) = self.body(single)? else { return Ok(None) };
        let Some(label) = &self.label else { return Ok(Some(body)) };
        let label = LabelCounter::new(label, 1);
        let answer_start = body.start + label.text().len() as u64;
        let opening = single.bytes(body.start..body.end.min(answer_start + 1))?;
        Ok(label.opens(&opening).then_some(answer_start..body.end))
    }

    /// Whether the outputs of some cases, each run alone, join into `together`.
    pub fn predicts(&self, singles: &[&Stored], together: &Stored) -> io::Result<bool> {
        let mut comparer = Comparer::new(together, 0);
        comparer.write_all(&self.header)?;
        for (place, single) in (1..).zip(singles) {
            let Some(answer) = self.answer(single)? else { return Ok(false) };
            self.write_opening(place, &mut comparer)?;
            single.copy(answer, &mut comparer)?;
        }
        comparer.write_all(&self.footer)?;
        Ok(comparer.matched_up_to(together.len()))
    }

    /// Writes what comes between the answer before `place` and the answer at it.
    pub fn write_opening(&self, place: u64, output: &mut dyn Write) -> io::Result<()> {
        if place > 1 {
            output.write_all(&self.separator)?;
        }
        self.label.iter().try_for_each(|label| output.write_all(&label.text(place)))
    }

    /// Whether a case at either end of `body` may have printed nothing.
    ///
    /// Some solvers print a separator for such a case and some do not, so the join is then unknown.
    pub fn may_hide_a_silent_case(&self, printed: &Stored, body: &Range<u64>) -> io::Result<bool> {
        if self.separator.is_empty() || self.label.is_some() {
            return Ok(false);
        }
        let reach = self.separator.len() as u64 + 1;
        let start = printed.bytes(body.start..body.end.min(body.start + reach))?;
        let end = printed.bytes(body.end.saturating_sub(reach).max(body.start)..body.end)?;
        let is_whole_lines = self.separator.ends_with(b"\n");
        let ends_with_separator = match end.strip_suffix(&self.separator[..]) {
            Some(before) => !is_whole_lines || matches!(before, [] | [b'\n']),
            None => false,
        };
        Ok(body.is_empty() || start.starts_with(&self.separator) || ends_with_separator)
    }
}
