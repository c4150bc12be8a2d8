//! Following the layout by recursion.

use super::history::{History, Moment, Run, Value};
use super::rules::first_broken;
use super::tape::Tape;
use super::values::measure_of;
use super::{Demands, PlainReading, PlainStop, numerals};
use crate::format::model::{
    CASES, Choice, Count, Ending, Expr, Head, Item, Kind, Label, Length, Model, Repeat, ScopeId,
    SlotId, is_hidden,
};

const MAX_EMPTY_PASSES: u32 = 2000;

pub fn read(model: &Model, text: &[u8], demands: Demands) -> PlainReading {
    let mut reader = PlainReader {
        model,
        tape: Tape::new(text, demands == Demands::RulesAndLayout),
        checks_rules: demands != Demands::Cases,
        history: History::new(),
        pass: 0,
        time: 0,
        case: None,
        empty_passes: 0,
    };
    let reading = reader.input();
    // All that was read lies before any fault in the layout, so a broken rule comes first.
    match first_broken(model, reader.history).filter(|_| reader.checks_rules) {
        Some(Moment { offset, case, .. }) => Err(PlainStop::Fault { offset, case }),
        None => reading,
    }
}

struct PlainReader<'a> {
    model: &'a Model,
    tape: Tape<'a>,
    checks_rules: bool,
    history: History,
    /// The innermost pass under way.
    pass: usize,
    time: u64,
    case: Option<u64>,
    empty_passes: u32,
}

impl PlainReader<'_> {
    /// Moments are far apart, which leaves room for the results that follow the end of a repeat.
    fn now(&mut self, offset: usize) -> Moment {
        self.time += 1 << 24;
        Moment { time: self.time, offset, case: self.case }
    }

    fn begin_run(&mut self, scope: ScopeId, promised: Option<u64>) -> usize {
        self.history.begin_run(scope, self.pass, promised)
    }

    fn learn(&mut self, slot: SlotId, number: i128, text: &[u8], known: Moment) {
        let value = Value { number, text: text.to_vec(), known };
        self.history.passes[self.pass].values.insert(slot, value);
    }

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
        let run = self.begin_run(CASES, count);
        let mut cases = Vec::new();
        while self.has_another_case(cases.len() as u64, count) {
            self.case = Some(cases.len() as u64 + 1);
            self.tape.case_start = self.tape.offset;
            self.pass(run, &model.body)?;
            if self.tape.offset == self.tape.case_start && count.is_none() {
                return self.fault(self.tape.offset);
            }
            cases.push(self.tape.case_start..self.tape.offset);
        }
        self.case = None;
        self.history.runs[run].end = Some(self.now(self.tape.offset));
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
                Item::SizedText { slot, length } => {
                    let size = Expr::Absolute(Box::new(length.clone()));
                    let text = match self.count_of(&size)? {
                        0 => self.tape.empty_token(),
                        _ => Self::blame(self.case, self.tape.token())?,
                    };
                    self.value(*slot, text)?;
                }
                Item::Line(slot) => {
                    let line = Self::blame(self.case, self.tape.rest_of_line())?;
                    self.value(*slot, line)?;
                }
                Item::EndLine => Self::blame(self.case, self.tape.end_line())?,
                Item::Choice(choice) => self.choice(choice)?,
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
            None if !self.checks_rules && !slot.is_count => 0,
            None => return self.fault(offset),
        };
        let known = self.now(offset);
        self.learn(id, number, text, known);
        for (measured, measure) in self.model.measures_of(id) {
            self.learn(measured, measure_of(measure, text), b"", known);
        }
        let mut at = offset;
        for chunk in text.utf8_chunks().filter(|_| self.tape.is_strict) {
            for character in chunk.valid().chars() {
                if is_hidden(character) && !self.model.names_character(id, character) {
                    return self.fault(at);
                }
                at += character.len_utf8();
            }
            if !chunk.invalid().is_empty() {
                return self.fault(at);
            }
        }
        Ok(number)
    }

    fn choice(&mut self, Choice { branches, taken, .. }: &Choice) -> Result<(), PlainStop> {
        let token = Self::blame(self.case, self.tape.token())?;
        let number = numerals::value(token, Kind::Integer, self.tape.is_strict);
        let chosen = branches.iter().position(|branch| match &branch.label {
            Label::Number(label) => number == Some(*label),
            Label::Word(word) => token == word.as_bytes(),
        });
        let Some(index) = chosen else { return self.fault(self.tape.last_token.start) };
        let known = self.now(self.tape.last_token.start);
        taken.inspect(|&slot| self.learn(slot, index as i128, b"", known));
        self.items(&branches[index].body)
    }

    /// A bad count is blamed on the last of its names in this case.
    fn count_of(&self, count: &Expr) -> Result<u64, PlainStop> {
        if let Some(passes @ 0..) = self.history.evaluate(count, self.pass) {
            return Ok(u64::try_from(passes).unwrap_or(u64::MAX));
        }
        let offsets = count
            .slots()
            .into_iter()
            .filter_map(|slot| self.history.value(slot, self.pass))
            .map(|value| value.known.offset);
        self.fault(
            offsets
                .filter(|&offset| offset >= self.tape.case_start)
                .max()
                .unwrap_or(self.tape.offset),
        )
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<(), PlainStop> {
        let run = self.begin_run(repeat.scope, None);
        match &repeat.length {
            Length::Count(count) => {
                let passes = self.count_of(&count.value)?;
                self.history.runs[run].promised = Some(passes);
                if repeat.is_inline() {
                    self.tape.reserve_line();
                }
                (0..passes).try_for_each(|_| self.pass(run, &repeat.body))?;
            }
            Length::Grid { rows, columns } => self.grid(run, repeat, rows, columns)?,
            Length::Until(ending) => self.until(run, repeat, ending)?,
        }
        self.history.runs[run].end = Some(self.now(self.tape.last_token.start));
        Ok(())
    }

    fn grid(
        &mut self,
        run: usize,
        repeat: &Repeat,
        rows: &[Count],
        columns: &Count,
    ) -> Result<(), PlainStop> {
        let mut lines: u64 = 1;
        for count in rows {
            lines = lines.saturating_mul(self.count_of(&count.value)?);
        }
        let columns = self.count_of(&columns.value)?;
        self.history.runs[run].promised = Some(lines.saturating_mul(columns));
        for _ in 0..lines {
            let start = self.tape.offset;
            self.tape.reserve_line();
            (0..columns).try_for_each(|_| self.pass(run, &repeat.body))?;
            Self::blame(self.case, self.tape.end_line())?;
            self.note_progress(start)?;
        }
        Ok(())
    }

    fn until(&mut self, run: usize, repeat: &Repeat, ending: &Ending) -> Result<(), PlainStop> {
        while !self.tape.is_at(ending) {
            let start = self.tape.offset;
            self.pass(run, &repeat.body)?;
            if self.tape.offset == start {
                return self.fault(start);
            }
        }
        Self::blame(self.case, self.tape.take_ending(ending))?;
        if repeat.is_inline() { Ok(()) } else { Self::blame(self.case, self.tape.end_line()) }
    }

    fn pass(&mut self, run: usize, body: &[Item]) -> Result<(), PlainStop> {
        let start = self.tape.offset;
        let moment = self.now(self.tape.last_token.start);
        self.pass = self.history.begin_pass(run, moment);
        let Run { scope, parent, ref passes, .. } = self.history.runs[run];
        if let Some(index) = self.model.scopes[scope].index {
            self.learn(index, passes.len() as i128, b"", moment);
        }
        self.items(body)?;
        self.history.passes[self.pass].end = Some(self.now(self.tape.last_token.start));
        self.pass = parent;
        self.note_progress(start)
    }

    fn note_progress(&mut self, start: usize) -> Result<(), PlainStop> {
        self.empty_passes += u32::from(self.tape.offset == start);
        if self.empty_passes > MAX_EMPTY_PASSES { Err(PlainStop::Undecided) } else { Ok(()) }
    }
}
