//! Labels such as `Case #7:`, which show where each case's answer starts. A bare number is no
//! label, since it may be part of an answer.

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
            return None;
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

    /// Whether the text of `case` has that number after its label too, where it may mean the case.
    pub fn repeats_number(&self, text: &[u8], case: u64) -> bool {
        let after_lead = text.get(self.lead.len()..).unwrap_or_default();
        let mut numbers = after_lead.split(|byte| !byte.is_ascii_digit()).skip(1);
        numbers.any(|digits| digits == case.to_string().as_bytes())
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
