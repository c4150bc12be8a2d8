//! Reading a run of integers at once. Whatever is unusual ends the run, and is left to plain code.

#![allow(unsafe_code)]

use super::lanes::{CHUNK, FOLD_GROUP, LOOK_BEHIND, Lanes};

/// With their text, this many stay in the L1 cache.
const MAX_TOKENS: usize = 1024;
const MAX_CHUNKS: usize = 256;
const CAPACITY: usize = MAX_TOKENS + CHUNK;

/// The last run that was read.
pub struct Integers {
    values: Box<[i64; CAPACITY]>,
    /// From `origin`.
    ends: Box<[u32; CAPACITY]>,
    origin: usize,
    len: usize,
    /// The last run had long numbers, so the next is likely to have them too.
    expects_long: bool,
}

impl Default for Integers {
    fn default() -> Self {
        Self {
            values: Box::new([0; CAPACITY]),
            ends: Box::new([0; CAPACITY]),
            origin: 0,
            len: 0,
            expects_long: false,
        }
    }
}

impl Integers {
    /// One that may not fit in 64 bits is [`NO_INTEGER`](super::NO_INTEGER).
    pub fn values(&self) -> &[i64] {
        &self.values[..self.len]
    }

    /// The offset in the text of the white space after this integer.
    #[inline(always)]
    pub fn end_of(&self, index: usize) -> usize {
        self.origin + self.ends[index] as usize
    }
}

/// Reads integers from `start`, which must follow white space, until there are about `wanted`.
#[inline(always)]
pub fn read<L: Lanes>(lanes: L, text: &[u8], start: usize, wanted: usize, run: &mut Integers) {
    run.len = 0;
    let Some(origin) = start.checked_sub(LOOK_BEHIND) else { return };
    run.origin = origin;
    let text = &text[origin..];
    find_ends(lanes, text, wanted.min(MAX_TOKENS), run);
    let padded = run.len.next_multiple_of(FOLD_GROUP);
    run.ends[run.len..padded].fill(LOOK_BEHIND as u32);
    let ends = &run.ends[..padded];
    // SAFETY: every end is an offset in the text, from `LOOK_BEHIND` on.
    unsafe { lanes.fold_any(text, ends, &mut run.values[..padded], &mut run.expects_long) };
}

#[inline(always)]
fn find_ends<L: Lanes>(lanes: L, text: &[u8], wanted: usize, run: &mut Integers) {
    let (chunks, _) = text[LOOK_BEHIND..].as_chunks::<CHUNK>();
    let mut len = 0;
    // The last bit of each bitmap, for the next chunk.
    let mut token_before = 0;
    let mut minus_before = 0;
    for (index, chunk) in chunks.iter().take(MAX_CHUNKS).enumerate() {
        let digits = lanes.digits(chunk);
        let minuses = lanes.bytes_equal(chunk, b'-');
        let in_token = digits | minuses;
        let after_token = in_token << 1 | token_before;
        let after_minus = minuses << 1 | minus_before;
        let odd = minuses & after_token | after_minus & !digits | !(in_token | lanes.spaces(chunk));
        token_before = in_token >> 63;
        minus_before = minuses >> 63;
        // Only the ends before the first odd byte count.
        let ends = !in_token & after_token & odd.wrapping_sub(1) & !odd;
        let Some(list) = run.ends[len..].first_chunk_mut() else { break };
        lanes.list_bits(ends, (LOOK_BEHIND + index * CHUNK) as u32, list);
        len += ends.count_ones() as usize;
        if odd != 0 || len >= wanted {
            break;
        }
    }
    run.len = len;
}
