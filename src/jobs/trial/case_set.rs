//! Some of an input's cases.

use std::fmt;
use std::ops::{Range, RangeInclusive};

/// Case numbers, counted from 1, as rising ranges that do not touch.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseSet(Vec<RangeInclusive<u64>>);

impl CaseSet {
    pub fn only(case: u64) -> Self {
        Self(vec![case..=case])
    }

    /// The cases from the first to `last`.
    pub fn through(last: u64) -> Self {
        Self(vec![1..=last])
    }

    pub fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.0
    }

    pub fn len(&self) -> u64 {
        self.0.iter().map(|range| range.end() + 1 - range.start()).sum()
    }

    pub fn contains(&self, case: u64) -> bool {
        let index = self.0.partition_point(|range| *range.end() < case);
        self.0.get(index).is_some_and(|range| range.contains(&case))
    }

    /// The set without its members at `places`, which count from 0.
    pub fn without(&self, places: Range<u64>) -> Self {
        let mut ranges = Vec::new();
        let mut members_before = 0;
        for range in &self.0 {
            let len = range.end() + 1 - range.start();
            let case_at =
                |place: u64| range.start() + place.saturating_sub(members_before).min(len);
            let before = *range.start()..=case_at(places.start) - 1;
            let after = case_at(places.end)..=*range.end();
            ranges.extend([before, after].into_iter().filter(|part| !part.is_empty()));
            members_before += len;
        }
        Self(ranges)
    }
}

/// As `extract --case` takes it, such as `3,5..7`.
impl fmt::Display for CaseSet {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, range) in self.0.iter().enumerate() {
            let comma = if index > 0 { "," } else { "" };
            write!(formatter, "{comma}{}", range.start())?;
            if range.end() > range.start() {
                write!(formatter, "..{}", range.end())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_are_dropped_by_their_place() {
        let set = CaseSet::through(10).without(1..4);
        assert_eq!(set.to_string(), "1,5..10");
        assert_eq!(set.without(0..2).to_string(), "6..10");
        assert_eq!(set.without(2..6).to_string(), "1,5,10");
        assert_eq!(set.len(), 7);
        assert!(set.contains(5) && !set.contains(4) && !set.contains(11));
    }
}
