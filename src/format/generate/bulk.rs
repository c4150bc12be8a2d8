//! The fast path: plain columns of 64-bit integers.
//!
//! A value depends only on its column and its row, so a batch of rows is drawn a column at a time,
//! in tight loops, and rows that are only measured can be passed over.

use std::hint::select_unpredictable;

use super::bulk_buffers::BulkBuffers;
use super::columns::Column;
use super::digits::{MAX_BYTES, ROOM, Width, length_of};
use super::draw::drawer::Drawer;
use super::ranges::bounds::{Conflict, OrConflict};
use super::ranges::interval::Interval;
use crate::base::Random;
use crate::format::line_reading::LineState;
use crate::format::model::{Comparison, ScopeId, SlotId};
use crate::format::page::{Page, PagePurpose};

const WINDOWS: usize = 16;
const VALUES_PER_BATCH: usize = ROOM / MAX_BYTES;
const ROW_TRIES: usize = 1000;
/// An estimate looks at one row in so many, but at no fewer than the least.
const SAMPLING: u64 = 8;
const LEAST_SAMPLE: u64 = 16;

pub struct Bulk<'b> {
    cells: Vec<BulkColumn<'b>>,
    next_row: u64,
}

struct BulkColumn<'b> {
    links: &'b [(Comparison, usize)],
    /// The style, as a table from which a few random bits pick.
    windows: [ValueWindow; WINDOWS],
    key: u64,
    limits: [i64; 2],
    width: Width,
    separator: u8,
}

#[derive(Clone, Copy)]
struct ValueWindow {
    low: i64,
    members: u64,
}

impl ValueWindow {
    /// The limits are inside those of an `i64`, so the members fit.
    #[inline(always)]
    fn new([low, high]: [i64; 2]) -> Self {
        Self { low, members: high.abs_diff(low) + 1 }
    }

    #[inline(always)]
    fn pick(self, word: u64) -> i64 {
        self.low.wrapping_add(((u128::from(word) * u128::from(self.members)) >> 64) as i64)
    }
}

impl<'b> Drawer<'b> {
    /// The fast path for a repeat that has begun, if it can take it.
    pub fn bulk_for(&mut self, scope: ScopeId) -> Option<Bulk<'b>> {
        let plan = self.blueprint.scopes[scope].columns.as_ref()?;
        let is_known = |&slot: &SlotId| {
            self.solver.ranges[slot].single().is_some() && self.solver.is_certain(slot)
        };
        if !plan.outer.iter().all(is_known) {
            return None;
        }
        let cells: Option<Vec<BulkColumn>> =
            plan.columns.iter().map(|column| self.cell(column)).collect();
        Some(Bulk { cells: cells?, next_row: 0 })
    }

    fn cell(&mut self, column: &'b Column) -> Option<BulkColumn<'b>> {
        let range = self.solver.ranges[column.slot];
        let low = i64::try_from(range.low).ok().filter(|&low| low > i64::MIN)?;
        let high = i64::try_from(range.high).ok().filter(|&high| high >= low)?;
        let style = self.styles[column.slot];
        let windows = std::array::from_fn(|_| {
            let Interval { low, high } = style.window(range, &mut self.random);
            ValueWindow::new([low as i64, high as i64])
        });
        Some(BulkColumn {
            links: &column.links,
            windows,
            key: self.random.word(),
            limits: [low, high],
            width: Width::for_size(low.unsigned_abs().max(high.unsigned_abs())),
            separator: if column.ends_line { b'\n' } else { b' ' },
        })
    }
}

impl Bulk<'_> {
    pub fn write(&mut self, rows: u64, workspace: &mut BulkBuffers, page: &mut Page) -> OrConflict {
        if rows == 0 {
            return Ok(());
        }
        page.start_token();
        let drawn = match page.purpose {
            PagePurpose::Estimating => rows.min(LEAST_SAMPLE.max(rows / SAMPLING)),
            PagePurpose::Writing | PagePurpose::Measuring => rows,
        };
        let rows_per_batch = VALUES_PER_BATCH / self.cells.len();
        let mut measured = 0;
        for done in (0..drawn).step_by(rows_per_batch) {
            let batch = (drawn - done).min(rows_per_batch as u64) as usize;
            self.draw(self.next_row + done, batch, workspace)?;
            match page.purpose {
                PagePurpose::Writing => page.text.extend_from_slice(self.print(batch, workspace)),
                _ => {
                    measured +=
                        workspace.values.iter().map(|&value| length_of(value) + 1).sum::<usize>()
                            as u64
                }
            }
        }
        self.next_row += rows;
        // The last separator is left to the page.
        match page.purpose {
            PagePurpose::Writing => drop(page.text.pop()),
            _ => page.unwritten += measured * rows / drawn - 1,
        }
        page.line = LineState::Open;
        if self.cells.last().is_some_and(|cell| cell.separator == b'\n') {
            page.end_line();
        }
        Ok(())
    }

    /// Each value is followed by its separator.
    fn print<'w>(&self, rows: usize, workspace: &'w mut BulkBuffers) -> &'w [u8] {
        let BulkBuffers { values, text, .. } = workspace;
        let mut start = ROOM;
        if let [BulkColumn { width, separator, .. }] = self.cells[..] {
            for &value in values.iter().rev() {
                start = text.put_before(start, value, width, separator);
            }
            return text.from(start);
        }
        for row in (0..rows).rev() {
            for (column, cell) in self.cells.iter().enumerate().rev() {
                start =
                    text.put_before(start, values[column * rows + row], cell.width, cell.separator);
            }
        }
        text.from(start)
    }

    fn draw(&self, first_row: u64, rows: usize, workspace: &mut BulkBuffers) -> OrConflict {
        let BulkBuffers { values, limits, dead_ends, .. } = workspace;
        values.clear();
        dead_ends.clear();
        for cell in &self.cells {
            let start = values.len();
            let words = (first_row..first_row + rows as u64).map(|row| cell.word(row));
            values.extend(words.map(|word| cell.windows[word as usize % WINDOWS].pick(word)));
            let (earlier, own) = values.split_at_mut(start);
            if cell.links.iter().any(|link| link.0 != Comparison::NotEqual) {
                cell.find_limits(earlier, rows, limits);
                cell.move_within(first_row, own, limits, dead_ends);
            }
            for &(_, column) in cell.links.iter().filter(|link| link.0 == Comparison::NotEqual) {
                let pairs = own.iter().zip(&earlier[column * rows..]).enumerate();
                dead_ends
                    .extend(pairs.filter(|(_, (mine, theirs))| mine == theirs).map(|(row, _)| row));
            }
        }
        dead_ends
            .iter()
            .try_for_each(|&row| self.redraw(first_row + row as u64, &mut values[row..], rows))
    }

    /// Draws one row again. Its values are `stride` apart, and at first those that can stay do.
    #[cold]
    fn redraw(&self, row: u64, values: &mut [i64], stride: usize) -> OrConflict {
        let mut random = Random::new(self.cells[0].key, row);
        'tries: for tries in 0..ROW_TRIES {
            for (index, cell) in self.cells.iter().enumerate() {
                let others = || {
                    cell.links
                        .iter()
                        .map(|&(comparison, column)| (comparison, values[column * stride]))
                };
                let obeys = |value: i64| {
                    others().all(|(comparison, other)| comparison.allows(value.cmp(&other)))
                };
                if tries == 0 && obeys(values[index * stride]) {
                    continue;
                }
                let [low, high] = others().fold(cell.limits, |limits, (comparison, other)| {
                    narrowed(limits, comparison, other)
                });
                let value = ValueWindow::new([low.min(high), high]).pick(random.word());
                if low > high || !obeys(value) {
                    continue 'tries;
                }
                values[index * stride] = value;
            }
            return Ok(());
        }
        Err(Conflict)
    }
}

impl BulkColumn<'_> {
    /// The two halves of one wide product, folded together: as random as a value needs, and cheap.
    #[inline(always)]
    fn word(&self, row: u64) -> u64 {
        let counter = self.key.wrapping_add(row.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let product = u128::from(counter) * u128::from(counter ^ 0xbf58_476d_1ce4_e5b9);
        (product >> 64) as u64 ^ product as u64
    }

    fn find_limits(&self, earlier: &[i64], rows: usize, limits: &mut Vec<[i64; 2]>) {
        limits.clear();
        limits.resize(rows, self.limits);
        for &(comparison, column) in self.links {
            for (limits, &other) in limits.iter_mut().zip(&earlier[column * rows..]) {
                *limits = narrowed(*limits, comparison, other);
            }
        }
    }

    /// A value outside its row's limits is drawn again within them.
    fn move_within(
        &self,
        first_row: u64,
        values: &mut [i64],
        limits: &[[i64; 2]],
        dead_ends: &mut Vec<usize>,
    ) {
        for (row, (value, &[low, high])) in values.iter_mut().zip(limits).enumerate() {
            if low > high {
                dead_ends.push(row);
                continue;
            }
            let within = ValueWindow::new([low, high]).pick(self.word(first_row + row as u64));
            *value = select_unpredictable((low <= *value) & (*value <= high), *value, within);
        }
    }
}

/// The part of the limits that compares so with `other`.
#[inline(always)]
fn narrowed([low, high]: [i64; 2], comparison: Comparison, other: i64) -> [i64; 2] {
    match comparison {
        Comparison::Less => [low, high.min(other - 1)],
        Comparison::AtMost => [low, high.min(other)],
        Comparison::Greater if other == i64::MAX => [1, 0],
        Comparison::Greater => [low.max(other + 1), high],
        Comparison::AtLeast => [low.max(other), high],
        Comparison::Equal => [low.max(other), high.min(other)],
        Comparison::NotEqual => [low, high],
    }
}
