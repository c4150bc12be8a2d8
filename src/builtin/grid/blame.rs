//! Turning "something is wrong here" into the input's first fault, with its place and likely cause.
//!
//! The fast paths only say that a case is bad. This slow path runs once, on that case alone.

use super::case::{Fault, GridCase, Size};
use super::lines::first_misplaced_line_end;
use super::odd_line::{LastLine, first_odd_line};
use super::piece::Pieces;
use super::plan::GridPlan;
use crate::Error;
use crate::base::{Diagnostic, Place, counted};
use crate::simd::numbers::{JunkKind, MAX_TOKEN_BYTES};

const REPAIR_HINT: &str = "`gridjudge extract` rewrites a readable file in strict form";

/// What stands where a token of some kind should.
pub enum Break {
    Token(Place),
    Junk(JunkKind, Place),
    End(Place),
}

impl Break {
    pub fn place(&self) -> &Place {
        let (Self::Token(place) | Self::Junk(_, place) | Self::End(place)) = self;
        place
    }

    fn last_token(&self) -> LastToken {
        match self {
            Self::Junk(JunkKind::WrongSeparator, _) => LastToken::Unsealed,
            _ => LastToken::Sealed,
        }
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
        error.add_guess(self.hint().map(String::from));
        error
    }
}

pub fn count(found: &Break) -> Error {
    Error::Input(found.instead_of("the number of cases", None))
}

/// Whether what follows a case's last token so far may be judged with the case.
#[derive(Clone, Copy, PartialEq)]
pub enum LastToken {
    Sealed,
    /// In strict reading, neither a space nor an LF follows it. That fault is reported apart.
    Unsealed,
}

/// What strict reading wants after a token.
#[derive(Clone, Copy)]
enum Separator {
    Space,
    LineEnd,
}

impl Separator {
    fn as_expected(self) -> &'static str {
        match self {
            Self::Space => "a space",
            Self::LineEnd => "the end of the line (LF)",
        }
    }

    /// What was found when the other separator stands in its place.
    fn other_as_found(self) -> &'static str {
        match self {
            Self::Space => "the end of the line",
            Self::LineEnd => "a space",
        }
    }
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

/// The first fault among the tokens of a case, whole or not.
pub fn fault(plan: &GridPlan, tokens: &Pieces, case: u64, last: LastToken) -> Option<Error> {
    Suspect::new(plan, tokens, case).first_fault(last).map(Error::Input)
}

/// The first fault when `found` interrupts the tokens that follow `cases` whole cases.
pub fn interruption(plan: &GridPlan, tokens: &Pieces, cases: u64, mut found: Break) -> Error {
    let suspect = Suspect::new(plan, tokens, cases + 1);
    let len = tokens.len();
    if let Some(earlier) = suspect.first_fault(found.last_token()) {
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
    let expected = match (found.last_token(), suspect.size) {
        (LastToken::Unsealed, _) => suspect.separator_after(len - 1).as_expected().into(),
        (LastToken::Sealed, Some(size)) => plan.rules.expected(size, len - suspect.header.len()),
        (LastToken::Sealed, None) => plan.layout.expected_in_header(&suspect.header),
    };
    let mut error = found.instead_of(&expected, suspect.case);
    if matches!(found, Break::End(_)) {
        let cut_short = Some("the file may be cut short".into());
        error.add_guess(suspect.miscount_hint(len, LastLine::Whole).or(cut_short));
    }
    Error::Input(error)
}

/// The first fault when `junk` follows all the `cases` and the terminator, if there is one.
pub fn after_the_cases(plan: &GridPlan, terminator: &Pieces, cases: u64, junk: &Break) -> Error {
    let earlier = fault(plan, terminator, cases + 1, LastToken::Sealed);
    earlier.unwrap_or_else(|| Error::Input(junk.instead_of("the end of the input", None)))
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

    fn separator_after(&self, index: usize) -> Separator {
        match (index + 1).checked_sub(self.plan.layout.header_len()) {
            Some(in_body) if in_body.is_multiple_of(self.line_width()) => Separator::LineEnd,
            _ => Separator::Space,
        }
    }

    fn first_fault(&self, last: LastToken) -> Option<Diagnostic> {
        let broken_rule = self.plan.layout.header_fault(&self.header).or_else(|| self.body_fault());
        let good_tokens = match (&broken_rule, last) {
            (Some(fault), _) => fault.index,
            (None, LastToken::Sealed) => self.tokens.len(),
            (None, LastToken::Unsealed) => self.tokens.len() - 1,
        };
        self.misplaced_line_end(good_tokens).or_else(|| Some(self.describe(broken_rule?)))
    }

    /// In strict reading, the first wrong separator after any of the first `len` tokens.
    fn misplaced_line_end(&self, len: usize) -> Option<Diagnostic> {
        let layout = self.plan.layout;
        if !layout.strict {
            return None;
        }
        let line_ends = self.tokens.line_ends();
        let index =
            first_misplaced_line_end(&line_ends, 0, len, layout.header_len(), self.line_width())?;
        let wanted = self.separator_after(index);
        let message =
            format!("expected {}, found {}", wanted.as_expected(), wanted.other_as_found());
        let mut error = Diagnostic::error(self.tokens.place(index).end(), self.case, message);
        let miscount = self.miscount_hint(self.tokens.len(), LastLine::Unfinished);
        error.add_guess(miscount.or(Some(REPAIR_HINT.into())));
        Some(error)
    }

    fn describe(&self, fault: Fault) -> Diagnostic {
        let place = self.tokens.place(fault.index);
        let message =
            format!("expected {}, found {}", fault.expected, fault.found.unwrap_or(place.quoted()));
        let mut error = Diagnostic::error(place, self.case, message);
        if let Some(first) = fault.repeats {
            error.set_first_seen(self.tokens.place(first));
        }
        if !self.may_start_with_a_count() {
            error.add_guess(self.miscount_hint(fault.index, LastLine::Unfinished).or(fault.hint));
        }
        error
    }

    /// A number alone on the first line, where a header has two, is more likely a count or a side.
    /// What seems to be missing from the case then says nothing.
    fn may_start_with_a_count(&self) -> bool {
        let line_of = |index| self.tokens.place(index).cursor.line;
        self.case == Some(1) && self.header.len() > 1 && line_of(0) != line_of(1)
    }

    fn body_fault(&self) -> Option<Fault> {
        let header_len = self.header.len();
        let body = self.tokens.slice(header_len..usize::MAX);
        let case = GridCase { number: self.case?, size: self.size?, parts: &body.parts() };
        let fault = self.plan.rules.first_fault(&case)?;
        Some(Fault {
            index: header_len + fault.index,
            repeats: fault.repeats.map(|index| header_len + index),
            ..fault
        })
    }

    /// A line with a token too few or too many shifts all after it, so the fault shows up later, at
    /// `fault_index`.
    fn miscount_hint(&self, fault_index: usize, last_line: LastLine) -> Option<String> {
        let first = self.tokens.place(0);
        if first.follows_a_number() && first.cursor.line > 1 && self.case > Some(1) {
            return Some("this case starts in the middle of a line: the one before it may have a number too few or too many".into());
        }
        let width = self.plan.layout.line_width(self.size?);
        let header_len = self.header.len();
        let odd = first_odd_line(self.tokens, header_len, width, last_line)?;
        // Far from the width, the rows were simply broken or joined, which is allowed.
        let is_near = odd.tokens.abs_diff(width) <= 1 + width / 8;
        if !is_near || !(header_len..=fault_index).contains(&odd.first_token) {
            return None;
        }
        let values = counted(odd.tokens as u64, "value");
        Some(format!("line {} has {values} where {width} were expected", odd.line))
    }
}
