//! Checking a whole input that is in memory, on one thread.

use super::checker::{Checker, Mode, TextCheck};
use super::data_fault::Checked;
use super::observer::{Observer, Unwatched};
use super::walk::MAX_EMPTY_PASSES;
use crate::base::{Cursor, Diagnostic};
use crate::format::line_reading::{LineState, Peek};
use crate::format::model::{CASES, Head, Model};
use crate::simd::Kernel;
use crate::simd::text::is_space;

impl<O: Observer> TextCheck<'_, O> {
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
            cases += 1;
            self.cases(cases, 1).map_err(|fault| self.mention_head(fault, start))?;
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
