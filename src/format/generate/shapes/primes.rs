//! Primes and their squares, which are the slowest numbers to factor.

use super::span::Span;
use crate::base::Random;
use crate::format::model::is_prime;

/// Finding a prime is slow, so each stretch of a column has this many, over and over.
const POOL: usize = 32;

pub fn fill_with_primes(values: &mut [i64], span: Span, random: &mut Random) {
    let (pool, rest) = values.split_at_mut(values.len().min(POOL));
    pool.fill_with(|| prime_or_square(span, random).unwrap_or_else(|| span.draw(random)));
    rest.fill_with(|| random.pick(pool));
}

fn prime_or_square(span: Span, random: &mut Random) -> Option<i64> {
    let upper_part = |span: Span| span.around(span.high, span.width() / 8);
    match random.below(4) {
        0 => nearest_prime(span.draw_any_magnitude(random), span),
        1 => {
            let roots = Span::new(0, span.high.max(0).isqrt());
            let root = nearest_prime(upper_part(roots).draw(random), roots)?;
            Some(root * root).filter(|&square| span.contains(square))
        }
        _ => nearest_prime(upper_part(span).draw(random), span),
    }
}

/// The first prime of the span from `value` up, or else from there down.
pub fn nearest_prime(value: i64, span: Span) -> Option<i64> {
    let value = value.max(2);
    let mut candidates =
        (value..=span.high).chain((span.low.max(2)..value.min(span.high.saturating_add(1))).rev());
    // That spares most candidates the slow test.
    let has_small_factor = |number: i64| {
        [3, 5, 7, 11, 13, 17, 19, 23].iter().any(|&factor| number > factor && number % factor == 0)
    };
    candidates
        .find(|&candidate| !has_small_factor(candidate) && is_prime(candidate.into()) == Ok(true))
}
