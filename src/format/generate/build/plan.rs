//! How the passes of each repeat are built.

use super::digits::Width;
use crate::format::generate::linear::Linear;
use crate::format::generate::pairing::Pair;
use crate::format::generate::roles::Role;
use crate::format::generate::shapes::ValueShape;
use crate::format::model::{Comparison, ElementPlace, Expr, ScopeId, SlotId};

pub struct Plans {
    pub by_scope: Vec<Plan>,
    /// The network's variables, and those that the planner has added.
    pub slots: usize,
}

#[derive(Default)]
pub struct Plan {
    pub scope: ScopeId,
    /// The variable that holds the number of passes.
    pub passes: SlotId,
    /// Whether columns with no flaw meet every rule of this repeat, and of those within it.
    pub is_exact: bool,
    /// Whether it can be built a stretch of rows at a time.
    pub is_piecewise: bool,
    /// Whether it can be mended a column at a time.
    pub has_only_simple_limits: bool,
    /// The values from outside that it needs, or that a repeat within it needs.
    pub inputs: Vec<SlotId>,
    /// The columns of earlier repeats that its rows pair up with.
    pub paired: Vec<SlotId>,
    /// By slot.
    pub access: Vec<Access>,
    /// In the order in which a row is mended.
    pub columns: Vec<Column>,
    pub texts: Vec<SlotId>,
    pub pairs: Vec<Pair>,
    /// The conditions that no column can be changed for.
    pub checks: Vec<Condition>,
    pub totals: Vec<RunningTotal>,
    /// The keys of each `distinct` rule that is met by drawing a row again.
    pub distinct_keys: Vec<Vec<SlotId>>,
    /// The keys by which whole rows are sorted in the end.
    pub row_order: Vec<(SlotId, Direction)>,
    /// The columns that a rule over all the passes is about.
    pub set_members: Vec<SlotId>,
    pub steps: Vec<Step>,
    pub inner: Vec<ScopeId>,
}

/// Where a row finds the value of a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Access {
    #[default]
    Outside,
    /// Like one from outside, but it changes from row to row.
    Running,
    Column,
    /// In this column, so many rows up.
    Earlier(SlotId, usize),
    Index,
}

pub struct Column {
    pub slot: SlotId,
    pub role: Role,
    /// For a word or a branch, whose column holds its number: how many there are.
    pub kinds: Option<usize>,
    /// Those that are the same in every row.
    pub run_limits: Vec<Limit>,
    pub row_limits: Vec<Limit>,
    pub conditions: Vec<Condition>,
    pub sieve: Option<Sieve>,
    /// The shape that its limits between neighbours leave it, whatever was asked for.
    pub trend: Option<ValueShape>,
    pub is_distinct: bool,
    pub direction: Option<Direction>,
    /// A rule over the whole column holds as it is built, so no single value may change.
    pub is_fixed: bool,
    pub is_second: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Direction {
    Rising,
    Falling,
}

/// `factor * value + rest >= 0`.
#[derive(Clone, PartialEq)]
pub struct Limit {
    pub factor: i128,
    pub rest: Linear,
    pub rows: Rows,
}

pub struct Condition {
    pub holds: Expr,
    pub rows: Rows,
}

/// The rows that a rule applies to.
#[derive(Clone, Default, PartialEq)]
pub struct Rows {
    /// The first rows lack the neighbours that it speaks of.
    pub skipped: usize,
    pub only: Option<ElementPlace>,
}

/// The few values that a condition lets through, where chance would seldom find one.
pub enum Sieve {
    Primes,
    Remainder { divisor: Expr, remainder: Expr },
}

/// A sum over the passes. Its slots are [running](Access::Running).
pub struct RunningTotal {
    pub slot: SlotId,
    pub amount: Expr,
    /// The sum of the rows before this one.
    pub before: SlotId,
    /// What it must be at least and at most after this row, for the later rows to be able to end it well.
    pub floor: SlotId,
    pub ceiling: SlotId,
}

/// One item of a pass, as it is printed.
pub enum Step {
    Integer { slot: SlotId, width: Width },
    Decimal { slot: SlotId, places: u32 },
    Word { slot: SlotId, words: Vec<String> },
    Text { slot: SlotId, length: SlotId, letters: Vec<u8> },
    CaseNumber,
    EndLine,
    Choice { slot: SlotId, branches: Vec<(String, Vec<Step>)> },
    Repeat(InnerRepeat),
}

pub struct InnerRepeat {
    pub scope: ScopeId,
    /// Only a grid has lines.
    pub lines: Option<Expr>,
    pub passes_per_line: Expr,
    pub is_inline: bool,
    /// Its inputs that the row round it has.
    pub from_row: Vec<SlotId>,
}

impl Column {
    pub fn new(slot: SlotId, role: Role, kinds: Option<usize>) -> Self {
        Self {
            slot,
            role,
            kinds,
            run_limits: Vec::new(),
            row_limits: Vec::new(),
            conditions: Vec::new(),
            sieve: None,
            trend: None,
            is_distinct: false,
            direction: None,
            is_fixed: false,
            is_second: false,
        }
    }

    pub fn has_row_rules(&self) -> bool {
        !self.row_limits.is_empty() || !self.conditions.is_empty()
    }
}

impl Plan {
    pub fn place_of(&self, slot: SlotId) -> Option<usize> {
        self.columns.iter().position(|column| column.slot == slot)
    }

    /// Whether the slot has a column that holds its values, and not the numbers of its words.
    pub fn has_numbers_of(&self, slot: SlotId) -> bool {
        self.place_of(slot).is_some_and(|place| self.columns[place].kinds.is_none())
    }

    pub fn keeps_order_of(&self, slot: SlotId) -> bool {
        !self.row_order.is_empty()
            || self.place_of(slot).is_some_and(|place| self.columns[place].direction.is_some())
    }

    /// If a pass is one line of integers: their slots, and the width that fits them all.
    pub fn line_of_integers(&self) -> Option<(impl Iterator<Item = SlotId>, Width)> {
        let [steps @ .., Step::EndLine] = &self.steps[..] else { return None };
        let as_integer = |step: &Step| {
            if let Step::Integer { slot, width } = *step { Some((slot, width)) } else { None }
        };
        let widest = steps.iter().filter_map(as_integer).map(|(_, width)| width).max()?;
        let slots = steps.iter().filter_map(as_integer).map(|(slot, _)| slot);
        steps.iter().all(|step| as_integer(step).is_some()).then_some((slots, widest))
    }

    /// The two columns, if the condition says only that they differ in each row.
    pub fn columns_that_differ(&self, condition: &Condition) -> Option<[SlotId; 2]> {
        let Expr::Compare(Comparison::NotEqual, left, right) = &condition.holds else {
            return None;
        };
        let (&Expr::Slot(left), &Expr::Slot(right)) = (&**left, &**right) else { return None };
        let are_columns = [left, right].iter().all(|&slot| self.access[slot] == Access::Column);
        (are_columns && condition.rows == Rows::default()).then_some([left, right])
    }

    pub fn needs_mending(&self) -> bool {
        !(self.checks.is_empty() && self.totals.is_empty() && self.distinct_keys.is_empty())
            || self.columns.iter().any(Column::has_row_rules)
    }
}
