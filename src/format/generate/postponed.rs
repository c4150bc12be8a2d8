//! A very long repeat of an input's only case. It is built only as it is written, in parts, so it
//! needs little memory and keeps every thread busy.

use std::ops::ControlFlow;

use super::build::{Builder, Plan, Printer, Run};
use super::input::Emit;
use crate::Error;
use crate::base::{Pool, Pooled, Random};
use crate::engine::ordered;
use crate::format::line_reading::LineState;
use crate::format::page::{Bookmark, Page};

pub const LEAST_POSTPONED_PASSES: u64 = 1 << 19;
const ROWS_PER_PART: u64 = 1 << 15;

#[derive(Clone)]
pub struct PostponedRun<'b> {
    /// Where on the page it belongs.
    pub place: Bookmark,
    /// It has taken over, and cannot find a flaw.
    pub builder: Builder<'b>,
    pub plan: &'b Plan,
    pub run: Run,
    pub is_inline: bool,
}

impl<'b> PostponedRun<'b> {
    /// How the line stands before the row with this number, from 0.
    pub fn line_before(&self, row: u64) -> LineState {
        match self.run.line_length {
            _ if row == 0 => self.place.line,
            Some(length) if row.is_multiple_of(length) => LineState::Start,
            _ if self.is_inline => LineState::Open,
            _ => LineState::Start,
        }
    }

    pub fn write(&self, threads: usize, emit: Emit) -> Result<(), Error> {
        let seed = self.builder.random.clone().word();
        let pages = Pool::<Page>::default();
        let build =
            |first: u64, builder: &mut Option<Builder<'b>>, send: &dyn Fn(Pooled<Page>) -> bool| {
                let builder = builder.get_or_insert_with(|| self.builder.clone());
                builder.random = Random::new(seed, first);
                let mut page = pages.take();
                page.clear();
                page.line = self.line_before(first);
                let part = Run {
                    first,
                    rows: ROWS_PER_PART.min(self.run.passes - first) as usize,
                    ..self.run
                };
                builder
                    .build(self.plan, part, &mut Printer::new(&mut page))
                    .expect("a plan with nothing to mend");
                send(page);
            };
        let pass_on = |page: Pooled<Page>| match emit(&page.text, 0) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        };
        let parts = (0..self.run.passes).step_by(ROWS_PER_PART as usize);
        ordered::flat_map(threads, 1, parts, build, pass_on).map_or(Ok(()), Err)
    }
}
