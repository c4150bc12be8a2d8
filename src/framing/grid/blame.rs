//! Turning "something is wrong here" into the input's first fault, with its place and likely cause.
//!
//! The fast paths only say that a case is bad. This slow path runs once, on that case alone.

use super::piece::Pieces;
use super::plan::GridPlan;
use crate::Error;
use crate::diagnostic::{Diagnostic, Place};
use crate::framing::grid::{Case, Fault, Size, first_misplaced_line_end};
use crate::scan::{JunkKind, MAX_TOKEN_BYTES};
use crate::text::counted;

const REPAIR_HINT: &str = "`gridjudge extract` rewrites a readable file in strict form";

/// What stands where a token of some kind should.
pub enum Break {
    Token(Place),
    Junk(JunkKind, Place),
    End(Place),
}

impl Break {
    fn place(&self) -> &Place {
        let (Self::Token(place) | Self::Junk(_, place) | Self::End(place)) = self;
        place
    }

    fn found(&self) -> String {
        let quoted = self.place().quoted();
        match (self, self.place().marked()) {
            (Self::Junk(JunkKind::TooLong, _), _) => {
                format!("a token of over {MAX_TOKEN_BYTES} bytes, {quoted}")
            }
            (Self::Junk(JunkKind::LeadingZero, _), _) => format!("{quoted}, with a leading zero"),
            (_, b"") => "the end of the input".into(),
            (_, b" ") => "an extra space".into(),
            (_, b"\n") if self.place().cursor.column == 1 => "a blank line".into(),
            (_, b"\n") => "the end of the line".into(),
            (_, b"\r") => "a carriage return (CR)".into(),
            (_, b"\t") => "a tab".into(),
            (_, b"#") => "a comment".into(),
            _ => quoted,
        }
    }

    fn hint(&self) -> Option<&'static str> {
        let word = self.place().marked();
        match self {
            Self::Junk(
                JunkKind::LeadingZero | JunkKind::ExtraSeparator | JunkKind::WrongSeparator,
                _,
            ) => Some(REPAIR_HINT),
            _ if word.contains(&0) => {
                Some("a NUL byte suggests a damaged file, or UTF-16 without a byte order mark")
            }
            _ if word.starts_with("\u{feff}".as_bytes()) => {
                Some("a byte order mark after the start suggests two files joined")
            }
            _ if word.contains(&b'"') => {
                Some("numbers take no quotes; export the sheet without them")
            }
            _ if word.contains(&b'.') && word[0].is_ascii_digit() => {
                Some("only whole numbers are allowed, with no decimal point")
            }
            _ if str::from_utf8(word).is_err() && word.len() < MAX_TOKEN_BYTES => {
                Some("this is not UTF-8; save the file as UTF-8")
            }
            _ => None,
        }
    }

    fn instead_of(&self, expected: &str, case: Option<u64>) -> Diagnostic {
        let message = format!("expected {expected}, found {}", self.found());
        let mut error = Diagnostic::error(self.place().clone(), case, message);
        error.add_hint(self.hint().map(String::from));
        error
    }
}

pub fn count(found: &Break) -> Error {
    Error::Input(found.instead_of("the number of cases", None))
}

/// The tokens read so far of one case or terminator.
struct Suspect<'a> {
    plan: &'a GridPlan,
    tokens: &'a Pieces,
    header: Vec<u32>,
    /// The size, if the header is whole and legal.
    size: Option<Size>,
    /// `None` for a terminator.
    case: Option<u64>,
}

/// The first fault among the tokens of a case, whole or not. With `unsealed`, what follows the last
/// token is left to the caller.
pub fn fault(plan: &GridPlan, tokens: &Pieces, case: u64, unsealed: bool) -> Option<Error> {
    Suspect::new(plan, tokens, case).first_fault(unsealed).map(Error::Input)
}

/// The first fault when `found` interrupts the tokens that follow `cases` whole cases.
pub fn interruption(
    plan: &GridPlan,
    tokens: &Pieces,
    cases: u64,
    past_the_cases: bool,
    mut found: Break,
) -> Error {
    let suspect = Suspect::new(plan, tokens, cases + 1);
    let len = tokens.len();
    let unsealed = matches!(found, Break::Junk(JunkKind::WrongSeparator, _));
    if let Some(earlier) = suspect.first_fault(unsealed) {
        return Error::Input(earlier);
    }
    if let Break::End(place) = &mut found {
        if len > 0 {
            *place = tokens.place(len - 1).end();
        } else if cases == 0 {
            let message =
                "expected a case, found the end of the input: the file is empty of numbers".into();
            return Error::Input(Diagnostic::error(place.clone(), Some(1), message));
        }
    }
    let expected = match suspect.size {
        _ if unsealed => suspect.expected_separator(len - 1).into(),
        _ if past_the_cases => "the end of the input".into(),
        Some(size) => plan.rules.expected(size, len - suspect.header.len()),
        None => plan.layout.expected_in_header(&suspect.header),
    };
    let mut error = found.instead_of(&expected, suspect.case.filter(|_| !past_the_cases));
    if matches!(found, Break::End(_)) {
        let cut_short = Some("the file may be cut short".into());
        error.add_hint(suspect.miscount_hint(len, true).or(cut_short));
    }
    Error::Input(error)
}

impl<'a> Suspect<'a> {
    fn new(plan: &'a GridPlan, tokens: &'a Pieces, case: u64) -> Self {
        let layout = plan.layout;
        let header = tokens.slice(0..layout.header_len()).parts().concat();
        let size = layout.size_at(&header).filter(|&size| layout.limits.allows(size));
        let is_terminator =
            layout.takes_terminator() && layout.size_at(&header) == Some(Size::square(0));
        Self { plan, tokens, header, size, case: (!is_terminator).then_some(case) }
    }

    fn line_width(&self) -> usize {
        self.size.map_or(1, |size| self.plan.layout.line_width(size))
    }

    fn expected_separator(&self, index: usize) -> &'static str {
        let in_body = (index + 1).checked_sub(self.plan.layout.header_len());
        let ends_line = in_body.is_some_and(|tokens| tokens % self.line_width() == 0);
        if ends_line { "the end of the line (LF)" } else { "a space" }
    }

    fn first_fault(&self, unsealed: bool) -> Option<Diagnostic> {
        let layout = self.plan.layout;
        let len = self.tokens.len();
        let broken_rule = layout.header_fault(&self.header).or_else(|| self.body_fault());
        let sealed = broken_rule.as_ref().map_or(len - usize::from(unsealed), |fault| fault.index);
        if layout.strict
            && let Some(index) = first_misplaced_line_end(
                &self.tokens.line_ends(),
                0,
                sealed,
                layout.header_len(),
                self.line_width(),
            )
        {
            let expected = self.expected_separator(index);
            let found = if expected == "a space" { "the end of the line" } else { "a space" };
            let mut error = Diagnostic::error(
                self.tokens.place(index).end(),
                self.case,
                format!("expected {expected}, found {found}"),
            );
            error.add_hint(self.miscount_hint(len, false).or(Some(REPAIR_HINT.into())));
            return Some(error);
        }

        let fault = broken_rule?;
        let place = self.tokens.place(fault.index);
        let message =
            format!("expected {}, found {}", fault.expected, fault.found.unwrap_or(place.quoted()));
        let mut error = Diagnostic::error(place, self.case, message);
        if let Some(first) = fault.repeats {
            error.set_first_seen(self.tokens.place(first));
        }
        error.add_hint(self.miscount_hint(fault.index, false).or(fault.hint));
        Some(error)
    }

    fn body_fault(&self) -> Option<Fault> {
        let header_len = self.header.len();
        let body = self.tokens.slice(header_len..usize::MAX);
        let case = Case { number: self.case?, size: self.size?, parts: &body.parts() };
        let fault = self.plan.rules.first_fault(&case)?;
        Some(Fault {
            index: header_len + fault.index,
            repeats: fault.repeats.map(|index| header_len + index),
            ..fault
        })
    }

    /// A line with a token too few or too many shifts all after it, so the fault shows up later, at
    /// `fault_index`. The last line counts only if it is known to be whole.
    fn miscount_hint(&self, fault_index: usize, last_line_is_whole: bool) -> Option<String> {
        let first = self.tokens.place(0);
        if first.follows_a_number() && first.cursor.line > 1 && self.case > Some(1) {
            return Some("this case starts in the middle of a line: the one before it may have a number too few or too many".into());
        }
        let width = self.size.map(|_| self.line_width())?;
        let header_len = self.header.len();
        let mut line = first.cursor.line;
        let mut start = 0;
        let mut index = 0;
        let mut odd_line = None;
        let mut on_line = |next_line: u64| {
            if next_line != line {
                let wanted = if start < header_len { header_len } else { width };
                if index - start != wanted && odd_line.is_none() {
                    odd_line = Some((line, start, index - start));
                }
                line = next_line;
                start = index;
            }
            index += 1;
        };
        self.tokens.for_each_line(&mut on_line);
        if last_line_is_whole {
            on_line(u64::MAX);
        }
        let (line, start, count) = odd_line?;
        // Far from the width, the rows were simply broken or joined, which is allowed.
        let is_near = count.abs_diff(width) <= 1 + width / 8;
        (start >= header_len && start <= fault_index && is_near).then(|| {
            format!(
                "line {line} has {} where {width} were expected",
                counted(count as u64, "value")
            )
        })
    }
}
