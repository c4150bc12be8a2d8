//! Writing lines on any CPU.

use crate::simd::numbers::{MINUS, PLUS};

/// Room is made for this many tokens at a time, so that it stays in the L1 cache.
const TOKENS_PER_GROUP: usize = 256;
/// Ten digits and a separator.
const MAX_TOKEN_BYTES: usize = 11;
const ASCII_ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The values of each number's four digits, the first in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 0;
    while number < 10_000 {
        let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        table[number as usize] = digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24;
        number += 1;
    }
    table
};

pub fn write_lines(tokens: &[u32], width: usize, mut column: usize, text: &mut Vec<u8>) {
    for group in tokens.chunks(TOKENS_PER_GROUP) {
        let start = text.len();
        text.resize(start + group.len() * MAX_TOKEN_BYTES, 0);
        let mut room = &mut text[start..];
        for &token in group {
            let len = spell(token, &mut room[..MAX_TOKEN_BYTES]);
            column += 1;
            // Lines of a few tokens would defeat the branch predictor.
            let ends_line = column == width;
            column = std::hint::select_unpredictable(ends_line, 0, column);
            room[len] = std::hint::select_unpredictable(ends_line, b'\n', b' ');
            room = &mut room[len + 1..];
        }
        let unused = room.len();
        text.truncate(text.len() - unused);
    }
}

/// Writes a token at the start of `slot`, perhaps with scribbles after it, and gives its length.
/// Up to eight digits are one store, with no branch on how many there are.
#[inline(always)]
fn spell(token: u32, slot: &mut [u8]) -> usize {
    if token < 100_000_000 {
        let first_four = FOUR_DIGITS[(token / 10_000) as usize];
        let last_four = FOUR_DIGITS[(token % 10_000) as usize];
        let digits = u64::from(last_four) << 32 | u64::from(first_four);
        // The last digit stays even if it is a zero.
        let leading_zeros = (digits | 1 << 56).trailing_zeros() as usize / 8;
        slot[..8].copy_from_slice(&((digits | ASCII_ZEROS) >> (8 * leading_zeros)).to_le_bytes());
        8 - leading_zeros
    } else if token >= MINUS {
        slot[0] = std::hint::select_unpredictable(token == PLUS, b'+', b'-');
        1
    } else {
        spell_long(token, slot)
    }
}

#[cold]
fn spell_long(number: u32, slot: &mut [u8]) -> usize {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number).as_bytes();
    slot[..digits.len()].copy_from_slice(digits);
    digits.len()
}
