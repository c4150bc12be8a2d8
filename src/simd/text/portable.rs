//! The kernel for any CPU: loops that the compiler can vectorise, and eight digits to a word.

#![allow(unsafe_code)]

use super::ascii_set::{AsciiSet, is_space};
use super::lanes::{Chunk, Folded, LOOK_BEHIND, Lanes};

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
fn last_digits(bytes: [u8; 8]) -> (u64, usize) {
    let word = u64::from_be_bytes(bytes);
    // Of the bytes that can stand before digits, none has this bit, and every digit has it.
    let count = (!word & (0x10 * EACH_BYTE)).trailing_zeros() / 8;
    let digits = word & (0x0f * EACH_BYTE) & !u64::MAX.unbounded_shl(8 * count);
    let pairs = digits.wrapping_mul(0x100 + 10) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(0x1_0000 + 100) >> 16 & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(0x1_0000_0000 + 10_000) >> 32, count as usize)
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
    unsafe fn fold<const LONG: bool>(
        self,
        text: &[u8],
        ends: &[u16],
        values: &mut [i64],
    ) -> Folded {
        let mut folded = Folded::Short;
        for (&end, value) in ends.iter().zip(values) {
            let before = &text[usize::from(end)..][..LOOK_BEHIND];
            let (eights, _) = before.as_chunks::<8>();
            let (mut size, mut digits) = last_digits(eights[3]);
            if digits == 8 {
                let (middle, more) = last_digits(eights[2]);
                size += middle * 100_000_000;
                digits += more;
            }
            if digits == 16 {
                let (top, more) = last_digits(eights[1]);
                if top > 921 || more == 8 {
                    return Folded::TooLarge;
                }
                size += top * 10_000_000_000_000_000;
                digits += more;
                folded = Folded::Long;
            }
            *value =
                if before[LOOK_BEHIND - 1 - digits] == b'-' { -(size as i64) } else { size as i64 };
        }
        folded
    }
}
