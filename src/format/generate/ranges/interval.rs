//! Ranges of integers, and arithmetic that gives a range holding every possible result.

use crate::format::model::Operator;

/// Stands for no upper limit, and its negation for no lower one.
pub const INFINITY: i128 = i128::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self::new(-INFINITY, INFINITY);
    pub const EMPTY: Self = Self::new(INFINITY, -INFINITY);
    pub const FALSE: Self = Self::only(0);
    pub const TRUE: Self = Self::only(1);
    pub const FALSE_OR_TRUE: Self = Self::new(0, 1);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low: finite_or_infinity(low), high: finite_or_infinity(high) }
    }

    pub const fn only(value: i128) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(low: i128) -> Self {
        Self::new(low, INFINITY)
    }

    pub const fn at_most(high: i128) -> Self {
        Self::new(-INFINITY, high)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn is_bounded(self) -> bool {
        self.low > -INFINITY && self.high < INFINITY
    }

    /// Its member, if it has just one.
    pub fn single(self) -> Option<i128> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i128) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn members(self) -> i128 {
        self.high.saturating_sub(self.low).saturating_add(1).max(0)
    }

    /// The member that is closest to `value`.
    pub fn nearest(self, value: i128) -> i128 {
        value.min(self.high).max(self.low)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The least interval that holds both.
    pub fn hull(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        } else if other.is_empty() {
            return self;
        }
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    pub fn absolute(self) -> Self {
        Self { low: self.nearest(0).abs(), high: self.high.max(-self.low) }
    }

    pub fn plus(self, other: Self) -> Self {
        let has_no_floor = self.low == -INFINITY || other.low == -INFINITY;
        let has_no_ceiling = self.high == INFINITY || other.high == INFINITY;
        Self::new(
            if has_no_floor { -INFINITY } else { self.low.saturating_add(other.low) },
            if has_no_ceiling { INFINITY } else { self.high.saturating_add(other.high) },
        )
    }

    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub fn times(self, other: Self) -> Self {
        self.over_corners(other, i128::saturating_mul)
    }

    /// The values that, times some member of `factor`, may lie in this interval.
    pub fn cofactors(self, factor: Self) -> Self {
        if self.contains(0) && factor.contains(0) {
            return Self::ALL;
        }
        factor.by_sign(|side| Self {
            low: self.over_corners(side, |product, factor| -quotient(-product, factor)).low,
            high: self.over_corners(side, quotient).high,
        })
    }

    pub fn apply(self, operator: Operator, right: Self) -> Self {
        if self.is_empty() || right.is_empty() {
            return Self::EMPTY;
        } else if let (Some(left), Some(right)) = (self.single(), right.single()) {
            return operator.apply(left, right).map_or(Self::EMPTY, Self::only);
        }
        match operator {
            Operator::Add => self.plus(right),
            Operator::Subtract => self.minus(right),
            Operator::Multiply => self.times(right),
            Operator::Divide => right.by_sign(|side| self.over_corners(side, quotient)),
            Operator::Remainder => right.by_sign(|side| match side.low {
                1.. => Self::new(0, side.plus(Self::only(-1)).high),
                _ => Self::new(side.plus(Self::only(1)).low, 0),
            }),
            Operator::Power => self.raised_to(right.intersect(Self::at_least(0))),
            Operator::Min => Self::new(self.low.min(right.low), self.high.min(right.high)),
            Operator::Max => Self::new(self.low.max(right.low), self.high.max(right.high)),
        }
    }

    fn raised_to(self, exponent: Self) -> Self {
        if exponent.is_empty() {
            return Self::EMPTY;
        }
        let sizes = self.absolute().over_corners(exponent, power);
        let is_even = exponent.single().is_some_and(|exponent| exponent % 2 == 0);
        if self.low >= 0 || is_even { sizes } else { sizes.hull(sizes.negated()) }
    }

    /// The hull of `result` on the negative and on the positive members.
    fn by_sign(self, result: impl Fn(Self) -> Self) -> Self {
        let sides = [self.intersect(Self::at_most(-1)), self.intersect(Self::at_least(1))];
        sides.into_iter().filter(|side| !side.is_empty()).map(result).fold(Self::EMPTY, Self::hull)
    }

    fn over_corners(self, other: Self, result: impl Fn(i128, i128) -> i128) -> Self {
        let corners = [
            result(self.low, other.low),
            result(self.low, other.high),
            result(self.high, other.low),
            result(self.high, other.high),
        ];
        corners.into_iter().map(Self::only).fold(Self::EMPTY, Self::hull)
    }
}

/// `i128::MIN` has no negation, so it is never held.
const fn finite_or_infinity(value: i128) -> i128 {
    if value == i128::MIN { -INFINITY } else { value }
}

/// Rounded down. `divisor` is not zero.
fn quotient(dividend: i128, divisor: i128) -> i128 {
    if dividend.abs() == INFINITY {
        return dividend * divisor.signum();
    }
    (dividend * divisor.signum()).div_euclid(divisor.abs())
}

/// Neither may be negative.
pub fn power(base: i128, exponent: i128) -> i128 {
    Operator::Power.apply(base, exponent).unwrap_or(INFINITY)
}

/// The greatest member of `range` for which `holds` is true, given that it is true up to some point.
pub fn last_where(range: Interval, mut holds: impl FnMut(i128) -> bool) -> Option<i128> {
    if range.is_empty() || !holds(range.low) {
        return None;
    }
    let Interval { mut low, mut high } = range;
    while low < high {
        let middle = low.midpoint(high).max(low + 1);
        if holds(middle) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    Some(low)
}
