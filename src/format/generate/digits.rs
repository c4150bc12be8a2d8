//! Printing integers eight digits at a time, with no branch that depends on the value.

/// The room that [`Width::put`] needs.
pub const MAX_BYTES: usize = 32;

const TEN_TO_THE_8: u64 = 100_000_000;
const TEN_TO_THE_16: u64 = TEN_TO_THE_8 * TEN_TO_THE_8;
const ZEROS: u64 = u64::from_le_bytes([b'0'; 8]);

/// The most digits that the values of a column can have.
#[derive(Clone, Copy)]
pub enum Width {
    Eight,
    Ten,
    Sixteen,
    Nineteen,
}

impl Width {
    pub fn for_size(largest: u64) -> Self {
        match largest {
            ..TEN_TO_THE_8 => Self::Eight,
            TEN_TO_THE_8..10_000_000_000 => Self::Ten,
            10_000_000_000..TEN_TO_THE_16 => Self::Sixteen,
            _ => Self::Nineteen,
        }
    }

    /// With a sign.
    pub fn most_bytes(self) -> usize {
        match self {
            Self::Eight => 9,
            Self::Ten => 11,
            Self::Sixteen => 17,
            Self::Nineteen => 20,
        }
    }

    /// Writes the value and the separator at `offset`, and gives the offset after them.
    #[inline(always)]
    pub fn put(self, value: i64, separator: u8, text: &mut [u8], offset: usize) -> usize {
        let room = &mut text[offset..offset + MAX_BYTES];
        room[0] = b'-';
        let sign = usize::from(value < 0);
        let size = value.unsigned_abs();
        let digits = &mut room[sign..];
        let length = match self {
            Self::Eight => put_trimmed(eight_digits(size), 1, digits),
            Self::Ten => put_two_words(two_digits(size / TEN_TO_THE_8), size, digits),
            Self::Nineteen if size >= TEN_TO_THE_16 => {
                let head = put_trimmed(eight_digits(size / TEN_TO_THE_16), 1, digits);
                put_word(eight_digits(size / TEN_TO_THE_8 % TEN_TO_THE_8), &mut digits[head..]);
                put_word(eight_digits(size % TEN_TO_THE_8), &mut digits[head + 8..]);
                head + 16
            }
            Self::Sixteen | Self::Nineteen => {
                put_two_words(eight_digits(size / TEN_TO_THE_8), size, digits)
            }
        };
        digits[length] = separator;
        offset + sign + length + 1
    }
}

/// The bytes that `value` is printed in.
#[inline(always)]
pub fn length_of(value: i64) -> u64 {
    const POWERS: [u64; 20] = {
        let mut powers = [1; 20];
        let mut exponent = 1;
        while exponent < 20 {
            powers[exponent] = 10 * powers[exponent - 1];
            exponent += 1;
        }
        powers
    };
    let size = value.unsigned_abs() | 1;
    // 1233 / 4096 is just over the logarithm of 2.
    let guess = ((size.ilog2() + 1) * 1233) >> 12;
    u64::from(value < 0) + u64::from(guess) + u64::from(size >= POWERS[guess as usize])
}

/// `high` holds the digits of `size` before its last eight.
#[inline(always)]
fn put_two_words(high: u64, size: u64, text: &mut [u8]) -> usize {
    let head = put_trimmed(high, 0, text);
    let least = if head == 0 { 1 } else { 8 };
    head + put_trimmed(eight_digits(size % TEN_TO_THE_8), least, &mut text[head..])
}

/// Drops leading zeros, but keeps `least` digits, and gives how many it wrote.
#[inline(always)]
fn put_trimmed(digits: u64, least: u32, text: &mut [u8]) -> usize {
    let zeros = (digits.trailing_zeros() / 8).min(8 - least);
    put_word(digits.wrapping_shr(8 * zeros), text);
    8 - zeros as usize
}

#[inline(always)]
fn put_word(digits: u64, text: &mut [u8]) {
    text[..8].copy_from_slice(&(digits | ZEROS).to_le_bytes());
}

/// A digit in each byte, the first in the lowest. Each step divides all the lanes at once.
#[inline(always)]
fn eight_digits(size: u64) -> u64 {
    let size = size as u32;
    let fours = u64::from(size / 10_000) | u64::from(size % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | (fours - 100 * hundreds) << 16;
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | (twos - 10 * tens) << 8
}

/// The same for a number below 100.
#[inline(always)]
fn two_digits(size: u64) -> u64 {
    let tens = (size * 103) >> 10;
    tens << 48 | (size - 10 * tens) << 56
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn every_width_prints_as_the_standard_library_does() {
        let mut random = Random::new(1, 0);
        let powers = (0..19).map(|exponent| 10i64.pow(exponent));
        let edges =
            powers.flat_map(|power| [power - 1, power, -power]).chain([i64::MAX, -i64::MAX]);
        let others = (0..20_000).map(|_| random.word() as i64 >> (1 + random.below(63)));
        for value in edges.chain(others) {
            let expected = format!("{value}\n");
            assert_eq!(length_of(value) + 1, expected.len() as u64, "{value}");
            for largest in [0, 10u64.pow(9), 10u64.pow(15), u64::MAX] {
                let mut text = [0; MAX_BYTES];
                let width = Width::for_size(largest.max(value.unsigned_abs()));
                let end = width.put(value, b'\n', &mut text, 0);
                assert_eq!(&text[..end], expected.as_bytes());
            }
        }
    }
}
