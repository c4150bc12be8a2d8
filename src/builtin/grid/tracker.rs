//! How far through the cases an input is, and what it means for the input to stop or go wrong there.

use std::io;

use super::blame::{self, Break, LastToken};
use super::layout::CasesEnd;
use super::open_case::OpenCase;
use super::plan::{GridPlan, Trailing};
use crate::Error;
use crate::base::{Diagnostic, Place, counted};
use crate::engine::Finish;
use crate::source::{End, read_failure};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// The count of cases comes next.
    Count,
    Cases,
    /// All the cases are in, so more input can only be trailing data.
    Over,
}

pub struct CaseTracker<'a> {
    pub plan: &'a GridPlan,
    pub phase: Phase,
    /// The cases framed so far.
    pub cases: u64,
    /// The number of cases that the input or the problem promises.
    pub promised: Option<u64>,
    pub open: OpenCase,
}

impl<'a> CaseTracker<'a> {
    pub fn new(plan: &'a GridPlan) -> Self {
        Self {
            plan,
            phase: if plan.layout.ending == CasesEnd::Counted {
                Phase::Count
            } else {
                Phase::Cases
            },
            cases: 0,
            promised: plan.layout.limits.single_case.then_some(1),
            open: OpenCase::default(),
        }
    }

    /// The first fault in the tokens read so far of the open case.
    pub fn open_fault(&self) -> Option<Error> {
        blame::fault(self.plan, &self.open.pieces, self.cases + 1, LastToken::Sealed)
    }

    pub fn at_junk(&self, junk: Break) -> Finish {
        let open = &self.open.pieces;
        match (self.phase, junk) {
            (Phase::Count, junk) => Err(blame::count(&junk)),
            (Phase::Cases, junk) => Err(blame::interruption(self.plan, open, self.cases, junk)),
            (Phase::Over, junk) if self.plan.layout.strict => {
                Err(blame::after_the_cases(self.plan, open, self.cases, &junk))
            }
            (Phase::Over, junk) => self.at_trailing_data(junk.place().clone()),
        }
    }

    pub fn at_trailing_data(&self, place: Place) -> Finish {
        if let Some(error) = self.open_fault() {
            return Err(error);
        }
        let after = match self.promised {
            Some(_) if self.plan.layout.limits.single_case => "the only case".into(),
            Some(cases) => format!("the {} that the first number counts", counted(cases, "case")),
            None => format!("the terminator `{}`", self.plan.layout.terminator()),
        };
        if self.plan.trailing == Trailing::Warn {
            let message = format!("the data that starts here, after {after}, was not read");
            return Ok(Some(Diagnostic::warning(place, message)));
        }
        let message =
            format!("expected the end of the input after {after}, found {}", place.quoted());
        let mut error = Diagnostic::error(place, None, message);
        error.add_guess(Some("were two files joined? A judge would not read the second".into()));
        Err(Error::Input(error))
    }

    /// `place` is where the input stops.
    pub fn at_end(&self, end: End, place: Place) -> Finish {
        match (end, self.phase) {
            // A pipe that stays open and silent after the last case is not waited for.
            (End::Failed(error), Phase::Over) if error.kind() == io::ErrorKind::TimedOut => {
                Ok(None)
            }
            (End::Failed(error), phase) => {
                let case = (phase == Phase::Cases).then_some(self.cases + 1);
                Err(self.open_fault().unwrap_or_else(|| read_failure(error, place, case)))
            }
            (End::Complete, Phase::Count) => Err(blame::count(&Break::End(place))),
            (End::Complete, Phase::Cases) => self.at_end_among_cases(place),
            (End::Complete, Phase::Over) => self.open_fault().map_or(Ok(None), Err),
        }
    }

    fn at_end_among_cases(&self, place: Place) -> Finish {
        let ending = self.plan.layout.ending;
        let is_between_cases = self.open.len == 0 && self.cases > 0;
        match ending {
            CasesEnd::EndOfInput if is_between_cases => return Ok(None),
            CasesEnd::Terminator if is_between_cases => return self.without_terminator(place),
            _ => {}
        }
        let mut error =
            blame::interruption(self.plan, &self.open.pieces, self.cases, Break::End(place));
        if ending == CasesEnd::Counted
            && let Error::Input(fault) = &mut error
            && let Some(cases) = self.promised
        {
            fault.add_guess(Some(format!("the first number counts {}", counted(cases, "case"))));
        }
        Err(error)
    }

    fn without_terminator(&self, place: Place) -> Finish {
        let terminator = self.plan.layout.terminator();
        if self.plan.layout.strict {
            let message = format!(
                "expected another case or the terminator `{terminator}`, found the end of the input"
            );
            return Err(Error::Input(Diagnostic::error(place, None, message)));
        }
        let message = format!(
            "no terminator `{terminator}` after case {}: the file may be cut short",
            self.cases
        );
        Ok(Some(Diagnostic::warning(place, message)))
    }
}
