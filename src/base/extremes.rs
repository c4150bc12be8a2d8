//! The least and the greatest of some numbers.

/// By default it is of no numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extremes<T> {
    pub least: T,
    pub greatest: T,
}

impl Default for Extremes<i64> {
    fn default() -> Self {
        Self { least: i64::MAX, greatest: i64::MIN }
    }
}

impl Default for Extremes<i128> {
    fn default() -> Self {
        Self { least: i128::MAX, greatest: i128::MIN }
    }
}

#[cfg(feature = "cli")]
impl<T: Copy + Ord> Extremes<T> {
    pub fn is_empty(self) -> bool {
        self.least > self.greatest
    }

    pub fn add(&mut self, value: T) {
        self.merge(Self { least: value, greatest: value });
    }

    pub fn merge(&mut self, other: Self) {
        self.least = self.least.min(other.least);
        self.greatest = self.greatest.max(other.greatest);
    }
}
