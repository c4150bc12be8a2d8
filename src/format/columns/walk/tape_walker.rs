//! Walking one tape after another, and handing on what was found on each.

use std::ops::Range;

use super::plain_walk::{Visits, Walk, WalkState};
use super::route::{Coverage, Op, Route, Segment};
use crate::format::columns::fields::{Fields, LineEnds};
use crate::format::columns::table::Table;
use crate::format::columns::{Accepted, require};
use crate::format::model::{CASES, FILE, Head, Model, ScopeId};
use crate::simd::Kernel;
use crate::simd::text::{Separators, Tape, vectorised};

/// What a walk found on one tape.
#[derive(Default)]
pub struct Trail {
    pub read: Range<usize>,
    /// By scope.
    pub tables: Vec<Table>,
    /// By segment.
    pub visits: Vec<Visits>,
    /// Those that no segment holds.
    pub line_ends: LineEnds,
}

#[derive(Clone)]
pub struct TapeWalker<'m> {
    model: &'m Model,
    pub separators: Separators,
    pub kernel: Kernel,
    route: Route,
    state: WalkState,
    tables: Vec<Table>,
    cases: u64,
}

impl<'m> TapeWalker<'m> {
    /// `None` if the layout has something that only the token checker reads.
    pub fn new(
        model: &'m Model,
        separators: Separators,
        kernel: Kernel,
        coverage: Coverage,
    ) -> Option<Self> {
        let route = Route::new(model, separators == Separators::Strict, coverage)?;
        let mut tables: Vec<Table> =
            model.scopes.iter().map(|scope| Table::under(scope.parent)).collect();
        tables[FILE].begin_run(0, 0);
        tables[FILE].rows = 1;
        Some(Self {
            model,
            separators,
            kernel,
            state: WalkState::new(model),
            route,
            tables,
            cases: 0,
        })
    }

    pub fn segments(&self) -> &[Segment] {
        &self.route.segments
    }

    /// Whether a case has a repeat that cannot be passed over in one step.
    pub fn has_inner_loops(&self) -> bool {
        let is_inner = |scope| scope != CASES && self.model.is_within(scope, CASES);
        self.route.ops.iter().any(|op| matches!(op, Op::NextPass { scope, .. } if is_inner(*scope)))
    }

    /// The cases that have ended.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// With [`Coverage::SomeCases`]: says that the next case is the one after this many.
    pub fn go_to(&mut self, cases: u64) {
        self.cases = cases;
        self.tables[CASES].passes_before = cases;
    }

    pub fn is_between_cases(&self) -> bool {
        self.tables[CASES].is_last_run_open && self.tables[CASES].rows == 0
    }

    /// Walks from field `first` for as far as the tape allows. `is_last` says that the input ends with it.
    pub fn walk(
        &mut self,
        text: &[u8],
        tape: &Tape,
        first: usize,
        is_last: bool,
        trail: &mut Trail,
    ) -> Accepted {
        let fields = Fields::new(text, tape, self.separators);
        self.state.line_ends.clear(&fields);
        self.state.visits.resize(self.route.segments.len(), Visits::default());
        self.state.visits.iter_mut().for_each(Visits::clear);
        let kernel = self.kernel;
        let walk = Walk {
            route: &self.route,
            state: &mut self.state,
            tables: &mut self.tables,
            fields,
            kernel,
            is_last,
            field: first,
        };
        trail.read = first
            ..vectorised(
                kernel,
                #[inline(always)]
                || walk.run(),
            )?;
        self.cases += self.tables[CASES].finished_rows as u64;
        if is_last {
            self.end_the_file()?;
        }

        std::mem::swap(&mut trail.visits, &mut self.state.visits);
        std::mem::swap(&mut trail.line_ends, &mut self.state.line_ends);
        trail.tables.resize(self.tables.len(), Table::default());
        trail.tables.swap_with_slice(&mut self.tables);
        for (scope, table) in ScopeId::numbered(&mut self.tables) {
            let whole = &trail.tables[scope];
            table.go_on_from(whole, trail.tables[whole.parent].finished_rows);
        }
        Ok(())
    }

    fn end_the_file(&mut self) -> Accepted {
        let may_have_no_cases =
            !matches!(self.model.head, Head::ToTheEnd) || !self.model.preamble.is_empty();
        self.tables[FILE].finished_rows = 1;
        self.tables[FILE].is_last_run_open = false;
        require(
            matches!(self.route.ops[self.state.address], Op::Done)
                && (self.cases > 0 || may_have_no_cases),
        )
    }
}
