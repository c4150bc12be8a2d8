//! Walking many [`FlatPass`]es together.
//!
//! First their starts are found. All else is then done a step at a time, for all the passes of a
//! shape. A pass that is not whole on the tape, or that looks odd, is left to the plain walk.

use super::flat_pass::{FlatPass, FlatStep, Shape};
use super::pass_starts::{Cursor, MAX_WINDOW, PassFinder, Term};
use super::plain_walk::WalkState;
use super::route::{IfEmpty, Route, SegmentId};
use crate::format::columns::fields::{Fields, NO_FIELD};
use crate::format::columns::table::{RunStart, Table};
use crate::format::columns::{Accepted, IS_UNDER_TEST, require};
use crate::format::model::ScopeId;
use crate::simd::Kernel;
use crate::simd::text::vectorised;

/// A window grows from this size, so that little is wasted where the passes soon stop.
const FIRST_WINDOW: usize = MAX_WINDOW / 32;
/// With more fields of a window to each pass, the plain walk is faster, and gets the next few.
const MOST_FIELDS_PER_PASS: usize = 24;
const PLAIN_PASSES: u32 = if IS_UNDER_TEST { 1 } else { 64 };

#[derive(Clone, Default)]
pub struct FlatState {
    finder: Option<Box<PassFinder>>,
    plain_passes_left: u32,
}

impl FlatState {
    /// Asked once for each pass of the plain walk.
    #[inline(always)]
    pub fn is_worth_a_try(&mut self) -> bool {
        self.plain_passes_left = self.plain_passes_left.saturating_sub(1);
        self.plain_passes_left == 0
    }
}

pub struct FlatWalk<'w> {
    pub route: &'w Route,
    pub state: &'w mut WalkState,
    pub tables: &'w mut [Table],
    pub fields: Fields<'w>,
    pub kernel: Kernel,
}

impl FlatWalk<'_> {
    /// Takes up to `most` passes from `field` on, and gives how many, and the field after them. It stops
    /// at a pass that may start with the value of `ending`.
    #[inline(never)]
    pub fn run(
        mut self,
        flat: &FlatPass,
        mut field: usize,
        most: u64,
        ending: Option<i64>,
    ) -> Accepted<(u64, usize)> {
        let mut finder = self.state.flat.finder.take().unwrap_or_default();
        let fields = self.fields;
        let widest = flat.shapes.iter().map(|shape| shape.fixed_width).max().unwrap_or(0);
        let last_start = fields.ends.len().saturating_sub(widest);
        let mut window_size = FIRST_WINDOW;
        let mut taken = 0;
        let mut goes_well = finder.prepare(flat, &self.state.counts).is_some();
        while goes_well && taken < most && field < last_start {
            let window = field..last_start.min(field + window_size);
            let first_row = self.tables[flat.scope].rows;
            let rows = first_row..first_row + (most - taken).min(MAX_WINDOW as u64) as usize;
            let passes;
            (passes, field) = vectorised(
                self.kernel,
                #[inline(always)]
                || finder.find(flat, fields, window.clone(), rows, ending),
            );
            self.tables[flat.scope].add_finished_rows(passes);
            for (index, shape) in flat.shapes.iter().enumerate() {
                let (terms, cursors) = finder.passes_of(index);
                self.follow(shape, terms, cursors)?;
            }
            taken += passes as u64;
            goes_well = taken == most
                || field >= window.end && passes * MOST_FIELDS_PER_PASS >= field - window.start;
            window_size = MAX_WINDOW.min(4 * window_size);
        }
        let plain_passes_left = if goes_well { 0 } else { PLAIN_PASSES };
        self.state.flat = FlatState { finder: Some(finder), plain_passes_left };
        Ok((taken, field))
    }

    fn follow(&mut self, shape: &Shape, terms: &[Term], cursors: &mut [Cursor]) -> Accepted {
        let mut terms = terms.iter().copied();
        for step in &shape.steps {
            let term = step.size().and_then(|_| terms.next()).unwrap_or_default();
            if let Some(size) = step.size().filter(|size| size.if_empty != IfEmpty::Nothing) {
                self.check_empty_ones(size.if_empty, term, cursors)?;
            }
            match *step {
                FlatStep::LongLabel(ref word) => {
                    require(cursors.iter().all(|cursor| {
                        self.fields.token(cursor.field as usize) == word.as_bytes()
                    }))?;
                }
                FlatStep::Take(segment) => self.take(segment, cursors),
                FlatStep::EndLine => {
                    let lasts = cursors.iter().map(|cursor| cursor.field as usize - 1);
                    self.state.line_ends.expect_all(&self.fields, lasts)?;
                }
                FlatStep::Array { scope, .. } => self.array(scope, term, cursors),
                FlatStep::SizedText { segment, .. } => self.sized_text(segment, term, cursors),
            }
        }
        Ok(())
    }

    fn check_empty_ones(&self, meaning: IfEmpty, term: Term, cursors: &[Cursor]) -> Accepted {
        let mut empty = cursors.iter().filter(|cursor| term.count(self.fields.values, cursor) == 0);
        require(empty.all(|cursor| {
            meaning == IfEmpty::BlankLine && self.fields.span(cursor.field as usize).is_empty()
        }))
    }

    fn take(&mut self, id: SegmentId, cursors: &mut [Cursor]) {
        let width = self.route.segments[id].width as u32;
        self.note_rows(id, cursors);
        self.state.visits[id].fields.extend(cursors.iter_mut().map(|cursor| {
            cursor.field += width;
            cursor.field - width
        }));
    }

    fn note_rows(&mut self, id: SegmentId, cursors: &[Cursor]) {
        if self.route.segments[id].is_optional {
            self.state.visits[id].rows.extend(cursors.iter().map(|cursor| cursor.row));
        }
    }

    fn array(&mut self, scope: ScopeId, term: Term, cursors: &mut [Cursor]) {
        let table = &mut self.tables[scope];
        let values = self.fields.values;
        let first_run = table.runs.len();
        table.runs.resize(first_run + cursors.len(), RunStart::default());
        let mut rows = table.rows as u32;
        for (run, cursor) in table.runs[first_run..].iter_mut().zip(cursors) {
            *run = RunStart { parent_row: cursor.row, first_row: rows, first_field: cursor.field };
            let count = term.count(values, cursor);
            rows += count;
            cursor.field += term.fields(count);
        }
        table.add_finished_rows(rows as usize - table.rows);
    }

    fn sized_text(&mut self, id: SegmentId, term: Term, cursors: &mut [Cursor]) {
        self.note_rows(id, cursors);
        let values = self.fields.values;
        self.state.visits[id].fields.extend(cursors.iter_mut().map(|cursor| {
            let (field, length) = (cursor.field, term.count(values, cursor));
            cursor.field += term.fields(length);
            if length == 0 { NO_FIELD } else { field }
        }));
    }
}
