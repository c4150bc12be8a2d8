//! When two tokens count as the same.

use crate::source::token_text::Spacing;

/// Rounding grows with a number, and must never widen a bound by more than this share of it.
const MAX_SLACK_SHARE: f64 = 1e-6;

/// How an output is compared with an answer. The default is exact tokens, with any white space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TokenComparison {
    pub ignores_case: bool,
    pub tolerance: Tolerance,
    pub spacing: Spacing,
}

/// How far a number may be from the answer's. Meeting either bound is enough.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    /// As a share of the answer's number.
    pub relative: Option<f64>,
}

impl TokenComparison {
    pub(super) fn accepts(&self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || self.ignores_case && expected.eq_ignore_ascii_case(found)
            || self.tolerance.accepts(expected, found)
    }
}

impl Tolerance {
    /// The same bound on the absolute and on the relative error, or none.
    pub fn either(error: Option<f64>) -> Self {
        Self { absolute: error, relative: error }
    }

    /// Reads a bound as a user gives it.
    pub fn parse_bound(text: &str) -> Result<f64, &'static str> {
        let bound = number(text.as_bytes()).filter(|&bound| bound >= 0.0);
        bound.ok_or("expected a number from 0 up, such as 1e-6")
    }

    /// As [`parse_bound`](Self::parse_bound), for a bound that is relative too. From 1 on, that
    /// would let `0` pass for any number.
    pub fn parse_relative_bound(text: &str) -> Result<f64, String> {
        let bound = Self::parse_bound(text)?;
        if bound < 1.0 {
            return Ok(bound);
        }
        let places = match text.split_once(['e', 'E']) {
            Some((_, exponent)) => exponent.trim_start_matches('+'),
            None if bound.fract() == 0.0 && bound <= 18.0 => text,
            None => "6",
        };
        Err(format!(
            "a relative error of {text} accepts almost any number; did you mean 1e-{places}?"
        ))
    }

    fn accepts(self, expected: &[u8], found: &[u8]) -> bool {
        if self == Self::default() {
            return false;
        }
        let Some((expected, found)) = number(expected).zip(number(found)) else { return false };
        let error = (expected - found).abs();
        // Decimals are rounded as they are read, which must not fail an error of exactly the bound.
        let rounding = 4.0 * f64::EPSILON * expected.abs().max(found.abs());
        let is_within = |bound: f64| error <= bound + rounding.min(bound * MAX_SLACK_SHARE);
        self.absolute.is_some_and(is_within)
            || self.relative.is_some_and(|bound| is_within(bound * expected.abs()))
    }
}

/// A finite decimal number, so `nan` and `inf` are only words.
fn number(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}
