//! Finding the slowest cases without a process for each.
//!
//! The cases are timed in groups of equal size. The slowest groups are cut up and timed again,
//! until they are single cases. A file of few cases starts there.

use std::ops::Range;

use super::figures::{TimedCase, sort_slowest_first};
use super::stopwatch::{Clock, least_seconds};
use crate::base::{Failure, escape, first_chars};
use crate::engine::ordered;
use crate::shard::{Context, RunEnd};

/// A round's process starts may cost as much as the whole run, or this many seconds.
const ROUND_SECONDS: f64 = 2.0;
const MIN_RUNS_PER_ROUND: u64 = 32;
const MAX_RUNS_PER_ROUND: u64 = 256;
/// Only the first round has to cover every case.
const MAX_RUNS_PER_LATER_ROUND: u64 = 128;
/// So many of the slowest are looked into, and timed again at the end.
const FOLLOWED: usize = 8;
const FIRST_LINE_CHARS: usize = 24;

pub struct CaseTimer<'a> {
    pub context: &'a Context<'a>,
    pub clock: Clock,
    pub start_seconds: f64,
}

struct Group {
    cases: Range<u64>,
    seconds: f64,
}

impl CaseTimer<'_> {
    /// There is no time for cases that fail without the others.
    fn seconds_for(&self, cases: Range<u64>) -> Result<Option<f64>, Failure> {
        let run = self.context.run_range(cases, self.context.pool.launch(&|_| false))?;
        let seconds = (self.clock.seconds(&run.usage) - self.start_seconds).max(0.0);
        Ok((run.end == RunEnd::Done).then_some(seconds))
    }

    /// Times the ranges side by side, and gives them the slowest first.
    fn time_all(
        &self,
        ranges: Vec<Range<u64>>,
        time: impl Fn(Range<u64>) -> Result<Option<f64>, Failure> + Sync,
    ) -> Result<Vec<Group>, Failure> {
        let time_group = |cases: Range<u64>| -> Result<_, Failure> {
            Ok(time(cases.clone())?.map(|seconds| Group { cases, seconds }))
        };
        let timed =
            ordered::try_map(self.context.settings.processes, ranges.into_iter(), time_group)?;
        let mut groups: Vec<Group> = timed.into_iter().flatten().collect();
        groups.sort_by(|one, other| other.seconds.total_cmp(&one.seconds));
        Ok(groups)
    }

    pub fn describe(&self, case: u64, seconds: f64) -> Result<TimedCase, Failure> {
        let cases =
            self.context.intake.spool.load_case(case).map_err(Failure::of_temporary_file)?;
        let text = cases.get(0).text;
        let line = text.trim_ascii_start().split(|&byte| byte == b'\n').next().unwrap_or_default();
        let shown = first_chars(line, FIRST_LINE_CHARS);
        let first_line = escape(shown) + if shown.len() < line.len() { "..." } else { "" };
        Ok(TimedCase { case, seconds, size: text.len() as u64, first_line: Some(first_line) })
    }
}

/// The cases that were timed alone, the slowest first.
pub fn find_slowest(
    timer: &CaseTimer,
    cases: u64,
    whole_seconds: f64,
) -> Result<Vec<TimedCase>, Failure> {
    let affordable_runs = (whole_seconds.max(ROUND_SECONDS) / timer.start_seconds) as u64;
    let runs = affordable_runs.clamp(MIN_RUNS_PER_ROUND, MAX_RUNS_PER_ROUND);
    let pieces_of_a_group = runs.min(MAX_RUNS_PER_LATER_ROUND) / FOLLOWED as u64;
    let mut timed = Vec::new();
    let mut ranges = cut(1..cases + 1, runs);
    while !ranges.is_empty() {
        let groups = timer.time_all(ranges, |cases| timer.seconds_for(cases))?;
        ranges = Vec::new();
        for (rank, Group { cases, seconds }) in groups.into_iter().enumerate() {
            if cases.end - cases.start == 1 {
                timed.push(timer.describe(cases.start, seconds)?);
            } else if rank < FOLLOWED {
                ranges.extend(cut(cases, pieces_of_a_group));
            }
        }
    }
    retime_the_slowest(timer, &mut timed)?;
    Ok(timed)
}

/// One time may be a disturbance. So the slowest are timed again, and then those that replace them.
fn retime_the_slowest(timer: &CaseTimer, timed: &mut [TimedCase]) -> Result<(), Failure> {
    const ROUNDS: usize = 2;
    const TRUSTED_SECONDS: f64 = 1.0;
    let mut retimed = Vec::new();
    for _ in 0..ROUNDS {
        sort_slowest_first(timed);
        let slowest = timed.iter().take(FOLLOWED);
        let doubted =
            slowest.filter(|case| case.seconds < TRUSTED_SECONDS && !retimed.contains(&case.case));
        let ranges = doubted.map(|case| case.case..case.case + 1).collect();
        let least = |cases: Range<u64>| least_seconds(|| timer.seconds_for(cases.clone()));
        for group in timer.time_all(ranges, least)? {
            retimed.push(group.cases.start);
            for case in timed.iter_mut().filter(|case| case.case == group.cases.start) {
                case.seconds = case.seconds.min(group.seconds);
            }
        }
    }
    sort_slowest_first(timed);
    Ok(())
}

/// Up to so many ranges, whose lengths differ by one at most.
fn cut(cases: Range<u64>, pieces: u64) -> Vec<Range<u64>> {
    let count = cases.end - cases.start;
    let pieces = pieces.min(count);
    let boundary = |piece| cases.start + count * piece / pieces;
    (0..pieces).map(|piece| boundary(piece)..boundary(piece + 1)).collect()
}
