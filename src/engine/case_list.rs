//! A choice of cases, as in `--case 3,5..7,38..`.

use std::fmt;
#[cfg(feature = "cli")]
use std::ops::Range;
use std::ops::RangeInclusive;
use std::str::FromStr;

#[cfg(feature = "cli")]
use super::run::Summary;
#[cfg(feature = "cli")]
use crate::Error;
#[cfg(feature = "cli")]
use crate::base::counted;
use crate::base::range_ends;

/// Ranges of case numbers, rising and apart. One that ends in `u64::MAX` runs to the last case.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseList {
    ranges: Vec<RangeInclusive<u64>>,
    greatest_named: u64,
}

impl CaseList {
    pub fn new(mut ranges: Vec<RangeInclusive<u64>>) -> Self {
        let named = ranges.iter().flat_map(|range| [*range.start(), *range.end()]);
        let greatest_named = named.filter(|&case| case != u64::MAX).max().unwrap_or(u64::MAX);
        ranges.sort_by_key(|range| *range.start());
        let mut merged: Vec<RangeInclusive<u64>> = Vec::new();
        for range in ranges {
            match merged.last_mut() {
                Some(last) if range.start() <= last.end() => {
                    *last = *last.start()..=*last.end().max(range.end());
                }
                _ => merged.push(range),
            }
        }
        Self { ranges: merged, greatest_named }
    }

    pub fn contains(&self, case: u64) -> bool {
        self.range_from(case).is_some_and(|range| range.contains(&case))
    }

    /// The end of the run of cases from `case` that are all chosen, or all not.
    pub fn last_alike(&self, case: u64) -> u64 {
        match self.range_from(case) {
            Some(range) if range.contains(&case) => *range.end(),
            Some(range) => range.start() - 1,
            None => u64::MAX,
        }
    }

    /// The first range that does not end before `case`.
    fn range_from(&self, case: u64) -> Option<&RangeInclusive<u64>> {
        self.ranges.get(self.ranges.partition_point(|range| *range.end() < case))
    }

    /// Reading can stop after this case.
    pub fn last(&self) -> u64 {
        self.ranges.last().map_or(0, |range| *range.end())
    }
}

#[cfg(feature = "cli")]
impl CaseList {
    pub fn only(case: u64) -> Self {
        Self::new(vec![case..=case])
    }

    /// The cases from the first to `last`.
    pub fn through(last: u64) -> Self {
        Self::new(vec![1..=last])
    }

    pub fn ranges(&self) -> &[RangeInclusive<u64>] {
        &self.ranges
    }

    pub fn len(&self) -> u64 {
        self.count_among(u64::MAX)
    }

    /// The input must have at least this many cases.
    pub fn greatest_named(&self) -> u64 {
        self.greatest_named
    }

    /// How many are chosen from an input of `cases` cases.
    pub fn count_among(&self, cases: u64) -> u64 {
        let in_range =
            |range: &RangeInclusive<u64>| cases.min(*range.end()).saturating_sub(range.start() - 1);
        self.ranges.iter().map(in_range).sum()
    }

    /// The list without its members at `places`, which count from 0. It must have an end.
    pub fn without(&self, places: Range<u64>) -> Self {
        let mut ranges = Vec::new();
        let mut members_before = 0;
        for range in &self.ranges {
            let len = range.end() + 1 - range.start();
            let case_at =
                |place: u64| range.start() + place.saturating_sub(members_before).min(len);
            let before = *range.start()..=case_at(places.start) - 1;
            let after = case_at(places.end)..=*range.end();
            ranges.extend([before, after].into_iter().filter(|part| !part.is_empty()));
            members_before += len;
        }
        Self::new(ranges)
    }
}

/// As `extract --case` takes it, such as `3,5..7`.
impl fmt::Display for CaseList {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for (index, range) in self.ranges.iter().enumerate() {
            let comma = if index > 0 { "," } else { "" };
            write!(formatter, "{comma}{}", range.start())?;
            if range.end() > range.start() {
                write!(formatter, "..{}", range.end())?;
            }
        }
        Ok(())
    }
}

impl FromStr for CaseList {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ranges: Option<Vec<_>> = text.split(',').map(parse_range).collect();
        ranges
            .map(Self::new)
            .ok_or("expected cases from 1 up, such as `3`, `3..7`, `38..` or `3,5..7`")
    }
}

fn parse_range(text: &str) -> Option<RangeInclusive<u64>> {
    let (first, last) = range_ends(text);
    let first = first.parse().ok()?;
    let last = if last.is_empty() { u64::MAX } else { last.parse().ok()? };
    (1 <= first && first <= last).then_some(first..=last)
}

#[cfg(feature = "cli")]
pub fn no_such_case(case: u64, summary: &Summary) -> Error {
    let warnings: String = summary.warnings.iter().map(|warning| format!(" ({warning})")).collect();
    Error::Usage(format!(
        "there is no case {case}: the input has {}{warnings}",
        counted(summary.cases, "case")
    ))
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_sorted_and_merged() {
        let list: CaseList = "9..,5..7,3,6,11".parse().unwrap();
        let chosen: Vec<u64> = (1..=12).filter(|&case| list.contains(case)).collect();
        assert_eq!(chosen, [3, 5, 6, 7, 9, 10, 11, 12]);
        assert_eq!(list.count_among(12), 8);
        assert_eq!(list.greatest_named(), 11);
        for bad in ["", "0", "3..2", "..4", "1,", "x"] {
            assert!(bad.parse::<CaseList>().is_err(), "{bad}");
        }
    }

    #[test]
    fn members_are_dropped_by_their_place() {
        let set = CaseList::through(10).without(1..4);
        assert_eq!(set.to_string(), "1,5..10");
        assert_eq!(set.without(0..2).to_string(), "6..10");
        assert_eq!(set.without(2..6).to_string(), "1,5,10");
        assert_eq!(set.len(), 7);
        assert!(set.contains(5) && !set.contains(4) && !set.contains(11));
    }
}
