//! Printing integers with no branch that depends on their number of digits.

/// Room for a sign, 19 digits and a point, and for what is stored past their end.
pub const FIELD: usize = 48;

const ZEROS: u64 = 0x3030_3030_3030_3030;
const EIGHT_DIGITS: u64 = 100_000_000;

/// The digits of a number below 10^8, one in each byte, and the first in the lowest.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    // Each step divides all parts at once, by a multiplication, and doubles their number.
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - 10 * tens) << 8)
}

#[inline(always)]
fn sixteen_digits(number: u64) -> u128 {
    u128::from(eight_digits(number / EIGHT_DIGITS))
        | u128::from(eight_digits(number % EIGHT_DIGITS)) << 64
}

/// Each of these writes at the start of `field`, and gives the length. This one is for below 10^8.
#[inline(always)]
fn put_short(size: u64, field: &mut [u8]) -> usize {
    let digits = eight_digits(size);
    let idle = (digits | 1 << 56).trailing_zeros() / 8;
    field[..8].copy_from_slice(&((digits | ZEROS) >> (8 * idle)).to_le_bytes());
    8 - idle as usize
}

#[inline(always)]
fn put_any(size: u64, field: &mut [u8]) -> usize {
    const SIXTEEN_DIGITS: u64 = EIGHT_DIGITS * EIGHT_DIGITS;
    let zeros = u128::from(ZEROS) << 64 | u128::from(ZEROS);
    if size >= SIXTEEN_DIGITS {
        let length = put_short(size / SIXTEEN_DIGITS, field);
        field[length..][..16]
            .copy_from_slice(&(sixteen_digits(size % SIXTEEN_DIGITS) | zeros).to_le_bytes());
        return length + 16;
    }
    let digits = sixteen_digits(size);
    let idle = (digits | 1 << 120).trailing_zeros() / 8;
    field[..16].copy_from_slice(&((digits | zeros) >> (8 * idle)).to_le_bytes());
    16 - idle as usize
}

/// `is_short` promises at most eight digits.
#[inline(always)]
pub fn put_integer(value: i64, is_short: bool, field: &mut [u8]) -> usize {
    let sign = usize::from(value < 0);
    field[0] = b'-';
    let (size, rest) = (value.unsigned_abs(), &mut field[sign..]);
    sign + if is_short { put_short(size, rest) } else { put_any(size, rest) }
}

/// Writes `scaled / 10^places` with all of its places, of which there are 1 to 18.
#[inline(always)]
pub fn put_decimal(scaled: i64, places: u32, field: &mut [u8]) -> usize {
    let (size, unit) = (scaled.unsigned_abs(), 10u64.pow(places));
    let put = |size, field: &mut [u8]| {
        if size < EIGHT_DIGITS { put_short(size, field) } else { put_any(size, field) }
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
            for is_short in [false, value.unsigned_abs() < EIGHT_DIGITS] {
                let length = put_integer(value, is_short, field);
                assert_eq!(&field[..length], value.to_string().as_bytes());
            }
            let mut expected = Vec::new();
            push_scaled(value.into(), places, &mut expected);
            let length = put_decimal(value, places, field);
            assert_eq!(field[..length], expected);
        }
    }
}
