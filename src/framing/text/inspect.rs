//! What a worker can do with a batch: check it, or find its cases one by one.

use std::ops::Range;

use super::batch::{InputPart, TextBatch, append_lines, append_lines_round};
use super::plan::TextPlan;
use super::walker::{Boundary, Walker};
use super::window::TextWindow;
use crate::Error;
use crate::format::check::{CheckState, Checker, Observer};
use crate::format::lookahead::Ahead;
use crate::format::model::Item;
use crate::framing::CaseTexts;
use crate::text_scan::{TokenEnds, index, vectorised};

/// One thread's checker.
pub struct BatchChecker<'a> {
    plan: &'a TextPlan<'a>,
    checker: Checker<'a>,
    knows_the_preamble: bool,
}

impl<'a> BatchChecker<'a> {
    pub fn new(plan: &'a TextPlan<'a>) -> Self {
        Self {
            plan,
            checker: Checker::new(plan.model, plan.mode, plan.kernel),
            knows_the_preamble: false,
        }
    }

    /// What it knows of the input that the batch is from.
    pub fn state(&mut self, batch: &TextBatch) -> &mut CheckState {
        if !std::mem::replace(&mut self.knows_the_preamble, true) {
            self.checker.state = batch.preamble.state.clone();
        }
        &mut self.checker.state
    }

    pub fn check(&mut self, batch: &TextBatch, observer: &mut impl Observer) -> Result<(), Error> {
        if batch.part == InputPart::Preamble {
            self.checker.state = CheckState::new(self.plan.model);
            self.knows_the_preamble = true;
        }
        self.state(batch);
        let mut reading = self.checker.read(batch.text(), batch.line, observer);
        let checked = match batch.part {
            InputPart::Preamble => reading.preamble(),
            InputPart::Cases => reading.cases(batch.first_case, batch.cases),
            InputPart::Ending => reading.ending(),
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
    /// Its `caseno`, counted from its start.
    own_number: Option<Range<usize>>,
}

/// One thread's means to find each case in a batch. The serial step only counts them.
pub struct CaseFinder<'a> {
    plan: &'a TextPlan<'a>,
    walker: Walker<'a>,
    token_ends: TokenEnds,
    spans: Vec<CaseSpan>,
}

impl<'a> CaseFinder<'a> {
    pub fn new(plan: &'a TextPlan<'a>) -> Self {
        let walker = Walker::new(plan.model, &plan.program, false);
        Self { plan, walker, token_ends: TokenEnds::default(), spans: Vec::new() }
    }

    pub fn find(&mut self, batch: &TextBatch) -> &[CaseSpan] {
        let text = batch.text();
        self.spans.clear();
        let has_own_number =
            self.plan.model.body.iter().any(|item| matches!(item, Item::CaseNumber(_)));
        if batch.cases == 1 && !has_own_number {
            self.spans.push(CaseSpan {
                number: batch.first_case,
                text: 0..text.len(),
                own_number: None,
            });
            return &self.spans;
        }
        index(self.plan.kernel, text, &mut self.token_ends);
        let window = TextWindow {
            ahead: Ahead { text, is_last: true },
            token_ends: &self.token_ends,
            start: 0,
        };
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
                    spans.push(CaseSpan {
                        number,
                        text: start..boundary.offset as usize,
                        own_number,
                    });
                }
            },
        );
        &self.spans
    }

    /// Copies the batch's cases, with LF line ends.
    pub fn texts(&mut self, batch: &TextBatch) -> CaseTexts {
        let envelope = batch.preamble.envelope.clone();
        let mut texts =
            CaseTexts { envelope, first_case: batch.first_case, ..CaseTexts::default() };
        texts.text.reserve(batch.text().len() + 1);
        let has_cr = memchr::memchr(b'\r', batch.text()).is_some();
        for span in self.find(batch) {
            let text = &batch.text()[span.text.clone()];
            match span.own_number.clone() {
                Some(token) => {
                    texts.own_numbers.push(append_lines_round(text, token, &mut texts.text))
                }
                None if !has_cr && text.ends_with(b"\n") => texts.text.extend_from_slice(text),
                None => append_lines(text, &mut texts.text),
            }
            texts.ends.push(texts.text.len());
        }
        texts
    }
}
