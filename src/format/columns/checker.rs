//! Checking one tape after another: the walk, the gathering and the rules, and what lasts in between.

use super::fields::Fields;
use super::gather::{GatherScratch, Gathering};
use super::route::{Coverage, Op, Route};
use super::rules::Rules;
use super::table::{ABSENT, Columns, Table};
use super::walk::{Walk, WalkState};
use super::{Accepted, require};
use crate::format::model::{CASES, FILE, Head, Kind, Model, ScopeId, SlotId};
use crate::simd::Kernel;
use crate::simd::text::{Separators, Tape, vectorised};

/// After a doubt it is of no more use, so keep a clone to go back to.
#[derive(Clone)]
pub struct ColumnChecker<'m> {
    model: &'m Model,
    is_strict: bool,
    route: Route,
    walk: WalkState,
    /// The columns that are not filled row by row, and so start out absent.
    sparse_columns: Vec<SlotId>,
    rules: Rules,
    columns: Columns,
    scratch: GatherScratch,
    cases: u64,
}

impl<'m> ColumnChecker<'m> {
    /// `None` if the format has something that only the token checker can check.
    pub fn new(
        model: &'m Model,
        is_strict: bool,
        kernel: Kernel,
        coverage: Coverage,
    ) -> Option<Self> {
        let route = Route::new(model, is_strict, coverage)?;
        let rules = Rules::new(model)?;
        let mut sparse_columns = rules.results.clone();
        for segment in route.segments.iter().filter(|segment| segment.is_optional) {
            for &(_, slot) in &segment.names {
                sparse_columns.push(slot);
                sparse_columns.extend(&model.slots[slot].measures);
            }
            sparse_columns.extend(segment.branch.map(|(taken, _)| taken));
        }
        sparse_columns.retain(|&slot| rules.is_needed[slot]);
        let mut tables: Vec<Table> =
            rules.parents.iter().map(|&parent| Table { parent, ..Table::default() }).collect();
        tables[FILE].begin_run(0, 0);
        tables[FILE].rows = 1;
        Some(Self {
            model,
            is_strict,
            walk: WalkState::new(model, &route),
            route,
            sparse_columns,
            columns: Columns {
                kernel,
                tables,
                values: vec![Vec::new(); rules.column_scopes.len()],
                texts: Default::default(),
            },
            rules,
            scratch: GatherScratch::default(),
            cases: 0,
        })
    }

    pub fn kernel(&self) -> Kernel {
        self.columns.kernel
    }

    pub fn separators(&self) -> Separators {
        if self.is_strict { Separators::Strict } else { Separators::Any }
    }

    /// Whether checking a tape takes much longer than decoding it.
    pub fn is_slow(&self) -> bool {
        self.rules.are_slow()
            || self.model.slots.iter().any(|slot| matches!(slot.kind, Kind::Decimal(_)))
    }

    /// Whether a case has a repeat that cannot be passed over in one step.
    pub fn has_inner_loops(&self) -> bool {
        self.route.ops.iter().any(|op| matches!(op, Op::NextPass { scope, .. } if self.model.is_within(*scope, CASES) && *scope != CASES))
    }

    /// The cases that have ended.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// Reads the tape from field `first` on, and gives the first field that it could not use yet.
    pub(super) fn read(
        &mut self,
        text: &[u8],
        tape: &Tape,
        first: usize,
        is_last: bool,
    ) -> Accepted<usize> {
        let fields = Fields::new(text, tape, self.is_strict);
        let kernel = self.kernel();
        if self.is_strict {
            self.walk.line_ends.clear(&fields);
        }
        let walk = Walk {
            route: &self.route,
            state: &mut self.walk,
            tables: &mut self.columns.tables,
            fields,
            kernel,
            is_last,
            field: first,
        };
        let next = vectorised(
            kernel,
            #[inline(always)]
            || walk.run(),
        )?;
        if is_last {
            require(matches!(self.route.ops[self.walk.address], Op::Done))?;
            self.columns.tables[FILE].finished_rows = 1;
            self.columns.tables[FILE].is_last_run_open = false;
        }

        let first_text = self.columns.texts.next_handle();
        self.gather(fields)?;
        if self.is_strict {
            let line_ends = &self.walk.line_ends;
            vectorised(
                kernel,
                #[inline(always)]
                || line_ends.require_no_others(&fields, first..next),
            )?;
        }
        self.rules.check(&mut self.columns)?;

        let cases = self.columns.tables[CASES].finished_rows;
        self.cases += cases as u64;
        if cases > 0 {
            self.columns.texts.forget_before(first_text);
        }
        self.retire();
        let may_have_no_cases =
            !matches!(self.model.head, Head::ToTheEnd) || !self.model.preamble.is_empty();
        require(!is_last || self.cases > 0 || may_have_no_cases)?;
        Ok(next)
    }

    fn gather(&mut self, fields: Fields) -> Accepted {
        for &slot in &self.sparse_columns {
            let rows = self.columns.tables[self.rules.column_scopes[slot]].rows;
            self.columns.values[slot].resize(rows, ABSENT);
        }
        let mut gathering = Gathering {
            model: self.model,
            is_needed: &self.rules.is_needed,
            fields,
            columns: &mut self.columns,
            scratch: &mut self.scratch,
        };
        for (segment, visits) in self.route.segments.iter().zip(&mut self.walk.visits) {
            gathering.segment(segment, visits, &mut self.walk.line_ends)?;
        }
        Ok(())
    }

    /// Keeps only the passes that are under way.
    fn retire(&mut self) {
        let Columns { tables, values, .. } = &mut self.columns;
        for (column, &scope) in values.iter_mut().zip(&self.rules.column_scopes) {
            column.drain(..column.len().min(tables[scope].finished_rows));
        }
        // A scope comes after its parent, whose count it needs.
        for scope in (0..tables.len()).rev().map(ScopeId::at) {
            let parents_retired = tables[tables[scope].parent].finished_rows;
            tables[scope].retire(parents_retired);
        }
    }

    /// With [`Coverage::SomeCases`]: requires that the text so far ends between two cases.
    pub(super) fn require_whole_cases(&self) -> Accepted {
        let cases = &self.columns.tables[CASES];
        require(cases.is_last_run_open && cases.rows == 0)
    }

    /// With [`Coverage::SomeCases`]: says that the next case is the one after this many.
    pub fn go_to(&mut self, cases: u64) {
        self.cases = cases;
        self.columns.tables[CASES].passes_before = cases;
    }

    /// Takes the sums over the cases so far, in the order of their rules, and starts them afresh.
    pub fn take_totals(&mut self) -> Vec<i128> {
        self.model.sums_in(CASES).map(|(total, _)| self.rules.take_sum(total)).collect()
    }
}
