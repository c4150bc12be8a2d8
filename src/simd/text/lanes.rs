//! What an instruction set must provide.

use super::ascii_set::AsciiSet;

pub const CHUNK: usize = 64;
/// Folding a token may read this many bytes before its end.
pub const LOOK_BEHIND: usize = 32;
/// Tokens are folded this many at a time, at most.
pub const FOLD_GROUP: usize = 8;

pub type Chunk = [u8; CHUNK];
/// Room for all the tokens that can end in one chunk.
pub type ChunkEnds = [u16; CHUNK / 2];

/// What folding some tokens found.
#[derive(Clone, Copy, PartialEq)]
pub enum Folded {
    /// None has over 15 digits.
    Short,
    /// Some has. The values are right only if `LONG` was set.
    Long,
    /// Some may not fit in an `i64`, and the values mean nothing.
    TooLarge,
}

/// In each bitmap, bit `i` stands for byte `i` of the chunk.
pub trait Lanes: Copy {
    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64;

    fn spaces(self, chunk: &Chunk) -> u64;

    fn digits(self, chunk: &Chunk) -> u64;

    fn non_ascii(self, chunk: &Chunk) -> u64;

    fn members(self, chunk: &Chunk, set: &AsciiSet) -> u64;

    /// Lists `base + i` for each bit `i`, of which there are at most 32. The other slots get junk.
    #[inline(always)]
    fn list_bits(self, bits: u64, base: u16, list: &mut ChunkEnds) {
        // Going in fixed rounds spares a branch that could not be predicted.
        let mut left = bits;
        for (start, end) in [(0, 12), (12, 20), (20, 32)] {
            for slot in &mut list[start..end] {
                *slot = base + left.trailing_zeros() as u16;
                left &= left.wrapping_sub(1);
            }
            if left == 0 {
                return;
            }
        }
    }

    /// Writes the value of the integer that ends at each `LOOK_BEHIND + end` of `text`. Each is
    /// digits, after white space or a minus sign. `ends` comes in whole groups of [`FOLD_GROUP`].
    ///
    /// # Safety
    ///
    /// `LOOK_BEHIND + end` must be at most `text.len()` for every end.
    #[allow(unsafe_code)]
    unsafe fn fold<const LONG: bool>(self, text: &[u8], ends: &[u16], values: &mut [i64])
    -> Folded;
}
