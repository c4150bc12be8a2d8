//! Following the layout by recursion.

use super::rules::{KnownFacts, KnownValue};
use super::tape::Tape;
use super::{Demands, PlainReading, PlainStop, numerals};
use crate::format::model::{
    Branch, CASES, Count, Ending, Expr, Head, Item, Kind, Label, Length, Model, Repeat, ScopeId,
    SlotId,
};

const MAX_EMPTY_PASSES: u32 = 2000;

pub fn read(model: &Model, text: &[u8], demands: Demands) -> PlainReading {
    let mut reader = PlainReader {
        model,
        tape: Tape::new(text, demands == Demands::RulesAndLayout),
        facts: KnownFacts::new(model, demands != Demands::Cases),
        case: None,
        empty_passes: 0,
    };
    reader.input()
}

struct PlainReader<'a> {
    model: &'a Model,
    tape: Tape<'a>,
    facts: KnownFacts<'a>,
    case: Option<u64>,
    empty_passes: u32,
}

impl PlainReader<'_> {
    /// Makes a fault of an offset.
    fn blame<T>(case: Option<u64>, outcome: Result<T, usize>) -> Result<T, PlainStop> {
        outcome.map_err(|offset| PlainStop::Fault { offset, case })
    }

    fn fault<T>(&self, offset: usize) -> Result<T, PlainStop> {
        Self::blame(self.case, Err(offset))
    }

    fn input(&mut self) -> PlainReading {
        let model = self.model;
        self.items(&model.preamble)?;
        let count = match model.head {
            Head::Counted(slot) => Some(self.count_of(&Expr::Slot(slot))?),
            _ => None,
        };
        self.facts.begin_repeat(CASES, count);
        let mut cases = Vec::new();
        while self.has_another_case(cases.len() as u64, count) {
            self.case = Some(cases.len() as u64 + 1);
            self.tape.case_start = self.tape.offset;
            self.pass(CASES, &model.body)?;
            if self.tape.offset == self.tape.case_start && count.is_none() {
                return self.fault(self.tape.offset);
            }
            cases.push(self.tape.case_start..self.tape.offset);
        }
        self.case = None;
        Self::blame(None, self.facts.end_repeat(CASES, self.tape.offset))?;
        if let Head::Until(ending) = &model.head
            && self.tape.is_at(ending)
        {
            Self::blame(None, self.tape.take_ending(ending).and_then(|()| self.tape.end_line()))?;
        }
        Self::blame(None, self.tape.require_end())?;
        Ok(cases)
    }

    fn has_another_case(&self, cases: u64, count: Option<u64>) -> bool {
        let is_blank = self.tape.has_only_white_space_left();
        match &self.model.head {
            Head::Single => cases == 0,
            Head::Counted(_) => Some(cases) != count,
            // An empty file is not an input of no cases.
            Head::ToTheEnd => !is_blank || cases == 0 && self.model.preamble.is_empty(),
            Head::Until(_) if is_blank && cases > 0 && !self.tape.is_strict => false,
            Head::Until(ending) => !self.tape.is_at(ending),
        }
    }

    fn items(&mut self, items: &[Item]) -> Result<(), PlainStop> {
        for item in items {
            match item {
                Item::Token(slot) | Item::CaseNumber(slot) => {
                    let token = Self::blame(self.case, self.tape.token())?;
                    let number = self.value(*slot, token)?;
                    if matches!(item, Item::CaseNumber(_))
                        && Some(number) != self.case.map(i128::from)
                    {
                        return self.fault(self.tape.last_token.start);
                    }
                }
                Item::Line(slot) => {
                    let line = Self::blame(self.case, self.tape.rest_of_line())?;
                    self.value(*slot, line)?;
                }
                Item::EndLine => Self::blame(self.case, self.tape.end_line())?,
                Item::Choice(branches) => self.choice(branches)?,
                Item::Repeat(repeat) => self.repeat(repeat)?,
            }
        }
        Ok(())
    }

    fn value(&mut self, id: SlotId, text: &[u8]) -> Result<i128, PlainStop> {
        let slot = &self.model.slots[id];
        let offset = self.tape.last_token.start;
        let number = match numerals::value(text, slot.kind, self.tape.is_strict) {
            _ if matches!(slot.kind, Kind::Any | Kind::Text) => 0,
            Some(number) => number,
            None if !self.facts.checks_rules && !slot.is_count => 0,
            None => return self.fault(offset),
        };
        Self::blame(
            self.case,
            self.facts.learn(id, KnownValue { number, text: text.to_vec(), offset }),
        )?;
        Ok(number)
    }

    fn choice(&mut self, branches: &[Branch]) -> Result<(), PlainStop> {
        let token = Self::blame(self.case, self.tape.token())?;
        let number = numerals::value(token, Kind::Integer, self.tape.is_strict);
        let chosen = branches.iter().find(|branch| match &branch.label {
            Label::Number(label) => number == Some(*label),
            Label::Word(word) => token == word.as_bytes(),
        });
        match chosen {
            Some(branch) => self.items(&branch.body),
            None => self.fault(self.tape.last_token.start),
        }
    }

    /// A bad count is blamed on the last of its names in this case.
    fn count_of(&self, count: &Expr) -> Result<u64, PlainStop> {
        if let Some(passes @ 0..) = self.facts.evaluate(count) {
            return Ok(u64::try_from(passes).unwrap_or(u64::MAX));
        }
        let offsets = count.slots().into_iter().filter_map(|slot| self.facts.offset_of(slot));
        self.fault(
            offsets
                .filter(|&offset| offset >= self.tape.case_start)
                .max()
                .unwrap_or(self.tape.offset),
        )
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<(), PlainStop> {
        match &repeat.length {
            Length::Count(count) => {
                let passes = self.count_of(&count.value)?;
                self.facts.begin_repeat(repeat.scope, Some(passes));
                if repeat.is_inline() {
                    self.tape.reserve_line();
                }
                (0..passes).try_for_each(|_| self.pass(repeat.scope, &repeat.body))?;
            }
            Length::Grid { rows, columns } => self.grid(repeat, rows, columns)?,
            Length::Until(ending) => self.until(repeat, ending)?,
        }
        Self::blame(self.case, self.facts.end_repeat(repeat.scope, self.tape.last_token.start))
    }

    fn grid(&mut self, repeat: &Repeat, rows: &[Count], columns: &Count) -> Result<(), PlainStop> {
        let mut lines: u64 = 1;
        for count in rows {
            lines = lines.saturating_mul(self.count_of(&count.value)?);
        }
        let columns = self.count_of(&columns.value)?;
        self.facts.begin_repeat(repeat.scope, Some(lines.saturating_mul(columns)));
        for _ in 0..lines {
            let start = self.tape.offset;
            self.tape.reserve_line();
            (0..columns).try_for_each(|_| self.pass(repeat.scope, &repeat.body))?;
            Self::blame(self.case, self.tape.end_line())?;
            self.note_progress(start)?;
        }
        Ok(())
    }

    fn until(&mut self, repeat: &Repeat, ending: &Ending) -> Result<(), PlainStop> {
        self.facts.begin_repeat(repeat.scope, None);
        while !self.tape.is_at(ending) {
            let start = self.tape.offset;
            self.pass(repeat.scope, &repeat.body)?;
            if self.tape.offset == start {
                return self.fault(start);
            }
        }
        Self::blame(self.case, self.tape.take_ending(ending))?;
        if repeat.is_inline() { Ok(()) } else { Self::blame(self.case, self.tape.end_line()) }
    }

    fn pass(&mut self, scope: ScopeId, body: &[Item]) -> Result<(), PlainStop> {
        let start = self.tape.offset;
        Self::blame(self.case, self.facts.begin_pass(scope, self.tape.last_token.start))?;
        self.items(body)?;
        self.facts.end_pass(scope);
        self.note_progress(start)
    }

    fn note_progress(&mut self, start: usize) -> Result<(), PlainStop> {
        self.empty_passes += u32::from(self.tape.offset == start);
        if self.empty_passes > MAX_EMPTY_PASSES { Err(PlainStop::Undecided) } else { Ok(()) }
    }
}
