//! What a worker can do with a batch: check it, or find its cases one by one.

use std::ops::Range;

use super::batch::{InputPart, TextBatch};
use super::plan::TextPlan;
use super::walker::{Boundary, Walker};
use super::window::TextWindow;
use crate::Error;
use crate::format::check::{Checker, Observer};
use crate::format::line_reading::{Ahead, Peek};
use crate::format::model::Item;
use crate::simd::text::{TokenEnds, index, vectorised};

/// One thread's checker.
pub struct BatchChecker<'a> {
    checker: Checker<'a>,
    knows_the_preamble: bool,
}

impl<'a> BatchChecker<'a> {
    pub fn new(plan: &'a TextPlan<'a>) -> Self {
        Self {
            checker: Checker::new(plan.model, plan.mode, plan.kernel),
            knows_the_preamble: false,
        }
    }

    /// The checker, with the preamble of the input that the batch is from.
    pub fn after_preamble(&mut self, batch: &TextBatch) -> &mut Checker<'a> {
        if !std::mem::replace(&mut self.knows_the_preamble, true) {
            self.checker.state = batch.preamble.state.clone();
        }
        &mut self.checker
    }

    pub fn check(&mut self, batch: &TextBatch, observer: &mut impl Observer) -> Result<(), Error> {
        if batch.part == InputPart::Preamble {
            self.checker.restart();
            self.knows_the_preamble = true;
        }
        self.after_preamble(batch);
        let mut reading = self.checker.read(batch.text(), batch.line, observer);
        let checked = match batch.part {
            InputPart::Preamble => reading.preamble(),
            InputPart::Cases => reading.cases(batch.first_case, batch.cases),
            InputPart::Ending => reading.ending(),
            InputPart::TrailingSpace => Ok(()),
            InputPart::BrokenEnding => {
                reading.ending().and_then(|()| Err(reading.trailing_data(batch.first_case - 1)))
            }
            InputPart::BrokenCase => Err(reading.broken_cases(batch.first_case)),
            InputPart::TrailingData => Err(reading.trailing_data(batch.first_case - 1)),
        };
        checked.map_err(|fault| Error::Input(batch.excerpt.locate(*fault)))
    }
}

/// Where a case is in its batch's text.
pub struct CaseSpan {
    pub number: u64,
    pub text: Range<usize>,
}

/// One thread's means to find each case in a batch. The serial step only counts them.
pub struct CaseFinder<'a> {
    plan: &'a TextPlan<'a>,
    walker: Walker<'a>,
    token_ends: TokenEnds,
    pub(super) spans: Vec<CaseSpan>,
    /// For each span, where its `caseno` is, counted from its start. Empty if the format has none.
    pub(super) own_numbers: Vec<Range<usize>>,
}

impl<'a> CaseFinder<'a> {
    pub fn new(plan: &'a TextPlan<'a>) -> Self {
        let walker = Walker::new(plan.model, &plan.program, false);
        Self {
            plan,
            walker,
            token_ends: TokenEnds::default(),
            spans: Vec::new(),
            own_numbers: Vec::new(),
        }
    }

    pub fn find(&mut self, batch: &TextBatch) -> &[CaseSpan] {
        let text = batch.text();
        self.spans.clear();
        self.own_numbers.clear();
        let has_own_number =
            self.plan.model.body.iter().any(|item| matches!(item, Item::CaseNumber(_)));
        if batch.cases == 1 && !has_own_number {
            self.spans.push(CaseSpan { number: batch.first_case, text: 0..text.len() });
            return &self.spans;
        }
        index(self.plan.kernel, text, &mut self.token_ends);
        let window = TextWindow {
            ahead: Ahead { text, is_last: true },
            token_ends: &self.token_ends,
            start: 0,
        };
        if let Some(width) = self.plan.program.case_width {
            let spans = &mut self.spans;
            vectorised(
                self.plan.kernel,
                #[inline(always)]
                || find_fixed_width(&window, width, batch, spans),
            );
            return &self.spans;
        }
        let walker = &mut self.walker;
        let spans = &mut self.spans;
        walker.counts.clone_from(&batch.preamble.counts);
        let mut boundary = Boundary { offset: 0, line: batch.line, cases: batch.first_case - 1 };
        vectorised(
            self.plan.kernel,
            #[inline(always)]
            || {
                for number in batch.first_case..batch.first_case + batch.cases {
                    let start = boundary.offset as usize;
                    walker.start_case_at(boundary);
                    walker.walk(&window, number);
                    boundary = walker.boundary;
                    let own_number =
                        walker.own_number.take().map(|span| span.start - start..span.end - start);
                    self.own_numbers.extend(own_number);
                    spans.push(CaseSpan { number, text: start..boundary.offset as usize });
                }
            },
        );
        &self.spans
    }
}

/// What the walker does for cases of `width` tokens each, without its cost for each case.
#[inline(always)]
fn find_fixed_width(window: &TextWindow, width: u64, batch: &TextBatch, spans: &mut Vec<CaseSpan>) {
    let text = window.ahead.text;
    let mut last_token_ends = window.token_ends.every_nth(width);
    let mut start = 0;
    for number in batch.first_case..batch.first_case + batch.cases {
        let token_end = last_token_ends.next().unwrap_or(text.len());
        let end = match window.ahead.line_end(token_end) {
            Peek::Found(next_line) => next_line,
            _ => token_end,
        };
        spans.push(CaseSpan { number, text: start..end });
        start = end;
    }
}
