//! Reading digits from their end, eight to a word.

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
const POWERS_OF_TEN: [i64; 19] = {
    let mut powers = [1; 19];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = 10 * powers[exponent - 1];
        exponent += 1;
    }
    powers
};

/// The value of the digits that these bytes end in, and how many they are.
#[inline(always)]
pub(super) fn last_digits(bytes: [u8; 8]) -> (i64, usize) {
    let cells = u64::from_be_bytes(bytes) ^ (0x30 * EACH_BYTE);
    // A cell over 9 gets its top bit. Only such a cell can carry into the next.
    let others = (cells.wrapping_add(0x76 * EACH_BYTE) | cells) & (0x80 * EACH_BYTE);
    let count = others.trailing_zeros() / 8;
    let digits = cells & !u64::MAX.unbounded_shl(8 * count);
    let pairs = digits.wrapping_mul(0x100 + 10) >> 8 & 0x00ff_00ff_00ff_00ff;
    let fours = pairs.wrapping_mul(0x1_0000 + 100) >> 16 & 0x0000_ffff_0000_ffff;
    ((fours.wrapping_mul(0x1_0000_0000 + 10_000) >> 32) as i64, count as usize)
}

/// The same for the last 16 bytes of `text`.
#[inline(always)]
fn digits_at_the_end(text: &[u8]) -> Option<(i64, usize)> {
    let (eights, _) = text.last_chunk::<16>()?.as_chunks::<8>();
    let (low, count) = last_digits(eights[1]);
    if count < 8 {
        return Some((low, count));
    }
    let (high, more) = last_digits(eights[0]);
    Some((high * 100_000_000 + low, 8 + more))
}

/// The value of `text[start..]` times `10^places`, if it is a decimal in strict spelling. `None` also
/// for a long one, and for one that has fewer than 16 bytes of text before it.
#[inline(always)]
pub fn usual_decimal(text: &[u8], start: usize, places: usize) -> Option<i64> {
    let (mut whole, mut digits) = digits_at_the_end(text)?;
    let mut end_of_whole = text.len();
    let mut fraction = 0;
    if digits > 0 && text[..text.len() - digits].ends_with(b".") {
        fraction = whole * POWERS_OF_TEN.get(places.checked_sub(digits)?)?;
        end_of_whole -= digits + 1;
        (whole, digits) = digits_at_the_end(&text[..end_of_whole])?;
    }
    let size = whole.checked_mul(*POWERS_OF_TEN.get(places)?)?.checked_add(fraction)?;
    // The sign cannot be predicted, so nothing branches on it.
    let is_negative = *text.get(start)? == b'-';
    let is_strict = (start + usize::from(is_negative) + digits == end_of_whole)
        & (digits > 0)
        & ((digits == 1) | (whole >= POWERS_OF_TEN[digits.saturating_sub(1)]))
        & !(is_negative & (size == 0));
    is_strict.then_some(std::hint::select_unpredictable(is_negative, -size, size))
}
