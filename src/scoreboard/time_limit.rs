//! Choosing a time limit, and how much room it leaves on each side.

use std::time::Duration;

use super::board::Entrant;
use super::run::Run;
use crate::base::shown;

#[derive(Clone, Copy)]
pub struct TimeRules {
    /// With none, the suggested one is used.
    pub limit: Option<Duration>,
    /// The limit should be this many times the slowest run that must be in time.
    pub room_below: f64,
    /// A solution that is too slow should take this many times the limit.
    pub room_above: f64,
    /// A suggested limit is a multiple of this.
    pub resolution: Duration,
    /// The longest that a run may take while the limit is unknown.
    pub patience: Duration,
    /// Judges hold only CPU time to the limit.
    pub counts_wall_time: bool,
}

impl Default for TimeRules {
    fn default() -> Self {
        Self {
            limit: None,
            room_below: 2.0,
            room_above: 2.0,
            resolution: Duration::from_secs(1),
            patience: Duration::from_secs(10),
            counts_wall_time: true,
        }
    }
}

/// A run that bounds the limit.
#[derive(Clone, Copy)]
pub struct Bound {
    /// Its places among the entrants and the tests.
    pub solution: usize,
    pub test: usize,
    pub time: Duration,
    pub was_cut_off: bool,
}

pub struct Timing {
    pub rules: TimeRules,
    pub limit: Duration,
    pub suggested: Option<Duration>,
    /// The slowest run that must be in time.
    pub below: Option<Bound>,
    /// Of the solutions that must be too slow, the slowest run of the fastest.
    pub above: Option<Bound>,
}

impl TimeRules {
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = times(slowest, self.room_below).div_duration_f64(self.resolution).ceil();
        times(self.resolution, steps.max(1.0))
    }
}

/// A package chooses the factors, so the product may be past any time.
pub fn times(time: Duration, factor: f64) -> Duration {
    Duration::try_from_secs_f64(time.as_secs_f64() * factor).unwrap_or(Duration::MAX)
}

impl Timing {
    /// `runs` is by solution, and then by test.
    pub fn new(
        rules: TimeRules,
        limit: Duration,
        entrants: &[&Entrant],
        runs: &[Vec<Option<&Run>>],
    ) -> Self {
        let mut slow_ones = Vec::new();
        for (solution, entrant) in entrants.iter().enumerate() {
            let sets = entrant.expectation.slow_on.iter();
            slow_ones.extend(
                sets.filter_map(|set| slowest(solution, &runs[solution], |test| set.has(test))),
            );
        }
        let above = slow_ones.into_iter().min_by_key(|bound| (bound.was_cut_off, bound.time));
        let below = slowest_in_time(entrants, runs);
        Self {
            rules,
            limit,
            suggested: below.map(|bound| rules.limit_for(bound.time)),
            below,
            above,
        }
    }

    /// On each side that has less room than the rules ask for.
    pub fn warnings(&self, entrants: &[&Entrant]) -> Vec<String> {
        let TimeRules { room_below, room_above, .. } = self.rules;
        let name = |bound: Bound| shown(&entrants[bound.solution].path);
        let tight_below = self.below.filter(|bound| times(bound.time, room_below) > self.limit);
        let tight_above = self.above.filter(|bound| {
            !bound.was_cut_off && (self.limit..times(self.limit, room_above)).contains(&bound.time)
        });
        let below = tight_below.map(|bound| {
            format!("the time limit is less than {room_below} times the time of {}", name(bound))
        });
        let above = tight_above.map(|bound| {
            format!("{} takes less than {room_above} times the time limit", name(bound))
        });
        below.into_iter().chain(above).collect()
    }
}

/// The slowest run that must be in time. A solution that was cut off has failed, and sets no limit.
pub fn slowest_in_time(entrants: &[&Entrant], runs: &[Vec<Option<&Run>>]) -> Option<Bound> {
    let of_each = entrants.iter().enumerate().filter_map(|(solution, entrant)| {
        slowest(solution, &runs[solution], |test| entrant.expectation.is_quick_on(test))
    });
    of_each.filter(|bound| !bound.was_cut_off).max_by_key(|bound| bound.time)
}

pub fn slowest(
    solution: usize,
    runs: &[Option<&Run>],
    counts: impl Fn(usize) -> bool,
) -> Option<Bound> {
    let bounds = runs.iter().enumerate().rev().filter_map(|(test, run)| {
        let run = run.filter(|run| counts(test) && !run.is_untimed)?;
        Some(Bound { solution, test, time: run.shown_time(), was_cut_off: run.was_cut_off })
    });
    bounds.max_by_key(|bound| (bound.was_cut_off, bound.time))
}
