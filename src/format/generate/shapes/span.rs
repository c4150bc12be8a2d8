//! A range of values that a column can hold.

use crate::base::Random;
use crate::format::generate::ranges::interval::Interval;

/// It is never empty.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Span {
    pub low: i64,
    pub high: i64,
}

impl Span {
    #[inline]
    pub const fn new(low: i64, high: i64) -> Self {
        Self { low, high }
    }

    /// `None` if the interval is empty, or goes past 64 bits.
    #[inline]
    pub fn of(range: Interval) -> Option<Self> {
        let span = Self::new(range.low.try_into().ok()?, range.high.try_into().ok()?);
        (span.low <= span.high).then_some(span)
    }

    /// One less than the number of its members.
    #[inline]
    pub fn width(self) -> u64 {
        self.high.abs_diff(self.low)
    }

    #[inline]
    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    /// The member that lies `fraction / 2^64` of the way up.
    #[inline]
    pub fn at(self, fraction: u64) -> i64 {
        let offset = (u128::from(fraction) * (u128::from(self.width()) + 1)) >> 64;
        self.low.wrapping_add_unsigned(offset as u64)
    }

    #[inline]
    pub fn draw(self, random: &mut Random) -> i64 {
        self.at(random.word())
    }

    /// The member that is closest to `value`.
    #[inline]
    pub fn nearest(self, value: i64) -> i64 {
        value.min(self.high).max(self.low)
    }

    /// The members that are closest to those from `low` to `high`.
    pub fn part(self, low: i64, high: i64) -> Self {
        Self::new(self.nearest(low), self.nearest(high))
    }

    /// The members within `reach` of the one that is closest to `centre`.
    pub fn around(self, centre: i64, reach: u64) -> Self {
        let centre = self.nearest(centre);
        self.part(centre.saturating_sub_unsigned(reach), centre.saturating_add_unsigned(reach))
    }

    /// A member of which each number of binary digits is as likely as any other.
    pub fn draw_any_magnitude(self, random: &mut Random) -> i64 {
        let bits = (self.width() | 1).ilog2() as usize + 1;
        self.around(0, u64::MAX >> (63 - random.below(bits))).draw(random)
    }
}
