//! The fast path: plain columns of 64-bit integers, at one random word for each value.

use super::bounds::{Attempt, Conflict};
use super::columns::{Column, MAX_COLUMNS};
use super::digits::{MAX_BYTES, Width, length_of};
use super::drawer::Drawer;
use super::interval::Interval;
use super::page::Page;
use crate::format::lookahead::LineState;
use crate::format::model::{Comparison, ScopeId};
use crate::random::Random;

const WINDOWS: usize = 16;
/// The page grows by about this much at a time, so that what is zeroed is still in the cache.
const BATCH_BYTES: usize = 16 << 10;
const ROW_TRIES: usize = 1000;

pub struct Bulk<'b> {
    cells: Vec<Cell<'b>>,
}

struct Cell<'b> {
    links: &'b [(Comparison, usize)],
    /// The style, as a table from which a few random bits pick.
    windows: [Window; WINDOWS],
    low: i64,
    high: i64,
    width: Width,
    separator: u8,
}

#[derive(Clone, Copy)]
struct Window {
    low: i64,
    members: u64,
}

impl Window {
    /// `low` is above `i64::MIN`, so the members fit.
    #[inline(always)]
    fn new(low: i64, high: i64) -> Self {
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
        let is_known = |&slot: &usize| {
            self.solver.ranges[slot].single().is_some() && self.solver.is_certain(slot)
        };
        if !plan.outer.iter().all(is_known) {
            return None;
        }
        let cells: Option<Vec<Cell>> =
            plan.columns.iter().map(|column| self.cell(column)).collect();
        Some(Bulk { cells: cells? })
    }

    fn cell(&mut self, column: &'b Column) -> Option<Cell<'b>> {
        let range = self.solver.ranges[column.slot];
        let low = i64::try_from(range.low).ok().filter(|&low| low > i64::MIN)?;
        let high = i64::try_from(range.high).ok().filter(|&high| high >= low)?;
        let style = self.styles[column.slot];
        let windows = std::array::from_fn(|_| {
            let Interval { low, high } = style.window(range, &mut self.random);
            Window::new(low as i64, high as i64)
        });
        let width = Width::for_size(low.unsigned_abs().max(high.unsigned_abs()));
        let separator = if column.ends_line { b'\n' } else { b' ' };
        Some(Cell { links: &column.links, windows, low, high, width, separator })
    }
}

impl Bulk<'_> {
    pub fn write(&mut self, passes: u64, random: &mut Random, page: &mut Page) -> Attempt {
        if passes == 0 {
            return Ok(());
        }
        page.start_token();
        // A local copy stays in a register.
        let mut local = random.clone();
        if page.only_measures {
            page.unwritten += self.measure(passes, &mut local)? - 1;
        } else {
            self.print(passes, &mut local, &mut page.text)?;
            page.text.pop();
        }
        *random = local;
        page.line = LineState::Open;
        if self.cells.last().is_some_and(|cell| cell.separator == b'\n') {
            page.end_line();
        }
        Ok(())
    }

    /// The bytes that [`print`](Self::print) would write.
    #[inline(always)]
    fn measure(&self, passes: u64, random: &mut Random) -> Attempt<u64> {
        if let [cell] = &self.cells[..] {
            return Ok((0..passes).map(|_| length_of(cell.pick(random.word())) + 1).sum());
        }
        let mut bytes = 0;
        let mut row = [0; MAX_COLUMNS];
        for _ in 0..passes {
            self.draw_row(&mut row, random)?;
            bytes +=
                row.iter().take(self.cells.len()).map(|&value| length_of(value) + 1).sum::<u64>();
        }
        Ok(bytes)
    }

    /// Each value is followed by its separator.
    #[inline(always)]
    fn print(&self, mut passes: u64, random: &mut Random, text: &mut Vec<u8>) -> Attempt {
        let row_bytes = self.cells.iter().map(|cell| cell.width.most_bytes() + 1).sum::<usize>();
        let mut row = [0; MAX_COLUMNS];
        let mut end = text.len();
        while passes > 0 {
            let batch = passes.min((BATCH_BYTES / row_bytes) as u64);
            passes -= batch;
            text.resize(end + batch as usize * row_bytes + MAX_BYTES, 0);
            let text = &mut text[..];
            if let [cell] = &self.cells[..] {
                for _ in 0..batch {
                    end = cell.width.put(cell.pick(random.word()), cell.separator, text, end);
                }
                continue;
            }
            for _ in 0..batch {
                self.draw_row(&mut row, random)?;
                for (cell, &value) in self.cells.iter().zip(&row) {
                    end = cell.width.put(value, cell.separator, text, end);
                }
            }
        }
        text.truncate(end);
        Ok(())
    }

    #[inline(always)]
    fn draw_row(&self, row: &mut [i64; MAX_COLUMNS], random: &mut Random) -> Attempt {
        'rows: for tries in 0..ROW_TRIES {
            for (index, cell) in self.cells.iter().enumerate() {
                let word = random.word();
                let mut value = if tries == 0 {
                    cell.pick(word)
                } else {
                    Window::new(cell.low, cell.high).pick(word)
                };
                if !cell.links.is_empty() {
                    let Some(linked) = cell.obey_links(value, word, row) else { continue 'rows };
                    value = linked;
                }
                row[index % MAX_COLUMNS] = value;
            }
            return Ok(());
        }
        Err(Conflict)
    }
}

impl Cell<'_> {
    #[inline(always)]
    fn pick(&self, word: u64) -> i64 {
        self.windows[word as usize % WINDOWS].pick(word)
    }

    /// `value` if the earlier columns allow it, and otherwise one that they do, if any is found.
    #[inline(always)]
    fn obey_links(&self, value: i64, word: u64, row: &[i64; MAX_COLUMNS]) -> Option<i64> {
        let mut low = self.low;
        let mut high = self.high;
        let mut must_differ = false;
        for &(comparison, column) in self.links {
            let other = row[column % MAX_COLUMNS];
            match comparison {
                Comparison::Less => high = high.min(other - 1),
                Comparison::AtMost => high = high.min(other),
                Comparison::Greater => low = low.max(other.checked_add(1)?),
                Comparison::AtLeast => low = low.max(other),
                Comparison::Equal => {
                    low = low.max(other);
                    high = high.min(other);
                }
                Comparison::NotEqual => must_differ = true,
            }
        }
        if low > high {
            return None;
        }
        let is_allowed = (low <= value) & (value <= high);
        let value =
            std::hint::select_unpredictable(is_allowed, value, Window::new(low, high).pick(word));
        let repeats = |&(comparison, column): &(Comparison, usize)| {
            comparison == Comparison::NotEqual && row[column % MAX_COLUMNS] == value
        };
        (!must_differ || !self.links.iter().any(repeats)).then_some(value)
    }
}
