//! Printing integers with no branch that depends on the value.
//!
//! The text is filled from its end. Each value is stored with leading zeros to its column's width,
//! and the value before it then overwrites them.

/// The most bytes that a value and its separator take.
pub const MAX_BYTES: usize = 21;
/// The most bytes in a [`BackwardText`].
pub const ROOM: usize = (8 << 10) - 1;
/// Room before the text, for the first value's leading zeros.
const MARGIN: usize = 24;

static FOUR_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [[b'0'; 4]; 10_000];
    let mut number = 0;
    while number < 10_000 {
        table[number][0] += (number / 1000) as u8;
        table[number][1] += (number / 100 % 10) as u8;
        table[number][2] += (number / 10 % 10) as u8;
        table[number][3] += (number % 10) as u8;
        number += 1;
    }
    table
};

/// By the position of a number's highest bit: how many digits it has at least, and the least number
/// that has one more.
static DIGITS_BY_BIT: [(usize, u64); 64] = {
    let mut table = [(0, 0); 64];
    let mut bit = 0;
    while bit < 64 {
        let digits = (1u64 << bit).ilog10() + 1;
        table[bit] = (digits as usize, 10u64.pow(digits));
        bit += 1;
    }
    table
};

/// The most digits that the values of a column can have.
#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Eight,
    Twelve,
    Twenty,
}

impl Width {
    pub fn for_size(largest: u64) -> Self {
        match largest.max(1).ilog10() + 1 {
            ..=8 => Self::Eight,
            9..=12 => Self::Twelve,
            _ => Self::Twenty,
        }
    }
}

#[derive(Clone)]
pub struct BackwardText(Box<[u8; MARGIN + ROOM]>);

impl Default for BackwardText {
    fn default() -> Self {
        Self(Box::new([0; MARGIN + ROOM]))
    }
}

impl BackwardText {
    /// Writes the value and the separator so that they end at `end`, and gives where they start.
    #[inline(always)]
    pub fn put_before(&mut self, end: usize, value: i64, width: Width, separator: u8) -> usize {
        // The mask changes nothing, but spares the bounds checks.
        let field = &mut self.0[end & ROOM..][..MARGIN];
        let size = value.unsigned_abs();
        let high = size / 100_000_000;
        field[23] = separator;
        put_eight((size % 100_000_000) as u32, &mut field[15..23]);
        if width == Width::Twelve {
            field[11..15].copy_from_slice(&FOUR_DIGITS[high as usize]);
        } else if width == Width::Twenty {
            put_eight((high % 100_000_000) as u32, &mut field[7..15]);
            field[3..7].copy_from_slice(&FOUR_DIGITS[(high / 100_000_000) as usize]);
        }
        let digits = digits_in(size);
        field[22 - digits] = b'-';
        end - 1 - digits - usize::from(value < 0)
    }

    /// What has been written, given where it starts.
    pub fn from(&self, start: usize) -> &[u8] {
        &self.0[MARGIN + start..]
    }
}

#[inline(always)]
fn put_eight(size: u32, field: &mut [u8]) {
    field[..4].copy_from_slice(&FOUR_DIGITS[size as usize / 10_000]);
    field[4..].copy_from_slice(&FOUR_DIGITS[size as usize % 10_000]);
}

#[inline(always)]
fn digits_in(size: u64) -> usize {
    let (least, next_power) = DIGITS_BY_BIT[(size | 1).ilog2() as usize];
    least + usize::from(size >= next_power)
}

/// The bytes that `value` is printed in.
#[inline(always)]
pub fn length_of(value: i64) -> usize {
    usize::from(value < 0) + digits_in(value.unsigned_abs())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn every_width_prints_as_the_standard_library_does() {
        let mut random = Random::new(1, 0);
        let mut text = BackwardText::default();
        let powers = (0..19).map(|exponent| 10i64.pow(exponent));
        let edges =
            powers.flat_map(|power| [power - 1, power, -power]).chain([i64::MAX, -i64::MAX]);
        let others = (0..20_000).map(|_| random.word() as i64 >> (1 + random.below(63)));
        for value in edges.chain(others) {
            assert_eq!(length_of(value), value.to_string().len(), "{value}");
            for largest in [0, 10u64.pow(9), u64::MAX] {
                let width = Width::for_size(largest.max(value.unsigned_abs()));
                let second = text.put_before(ROOM, value, width, b'\n');
                let first = text.put_before(second, value, width, b' ');
                assert_eq!(text.from(first), format!("{value} {value}\n").as_bytes());
            }
        }
    }
}
