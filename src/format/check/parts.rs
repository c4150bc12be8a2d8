//! The parts of an input: the preamble, the cases, and what follows them.

use super::checker::TextCheck;
use super::data_fault::{Checked, DataFault};
use super::observer::Observer;
use super::state::Pass;
use crate::format::model::{CASES, Expr, FILE, Head, Values};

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
}
