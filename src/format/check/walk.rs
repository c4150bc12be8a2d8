//! Following the layout through a text.

use super::checker::{Mode, TextCheck};
use super::data_fault::Checked;
use super::observer::{Observer, Role};
use super::state::Pass;
use super::wording::Wanted;
use crate::base::quote;
use crate::format::line_reading::{LineState, Peek};
use crate::format::model::{
    CASES, Choice, Count, Ending, Item, Label, Length, Repeat, ScopeId, SlotId,
};
use crate::format::number::{Spelling, integer};

/// The most passes of one case that may read nothing, if a rule has to go through them all.
pub const MAX_EMPTY_PASSES: u64 = 100_000;

impl<O: Observer> TextCheck<'_, O> {
    pub(super) fn items(&mut self, items: &[Item]) -> Checked {
        for item in items {
            match item {
                Item::Token(slot) => self.named_token(*slot)?,
                Item::EndLine => self.end_line()?,
                Item::Repeat(repeat) => self.repeat(repeat)?,
                Item::SizedText { slot, length } => self.sized_text(*slot, length)?,
                Item::Line(slot) => self.rest_of_line(*slot)?,
                Item::CaseNumber(slot) => self.case_number(*slot)?,
                Item::Choice(choice) => self.choice(choice)?,
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn case_number(&mut self, slot: SlotId) -> Checked {
        self.named_token(slot)?;
        let case = self.state.passes[CASES].number;
        if integer(&self.text[self.last_token.clone()]) == Ok(case.into()) {
            return Ok(());
        }
        Err(self.wrong_token(&format!("the case's own number, {case}")))
    }

    #[inline(never)]
    fn choice(&mut self, Choice { branches, taken, .. }: &Choice) -> Checked {
        let token = self.bare_token(Wanted::Label(branches))?;
        let Some(index) = branches.iter().position(|branch| branch.label.matches(token)) else {
            return Err(self.wrong_token(&self.describe(Wanted::Label(branches))));
        };
        let mut digits = itoa::Buffer::new();
        let strict_token = match branches[index].label {
            Label::Number(number) => digits.format(number).as_bytes(),
            Label::Word(_) => token,
        };
        if self.mode == Mode::Strict && token != strict_token {
            return Err(self.wrong_token(&quote(strict_token)));
        }
        self.observer.token(Role::Label(index), strict_token);
        if let Some(taken) = *taken {
            self.settle(taken, index as i128)?;
        }
        self.items(&branches[index].body)
    }

    #[inline(never)]
    fn repeat(&mut self, repeat: &Repeat) -> Checked {
        let scope = repeat.scope;
        let outer = self.scope;
        match &repeat.length {
            Length::Count(count) => {
                let passes = self.count(count)?;
                self.begin_repeat(scope, Pass { number: 0, of: Some(passes), columns: None });
                self.claim_line_for(repeat);
                self.passes(scope, &repeat.body, passes)?;
            }
            Length::Grid { rows, columns } => {
                let mut lines: u64 = 1;
                for count in rows {
                    lines = lines.saturating_mul(self.count(count)?);
                }
                let columns = self.count(columns)?;
                let of = Some(lines.saturating_mul(columns));
                self.begin_repeat(scope, Pass { number: 0, of, columns: Some(columns) });
                self.grid(repeat, lines, columns)?;
            }
            Length::Until(ending) => {
                self.begin_repeat(scope, Pass::default());
                self.passes_until(repeat, ending)?;
            }
        }
        self.scope = outer;
        self.end_repeat(scope)
    }

    #[inline(always)]
    fn count(&self, count: &Count) -> Checked<u64> {
        match count.value.evaluate(&*self.state) {
            Ok(passes @ 0..) => Ok(u64::try_from(passes).unwrap_or(u64::MAX)),
            other => Err(self.bad_count(&count.text, &count.value, other)),
        }
    }

    fn claim_line_for(&mut self, repeat: &Repeat) {
        if repeat.is_inline() {
            self.line.claim();
            self.owes_line_end = true;
        }
    }

    #[inline(always)]
    pub(super) fn pass(&mut self, scope: ScopeId, body: &[Item]) -> Checked {
        self.begin_pass(scope)?;
        match body {
            [Item::Token(slot)] => self.named_token(*slot)?,
            _ => self.items(body)?,
        }
        self.end_pass(scope)
    }

    #[inline(always)]
    pub(super) fn passes(&mut self, scope: ScopeId, body: &[Item], passes: u64) -> Checked {
        for _ in 0..passes {
            let start = self.offset;
            self.pass(scope, body)?;
            if self.offset == start && scope != CASES && self.skips_empty_passes(scope)? {
                break;
            }
        }
        Ok(())
    }

    /// A pass that read nothing is followed by more of the same. True if they can all be passed over.
    #[cold]
    fn skips_empty_passes(&mut self, scope: ScopeId) -> Checked<bool> {
        let rules = &self.schedule.scopes[scope];
        let has_rules =
            rules.has_work_between_passes || !rules.totals.is_empty() || !rules.sets.is_empty();
        if !O::WATCHES && (!has_rules || self.mode == Mode::Framing) {
            return Ok(true);
        }
        self.empty_passes += 1;
        if self.empty_passes > MAX_EMPTY_PASSES {
            return Err(self.reads_nothing());
        }
        Ok(false)
    }

    fn grid(&mut self, repeat: &Repeat, lines: u64, columns: u64) -> Checked {
        let scope = repeat.scope;
        for _ in 0..lines {
            let start = self.offset;
            self.claim_line_for(repeat);
            self.passes(scope, &repeat.body, columns)?;
            self.end_line()?;
            if self.offset == start && (!O::WATCHES || self.skips_empty_passes(scope)?) {
                break;
            }
        }
        Ok(())
    }

    fn passes_until(&mut self, repeat: &Repeat, ending: &Ending) -> Checked {
        while !self.take_ending(ending)? {
            let start = self.offset;
            let passed = self.pass(repeat.scope, &repeat.body);
            passed.map_err(|fault| self.mention_ending(fault, ending, start))?;
            if self.offset == start {
                return Err(self.reads_nothing());
            }
        }
        if repeat.is_inline() { Ok(()) } else { self.end_line() }
    }

    /// Reads the ending if it comes next.
    pub(super) fn take_ending(&mut self, ending: &Ending) -> Checked<bool> {
        if !matches!(self.ahead().ending(ending, self.offset, self.line), Peek::Found(_)) {
            return Ok(false);
        }
        match ending {
            Ending::Tokens(words) | Ending::WholeLine(words) => {
                for word in words {
                    let mut token = self.bare_token(Wanted::Ending(ending))?;
                    if token != word.as_bytes()
                        && Spelling::of(token).is_some_and(|number| number.flaw().is_some())
                    {
                        token = word.as_bytes();
                        if self.mode == Mode::Strict {
                            return Err(self.wrong_token(&quote(token)));
                        }
                    }
                    self.observer.token(Role::Ending, token);
                }
            }
            Ending::Blank => {
                if self.line == LineState::Open {
                    self.end_line()?;
                }
                self.line = LineState::Start;
                self.owes_line_end = false;
                // The end of the file serves as well.
                if self.offset < self.text.len() {
                    self.line.claim();
                    self.owes_line_end = true;
                    self.end_line()?;
                }
            }
        }
        Ok(true)
    }
}
