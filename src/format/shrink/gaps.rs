//! Which of some things, numbered from 0, are taken out.

use std::ops::Range;

pub struct Gaps {
    /// In rising order, each with the number of things taken out before it.
    runs: Vec<(Range<u64>, u64)>,
}

impl Gaps {
    pub fn one(run: Range<u64>) -> Self {
        Self { runs: vec![(run, 0)] }
    }

    pub fn of(things: &[u64]) -> Self {
        let mut things = things.to_vec();
        things.sort_unstable();
        Self { runs: (0..).zip(things).map(|(before, thing)| (thing..thing + 1, before)).collect() }
    }

    fn last_run_from(&self, thing: u64) -> Option<&(Range<u64>, u64)> {
        self.runs[..self.runs.partition_point(|(run, _)| run.start <= thing)].last()
    }

    pub fn contains(&self, thing: u64) -> bool {
        self.last_run_from(thing).is_some_and(|(run, _)| thing < run.end)
    }

    /// The thing's new number. One that is taken out gets that of the next that is left.
    pub fn renumbered(&self, thing: u64) -> u64 {
        let gone = self
            .last_run_from(thing)
            .map_or(0, |(run, before)| before + thing.min(run.end) - run.start);
        thing - gone
    }
}
