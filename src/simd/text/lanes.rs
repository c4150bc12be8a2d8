//! What an instruction set must provide.

use super::ascii_set::AsciiSet;

pub const CHUNK: usize = 64;
/// Folding a token may read this many bytes before its end.
pub const LOOK_BEHIND: usize = 32;
/// Tokens are folded this many at a time, at most.
pub const FOLD_GROUP: usize = 8;
/// The value of a field that is no integer, is spelt unusually, or may not fit in 64 bits.
pub const NO_INTEGER: i64 = i64::MIN;
/// The most that the digits above the last 16 can be, if the whole is sure to fit in an `i64`.
pub const MAX_TOP: i64 = 921;

pub type Chunk = [u8; CHUNK];
/// Room for all the fields that can end in one chunk.
pub type ChunkEnds = [u32; CHUNK];

/// In each bitmap, bit `i` stands for byte `i` of the chunk.
pub trait Lanes: Copy {
    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64;

    fn spaces(self, chunk: &Chunk) -> u64;

    fn digits(self, chunk: &Chunk) -> u64;

    fn non_ascii(self, chunk: &Chunk) -> u64;

    fn members(self, chunk: &Chunk, set: &AsciiSet) -> u64;

    /// How many of the first `len` bytes are in `set`. A chunk must follow them in `text`.
    #[inline(always)]
    fn count_members(self, text: &[u8], len: usize, set: &AsciiSet) -> u32 {
        let (chunks, _) = text.as_chunks::<CHUNK>();
        let in_last = self.members(&chunks[len / CHUNK], set) & !(u64::MAX << (len % CHUNK));
        let mut count = in_last.count_ones();
        for chunk in &chunks[..len / CHUNK] {
            count += self.members(chunk, set).count_ones();
        }
        count
    }

    /// The bits of `bits` that stand where `places` has ones, moved together. It has no others.
    #[inline(always)]
    fn pack_bits(self, bits: u64, places: u64) -> u64 {
        pack_one_by_one(bits, places)
    }

    /// Lists `base + i` for each bit `i`. The other slots get junk.
    #[inline(always)]
    fn list_bits(self, bits: u64, base: u32, list: &mut ChunkEnds) {
        // Going in fixed rounds spares a branch that could not be predicted.
        let mut left = bits;
        for (start, end) in [(0, 12), (12, 20), (20, 32), (32, 64)] {
            for slot in &mut list[start..end] {
                *slot = base + left.trailing_zeros();
                left &= left.wrapping_sub(1);
            }
            if left == 0 {
                return;
            }
        }
    }

    /// Writes the value of the integer that ends at each offset of `text`, or [`NO_INTEGER`] if it may
    /// be too large. A field that is not digits, after white space or a minus sign, gets junk; after a
    /// point, only its sign is junk. `ends` comes in whole groups of [`FOLD_GROUP`].
    ///
    /// True if some have over 15 digits. Then the values are right only if `LONG` was set.
    ///
    /// # Safety
    ///
    /// Every end must be from [`LOOK_BEHIND`] to `text.len()`.
    #[allow(unsafe_code)]
    unsafe fn fold<const LONG: bool>(self, text: &[u8], ends: &[u32], values: &mut [i64]) -> bool;

    /// The same for integers of any length. `expects_long` remembers whether the last had long ones.
    ///
    /// # Safety
    ///
    /// As for [`Lanes::fold`].
    #[allow(unsafe_code)]
    #[inline(always)]
    unsafe fn fold_any(
        self,
        text: &[u8],
        ends: &[u32],
        values: &mut [i64],
        expects_long: &mut bool,
    ) {
        // SAFETY: the caller vouches for the ends.
        unsafe {
            if *expects_long || self.fold::<false>(text, ends, values) {
                *expects_long = self.fold::<true>(text, ends, values);
            }
        }
    }
}

#[inline(always)]
pub fn pack_one_by_one(mut bits: u64, places: u64) -> u64 {
    let mut packed = 0;
    while bits != 0 {
        let below = !bits & (bits - 1);
        packed |= 1 << (places & below).count_ones();
        bits &= bits - 1;
    }
    packed
}
