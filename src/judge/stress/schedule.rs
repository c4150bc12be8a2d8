//! The order of inputs. It does not depend on timing, so a seed finds the same failure again.
//!
//! Each round goes from the smallest scale upward. Later rounds have more cases to an input and
//! reach further, but most of the work always goes to small cases, where most bugs show. Every round
//! ends with a few of the largest inputs that the problem has.

use crate::cases::generate::InputOrder;

const SMALL_SCALES: [u64; 8] = [1, 2, 3, 4, 5, 6, 8, 10];
/// Each with the first round that has it.
const LARGE_SCALES: [(u64, u32); 9] = [
    (16, 1),
    (24, 1),
    (40, 2),
    (70, 2),
    (150, 2),
    (1100, 3),
    (5000, 4),
    (40_000, 4),
    (1_000_000, 5),
];
/// The scale of the largest inputs, and how many of them a round has at most.
pub const LARGEST_SCALE: u64 = u64::MAX;
const MOST_LARGEST: u64 = 6;
const FIRST_CASES: u64 = 16;
const MOST_CASES: u64 = 4096;
/// Where an input holds few cases, a round has up to this many inputs of each small scale.
const MOST_REPEATS: u64 = 32;

/// `most_cases` and `greatest_scale` are what the problem allows.
pub fn orders(most_cases: u64, greatest_scale: u64) -> impl Iterator<Item = InputOrder> + Send {
    let rounds = (0..).flat_map(move |round| round_of(round, most_cases, greatest_scale));
    let mut largest_numbers = 0..;
    (0..).zip(rounds).map(move |(number, (scale, most_cases))| {
        let place_among_largest =
            if scale == LARGEST_SCALE { largest_numbers.next() } else { None };
        InputOrder { number, scale, most_cases, place_among_largest }
    })
}

/// The scale and the number of cases of each input.
fn round_of(round: u32, most_cases: u64, greatest_scale: u64) -> Vec<(u64, u64)> {
    let growth = 2u64.saturating_pow(round);
    let wanted = FIRST_CASES.saturating_mul(growth.saturating_mul(growth)).min(MOST_CASES);
    let repeats = wanted.div_ceil(most_cases).min(growth).min(MOST_REPEATS);
    let mut inputs = Vec::new();
    for scale in SMALL_SCALES {
        let input = (scale.min(greatest_scale), wanted.min(most_cases));
        inputs.extend(std::iter::repeat_n(input, repeats as usize));
    }
    for (scale, _) in LARGE_SCALES.into_iter().filter(|&(_, first)| first <= round) {
        let scale = scale.min(greatest_scale);
        if inputs.last().is_some_and(|&(last, _)| last == scale) {
            break;
        }
        let cases = (wanted * 8 / (scale * scale.isqrt())).max(1);
        // The larger the scale, the fewer of the repeats it gets.
        let repeats = cases.div_ceil(most_cases).min((repeats * 8 / scale).max(1));
        inputs.extend(std::iter::repeat_n((scale, cases.min(most_cases)), repeats as usize));
    }
    if greatest_scale > 1 {
        // A round of many cases to an input has few inputs, and so needs few of these.
        inputs.extend(std::iter::repeat_n((LARGEST_SCALE, 1), repeats.min(MOST_LARGEST) as usize));
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scales_rise_from_the_smallest_within_the_problems_limits() {
        let first: Vec<InputOrder> = orders(100, 999).take(2000).collect();
        assert_eq!(
            first[0],
            InputOrder { number: 0, scale: 1, most_cases: 16, place_among_largest: None }
        );
        assert!(first[..8].is_sorted_by_key(|order| order.scale));
        assert!(first.iter().all(|order| (1..=100).contains(&order.most_cases)));
        let (largest, others): (Vec<InputOrder>, Vec<_>) =
            first.iter().partition(|order| order.scale == LARGEST_SCALE);
        assert_eq!((largest[0].number, largest[3].place_among_largest), (8, Some(3)));
        assert_eq!(others.iter().map(|order| order.scale).max(), Some(999));
    }
}
