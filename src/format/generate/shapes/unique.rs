//! Making a column's values all different, and putting them into an order.

use super::span::Span;
use super::values::ValueShape;
use crate::base::Random;

/// Moves values as little as makes them all differ. They are sorted, and the span has room for them.
pub fn spread_apart(sorted: &mut [i64], span: Span) {
    let mut least = span.low;
    for (values_after, value) in (0..sorted.len() as u64).rev().zip(sorted) {
        *value = (*value).max(least).min(span.high.wrapping_sub_unsigned(values_after));
        least = value.wrapping_add(1);
    }
}

/// Puts sorted values into the shape's order. Most shapes have none, and shuffle.
pub fn arrange(sorted: &mut Vec<i64>, shape: ValueShape, random: &mut Random) {
    let every = |step: usize, start: usize| sorted.iter().copied().skip(start).step_by(step);
    match shape {
        ValueShape::Rising | ValueShape::Lowest | ValueShape::HashMultiples => {}
        ValueShape::Falling | ValueShape::Highest => sorted.reverse(),
        ValueShape::OrganPipe => *sorted = every(2, 0).chain(every(2, 1).rev()).collect(),
        ValueShape::Periodic => {
            let teeth = sorted.len().isqrt();
            *sorted = (0..teeth).flat_map(|tooth| every(teeth, tooth)).collect();
        }
        ValueShape::Extremes => {
            let zigzag = every(1, 0).zip(every(1, 0).rev()).flat_map(|(low, high)| [low, high]);
            *sorted = zigzag.take(sorted.len()).collect();
        }
        _ => random.shuffle(sorted),
    }
}
