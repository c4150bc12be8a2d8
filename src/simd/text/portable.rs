//! The kernel for any CPU: loops that the compiler can vectorise, and eight digits to a word.

#![allow(unsafe_code)]

use super::ascii_set::{AsciiSet, is_space};
use super::lanes::{Chunk, LOOK_BEHIND, Lanes, MAX_TOP, NO_INTEGER};

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

#[derive(Clone, Copy)]
pub struct Portable;

#[inline(always)]
fn bitmap(chunk: &Chunk, test: impl Fn(u8) -> bool) -> u64 {
    let flags: Chunk = std::array::from_fn(|at| test(chunk[at]).into());
    let (words, _) = flags.as_chunks::<8>();
    // The product gathers a word's eight flags in its top byte.
    let gather = |index: usize| {
        (u64::from_le_bytes(words[index]).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    u64::from_le_bytes(std::array::from_fn(gather))
}

/// The value of the digits that these bytes end in, and how many they are.
#[inline(always)]
fn last_digits(bytes: [u8; 8]) -> (i64, usize) {
    let cells = u64::from_be_bytes(bytes) ^ (0x30 * EACH_BYTE);
    // A cell over 9 gets its top bit. Only such a cell can carry into the next.
    let others = (cells.wrapping_add(0x76 * EACH_BYTE) | cells) & (0x80 * EACH_BYTE);
    let count = others.trailing_zeros() / 8;
    let digits = cells & !u64::MAX.unbounded_shl(8 * count);
    let pairs = digits.wrapping_mul(0x100 + 10) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(0x1_0000 + 100) >> 16 & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(0x1_0000_0000 + 10_000) >> 32) as i64, count as usize)
}

impl Lanes for Portable {
    #[inline(always)]
    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64 {
        bitmap(chunk, |other| other == byte)
    }

    #[inline(always)]
    fn spaces(self, chunk: &Chunk) -> u64 {
        bitmap(chunk, is_space)
    }

    #[inline(always)]
    fn digits(self, chunk: &Chunk) -> u64 {
        bitmap(chunk, |byte| byte.is_ascii_digit())
    }

    #[inline(always)]
    fn non_ascii(self, chunk: &Chunk) -> u64 {
        if chunk.is_ascii() { 0 } else { bitmap(chunk, |byte| !byte.is_ascii()) }
    }

    #[inline(always)]
    fn members(self, chunk: &Chunk, set: &AsciiSet) -> u64 {
        bitmap(chunk, |byte| set.contains(byte))
    }

    #[inline(always)]
    fn count_members(self, text: &[u8], len: usize, set: &AsciiSet) -> u32 {
        text[..len].iter().map(|&byte| u32::from(set.contains(byte))).sum()
    }

    #[inline(always)]
    unsafe fn fold<const LONG: bool>(self, text: &[u8], ends: &[u32], values: &mut [i64]) -> bool {
        let mut has_long = false;
        for (&end, value) in ends.iter().zip(values) {
            let before = &text[end as usize - LOOK_BEHIND..][..LOOK_BEHIND];
            let (eights, _) = before.as_chunks::<8>();
            let (mut size, mut digits) = last_digits(eights[3]);
            if digits == 8 {
                let (middle, more) = last_digits(eights[2]);
                size += middle * 100_000_000;
                digits += more;
            }
            if digits == 16 {
                has_long = true;
                let (top, more) = last_digits(eights[1]);
                if top > MAX_TOP || more == 8 {
                    *value = NO_INTEGER;
                    continue;
                }
                size += top * 10_000_000_000_000_000;
                digits += more;
            }
            *value = if before[LOOK_BEHIND - 1 - digits] == b'-' { -size } else { size };
        }
        has_long
    }
}
