//! Following a [`Route`] over the fields of one tape, and noting where each segment stands.
//!
//! An op that needs more fields than the tape has is tried again on the next.

use super::flat_pass::FlatPass;
use super::flat_walk::{FlatState, FlatWalk};
use super::route::{Address, Array, EndingWord, IfEmpty, Op, Passes, Route, SegmentId};
use crate::format::columns::fields::{Fields, LineEnds, NO_FIELD};
use crate::format::columns::table::Table;
use crate::format::columns::{Doubt, IS_UNDER_TEST, require};
use crate::format::model::{Expr, Model, ScopeId};
use crate::format::number::matches_word;
use crate::simd::Kernel;
use crate::simd::text::NO_INTEGER;

/// For fewer passes, going through them one by one is faster.
const FEWEST_FLAT_PASSES: u64 = if IS_UNDER_TEST { 2 } else { 8 };

/// Where a segment was met on the tape.
#[derive(Clone, Default)]
pub struct Visits {
    /// The first field, each time.
    pub fields: Vec<u32>,
    /// For an optional segment, its scope's row each time.
    pub rows: Vec<u32>,
}

impl Visits {
    pub fn clear(&mut self) {
        self.fields.clear();
        self.rows.clear();
    }
}

#[derive(Clone, Copy, Default)]
struct OpenRepeat {
    passes_left: u64,
    /// The pass under way must get this far through the input, or it has read nothing.
    must_reach: u64,
}

/// What lasts from tape to tape.
#[derive(Clone)]
pub struct WalkState {
    pub address: Address,
    fields_read: u64,
    /// By slot.
    pub counts: Vec<i128>,
    /// By scope.
    repeats: Vec<OpenRepeat>,
    /// By segment.
    pub visits: Vec<Visits>,
    pub line_ends: LineEnds,
    pub flat: FlatState,
}

impl WalkState {
    pub fn new(model: &Model) -> Self {
        Self {
            address: 0,
            fields_read: 0,
            counts: vec![0; model.slots.len()],
            repeats: vec![OpenRepeat::default(); model.scopes.len()],
            visits: Vec::new(),
            line_ends: LineEnds::default(),
            flat: FlatState::default(),
        }
    }
}

enum Stop {
    /// The tape is used up, or the route is.
    Paused,
    InDoubt,
}

impl From<Doubt> for Stop {
    fn from(_: Doubt) -> Self {
        Self::InDoubt
    }
}

type Step<T = ()> = Result<T, Stop>;

pub struct Walk<'w> {
    pub route: &'w Route,
    pub state: &'w mut WalkState,
    pub tables: &'w mut [Table],
    pub fields: Fields<'w>,
    pub kernel: Kernel,
    /// The input ends with this tape.
    pub is_last: bool,
    /// The next field to read.
    pub field: usize,
}

impl Walk<'_> {
    /// Gives the first field that it did not read.
    #[inline(always)]
    pub fn run(mut self) -> Result<usize, Doubt> {
        // So that the position in the input is always this plus `field`.
        self.state.fields_read = self.state.fields_read.wrapping_sub(self.field as u64);
        let mut address = self.state.address;
        loop {
            match self.carry_out(address) {
                Ok(next) => address = next,
                Err(Stop::InDoubt) => return Err(Doubt),
                Err(Stop::Paused) => break,
            }
        }
        self.state.address = address;
        self.state.fields_read = self.position();
        Ok(self.field)
    }

    #[inline(always)]
    fn position(&self) -> u64 {
        self.state.fields_read.wrapping_add(self.field as u64)
    }

    #[inline(always)]
    fn need(&self, fields: usize) -> Step {
        if self.field + fields <= self.fields.ends.len() { Ok(()) } else { Err(Stop::Paused) }
    }

    /// Gives the address of the next op.
    #[inline(always)]
    fn carry_out(&mut self, address: Address) -> Step<Address> {
        let route = self.route;
        match &route.ops[address] {
            Op::Take(segment) => self.take(*segment)?,
            Op::EndLine => self.end_line()?,
            Op::SizedText { segment, length, if_empty } => {
                if self.count(length)? > 0 {
                    self.take(*segment)?;
                } else {
                    self.pass_empty(*if_empty)?;
                    self.note_visit(*segment, NO_FIELD);
                }
            }
            Op::Line { segment, follows_token } => self.line(*segment, *follows_token)?,
            Op::Array(array @ Array { passes: Passes::Until(ending), .. }) => {
                self.array_until(array, ending)?
            }
            Op::Array(array) => self.array(array)?,
            Op::BeginLoop { scope, count, next_pass } => {
                let passes_left = count.as_ref().map_or(Ok(u64::MAX), |count| self.count(count))?;
                self.state.repeats[*scope] = OpenRepeat { passes_left, must_reach: 0 };
                self.begin_run(*scope);
                return Ok(*next_pass);
            }
            Op::NextPass { scope, passes, body, flat } => {
                if self.next_pass(*scope, passes, flat.as_deref())? {
                    return Ok(*body);
                }
            }
            Op::Choose { labels, branches } => {
                self.need(1)?;
                let branch = &branches[labels.find(&self.fields, self.field).ok_or(Doubt)?];
                self.take(branch.segment)?;
                return Ok(branch.next);
            }
            Op::Jump(target) => return Ok(*target),
            Op::Done => {
                require(self.field == self.fields.ends.len())?;
                return Err(Stop::Paused);
            }
        }
        Ok(address + 1)
    }

    #[inline(always)]
    fn take(&mut self, id: SegmentId) -> Step {
        let segment = &self.route.segments[id];
        self.need(segment.width)?;
        for &(offset, slot) in &segment.counts {
            // If it is no integer, the doubt comes when it is gathered.
            self.state.counts[slot] = self.fields.values[self.field + offset].into();
        }
        self.note_visit(id, self.field as u32);
        self.field += segment.width;
        Ok(())
    }

    #[inline(always)]
    fn note_visit(&mut self, id: SegmentId, field: u32) {
        let segment = &self.route.segments[id];
        let visits = &mut self.state.visits[id];
        visits.fields.push(field);
        if segment.is_optional {
            visits.rows.push(self.tables[segment.scope].rows as u32 - 1);
        }
    }

    #[inline(always)]
    fn end_line(&mut self) -> Step {
        Ok(self.state.line_ends.expect(&self.fields, self.field - 1)?)
    }

    #[inline(always)]
    fn count(&self, count: &Expr) -> Step<u64> {
        let value = count.evaluate(&self.state.counts[..]).or(Err(Stop::InDoubt))?;
        u64::try_from(value).or(Err(Stop::InDoubt))
    }

    #[inline(always)]
    fn pass_empty(&mut self, meaning: IfEmpty) -> Step {
        require(meaning != IfEmpty::Doubt)?;
        if meaning == IfEmpty::BlankLine {
            self.need(1)?;
            require(self.fields.span(self.field).is_empty())?;
            self.field += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn line(&mut self, segment: SegmentId, follows_token: bool) -> Step {
        if follows_token && self.fields.ends_line(self.field - 1) {
            self.note_visit(segment, NO_FIELD);
            return Ok(());
        }
        let mut rest = self.field..self.fields.ends.len();
        let last = rest.find(|&field| self.fields.ends_line(field)).ok_or(Stop::Paused)?;
        self.note_visit(segment, self.field as u32);
        self.field = last + 1;
        Ok(())
    }

    #[inline(always)]
    fn begin_run(&mut self, scope: ScopeId) {
        let parent_row = self.tables[self.tables[scope].parent].rows - 1;
        self.tables[scope].begin_run(parent_row, self.field);
    }

    #[inline(always)]
    fn array(&mut self, array: &Array) -> Step {
        let scope = array.scope;
        let passes_left = if self.tables[scope].is_last_run_open {
            self.tables[scope].runs[0].first_field = self.field as u32;
            self.state.repeats[scope].passes_left
        } else {
            let passes = self.passes_of(&array.passes)?;
            if array.if_empty != IfEmpty::Nothing && passes == 0 {
                self.pass_empty(array.if_empty)?;
            }
            self.begin_run(scope);
            passes
        };

        let available = self.fields.ends.len() - self.field;
        let fits =
            passes_left <= available as u64 && passes_left as usize * array.width <= available;
        let passes = if fits { passes_left as usize } else { available / array.width };
        if let Passes::Grid { columns, .. } = &array.passes {
            self.end_lines_of_grid(columns, passes_left, passes)?;
        }
        self.tables[scope].add_finished_rows(passes);
        self.field += passes * array.width;
        let is_over = fits || self.is_last && matches!(array.passes, Passes::ToTheEnd);
        if !is_over {
            self.state.repeats[scope].passes_left = passes_left - passes as u64;
            return Err(Stop::Paused);
        }
        self.tables[scope].is_last_run_open = false;
        if array.ends_line { self.end_line() } else { Ok(()) }
    }

    #[inline(always)]
    fn array_until(&mut self, &Array { scope, width, .. }: &Array, ending: &[EndingWord]) -> Step {
        if self.tables[scope].is_last_run_open {
            self.tables[scope].runs[0].first_field = self.field as u32;
        } else {
            self.begin_run(scope);
        }
        let first_word = ending.first().map_or(NO_INTEGER, |word| word.value);
        let is_plainly_a_pass = |pass: &&[i64]| {
            ![NO_INTEGER, first_word].contains(&pass[0]) && first_word != NO_INTEGER
        };
        loop {
            let rest = &self.fields.values[self.field..self.fields.ends.len()];
            let passes = rest.chunks_exact(width).take_while(is_plainly_a_pass).count();
            self.tables[scope].add_finished_rows(passes);
            self.field += passes * width;
            if self.take_ending(ending)? {
                self.tables[scope].is_last_run_open = false;
                return Ok(());
            }
            self.need(width)?;
            self.tables[scope].add_finished_rows(1);
            self.field += width;
        }
    }

    #[inline(always)]
    fn passes_of(&self, passes: &Passes) -> Step<u64> {
        match passes {
            Passes::Counted(count) => self.count(count),
            Passes::Grid { rows, columns } => {
                let mut lines: u64 = 1;
                for count in rows {
                    lines = lines.checked_mul(self.count(count)?).ok_or(Doubt)?;
                }
                let columns = self.count(columns)?;
                // With no columns, each row is a blank line.
                require(columns > 0 || lines == 0 || !self.fields.is_strict)?;
                Ok(lines.checked_mul(columns).ok_or(Doubt)?)
            }
            Passes::Until(_) | Passes::ToTheEnd => Ok(u64::MAX),
        }
    }

    /// For the next `cells` of the `cells_left`.
    #[inline(always)]
    fn end_lines_of_grid(&mut self, columns: &Expr, cells_left: u64, cells: usize) -> Step {
        if cells == 0 || !self.fields.is_strict {
            return Ok(());
        }
        let columns = self.count(columns)?;
        let mut cell = (cells_left - 1) % columns;
        while cell < cells as u64 {
            self.state.line_ends.expect(&self.fields, self.field + cell as usize)?;
            cell = cell.saturating_add(columns);
        }
        Ok(())
    }

    /// True if another pass has begun.
    #[inline(always)]
    fn next_pass(
        &mut self,
        scope: ScopeId,
        passes: &Passes,
        flat: Option<&FlatPass>,
    ) -> Step<bool> {
        let OpenRepeat { mut passes_left, must_reach } = self.state.repeats[scope];
        // Passes that read nothing could go on for ever.
        require(self.position() >= must_reach)?;
        self.tables[scope].finished_rows = self.tables[scope].rows;
        if let Some(flat) =
            flat.filter(|_| passes_left >= FEWEST_FLAT_PASSES && self.state.flat.is_worth_a_try())
        {
            let ending = if let Passes::Until(words) = passes {
                words.first().map(|word| word.value)
            } else {
                None
            };
            let (taken, next) = FlatWalk {
                route: self.route,
                state: self.state,
                tables: self.tables,
                fields: self.fields,
                kernel: self.kernel,
            }
            .run(flat, self.field, passes_left, ending)?;
            self.field = next;
            passes_left -= taken;
            self.state.repeats[scope].passes_left = passes_left;
        }
        let position = self.position();
        let has_more = match passes {
            Passes::Counted(_) | Passes::Grid { .. } => passes_left > 0,
            Passes::Until(ending) => !self.take_ending(ending)?,
            Passes::ToTheEnd if self.is_last => self.need(1).is_ok(),
            Passes::ToTheEnd => self.need(1).map(|()| true)?,
        };
        if has_more {
            self.tables[scope].rows += 1;
            self.state.repeats[scope] =
                OpenRepeat { passes_left: passes_left - 1, must_reach: position + 1 };
        } else {
            self.tables[scope].is_last_run_open = false;
        }
        Ok(has_more)
    }

    /// Reads the ending if it comes next.
    #[inline(always)]
    fn take_ending(&mut self, ending: &[EndingWord]) -> Step<bool> {
        let mut is_spelt_alike = true;
        for (offset, word) in ending.iter().enumerate() {
            self.need(offset + 1)?;
            let value = self.fields.values[self.field + offset];
            let matches = if value != NO_INTEGER && word.value != NO_INTEGER {
                value == word.value
            } else {
                let token = self.fields.token(self.field + offset);
                // The token checker looks past white space for an ending.
                require(!token.is_empty() && token.iter().all(|&byte| byte > b' '))?;
                is_spelt_alike &= token == word.text.as_bytes();
                matches_word(token, word.text.as_bytes())
            };
            if !matches {
                return Ok(false);
            }
        }
        require(is_spelt_alike)?;
        self.field += ending.len();
        Ok(true)
    }
}
