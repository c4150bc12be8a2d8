//! Labels such as `Case #7:`, which show where each case's answer starts. A bare number is no
//! label, since it may be part of an answer.

use super::lines::FilledLines;
use crate::cases::{CaseLabel, LabelCounter, LabelSpelling};

pub struct AnswerLabels {
    label: CaseLabel,
    /// The line of each case's label.
    lines: Vec<usize>,
}

impl AnswerLabels {
    /// The labels of `answer`, if its first line has one and the rest count up to `cases`.
    pub fn find(answer: &FilledLines, cases: u64) -> Option<Self> {
        let first = answer.line(0);
        let lead = first.iter().position(u8::is_ascii_digit).filter(|&lead| lead > 0)?;
        // In `Case 001`, the zeros give way as the numbers grow.
        let zeros = first[lead..].iter().take_while(|&&byte| byte == b'0').count();
        let spelling =
            |len: usize| LabelSpelling { before: first[..len].into(), after: Vec::new() };
        let spellings = (lead..=lead + zeros).rev().map(spelling).collect();
        let label = CaseLabel { first_number: 1, spellings };
        let mut next = LabelCounter::new(&label, 1);
        let mut lines = Vec::new();
        for index in 0..answer.count() {
            let line = answer.line(index);
            if next.opens(line) {
                lines.push(index);
                next.advance();
            } else if line.starts_with(&first[..lead])
                && line.get(lead).is_some_and(u8::is_ascii_digit)
            {
                return None;
            }
        }
        (lines.len() as u64 == cases).then_some(Self { label, lines })
    }

    /// The case that this line of the answer belongs to.
    pub fn case_of(&self, line: usize) -> u64 {
        self.lines.partition_point(|&label| label <= line).max(1) as u64
    }

    /// The line that the answer to `case` starts on, if there is such a case.
    pub fn line_of(&self, case: u64) -> Option<usize> {
        self.lines.get(case as usize - 1).copied()
    }

    /// Whether the text of `case` has that number after its label too, where it may mean the case.
    pub fn repeats_number(&self, text: &[u8], case: u64) -> bool {
        let after_label = text.get(self.label.text(case).len()..).unwrap_or_default();
        let mut numbers = after_label.split(|byte| !byte.is_ascii_digit());
        numbers.any(|digits| digits == case.to_string().as_bytes())
    }

    /// The text of `case` under a new number, if it starts with its label.
    pub fn renumbered(&self, text: &[u8], case: u64, number: u64) -> Vec<u8> {
        let old = LabelCounter::new(&self.label, case);
        if !old.opens(text) {
            return text.to_vec();
        }
        [&self.label.text(number), &text[old.text().len()..]].concat()
    }
}
