//! How the values of one name compare with those of a name that is read before it.
//!
//! To tell a rule from chance, each value is also compared with the *stale* value that the other name
//! had before. If `u <= n` holds only since all `u` are small and all `n` large, it holds then too.

use crate::base::Extremes;

/// The latest values of a name.
#[derive(Clone, Copy, Default)]
pub struct Recent {
    pub value: Option<i64>,
    pub stale: Option<i64>,
    /// How often the name has been read.
    pub reads: u64,
}

/// Counts something at most once for each value that the earlier name is given.
#[derive(Clone, Copy, Default)]
pub struct Occasions {
    pub count: u64,
    last_read: u64,
}

impl Occasions {
    fn add_if(&mut self, happens: bool, read: u64) {
        if happens && self.last_read != read {
            *self = Self { count: self.count + 1, last_read: read };
        }
    }
}

#[derive(Clone)]
pub struct Pair {
    pub earlier: usize,
    /// The later value less the earlier one.
    pub gaps: Extremes<i64>,
    pub was_equal: bool,
    /// The later token has always had the earlier value as its length.
    pub is_length: bool,
    /// How often the later value was above the stale one, below it and equal to it.
    pub above_stale: Occasions,
    pub below_stale: Occasions,
    pub equals_stale: Occasions,
    pub length_is_not_stale: Occasions,
    /// The greatest value that the earlier name had when the gap was at its greatest.
    pub bound_when_nearest: i64,
}

impl Pair {
    pub fn new(earlier: usize) -> Self {
        Self {
            earlier,
            gaps: Extremes::default(),
            was_equal: false,
            is_length: true,
            above_stale: Occasions::default(),
            below_stale: Occasions::default(),
            equals_stale: Occasions::default(),
            length_is_not_stale: Occasions::default(),
            bound_when_nearest: 0,
        }
    }

    /// Gives whether some rule could still hold between the two.
    pub fn add(&mut self, value: Option<i64>, length: i64, earlier: Recent) -> bool {
        let Some(bound) = earlier.value else { return false };
        self.is_length &= length == bound;
        self.length_is_not_stale
            .add_if(earlier.stale.is_some_and(|stale| stale != length), earlier.reads);
        let Some(value) = value else { return self.is_length };
        let gap = value.saturating_sub(bound);
        if (gap, bound) > (self.gaps.greatest, self.bound_when_nearest) {
            self.bound_when_nearest = bound;
        }
        self.gaps.add(gap);
        self.was_equal |= gap == 0;
        if let Some(stale) = earlier.stale {
            self.above_stale.add_if(value > stale, earlier.reads);
            self.below_stale.add_if(value < stale, earlier.reads);
            self.equals_stale.add_if(value == stale, earlier.reads);
        }
        self.is_length || !self.was_equal || self.gaps.least >= 0 || self.gaps.greatest <= 0
    }
}
