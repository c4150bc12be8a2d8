//! Proposing inputs with fewer cases: a half dropped, then a quarter, and so on down to one.

use super::descent::Proposer;
use crate::base::Failure;
use crate::engine::CaseList;
use crate::judge::verdict::Test;

/// Makes a test of some cases, unless their answer cannot be told.
pub type MakeTest<'a> = dyn FnMut(&CaseList) -> Result<Option<Test>, Failure> + 'a;

/// The cases that are left, and the stretch of them to drop next.
#[derive(Clone)]
pub struct DropState {
    kept: CaseList,
    stretch: u64,
    /// Counted from 0 among the kept cases.
    start: u64,
}

pub struct CaseDropper<'a> {
    state: DropState,
    /// How many cases at the end are never dropped.
    fixed_cases: u64,
    make_test: &'a mut MakeTest<'a>,
}

impl<'a> CaseDropper<'a> {
    pub fn new(cases: CaseList, make_test: &'a mut MakeTest<'a>) -> Self {
        let state = DropState { stretch: cases.len().div_ceil(2), kept: cases, start: 0 };
        Self { state, fixed_cases: 0, make_test }
    }

    /// For when the last case is known to be the one that fails.
    pub fn keeping_the_last(self) -> Self {
        Self { fixed_cases: 1, ..self }
    }

    pub fn into_kept(self) -> CaseList {
        self.state.kept
    }
}

impl Proposer for CaseDropper<'_> {
    type Step = DropState;

    fn propose(&mut self) -> Result<Option<(DropState, Test)>, Failure> {
        let state = &mut self.state;
        let count = state.kept.len();
        let droppable = count.saturating_sub(self.fixed_cases);
        loop {
            if state.start >= droppable {
                if state.stretch <= 1 {
                    return Ok(None);
                }
                state.stretch = state.stretch.min(droppable).div_ceil(2);
                state.start = 0;
                continue;
            }
            let dropped = state.start..droppable.min(state.start + state.stretch);
            let step = DropState { kept: state.kept.without(dropped.clone()), ..*state };
            state.start = dropped.end;
            if step.kept.len() > 0
                && let Some(test) = (self.make_test)(&step.kept)?
            {
                return Ok(Some((step, test)));
            }
        }
    }

    fn accept(&mut self, step: DropState) {
        self.state = step;
    }
}
