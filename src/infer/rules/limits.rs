//! Limits, rounded outward to the numbers that statements use.

use crate::base::Extremes;

/// Values that stay just below one of these are remainders, or fill a machine word.
const CEILINGS: [(i128, &str); 5] = [
    (998_244_353, "998244353"),
    (1_000_000_007, "1e9+7"),
    (1 << 31, "2^31"),
    (1 << 32, "2^32"),
    (1 << 63, "2^63"),
];
/// A limit this small is kept as it is, since one more or less changes a problem.
const SMALL: i128 = 6;
/// From so many values on, it is no chance that none was lower.
const MANY_VALUES: u64 = 30;

/// What stands on each side of a name in a rule, such as `1 <=` and `<= 2e5`.
#[derive(Clone, PartialEq)]
pub struct Limits {
    pub below: String,
    pub above: String,
}

impl Limits {
    pub fn exactly(value: i128) -> Self {
        Self { below: String::new(), above: format!("== {}", written(value)) }
    }

    /// `count` is about how many values were seen.
    pub fn round(seen: Extremes<i64>, count: u64) -> Self {
        let (least, greatest) = (i128::from(seen.least), i128::from(seen.greatest));
        if least == greatest && (count >= MANY_VALUES || (0..=1).contains(&least) && count > 3) {
            return Self::exactly(least);
        } else if least >= -1 {
            if let Some(ceiling) = ceiling_of(greatest, count) {
                return Self {
                    below: format!("{} <=", least.min(0)),
                    above: format!("< {ceiling}"),
                };
            }
            let is_no_chance = count >= MANY_VALUES && i128::from(count) >= greatest;
            let low = if least > 3 || least > 1 && !is_no_chance { 1 } else { least };
            let high = written(rounded_up(greatest.max(low + 1)));
            return Self { below: format!("{low} <="), above: format!("<= {high}") };
        }
        // Statements mostly limit the absolute value.
        let is_even_handed = greatest > 0 && greatest <= -10 * least && -least <= 10 * greatest;
        let depth = rounded_up(if is_even_handed { greatest.max(-least) } else { -least });
        let height = if is_even_handed { depth } else { rounded_up(greatest.max(0)) };
        // A machine word reaches one further below zero.
        let depth = if depth > 127 && (depth + 1).count_ones() == 1 { depth + 1 } else { depth };
        Self { below: format!("-{} <=", written(depth)), above: format!("<= {}", written(height)) }
    }
}

fn ceiling_of(greatest: i128, count: u64) -> Option<&'static str> {
    let is_reached = |ceiling: i128| {
        // So near would the greatest come, were the values drawn evenly.
        let slack = (8 * ceiling / i128::from(count.max(1))).min(ceiling / 2000);
        let has_a_round_limit_below = (greatest..ceiling).contains(&10i128.pow(ceiling.ilog10()));
        (1..=slack.max(1)).contains(&(ceiling - greatest)) && !has_a_round_limit_below
    };
    CEILINGS.iter().find(|(ceiling, _)| is_reached(*ceiling)).map(|(_, text)| *text)
}

/// The least of 1, 2, 3 and 5 times a power of ten that is at least `value`. Another digit, or a power of
/// two, will do if the value comes very near it.
pub fn rounded_up(value: i128) -> i128 {
    if value <= SMALL {
        return value;
    }
    let unit = 10i128.pow(value.ilog10());
    let by_digit = (value + unit - 1) / unit * unit;
    let power_of_two = (value as u128).next_power_of_two() as i128;
    if value >= 128 && power_of_two - value <= 1 {
        value
    } else if value >= 10 && 500 * (by_digit - value) <= by_digit {
        by_digit
    } else {
        [2 * unit, 3 * unit, 5 * unit, 10 * unit]
            .into_iter()
            .find(|&round| round >= value)
            .expect("the last is")
    }
}

/// Such as `500`, `2e5` or `2^20`.
pub fn written(value: i128) -> String {
    let digits = value.to_string();
    let leading = digits.trim_end_matches('0');
    let zeros = digits.len() - leading.len();
    match value {
        ..=9999 => digits,
        _ if zeros >= 4 => format!("{leading}e{zeros}"),
        _ if value.count_ones() == 1 => format!("2^{}", value.ilog2()),
        _ if (value + 1).count_ones() == 1 => format!("2^{}-1", (value + 1).ilog2()),
        _ => digits,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_are_those_that_a_statement_would_have() {
        for (least, greatest, count, expected) in [
            (17, 199_873, 50, "1 <= x <= 2e5"),
            (0, 299_999, 50, "0 <= x <= 3e5"),
            (2, 360_000, 1000, "1 <= x <= 5e5"),
            (2, 80, 1000, "2 <= x <= 80"),
            (5, 999_999_990, 1_000_000, "1 <= x <= 1e9"),
            (5, 1_000_000_004, 1_000_000, "0 <= x < 1e9+7"),
            (2, 7, 3, "1 <= x <= 10"),
            (-999_999_120, 999_731_000, 5000, "-1e9 <= x <= 1e9"),
            (-1, 83, 100, "-1 <= x <= 100"),
            (-41, -3, 100, "-50 <= x <= 0"),
            (0, 998_244_001, 1_000_000, "0 <= x < 998244353"),
            (1, 1_000_000_000, 1_000_000, "1 <= x <= 1e9"),
            (0, 2_147_483_647, 10, "0 <= x < 2^31"),
            (1, 524_288, 10, "1 <= x <= 2^19"),
            (0, 1, 100, "0 <= x <= 1"),
            (-i64::MAX, i64::MAX, 2, "-2^63 <= x <= 2^63-1"),
        ] {
            let Limits { below, above } = Limits::round(Extremes { least, greatest }, count);
            assert_eq!(format!("{below} x {above}"), expected);
        }
    }
}
