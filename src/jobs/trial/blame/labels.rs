//! Labels such as `Case #7:`, which show where each case's answer starts.

use super::lines::FilledLines;

pub struct AnswerLabels {
    /// What stands before the number.
    lead: Vec<u8>,
    /// Numbers are padded with zeros to this many digits.
    width: usize,
    /// The line of each case's label.
    lines: Vec<usize>,
}

impl AnswerLabels {
    /// The labels of `answer`, if its first line has one and the rest count up to `cases`.
    pub fn find(answer: &FilledLines, cases: u64) -> Option<Self> {
        let first = answer.line(0);
        let (lead, rest) = first.split_at(first.iter().position(u8::is_ascii_digit)?);
        let width = leading_digits(rest).len();
        let mut labels = Self { lead: lead.to_vec(), width, lines: Vec::new() };
        if lead.is_empty() {
            return labels.with_bare_numbers(answer, cases);
        }
        for index in 0..answer.count() {
            let Some(number) = labels.number_on(answer.line(index)) else { continue };
            labels.lines.push(index);
            if number != labels.lines.len() as u64 {
                return None;
            }
        }
        (labels.lines.len() as u64 == cases).then_some(labels)
    }

    /// A bare number could be part of an answer, so it counts only in even steps and before more text.
    fn with_bare_numbers(mut self, answer: &FilledLines, cases: u64) -> Option<Self> {
        let step = answer.count() / cases as usize;
        if step as u64 * cases != answer.count() as u64 {
            return None;
        }
        self.lines = (0..answer.count()).step_by(step).collect();
        for (case, &index) in (1..).zip(&self.lines) {
            let line = answer.line(index).trim_ascii_end();
            if self.number_on(line) != Some(case) || leading_digits(line) == line {
                return None;
            }
        }
        Some(self)
    }

    fn number_on(&self, line: &[u8]) -> Option<u64> {
        let digits = leading_digits(line.strip_prefix(self.lead.as_slice())?);
        str::from_utf8(digits).ok()?.parse().ok()
    }

    /// The case that this line of the answer belongs to.
    pub fn case_of(&self, line: usize) -> u64 {
        self.lines.partition_point(|&label| label <= line).max(1) as u64
    }

    /// The line that the answer to `case` starts on, if there is such a case.
    pub fn line_of(&self, case: u64) -> Option<usize> {
        self.lines.get(case as usize - 1).copied()
    }

    /// One case's text under a new number, if it starts with a label.
    pub fn renumbered(&self, text: &[u8], number: u64) -> Vec<u8> {
        if self.number_on(text).is_none() {
            return text.to_vec();
        }
        let from_number = &text[self.lead.len()..];
        let rest = &from_number[leading_digits(from_number).len()..];
        let digits = format!("{number:0width$}", width = self.width);
        [&self.lead, digits.as_bytes(), rest].concat()
    }
}

fn leading_digits(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()]
}
