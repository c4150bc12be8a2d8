//! The builder's data, and its work on one run of a repeat. Its methods are spread over this folder.

use super::plan::{Access, Plan, Plans};
use super::row_rules::SUM_RANGE;
use super::{Built, Flawed};
use crate::base::Random;
use crate::format::generate::palette::{Occasion, Palette};
use crate::format::generate::ranges::bounds::range_of;
use crate::format::generate::ranges::interval::Interval;
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::{Picks, Reuse, Span, Stretch};
use crate::format::model::{SlotId, Values};

#[derive(Clone)]
pub struct Builder<'b> {
    pub(super) plans: &'b Plans,
    pub(super) palette: &'b Palette,
    /// By slot: the values of the latest run of its repeat.
    pub columns: Vec<Vec<i64>>,
    /// By slot: a value from outside the repeat being built, or a sum over it.
    pub scalars: Vec<i128>,
    /// By slot.
    pub(super) states: Vec<SlotState>,
    pub random: Random,
    pub(super) variant: u64,
    pub(super) other_name: i64,
    pub case_number: u64,
    /// Only the size of what it prints is wanted.
    pub skips_letters: bool,
}

#[derive(Clone, Copy)]
pub(super) struct SlotState {
    /// What the range solver allowed when the builder took over.
    pub range: Interval,
    /// For a sum: what one pass can add.
    pub amounts: Interval,
    /// What is left of the range in the run under way.
    pub span: Span,
    pub picks: Picks,
    /// A value that a row refuses is drawn again. Otherwise it gives way only as far as it must.
    pub is_redrawn: bool,
    /// For a size: its greatest value since the builder took over.
    pub greatest: i64,
}

/// What is known when the builder takes over.
pub struct Surroundings<'a> {
    /// By variable. Each of the plan's inputs has one value.
    pub ranges: &'a [Interval],
    pub occasion: Occasion,
    pub other_name: i64,
    pub seed: u64,
}

/// Some rows of one run of a repeat.
#[derive(Clone, Copy)]
pub struct Run {
    /// The first of them, from 0.
    pub first: u64,
    pub rows: usize,
    /// The rows of the whole run.
    pub passes: u64,
    /// The pass of the repeat round it, from 0.
    pub line: u64,
    /// Only a grid has several lines.
    pub line_length: Option<u64>,
}

impl Run {
    pub fn whole(passes: u64, line: u64, line_length: Option<u64>) -> Self {
        Self { first: 0, rows: passes as usize, passes, line, line_length }
    }

    #[inline]
    pub fn stretch(self, variant: u64, other_name: i64, is_second: bool) -> Stretch {
        let line_length = self.line_length.unwrap_or(self.passes);
        Stretch {
            first: self.first,
            rows: self.passes,
            line: self.line,
            line_length,
            variant,
            other_name,
            is_second,
        }
    }
}

/// The values that one row sees.
pub(super) struct Row<'r> {
    access: &'r [Access],
    columns: &'r [Vec<i64>],
    scalars: &'r [i128],
    first: u64,
    pub row: usize,
}

impl Values for Row<'_> {
    #[inline(always)]
    fn number(&self, slot: SlotId) -> i128 {
        match self.access[slot] {
            Access::Column => self.columns[slot][self.row].into(),
            Access::Outside | Access::Running => self.scalars[slot],
            Access::Earlier(column, distance) => self.columns[column][self.row - distance].into(),
            Access::Index => (self.first + self.row as u64 + 1).into(),
        }
    }

    fn text(&self, _: SlotId) -> &[u8] {
        b""
    }
}

impl<'b> Builder<'b> {
    pub fn new(plans: &'b Plans, palette: &'b Palette) -> Self {
        let state = SlotState {
            range: Interval::ALL,
            amounts: Interval::ALL,
            span: Span::default(),
            picks: Picks::default(),
            is_redrawn: true,
            greatest: 0,
        };
        Self {
            plans,
            palette,
            columns: vec![Vec::new(); plans.slots],
            scalars: vec![0; plans.slots],
            states: vec![state; plans.slots],
            random: Random::new(0, 0),
            variant: 0,
            other_name: 0,
            case_number: 0,
            skips_letters: false,
        }
    }

    /// Gets ready to build the repeat. The shapes that it picks hold for all the repeats within it too.
    pub fn take_over(&mut self, plan: &'b Plan, surroundings: &Surroundings) {
        self.random = Random::new(surroundings.seed, 0);
        self.variant = surroundings.occasion.variant;
        self.other_name = surroundings.other_name;
        for &input in &plan.inputs {
            self.scalars[input] = surroundings.ranges[input].low;
        }
        self.prepare(plan, surroundings.ranges, surroundings.occasion);
    }

    fn prepare(&mut self, plan: &'b Plan, ranges: &[Interval], occasion: Occasion) {
        self.states[plan.passes].range = ranges[plan.passes];
        for column in &plan.columns {
            let state = &mut self.states[column.slot];
            let kinds = column.kinds.map(|count| Interval::new(0, count as i128 - 1));
            state.range = kinds.unwrap_or_else(|| ranges[column.slot]);
            state.picks = self.palette.picks(column.slot, occasion);
            state.greatest = 0;
        }
        for &text in &plan.texts {
            self.states[text].picks = self.palette.picks(text, occasion);
        }
        for total in &plan.totals {
            self.states[total.slot].range = ranges[total.slot].intersect(SUM_RANGE);
            self.states[total.slot].amounts = range_of(&total.amount, ranges);
        }
        for &inner in &plan.inner {
            let occasion = Occasion { reuse: Reuse::ManyRuns, ..occasion };
            self.prepare(&self.plans.by_scope[inner], ranges, occasion);
        }
    }

    /// Fills the plan's columns. If they are flawed, they have their length all the same.
    pub fn fill(&mut self, plan: &Plan, run: Run) -> Built {
        self.scalars[plan.passes] = run.passes.into();
        for column in &plan.columns {
            self.columns[column.slot].resize(run.rows, 0);
        }
        if plan.paired.iter().any(|&slot| self.columns[slot].len() != run.rows) {
            return Err(Flawed);
        }
        self.fill_with_wishes(plan, run)?;
        if plan.has_only_simple_limits && self.mend_columns(plan, run).is_ok() {
            debug_assert!(self.check_rows(plan, run).is_ok(), "the two ways of mending disagree");
        } else if plan.needs_mending() {
            self.mend(plan, run)?;
        }
        if !plan.row_order.is_empty() {
            self.sort_rows(plan, run)?;
        }
        for column in plan.columns.iter().filter(|column| column.role == Role::Size) {
            let greatest = &mut self.states[column.slot].greatest;
            *greatest = self.columns[column.slot].iter().copied().fold(*greatest, i64::max);
        }
        Ok(())
    }

    /// Each size of the repeat and of those within it, with its greatest value.
    pub fn visit_sizes(&self, plan: &Plan, visit: &mut dyn FnMut(SlotId, i128)) {
        for column in plan.columns.iter().filter(|column| column.role == Role::Size) {
            visit(column.slot, self.states[column.slot].greatest.into());
        }
        plan.inner.iter().for_each(|&inner| self.visit_sizes(&self.plans.by_scope[inner], visit));
    }

    #[inline(always)]
    pub(super) fn row<'r>(&'r self, plan: &'r Plan, run: &Run, row: usize) -> Row<'r> {
        Row {
            access: &plan.access,
            columns: &self.columns,
            scalars: &self.scalars,
            first: run.first,
            row,
        }
    }
}
