//! A text as a list of fields: where each ends, and its value as an integer.
//!
//! Every field is read as a number, whatever its role, so that no branch depends on a format.

#![allow(unsafe_code)]

use std::hint::select_unpredictable;

use super::lanes::{CHUNK, Chunk, FOLD_GROUP, LOOK_BEHIND, Lanes, NO_INTEGER};

/// With their fields, this many chunks stay in the L1 cache.
const CHUNKS_AT_ONCE: usize = 64;
/// A tape covers its text from [`LOOK_BEHIND`] on, but leaves out up to this many bytes at the end,
/// and at least a chunk. So no kernel has to mind the edges.
pub const MOST_LEFT_OUT: usize = 2 * CHUNK;
/// So many values can be copied at once from any field on.
pub const OVERSHOOT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Separators {
    /// Each space and each LF ends a field, which may be empty.
    Strict,
    /// Fields are tokens, between any white space.
    Any,
}

/// Field 0 is whatever comes before the first separator. It is not whole, and its value is junk.
#[derive(Default)]
pub struct Tape {
    /// These two only grow, so that they need not be filled each time.
    ends: Vec<u32>,
    values: Vec<i64>,
    len: usize,
    line_feeds: usize,
    /// The last chunks had long numbers, so the next are likely to have them too.
    expects_long: bool,
}

impl Tape {
    /// For each field, the offset of the separator after it.
    pub fn ends(&self) -> &[u32] {
        &self.ends[..self.len]
    }

    /// Each field's value or [`NO_INTEGER`], and then at least [`OVERSHOOT`] of junk.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// How many fields an LF ends. Only strict separators are counted.
    pub fn line_feeds(&self) -> usize {
        self.line_feeds
    }
}

#[inline(always)]
pub fn decode<L: Lanes, const STRICT: bool>(lanes: L, text: &[u8], tape: &mut Tape) {
    assert!(u32::try_from(text.len()).is_ok());
    tape.len = 0;
    tape.line_feeds = 0;
    let covered = text.get(LOOK_BEHIND..text.len().saturating_sub(CHUNK)).unwrap_or_default();
    let mut last_bits = LastBits { in_field: 1, ..LastBits::default() };
    let mut offset = LOOK_BEHIND as u32;
    // For a chunk with fields that are not integers in strict spelling: its first field, and a bit for each.
    let mut odd_fields = [(0, 0); CHUNKS_AT_ONCE];
    for chunks in covered.as_chunks::<CHUNK>().0.chunks(CHUNKS_AT_ONCE) {
        let first = tape.len;
        let room = first + (chunks.len() + 1) * CHUNK;
        if tape.ends.len() < room {
            tape.ends.resize(room, 0);
            tape.values.resize(room, 0);
        }
        let mut odd_chunks = 0;
        let mut len = first;
        let mut line_feeds = 0;
        for chunk in chunks {
            let FieldBits { ends, odd_ends, feeds } = last_bits.next::<L, STRICT>(lanes, chunk);
            if ends != 0 {
                let list = tape.ends[len..].first_chunk_mut().expect("there is room for a chunk");
                lanes.list_bits(ends, offset, list);
                odd_fields[odd_chunks] = (len, lanes.pack_bits(odd_ends, ends));
                odd_chunks += usize::from(odd_ends != 0);
                len += ends.count_ones() as usize;
                line_feeds += feeds.count_ones() as usize;
            }
            offset += CHUNK as u32;
        }
        tape.len = len;
        tape.line_feeds += line_feeds;
        fold_from(lanes, text, first, tape);
        for &(first, bits) in &odd_fields[..odd_chunks] {
            strike_out(&mut tape.values[first..], bits);
        }
    }
}

/// Replaces each value that has a bit with [`NO_INTEGER`].
#[inline(always)]
fn strike_out(values: &mut [i64], mut bits: u64) {
    for group in values.as_chunks_mut::<OVERSHOOT>().0 {
        *group = std::array::from_fn(|at| {
            select_unpredictable(bits >> at & 1 == 1, NO_INTEGER, group[at])
        });
        bits >>= OVERSHOOT;
        if bits == 0 {
            return;
        }
    }
}

/// Works out the values from field `first` on, whose ends [`decode`] has just found in `text`.
#[inline(always)]
fn fold_from<L: Lanes>(lanes: L, text: &[u8], first: usize, tape: &mut Tape) {
    let padded = first + (tape.len - first).next_multiple_of(FOLD_GROUP);
    tape.ends[tape.len..padded].fill(LOOK_BEHIND as u32);
    let ends = &tape.ends[first..padded];
    let values = &mut tape.values[first..padded];
    // SAFETY: every end is an offset in the text, from `LOOK_BEHIND` on.
    unsafe { lanes.fold_any(text, ends, values, &mut tape.expects_long) };
}

struct FieldBits {
    ends: u64,
    /// The ends of the fields that are not integers in strict spelling.
    odd_ends: u64,
    feeds: u64,
}

/// The last bit of each bitmap, for the next chunk.
#[derive(Default)]
struct LastBits {
    in_field: u64,
    minus: u64,
    first_zero: u64,
    /// The field that is under way is known to be odd.
    is_odd: bool,
}

impl LastBits {
    #[inline(always)]
    fn next<L: Lanes, const STRICT: bool>(&mut self, lanes: L, chunk: &Chunk) -> FieldBits {
        let feeds = if STRICT { lanes.bytes_equal(chunk, b'\n') } else { 0 };
        let separators =
            if STRICT { feeds | lanes.bytes_equal(chunk, b' ') } else { lanes.spaces(chunk) };
        if separators == 0 && self.is_odd {
            // There is nothing to learn in the middle of a long word.
            return FieldBits { ends: 0, odd_ends: 0, feeds };
        }
        let in_field = !separators;
        let after_field = in_field << 1 | self.in_field;
        let ends = if STRICT { separators } else { separators & after_field };

        let digits = lanes.digits(chunk);
        let minuses = lanes.bytes_equal(chunk, b'-');
        let zeros = lanes.bytes_equal(chunk, b'0');
        let first_zeros = zeros & !after_field;
        let strangers = in_field & !digits & (after_field | !minuses);
        let bad_signs = (minuses << 1 | self.minus) & (zeros | !digits);
        let leading_zeros = (first_zeros << 1 | self.first_zero) & digits;
        let empty_fields = ends & !after_field;
        let odd = strangers | bad_signs | leading_zeros | empty_fields;

        // Adding a bit to a run of ones carries to the separator after the run.
        let (carried, is_odd) = in_field.overflowing_add(odd & in_field | u64::from(self.is_odd));
        let odd_ends = (carried | odd) & ends;
        *self = Self {
            in_field: in_field >> 63,
            minus: minuses >> 63,
            first_zero: first_zeros >> 63,
            is_odd,
        };
        FieldBits { ends, odd_ends, feeds }
    }
}
