//! Finding where [`FlatPass`]es start.
//!
//! Each start depends on the one before. To keep that chain short, vector code first works out for
//! every field how long a pass would be that started there. Then a pass costs one load and one sum.

use std::ops::Range;

use super::flat_pass::{FlatPass, FlatStep, MAX_SHAPES, Size};
use super::route::IfEmpty;
use crate::format::columns::IS_UNDER_TEST;
use crate::format::columns::fields::Fields;
use crate::simd::text::NO_INTEGER;

/// The most fields that are looked at in one go.
pub const MAX_WINDOW: usize = if IS_UNDER_TEST { 32 } else { 2048 };
/// A pass of this many fields or more is left to the plain walk. So is a count that is as large.
const TOO_LONG: u32 = 1 << 16;
/// A field's tag has a shape's index above this many bits, and the length of its pass in them.
const LENGTH_BITS: u32 = 24;

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub start: u32,
    pub row: u32,
    /// The next field to read.
    pub field: u32,
}

/// A [`Size`] in the current run.
#[derive(Clone, Copy, Default)]
pub struct Term {
    offset: usize,
    /// All ones if the field at `offset` counts.
    mask: i64,
    addend: i64,
    width: u32,
    least_fields: u32,
    most_fields: u32,
}

impl Term {
    fn new(size: &Size, counts: &[i128]) -> Option<Self> {
        Some(Self {
            offset: size.offset.unwrap_or(0),
            mask: -i64::from(size.offset.is_some()),
            addend: i32::try_from(size.addend.evaluate(counts).ok()?).ok()?.into(),
            width: u16::try_from(size.width).ok()?.into(),
            least_fields: (size.if_empty == IfEmpty::BlankLine).into(),
            most_fields: size.most_fields,
        })
    }

    /// For a pass that [`PassFinder::find`] has found.
    #[inline(always)]
    pub fn count(&self, values: &[i64], cursor: &Cursor) -> u32 {
        self.count_from(values[cursor.start as usize + self.offset]) as u32
    }

    /// A count below zero comes out as a huge one.
    #[inline(always)]
    fn count_from(&self, value: i64) -> u64 {
        (value & self.mask).wrapping_add(self.addend) as u64
    }

    #[inline(always)]
    pub fn fields(&self, count: u32) -> u32 {
        count.wrapping_mul(self.width).max(self.least_fields).min(self.most_fields)
    }
}

#[derive(Clone, Default)]
pub struct PassFinder {
    /// By shape, for its steps that have a size.
    terms: Vec<Vec<Term>>,
    keys: Vec<i64>,
    /// For each field of the window. Zero if no pass can start there.
    tags: Vec<u32>,
    /// [`MAX_WINDOW`] places for each shape, of which `found` says how many are in use.
    cursors: Vec<Cursor>,
    found: [usize; MAX_SHAPES],
}

impl PassFinder {
    /// Gets ready for some passes of one run. `None` if a size has no value, or a very large one.
    pub fn prepare(&mut self, flat: &FlatPass, counts: &[i128]) -> Option<()> {
        if self.terms.len() < flat.shapes.len() {
            self.terms.resize(flat.shapes.len(), Vec::new());
            self.cursors.resize(flat.shapes.len() * MAX_WINDOW, Cursor::default());
        }
        for (shape, terms) in flat.shapes.iter().zip(&mut self.terms) {
            terms.clear();
            for size in shape.steps.iter().filter_map(FlatStep::size) {
                terms.push(Term::new(size, counts)?);
            }
        }
        Some(())
    }

    /// The terms of a shape, and the passes of it that were found last.
    pub fn passes_of(&mut self, shape: usize) -> (&[Term], &mut [Cursor]) {
        (&self.terms[shape], &mut self.cursors[shape * MAX_WINDOW..][..self.found[shape]])
    }

    /// Finds passes that start in the window, from its first field on, for up to all of `rows`. Each
    /// shape's fixed width must fit on the tape after the window. It stops at a pass that may start
    /// with the value of `ending`. Gives how many it found, and the field after them.
    #[inline(always)]
    pub fn find(
        &mut self,
        flat: &FlatPass,
        fields: Fields,
        window: Range<usize>,
        rows: Range<usize>,
        ending: Option<i64>,
    ) -> (usize, usize) {
        self.tag_fields(flat, fields, window.clone(), ending);
        let (tags, cursors) = (&self.tags[..], &mut self.cursors[..]);
        let mut found = [0; MAX_SHAPES];
        let available = fields.ends.len() - window.start;
        let mut offset = 0;
        for row in rows {
            let Some(&tag) = tags.get(offset) else { break };
            let length = tag % (1 << LENGTH_BITS);
            if !(1..TOO_LONG).contains(&length) || offset + length as usize > available {
                break;
            }
            let shape = (tag >> LENGTH_BITS) as usize % MAX_SHAPES;
            let start = (window.start + offset) as u32;
            cursors[shape * MAX_WINDOW + found[shape]] =
                Cursor { start, row: row as u32, field: start };
            found[shape] += 1;
            offset += length as usize;
        }
        self.found = found;
        (found.iter().sum(), window.start + offset)
    }

    #[inline(always)]
    fn tag_fields(
        &mut self,
        flat: &FlatPass,
        fields: Fields,
        window: Range<usize>,
        ending: Option<i64>,
    ) {
        let values = &fields.values[window.start..];
        let keys = match &flat.labels {
            Some(labels) => labels.keys(&fields, window.clone(), &mut self.keys),
            None => &values[..window.len()],
        };
        self.tags.clear();
        self.tags.resize(window.len(), 0);
        let tags = &mut self.tags[..];
        for ((index, shape), terms) in (0..).zip(&flat.shapes).zip(&self.terms) {
            let (pattern, own) = (shape.pattern, index << LENGTH_BITS);
            let fixed = own | shape.fixed_width as u32;
            for (tag, &key) in tags.iter_mut().zip(keys) {
                *tag = if pattern.matches(key) { fixed } else { *tag };
            }
            for &term in terms {
                for ((tag, &key), &value) in tags.iter_mut().zip(keys).zip(&values[term.offset..]) {
                    let count = term.count_from(value);
                    let more = if count < TOO_LONG.into() {
                        term.fields(count as u32).min(TOO_LONG)
                    } else {
                        TOO_LONG
                    };
                    *tag =
                        if pattern.matches(key) { (*tag + more).min(own | TOO_LONG) } else { *tag };
                }
            }
        }
        if let Some(ending) = ending {
            for (tag, &value) in tags.iter_mut().zip(values) {
                *tag = if (value == ending) | (value == NO_INTEGER) { 0 } else { *tag };
            }
        }
    }
}
