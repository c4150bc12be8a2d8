//! The parts of an input: the preamble, the cases, and what follows them.

use super::bulk_plan::BulkPlan;
use super::checker::{Checker, Mode, TextCheck};
use super::data_fault::{Checked, DataFault};
use super::observer::{Observer, Unwatched};
use super::state::Pass;
use super::walk::MAX_EMPTY_PASSES;
use crate::base::cursor::Cursor;
use crate::base::diagnostic::Diagnostic;
use crate::format::line_reading::{LineState, Peek};
use crate::format::model::{CASES, Expr, FILE, Head, Model, Values};
use crate::simd::kernel::Kernel;
use crate::simd::text::is_space;

impl<O: Observer> TextCheck<'_, O> {
    pub fn preamble(&mut self) -> Checked {
        self.items(&self.model.preamble)?;
        let mut cases = None;
        if let Head::Counted(count) = self.model.head {
            let number = self.state.number(count);
            if number < 0 {
                return Err(self.bad_count(
                    &self.model.slots[count].name,
                    &Expr::Slot(count),
                    Ok(number),
                ));
            }
            cases = Some(u64::try_from(number).unwrap_or(u64::MAX));
        }
        self.begin_repeat(CASES, Pass { number: 0, of: cases, columns: None });
        Ok(())
    }

    /// Reads `count` cases, the first of which has the number `first`.
    pub fn cases(&mut self, first: u64, count: u64) -> Checked {
        self.scope = CASES;
        self.state.passes[CASES].number = first - 1;
        self.passes(CASES, &self.model.body, count)
    }

    /// Reads the ending, if the text has it, and checks the rules over all the cases.
    pub fn ending(&mut self) -> Checked {
        self.scope = FILE;
        self.last_token = self.offset..self.offset;
        self.end_repeat(CASES)?;
        if let Head::Until(ending) = &self.model.head
            && self.offset < self.text.len()
            && self.take_ending(ending)?
        {
            self.end_line()?;
        }
        Ok(())
    }

    /// Finds the fault in a text that is known not to be whole cases.
    pub fn broken_cases(&mut self, first: u64) -> Box<DataFault> {
        let mut case = first;
        loop {
            let start = self.offset;
            match self.cases(case, 1) {
                Err(fault) => return self.mention_head(fault, start),
                Ok(()) if self.offset == start => return self.reads_nothing(),
                Ok(()) => case += 1,
            }
        }
    }

    fn whole_input(&mut self) -> Checked {
        self.preamble()?;
        let promised = self.state.passes[CASES].of;
        let mut cases = 0;
        let mut empty_cases = 0;
        loop {
            let is_blank = self.ahead().skip(self.offset, is_space) == self.text.len();
            let is_over = match &self.model.head {
                Head::Single => cases == 1,
                Head::Counted(_) => Some(cases) == promised,
                Head::ToTheEnd => is_blank && (cases > 0 || !self.model.preamble.is_empty()),
                Head::Until(ending) => {
                    let is_missing = is_blank && cases > 0 && self.mode != Mode::Strict;
                    is_missing
                        || matches!(
                            self.ahead().ending(ending, self.offset, self.line),
                            Peek::Found(_)
                        )
                }
            };
            if is_over {
                break;
            }
            let start = self.offset;
            // Where the count says how many cases there are, tiny ones can be taken in bulk.
            let more = promised
                .filter(|_| !matches!(self.bulk_plans[CASES], BulkPlan::None))
                .map_or(1, |all| all - cases);
            self.cases(cases + 1, more).map_err(|fault| self.mention_head(fault, start))?;
            cases += more;
            empty_cases += u64::from(self.offset == start);
            if empty_cases > if promised.is_some() { MAX_EMPTY_PASSES } else { 0 } {
                return Err(self.reads_nothing());
            }
        }
        self.ending()?;
        if self.mode != Mode::Strict {
            self.offset = self.ahead().skip(self.offset, is_space);
        }
        if self.offset < self.text.len() { Err(self.trailing_data(cases)) } else { Ok(()) }
    }
}

/// Reads a whole input that is in memory, on this thread.
pub fn observe(
    model: &Model,
    text: &[u8],
    mode: Mode,
    observer: &mut impl Observer,
) -> Result<(), Diagnostic> {
    let kernel = Kernel::selected_or_portable();
    let mut checker = Checker::new(model, mode, kernel);
    let checked = checker.read(text, LineState::Start, observer).whole_input();
    checked.map_err(|fault| fault.locate(Cursor::default(), b"", text))
}

pub fn first_fault(model: &Model, text: &[u8], mode: Mode) -> Option<Diagnostic> {
    observe(model, text, mode, &mut Unwatched).err()
}
