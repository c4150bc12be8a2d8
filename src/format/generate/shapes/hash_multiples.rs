//! Keys that all fall into one bucket of a hash table that takes a number for its own hash.

use super::span::Span;
use super::values::Stretch;
use crate::base::Random;

/// The bucket counts that GCC's `std::unordered_map` grows through, each when the last is full.
const TABLE_SIZES: [u64; 20] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10_273, 20_753, 42_043, 85_229, 172_933, 351_061,
    712_697, 1_447_153, 2_938_679, 5_967_347, 12_117_689,
];

/// Goes round as many multiples as keep a table at the size that they are multiples of.
pub fn fill_with_hash_multiples(values: &mut [i64], span: Span, at: &Stretch, random: &mut Random) {
    let size = worst_table_size(span, at.rows);
    let Some((least, count)) = multiples_in(span, size) else {
        return values.fill_with(|| span.draw(random));
    };
    let keys = count.min(size);
    for (value, row) in values.iter_mut().zip(at.first..) {
        let number = if at.rows == 1 { random.word() % count } else { row % keys };
        *value = least.wrapping_add_unsigned(number * size);
    }
}

/// The size at which most keys are compared. The table reaches it only with enough different keys:
/// values up to 10^9 have 23,785 multiples of 42,043, which is enough, but too few of 85,229.
fn worst_table_size(span: Span, rows: u64) -> u64 {
    let comparisons = |&[smaller, size]: &[u64; 2]| {
        let keys = multiples_in(span, size).map_or(0, |(_, count)| count).min(size).min(rows);
        if keys > smaller { u128::from(keys) * u128::from(rows - smaller) } else { 0 }
    };
    let steps = TABLE_SIZES.windows(2).map(|pair| [pair[0], pair[1]]);
    let worst = steps.filter(|step| comparisons(step) > 0).max_by_key(comparisons);
    worst.map_or(TABLE_SIZES[0], |[_, size]| size)
}

/// The least multiple that is not negative, and how many there are from that on.
fn multiples_in(span: Span, size: u64) -> Option<(i64, u64)> {
    let first = span.low.max(0).unsigned_abs().div_ceil(size);
    let last = u64::try_from(span.high).ok()? / size;
    (first <= last).then(|| ((first * size) as i64, last - first + 1))
}
