//! Reading a run of integers at once. Whatever is unusual ends the run, and is left to plain code.

#![allow(unsafe_code)]

use super::lanes::{CHUNK, FOLD_GROUP, Folded, LOOK_BEHIND, Lanes};

/// With their text, this many stay in the L1 cache.
const MAX_TOKENS: usize = 1024;
const MAX_CHUNKS: usize = 256;
const CAPACITY: usize = MAX_TOKENS + CHUNK;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IntegerSpacing {
    /// One space or LF after each integer, and no `01` or `-0`.
    Strict,
    Any,
}

/// The last run that was read.
pub struct Integers {
    values: Box<[i64; CAPACITY]>,
    /// From `start`.
    ends: Box<[u16; CAPACITY]>,
    start: usize,
    len: usize,
    line_feeds: usize,
    /// The last run had long numbers, so the next is likely to have them too.
    expects_long: bool,
}

impl Default for Integers {
    fn default() -> Self {
        Self {
            values: Box::new([0; CAPACITY]),
            ends: Box::new([0; CAPACITY]),
            start: 0,
            len: 0,
            line_feeds: 0,
            expects_long: false,
        }
    }
}

impl Integers {
    pub fn values(&self) -> &[i64] {
        &self.values[..self.len]
    }

    /// The offset in the text of the white space after this integer.
    #[inline(always)]
    pub fn end_of(&self, index: usize) -> usize {
        self.start + usize::from(self.ends[index])
    }

    /// How many of the integers an LF follows. Only strict spacing counts them.
    pub fn line_feeds(&self) -> usize {
        self.line_feeds
    }
}

/// Reads integers from `start`, which must follow white space, until there are about `wanted`.
#[inline(always)]
pub fn read<L: Lanes>(
    lanes: L,
    text: &[u8],
    start: usize,
    wanted: usize,
    spacing: IntegerSpacing,
    run: &mut Integers,
) {
    run.start = start;
    run.len = 0;
    if start < LOOK_BEHIND {
        return;
    }
    match spacing {
        IntegerSpacing::Strict => {
            find_ends::<L, true>(lanes, &text[start..], wanted.min(MAX_TOKENS), run)
        }
        IntegerSpacing::Any => {
            find_ends::<L, false>(lanes, &text[start..], wanted.min(MAX_TOKENS), run)
        }
    }
    let padded = run.len.next_multiple_of(FOLD_GROUP);
    let first = run.ends[0];
    run.ends[run.len..padded].fill(first);
    let text = &text[start - LOOK_BEHIND..];
    let ends = &run.ends[..padded];
    let mut folded = Folded::Long;
    if !run.expects_long {
        // SAFETY: every end is an offset in the text after `start`.
        folded = unsafe { lanes.fold::<false>(text, ends, &mut run.values[..padded]) };
    }
    if folded == Folded::Long {
        // SAFETY: as above.
        folded = unsafe { lanes.fold::<true>(text, ends, &mut run.values[..padded]) };
    }
    run.expects_long = folded != Folded::Short;
    if folded == Folded::TooLarge {
        run.len = 0;
    }
}

#[inline(always)]
fn find_ends<L: Lanes, const STRICT: bool>(
    lanes: L,
    text: &[u8],
    wanted: usize,
    run: &mut Integers,
) {
    let (chunks, _) = text.as_chunks::<CHUNK>();
    let mut len = 0;
    let mut line_feeds = 0;
    // The last bit of each bitmap, for the next chunk.
    let mut token_before = 0;
    let mut minus_before = 0;
    let mut first_zero_before = 0;
    for (index, chunk) in chunks.iter().take(MAX_CHUNKS).enumerate() {
        let digits = lanes.digits(chunk);
        let minuses = lanes.bytes_equal(chunk, b'-');
        let in_token = digits | minuses;
        let after_token = in_token << 1 | token_before;
        let after_minus = minuses << 1 | minus_before;
        let mut ends = !in_token & after_token;
        let mut odd = minuses & after_token | after_minus & !digits;
        let mut feeds = 0;
        if STRICT {
            let zeros = lanes.bytes_equal(chunk, b'0');
            let first_zeros = zeros & !after_token;
            feeds = lanes.bytes_equal(chunk, b'\n');
            let separators = ends & (feeds | lanes.bytes_equal(chunk, b' '));
            odd |= !(in_token | separators) | after_minus & zeros;
            odd |= (first_zeros << 1 | first_zero_before) & digits;
            first_zero_before = first_zeros >> 63;
        } else {
            odd |= !(in_token | lanes.spaces(chunk));
        }
        token_before = in_token >> 63;
        minus_before = minuses >> 63;
        // Only the ends before the first odd byte count.
        ends &= odd.wrapping_sub(1) & !odd;
        let Some(list) = run.ends[len..].first_chunk_mut() else { break };
        lanes.list_bits(ends, (index * CHUNK) as u16, list);
        len += ends.count_ones() as usize;
        line_feeds += (feeds & ends).count_ones() as usize;
        if odd != 0 || len >= wanted {
            break;
        }
    }
    run.len = len;
    run.line_feeds = line_feeds;
}
