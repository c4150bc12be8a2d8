//! Taking each name's fields from the tape into its column, and holding them to its constant limits.

use std::ops::Range;

use super::fields::{Fields, LineEnds};
use super::table::{Columns, Table, for_each_stride};
use super::walk::{Role, Segment, Visits};
use super::{Accepted, Doubt, IS_UNDER_TEST, require};
use crate::format::model::{Kind, Model, Slot, SlotId};
use crate::format::token_value::value_of;
use crate::simd::text::{NO_INTEGER, OVERSHOOT, read_decimals, vectorised};

/// From this many passes on, a loop for each run is faster than one over all their fields.
const LONG_RUN: usize = if IS_UNDER_TEST { 3 } else { 64 };

#[derive(Clone, Default)]
pub struct GatherScratch {
    /// The values of one name, in the order of their visits.
    pub values: Vec<i64>,
    /// Where its texts are.
    pub spans: Vec<Range<u32>>,
    /// The texts with characters beyond those expected, which plain code measures. Indices into `spans`.
    pub unusual: Vec<usize>,
    /// The last field that needed a closer look, unless it then gave a value.
    pub odd_field: Option<(SlotId, usize)>,
}

pub struct Gathering<'g> {
    pub model: &'g Model,
    /// By slot: some rule reads its column.
    pub is_needed: &'g [bool],
    pub fields: Fields<'g>,
    pub columns: &'g mut Columns,
    pub scratch: &'g mut GatherScratch,
}

/// Where one name's fields are.
#[derive(Clone, Copy)]
pub struct Places<'p> {
    pub segment: &'p Segment,
    pub visits: &'p Visits,
    pub offset: usize,
}

impl Places<'_> {
    #[inline(always)]
    pub fn fields(self) -> impl ExactSizeIterator<Item = usize> {
        self.visits.fields.iter().map(move |&first| first as usize + self.offset)
    }
}

impl Gathering<'_> {
    pub fn segment(
        &mut self,
        segment: &Segment,
        visits: &mut Visits,
        line_ends: &mut LineEnds,
    ) -> Accepted {
        if segment.role == Role::ArrayPass {
            if self.take_plain_array(segment) {
                return Ok(());
            }
            let table = &self.columns.tables[segment.scope];
            vectorised(
                self.columns.kernel,
                #[inline(always)]
                || list_passes(table, segment.width, &mut visits.fields),
            );
        }
        let at = |offset| Places { segment, visits, offset };
        for &offset in &segment.line_ends {
            line_ends.expect_all(&self.fields, at(offset).fields())?;
        }
        if let Some((taken, index)) = segment.branch {
            self.scratch.values.clear();
            self.scratch.values.resize(visits.fields.len(), index);
            self.store(taken, visits);
        }
        for &(offset, slot) in &segment.names {
            let name = &self.model.slots[slot];
            if name.kind.is_number() {
                self.numbers(slot, at(offset))?;
            }
            if !name.kind.is_number() || !name.measures.is_empty() {
                self.texts(slot, at(offset))?;
            }
        }
        Ok(())
    }

    /// Moves the scratch values into the slot's column, if a rule reads that.
    pub fn store(&mut self, slot: SlotId, visits: &Visits) {
        if !self.is_needed[slot] {
            return;
        }
        let column = &mut self.columns.values[slot];
        let values = &mut self.scratch.values;
        if !visits.rows.is_empty() {
            for (&row, &value) in visits.rows.iter().zip(&*values) {
                column[row as usize] = value;
            }
        } else if column.is_empty() {
            std::mem::swap(column, values);
        } else {
            column.extend_from_slice(values);
        }
    }

    /// The commonest segment, `a[n]` of integers, is copied in strides. False if it is not that, or
    /// if some value needs a closer look.
    fn take_plain_array(&mut self, segment: &Segment) -> bool {
        let ([(_, id)], []) = (&segment.names[..], &segment.line_ends[..]) else { return false };
        let slot = &self.model.slots[*id];
        let may_be_integers =
            matches!(slot.kind, Kind::Integer) || slot.kind == Kind::Any && !self.is_needed[*id];
        if !may_be_integers || !slot.measures.is_empty() {
            return false;
        }
        let table = &self.columns.tables[segment.scope];
        let tape = self.fields.values;
        let values = &mut self.scratch.values;
        let is_fine = vectorised(
            self.columns.kernel,
            #[inline(always)]
            || {
                values.resize(table.rows + OVERSHOOT, 0);
                for (run, start) in table.runs().zip(&table.runs) {
                    for_each_stride(run.rows.len(), |done| {
                        let source = &tape[start.first_field as usize + done..][..OVERSHOOT];
                        values[run.rows.start + done..][..OVERSHOOT].copy_from_slice(source);
                    });
                }
                values.truncate(table.rows);
                are_within_limits(values, slot)
            },
        );
        if is_fine {
            self.store(*id, &Visits::default());
        }
        is_fine
    }

    fn numbers(&mut self, id: SlotId, places: Places) -> Accepted {
        let slot = &self.model.slots[id];
        let kernel = self.columns.kernel;
        if let Kind::Decimal(scale) = slot.kind {
            self.find_spans(places)?;
            let GatherScratch { values, spans, .. } = self.scratch;
            read_decimals(kernel, self.fields.text, spans, scale as usize, values);
        } else {
            self.copy_integers(places);
        }
        let values = &self.scratch.values;
        let is_fine = vectorised(
            kernel,
            #[inline(always)]
            || are_within_limits(values, slot),
        );
        if !is_fine {
            self.look_closer(id, places)?;
        }
        self.store(id, places.visits);
        Ok(())
    }

    fn copy_integers(&mut self, places: Places) {
        let (tape, values) = (self.fields.values, &mut self.scratch.values);
        let Segment { scope, width, role, .. } = *places.segment;
        let table = &self.columns.tables[scope];
        values.clear();
        if role != Role::ArrayPass || table.rows < LONG_RUN * table.runs.len() {
            return values.extend(places.fields().map(|field| tape[field]));
        }
        let offset = places.offset;
        for (run, start) in table.runs().zip(&table.runs) {
            let passes =
                tape[start.first_field as usize..][..run.rows.len() * width].chunks_exact(width);
            values.extend(passes.map(move |pass| pass[offset]));
        }
    }

    /// Reads the unusual numbers as the token checker does. One that no rule reads may have 128 bits.
    #[inline(never)]
    fn look_closer(&mut self, id: SlotId, places: Places) -> Accepted {
        let slot = &self.model.slots[id];
        // The walk has already taken the tape's word for a count.
        require(!slot.is_count)?;
        for (value, field) in self.scratch.values.iter_mut().zip(places.fields()) {
            let mut number = i128::from(*value);
            if *value == NO_INTEGER {
                self.scratch.odd_field = Some((id, field));
                let token = self.fields.token(field);
                number = value_of(slot.kind, token, self.fields.is_strict).or(Err(Doubt))?;
                *value = i64::try_from(number).unwrap_or(NO_INTEGER);
                require(*value != NO_INTEGER || !self.is_needed[id])?;
                self.scratch.odd_field = None;
            }
            require((least_of(slot)..=slot.high).contains(&number))?;
        }
        Ok(())
    }
}

/// A number of any length has no sign.
fn least_of(slot: &Slot) -> i128 {
    if slot.kind == Kind::Digits { slot.low.max(0) } else { slot.low }
}

/// False also if one of them is [`NO_INTEGER`].
#[inline(always)]
fn are_within_limits(values: &[i64], slot: &Slot) -> bool {
    let low = i64::try_from(least_of(slot).max(i128::from(NO_INTEGER) + 1));
    let high = i64::try_from(slot.high.min(i64::MAX.into()));
    let (Ok(low), Ok(high)) = (low, high) else { return values.is_empty() };
    // With no early exit, this loop is vectorised.
    let outside =
        values.iter().fold(0, |any, &value| any | i64::from(value < low) | i64::from(value > high));
    outside == 0
}

/// Lists the first field of each pass of an array.
#[inline(always)]
fn list_passes(table: &Table, width: usize, firsts: &mut Vec<u32>) {
    firsts.resize(table.rows + OVERSHOOT, 0);
    let steps: [u32; OVERSHOOT] = std::array::from_fn(|pass| (pass * width) as u32);
    for (run, start) in table.runs().zip(&table.runs) {
        for_each_stride(run.rows.len(), |done| {
            let first = start.first_field + (done * width) as u32;
            for (cell, step) in firsts[run.rows.start + done..][..OVERSHOOT].iter_mut().zip(steps) {
                *cell = first + step;
            }
        });
    }
    firsts.truncate(table.rows);
}
