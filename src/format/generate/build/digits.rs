//! Printing integers with no branch that depends on their number of digits.

/// Room for a sign, 19 digits and a point, and for what is stored past their end.
pub const FIELD: usize = 48;
const EIGHT_DIGITS: u64 = 100_000_000;

/// With leading zeros, and the first digit in the lowest byte.
static FOUR_DIGITS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 0;
    while number < 10_000 {
        let digits = [number / 1000, number / 100 % 10, number / 10 % 10, number % 10];
        table[number as usize] =
            0x3030_3030 | digits[0] | digits[1] << 8 | digits[2] << 16 | digits[3] << 24;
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
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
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

#[inline(always)]
fn four_digits(number: u64) -> u64 {
    FOUR_DIGITS[(number as usize).min(9999)].into()
}

#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let number = number as u32;
    four_digits((number / 10_000).into()) | four_digits((number % 10_000).into()) << 32
}

/// Writes at the start of `field`, and gives the length.
#[inline(always)]
fn put_size(size: u64, width: Width, field: &mut [u8]) -> usize {
    let (least, next_power) = DIGITS_BY_BIT[(size | 1).ilog2() as usize];
    let length = least + usize::from(size >= next_power);
    // Stores the last `count` of eight digits so that they end at `end`. If that is none, what is
    // stored is overwritten next.
    let mut put = |digits: u64, end: usize| {
        let count = end.min(8);
        field[(end - count) % 16..][..8]
            .copy_from_slice(&digits.wrapping_shr(64 - 8 * count as u32).to_le_bytes());
    };
    match width {
        Width::Eight => {}
        Width::Twelve => put(four_digits(size / EIGHT_DIGITS) << 32, length.saturating_sub(8)),
        Width::Twenty => {
            put(four_digits(size / (EIGHT_DIGITS * EIGHT_DIGITS)) << 32, length.saturating_sub(16));
            put(eight_digits(size / EIGHT_DIGITS % EIGHT_DIGITS), length.saturating_sub(8));
        }
    }
    put(eight_digits(if width == Width::Eight { size } else { size % EIGHT_DIGITS }), length);
    length
}

#[inline(always)]
pub fn put_integer(value: i64, width: Width, field: &mut [u8]) -> usize {
    let sign = usize::from(value < 0);
    field[0] = b'-';
    sign + put_size(value.unsigned_abs(), width, &mut field[sign..][..FIELD / 2])
}

/// Writes `scaled / 10^places` with all of its places, of which there are 1 to 18.
#[inline(always)]
pub fn put_decimal(scaled: i64, places: u32, field: &mut [u8]) -> usize {
    let (size, unit) = (scaled.unsigned_abs(), 10u64.pow(places));
    let put = |size, field: &mut [u8]| match size {
        ..EIGHT_DIGITS => put_size(size, Width::Eight, field),
        _ => put_size(size, Width::Twenty, field),
    };
    field[0] = b'-';
    let mut length = usize::from(scaled < 0);
    length += put(size / unit, &mut field[length..]);
    // A 1 before the places keeps their leading zeros, and then makes way for the point.
    let point = length;
    length += put(unit + size % unit, &mut field[length..]);
    field[point] = b'.';
    length
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;
    use crate::format::number::push_scaled;

    #[test]
    fn numbers_are_printed_as_the_plain_printer_does() {
        let mut random = Random::new(1, 0);
        let powers = (0..19).map(|exponent| 10i64.pow(exponent));
        let edges = powers.flat_map(|power| [power - 1, power, -power]).chain([i64::MAX, i64::MIN]);
        let others = (0..50_000).map(|_| random.word() as i64 >> random.below(64));
        for (value, places) in edges.chain(-20_000..20_000).chain(others).zip((1..=18).cycle()) {
            let field = &mut [0; FIELD];
            for width in [Width::Twenty, Width::for_size(value.unsigned_abs())] {
                let length = put_integer(value, width, field);
                assert_eq!(&field[..length], value.to_string().as_bytes());
            }
            let mut expected = Vec::new();
            push_scaled(value.into(), places, &mut expected);
            let length = put_decimal(value, places, field);
            assert_eq!(field[..length], expected);
        }
    }
}
