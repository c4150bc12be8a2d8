//! Putting faults of layout and spelling into words.

use super::checker::{Mode, TextCheck};
use super::data_fault::DataFault;
use super::hints::{hint_from_surroundings, hint_from_token, name_of_hidden};
use super::state::TextSpan;
use crate::base::{counted, escape, first_chars, quote};
use crate::format::line_reading::LineState;
use crate::format::model::{Branch, CASES, Ending, FILE, Head, Kind, Origin, SlotId, Values};
use crate::format::number::BadNumber;
use crate::format::token_value::NumberFlaw;
use crate::simd::text::{is_blank, is_space, token_length};

const LOOSE_HINT: &str =
    "`--loose` allows any white space and spelling, and `--fix` mends the white space";
const EMPTY_TEXT_HINT: &str = "a token is empty only under `len(s) == n` with `n` read before it; any other text that may be empty is a `line`";

/// What should come next.
#[derive(Clone, Copy)]
pub(super) enum Wanted<'a> {
    Name(SlotId),
    Label(&'a [Branch]),
    Ending(&'a Ending),
}

impl<O> TextCheck<'_, O> {
    #[cold]
    pub(super) fn fault(&self, span: TextSpan, message: String) -> Box<DataFault> {
        let is_in_a_case = self.model.is_within(self.scope, CASES);
        let case = is_in_a_case.then_some(self.state.passes[CASES].number);
        DataFault::new(span, case, message)
    }

    /// A slot's name with its indices in this case, as in `a[17]`.
    pub(super) fn indexed_name(&self, id: SlotId) -> String {
        let slot = &self.model.slots[id];
        let name = escape(slot.name.as_bytes());
        let mut back = self.passes_back(id);
        let root = &self.model.slots[self.model.root_of(id)];
        if back > 0 && slot.scope == CASES {
            return format!("an earlier {name}");
        } else if root.name != slot.name {
            // It is an element, and has its indices in its name.
            return name;
        }
        let mut indices = String::new();
        for scope in
            self.model.outward_from(slot.scope).filter(|scope| ![FILE, CASES].contains(scope))
        {
            let mut pass = self.state.passes[scope];
            pass.number = pass.number.saturating_sub(std::mem::take(&mut back));
            let before = pass.number.saturating_sub(1);
            indices = match pass.columns {
                Some(columns @ 1..) => {
                    format!("[{}][{}]{indices}", before / columns + 1, before % columns + 1)
                }
                _ => format!("[{}]{indices}", pass.number),
            };
        }
        name + &indices
    }

    /// How many passes ago the slot's value was read.
    pub(super) fn passes_back(&self, id: SlotId) -> u64 {
        match self.model.slots[self.model.source_of(id)].origin {
            Origin::Previous(source) => 1 + self.passes_back(source),
            _ => 0,
        }
    }

    pub(super) fn describe(&self, wanted: Wanted) -> String {
        match wanted {
            Wanted::Name(slot) => format!("`{}`", self.indexed_name(slot)),
            Wanted::Label(branches) => {
                let labels: Vec<String> =
                    branches.iter().map(|branch| quote(branch.label.text().as_bytes())).collect();
                labels.join(" or ")
            }
            Wanted::Ending(Ending::Blank) => "an empty line".into(),
            Wanted::Ending(ending) => format!("the ending {}", quote(ending.text().as_bytes())),
        }
    }

    /// What stands at `offset`, and its place.
    fn found_at(&self, offset: usize, starts_line: bool) -> (String, TextSpan) {
        let found = match self.text.get(offset) {
            None => return ("the end of the input".into(), offset..offset),
            Some(b' ') => "a space",
            Some(b'\n') if starts_line => "a blank line",
            Some(b'\n') => "the end of the line",
            Some(b'\r') => "a carriage return (CR)",
            Some(b'\t') => "a tab",
            Some(_) => {
                let span = offset..offset + token_length(self.kernel, &self.text[offset..]).max(1);
                return (quote(&self.text[span.clone()]), span);
            }
        };
        (found.into(), offset..offset + 1)
    }

    /// The next token is not there, or not after the one space that strict reading wants.
    #[cold]
    pub(super) fn missing(&self, wanted: Wanted) -> Box<DataFault> {
        let expected = self.describe(wanted);
        let is_strict = self.mode == Mode::Strict;
        let is_open = self.line == LineState::Open;
        let has_space = is_open && self.text.get(self.offset) == Some(&b' ');
        let is_cut_short = self.ahead().skip(self.offset, is_space) == self.text.len();
        let (found, span) = match is_strict {
            true => self.found_at(self.offset + usize::from(has_space), !is_open),
            // Past the last token there may be any number of blank lines, which would say nothing.
            false => {
                let last_ink = self.text.iter().rposition(|&byte| !is_space(byte));
                let end = last_ink.map_or(0, |last| last + 1).max(self.last_token.end);
                ("the end of the input".into(), end..end)
            }
        };
        let is_doubled = has_space && self.text.get(span.start) == Some(&b' ');
        let found = if is_strict && is_doubled { "a second space".into() } else { found };
        let space = if is_strict && is_open && !has_space { "a space and " } else { "" };
        let fault = self.fault(span.clone(), format!("expected {space}{expected}, found {found}"));
        let may_be_empty = matches!(wanted, Wanted::Name(id) if self.model.length_of(id).is_some_and(|length| self.model.slots[length].low == 0));
        let hint = match self.text.get(span.start) {
            Some(b'\n') | None if may_be_empty => Some(EMPTY_TEXT_HINT.into()),
            Some(b'\n') if is_strict && is_open && !has_space => self.hint_on_short_line(wanted),
            Some(_) if is_strict => Some(LOOSE_HINT.into()),
            _ => is_cut_short.then(|| "the file may be cut short, or a count may be wrong".into()),
        };
        self.with_surroundings(fault).with_hint(hint)
    }

    fn hint_on_short_line(&self, wanted: Wanted) -> Option<String> {
        let Wanted::Name(id) = wanted else { return None };
        let slot = &self.model.slots[id];
        let name = escape(slot.name.as_bytes());
        let pass = self.state.passes[slot.scope];
        Some(match self.last_name {
            Some(last) if last == id && pass.number == 2 && pass.columns.is_none() => {
                format!("`{name}[n]` is n tokens on one line; for a line each, write `({name})[n]`")
            }
            Some(last) if last == id => "the line has too few tokens, or a count is wrong".into(),
            _ => format!("if `{name}` starts a line, put `;` before it in the format"),
        })
    }

    #[cold]
    pub(super) fn unended_line(&self) -> Box<DataFault> {
        let next_token = self.ahead().skip(self.offset, is_blank);
        let has_more_tokens = self.text.get(next_token).is_some_and(|&byte| !is_space(byte));
        let (mut found, span) =
            self.found_at(if self.mode == Mode::Strict { self.offset } else { next_token }, false);
        if has_more_tokens && span.start < next_token {
            found += &format!(" and {}", self.found_at(next_token, false).0);
        }
        let expected = match self.last_name {
            _ if self.line == LineState::Claimed => {
                "an empty line, for an array or a text with nothing in it".into()
            }
            Some(last) if self.line == LineState::Open => {
                format!("the end of the line (LF) after `{}`", self.indexed_name(last))
            }
            _ => "the end of the line".into(),
        };
        let hint = match has_more_tokens && self.line != LineState::Claimed {
            true => self.hint_on_long_line(),
            false => LOOSE_HINT.into(),
        };
        self.with_surroundings(self.fault(span, format!("expected {expected}, found {found}")))
            .with_hint(hint)
    }

    fn hint_on_long_line(&self) -> String {
        let names_here = self.model.slots.iter().filter(|slot| slot.scope == self.scope).count();
        let pass = self.state.passes[self.scope];
        match self.last_name.map(|last| &self.model.slots[last]) {
            Some(slot) if slot.scope == self.scope && self.scope > CASES && names_here == 1 && pass.columns.is_none() => {
                let name = escape(slot.name.as_bytes());
                format!("`({name})[n]` is a line for each; for n tokens on one line, write `{name}[n]`")
            }
            _ => "the line has more tokens than the format reads: is a count wrong, or a name missing?".into(),
        }
    }

    #[cold]
    pub(super) fn wrong_token(&self, expected: &str) -> Box<DataFault> {
        let token = &self.text[self.last_token.clone()];
        let fault = self
            .fault(self.last_token.clone(), format!("expected {expected}, found {}", quote(token)));
        let is_first_token = self.last_token.start == self.ahead().skip(0, is_space)
            && self.state.passes[CASES].number <= 1;
        match hint_from_token(token, is_first_token) {
            Some(hint) => fault.with_hint(hint.to_owned()),
            None => self.with_surroundings(fault),
        }
    }

    #[cold]
    pub(super) fn bad_number(&self, id: SlotId, flaw: NumberFlaw) -> Box<DataFault> {
        let slot = &self.model.slots[id];
        let kind = match slot.kind {
            Kind::Decimal(places) => {
                format!("a decimal with at most {}", counted(places.into(), "place"))
            }
            Kind::Digits => "a whole number".into(),
            _ => "an integer".into(),
        };
        let mut fault = self.wrong_token(&format!("{kind} for `{}`", self.indexed_name(id)));
        let name = escape(slot.name.as_bytes());
        match flaw {
            NumberFlaw::Spelling(flaw) => {
                fault.message += &format!(", with {flaw}");
                fault.with_hint((slot.kind != Kind::Digits).then(|| LOOSE_HINT.into()))
            }
            NumberFlaw::Bad(BadNumber::TooLarge) => {
                fault.message += ", which overflows 128 bits";
                fault.with_hint(
                    (!slot.is_count).then(|| {
                        format!("for a number of any length, write `digits({name}) <= 1000`")
                    }),
                )
            }
            NumberFlaw::Bad(BadNumber::TooManyPlaces)
                if slot.kind == Kind::Integer && !slot.is_count =>
            {
                fault.with_hint(format!(
                    "if `{name}` is a decimal, add a rule such as `real({name}, 6)`"
                ))
            }
            NumberFlaw::Bad(_) => fault,
        }
    }

    #[cold]
    pub(super) fn hidden_character(&self, id: SlotId, offset: usize) -> Box<DataFault> {
        let character = first_chars(&self.text[offset..], 1);
        let (found, hint) = name_of_hidden(character);
        let message = format!(
            "expected visible characters in `{}`, found {found}, {}",
            self.indexed_name(id),
            quote(character)
        );
        self.fault(offset..offset + character.len(), message).with_hint(hint.to_owned())
    }

    #[cold]
    pub(super) fn reads_nothing(&self) -> Box<DataFault> {
        let message =
            "expected something to read, found a repeat that reads nothing, over and over";
        self.fault(self.offset..self.offset, message.into())
    }

    /// The text from here on comes after the last of `cases` cases.
    #[cold]
    pub fn trailing_data(&mut self, cases: u64) -> Box<DataFault> {
        self.scope = FILE;
        let after = match &self.model.head {
            Head::Single => "the only case".into(),
            Head::Counted(count) => {
                format!(
                    "the {} that `{}` counts",
                    counted(cases, "case"),
                    self.indexed_name(*count)
                )
            }
            Head::Until(ending) => self.describe(Wanted::Ending(ending)),
            Head::ToTheEnd => "the last case".into(),
        };
        let (found, span) = self.found_at(self.offset, true);
        let token = &self.text[span.clone()];
        let hint = match hint_from_token(token, false) {
            _ if token.iter().all(|&byte| is_space(byte)) => LOOSE_HINT,
            Some(hint) => hint,
            None => "the format may be wrong, or two files may have been joined",
        };
        self.fault(span, format!("expected the end of the input after {after}, found {found}"))
            .with_hint(hint.to_owned())
    }

    /// If the input ends where the pass from `start` should begin, the ending would have done too.
    #[cold]
    pub(super) fn mention_ending(
        &self,
        mut fault: Box<DataFault>,
        ending: &Ending,
        start: usize,
    ) -> Box<DataFault> {
        if self.ahead().skip(start, is_space) == self.text.len() {
            let alternative = format!(" or {}, found", self.describe(Wanted::Ending(ending)));
            fault.message = fault.message.replacen(", found", &alternative, 1);
        }
        fault
    }

    #[cold]
    pub(super) fn mention_head(&self, fault: Box<DataFault>, start: usize) -> Box<DataFault> {
        match &self.model.head {
            Head::Until(ending) => self.mention_ending(fault, ending, start),
            Head::Counted(count)
                if self.ahead().skip(fault.span.start, is_space) == self.text.len() =>
            {
                let promise = format!(
                    "`{}` counts {} cases",
                    self.indexed_name(*count),
                    self.state.number(*count)
                );
                fault.with_hint(promise)
            }
            _ => fault,
        }
    }

    /// Comments and commas are ordinary bytes, so they shift the tokens and the fault shows later.
    fn with_surroundings(&self, fault: Box<DataFault>) -> Box<DataFault> {
        let holds_text = self.model.slots.iter().any(|slot| slot.kind == Kind::Text);
        let hint = hint_from_surroundings(
            &self.text[self.case_start..],
            fault.span.start.saturating_sub(self.case_start),
        );
        fault.with_hint(hint.filter(|_| !holds_text).map(String::from))
    }
}
