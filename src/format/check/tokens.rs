//! Reading one token or line, and giving it its value.

use super::checker::{Mode, TextCheck};
use super::data_fault::Checked;
use super::observer::{Observer, Role};
use super::wording::Wanted;
use crate::format::line_reading::LineState;
use crate::format::model::{Expr, Kind, Measure, Origin, SlotId};
use crate::format::token_value::value_of;
use crate::simd::text::{AsciiSet, is_space, run_length, token_length};

impl<'r, O: Observer> TextCheck<'r, O> {
    /// `None` if there is none, or if strict reading does not allow what stands before it.
    #[inline(always)]
    pub(super) fn start_of_next_token(&self) -> Option<usize> {
        let start = match (self.mode, self.line) {
            (Mode::Strict, LineState::Open) if self.text.get(self.offset) != Some(&b' ') => {
                return None;
            }
            (Mode::Strict, LineState::Open) => self.offset + 1,
            (Mode::Strict, _) => self.offset,
            _ => self.ahead().skip(self.offset, is_space),
        };
        self.text.get(start).is_some_and(|&byte| !is_space(byte)).then_some(start)
    }

    #[inline(always)]
    fn take(&mut self, start: usize, len: usize) -> &'r [u8] {
        self.offset = start + len;
        self.last_token = start..self.offset;
        self.line = LineState::Open;
        self.owes_line_end = true;
        &self.text[start..self.offset]
    }

    /// A token that has no name.
    pub(super) fn bare_token(&mut self, wanted: Wanted) -> Checked<&'r [u8]> {
        let Some(start) = self.start_of_next_token() else { return Err(self.missing(wanted)) };
        self.last_name = None;
        Ok(self.take(start, token_length(self.kernel, &self.text[start..])))
    }

    #[inline(always)]
    pub(super) fn named_token(&mut self, id: SlotId) -> Checked {
        let Some(start) = self.start_of_next_token() else {
            return Err(self.missing(Wanted::Name(id)));
        };
        let slot = &self.model.slots[id];
        self.last_name = Some(id);
        if slot.kind == Kind::Integer
            && slot.measures.is_empty()
            && !slot.keeps_text
            && let Some((value, len)) = usual_integer(&self.text[start..])
        {
            let token = self.take(start, len);
            self.observer.token(Role::Named(id), token);
            return self.settle(id, value.into());
        }
        self.other_token(id, start)
    }

    fn other_token(&mut self, id: SlotId, start: usize) -> Checked {
        let rest = &self.text[start..];
        // One pass finds both the token's end and that its characters are allowed.
        let mut rules = self.model.measures_of(id).filter_map(|(slot, measure)| match measure {
            Measure::OnlyChars(set) => Some((Some(slot), &set.token_bytes)),
            _ => None,
        });
        let (rule, allowed) = rules.next().unwrap_or((None, &AsciiSet::VISIBLE));
        let len = run_length(self.kernel, rest, allowed);
        let more = token_length(self.kernel, &rest[len..]);
        let token = self.take(start, len + more);
        if more == 0 {
            return self.interpret(id, token, rule);
        }
        self.interpret(id, token, None)?;
        self.refuse_hidden_characters(id, token)
    }

    /// `text` is the token or line that was just read.
    fn refuse_hidden_characters(&self, id: SlotId, text: &[u8]) -> Checked {
        if self.mode != Mode::Strict {
            return Ok(());
        }
        match self.model.first_stray_character(id, text) {
            Some(offset) => Err(self.hidden_character(id, self.last_token.start + offset)),
            None => Ok(()),
        }
    }

    pub(super) fn sized_text(&mut self, id: SlotId, length: &Expr) -> Checked {
        match length.evaluate(&*self.state) {
            Ok(0) => {
                self.line.claim();
                self.owes_line_end = true;
                self.last_token = self.offset..self.offset;
                self.interpret(id, b"", None)
            }
            Ok(_) => self.named_token(id),
            undefined => Err(self.bad_count(
                &format!("len({})", self.model.slots[id].name),
                length,
                undefined,
            )),
        }
    }

    pub(super) fn rest_of_line(&mut self, id: SlotId) -> Checked {
        let start = self.ahead().start_of_rest(self.offset, self.line);
        let is_missing = match self.line {
            LineState::Overrun => return Err(self.unended_line()),
            LineState::Open => {
                self.mode == Mode::Strict
                    && !matches!(self.text.get(self.offset), Some(b' ' | b'\n'))
            }
            LineState::Start | LineState::Claimed => start == self.text.len(),
        };
        if is_missing {
            return Err(self.missing(Wanted::Name(id)));
        }
        self.last_name = Some(id);
        let line = self.take(start, self.ahead().end_of_line(start) - start);
        self.interpret(id, line, None)?;
        self.refuse_hidden_characters(id, line)
    }

    #[inline(always)]
    pub(super) fn end_line(&mut self) -> Checked {
        if O::WATCHES && std::mem::take(&mut self.owes_line_end) {
            self.observer.end_line();
        }
        if self.mode != Mode::Strict {
            (self.offset, self.line) =
                self.ahead().end_line(self.offset, self.line).unwrap_or((self.offset, self.line));
        } else if self.line != LineState::Start {
            if self.text.get(self.offset) != Some(&b'\n') {
                return Err(self.unended_line());
            }
            self.offset += 1;
            self.line = LineState::Start;
        }
        Ok(())
    }

    /// `passed` is a `chars` rule that the text is already known to pass, which makes it ASCII.
    fn interpret(&mut self, id: SlotId, text: &[u8], passed: Option<SlotId>) -> Checked {
        let slot = &self.model.slots[id];
        self.observer.token(Role::Named(id), text);
        let number = match value_of(slot.kind, text, self.mode == Mode::Strict) {
            Ok(number) => number,
            Err(_) if self.mode == Mode::Framing && !slot.is_count => return Ok(()),
            Err(flaw) => return Err(self.bad_number(id, flaw)),
        };
        if slot.keeps_text {
            self.state.texts[id].clear();
            self.state.texts[id].extend_from_slice(text);
        }
        for &measured in &slot.measures {
            let Origin::Measured(_, measure) = &self.model.slots[measured].origin else { continue };
            let value = match measure {
                Measure::Length if passed.is_some() => text.len() as i128,
                Measure::OnlyChars(_) if passed == Some(measured) => 1,
                _ => measure.of(text),
            };
            self.hold(measured, value);
        }
        self.settle(id, number)
    }
}

/// An integer of up to 18 digits in its one strict spelling, before white space; and its length.
#[inline(always)]
fn usual_integer(text: &[u8]) -> Option<(i64, usize)> {
    let text: &[u8; 20] = text.first_chunk()?;
    let is_negative = text[0] == b'-';
    let first = usize::from(is_negative);
    let mut end = first;
    let mut size = 0;
    while end < first + 18 && text[end].is_ascii_digit() {
        size = size * 10 + i64::from(text[end] - b'0');
        end += 1;
    }
    let is_usual = is_space(text[end]) && end > first && (text[first] != b'0' || end == 1);
    is_usual.then_some((if is_negative { -size } else { size }, end))
}
