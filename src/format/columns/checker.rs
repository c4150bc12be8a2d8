//! Checking one walked text after another: gathering its columns, and running the rules on them.

use super::Accepted;
use super::fields::Fields;
use super::findings::Findings;
use super::gather::{GatherScratch, Gathering};
use super::rules::Rules;
use super::table::{ABSENT, Columns, Table};
use super::walk::{Segment, TapeWalker, WalkedText};
use crate::format::model::{CASES, Kind, Model, SlotId};
use crate::simd::text::{Separators, vectorised};

#[derive(Clone)]
pub struct ColumnChecker<'m> {
    model: &'m Model,
    separators: Separators,
    segments: Vec<Segment>,
    /// The columns that are not filled row by row, and so start out absent.
    sparse_columns: Vec<SlotId>,
    rules: Rules,
    columns: Columns,
    scratch: GatherScratch,
    /// If it surveys the input.
    pub findings: Option<Findings>,
}

impl<'m> ColumnChecker<'m> {
    /// For what `walker` finds. `None` if some rule needs what columns cannot hold.
    pub(super) fn new(model: &'m Model, walker: &TapeWalker, surveys: bool) -> Option<Self> {
        let rules = Rules::new(model, surveys)?;
        let mut sparse_columns = rules.results.clone();
        for segment in walker.segments().iter().filter(|segment| segment.is_optional) {
            for &(_, slot) in &segment.names {
                sparse_columns.push(slot);
                sparse_columns.extend(&model.slots[slot].measures);
            }
            sparse_columns.extend(segment.branch.map(|(taken, _)| taken));
        }
        sparse_columns.retain(|&slot| rules.is_needed[slot]);
        let columns = Columns {
            kernel: walker.kernel,
            tables: rules.parents.iter().copied().map(Table::under).collect(),
            values: vec![Vec::new(); rules.column_scopes.len()],
            texts: Default::default(),
        };
        Some(Self {
            model,
            separators: walker.separators,
            segments: walker.segments().into(),
            sparse_columns,
            rules,
            columns,
            scratch: GatherScratch::default(),
            findings: surveys.then(|| Findings::new(model.slots.len())),
        })
    }

    /// Whether checking a tape takes much longer than decoding it.
    pub fn is_slow(&self) -> bool {
        self.rules.are_slow()
            || self.model.slots.iter().any(|slot| matches!(slot.kind, Kind::Decimal(_)))
    }

    pub fn check(&mut self, walked: &mut WalkedText) -> Accepted {
        let fields = Fields::new(&walked.text, &walked.tape, self.separators);
        let trail = &mut *walked.trail;
        self.columns.tables[..trail.tables.len()].swap_with_slice(&mut trail.tables);
        for &slot in &self.sparse_columns {
            let rows = self.columns.tables[self.rules.column_scopes[slot]].rows;
            self.columns.values[slot].resize(rows, ABSENT);
        }
        let first_text = self.columns.texts.next_handle();
        let mut gathering = Gathering {
            model: self.model,
            is_needed: &self.rules.is_needed,
            fields,
            columns: &mut self.columns,
            scratch: &mut self.scratch,
        };
        let mut segments = self.segments.iter().zip(&mut trail.visits);
        let gathered = segments.try_for_each(|(segment, visits)| {
            gathering.segment(segment, visits, &mut trail.line_ends)
        });
        if let Some((findings, (slot, field))) = self.findings.as_mut().zip(self.scratch.odd_field)
        {
            findings.odd_token = Some((slot, fields.token(field).into()));
        }
        gathered?;
        if fields.is_strict {
            vectorised(
                self.columns.kernel,
                #[inline(always)]
                || trail.line_ends.require_no_others(&fields, trail.read.clone()),
            )?;
        }
        match &mut self.findings {
            None => self.rules.check(&mut self.columns)?,
            Some(findings) => {
                self.rules.check_leniently(&mut self.columns, &mut findings.doubted)?;
                findings.add_values(&self.columns);
            }
        }

        // Only the passes that are under way are kept.
        let Columns { tables, values, texts, .. } = &mut self.columns;
        for (column, &scope) in values.iter_mut().zip(&self.rules.column_scopes) {
            column.drain(..column.len().min(tables[scope].finished_rows));
        }
        if tables[CASES].finished_rows > 0 {
            texts.forget_before(first_text);
        }
        Ok(())
    }

    /// Takes the sums over the cases so far, in the order of their rules, and starts them afresh.
    pub fn take_totals(&mut self) -> Vec<i128> {
        self.model.sums_in(CASES).map(|(total, _)| self.rules.take_sum(total)).collect()
    }
}
