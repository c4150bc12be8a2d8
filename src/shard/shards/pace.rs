//! How long the solver takes, and so how many cases a shard should have. Times are in seconds.

use std::time::Duration;

/// Starting a process costs gridjudge about this much, even if the solver starts at once.
const MIN_START: f64 = 0.0015;
/// A shard's work lasts between so many process starts: enough to hide one, and little to lose.
const MIN_STARTS_OF_WORK: f64 = 15.0;
const MAX_STARTS_OF_WORK: f64 = 100.0;
const AIMED_SHARDS_PER_PROCESS: f64 = 8.0;
/// Holds however wrong the measurements are, as they are when runs wait in a cluster's queue.
const MAX_SHARDS_PER_PROCESS: u64 = 64;
/// Less work than this share of a process start is lost in the noise.
const NOISE: f64 = 0.05;
const AIMED_OUTPUT_BYTES: f64 = (8 << 20) as f64;
const MAX_OUTPUT_BYTES: f64 = (64 << 20) as f64;
/// A shard is overdue at this many times its expected length, plus the slack.
const OVERDUE_FACTOR: f64 = 2.5;
const OVERDUE_SLACK: f64 = 0.03;
/// Runs of one case cannot tell a slow start from a heavy case. A run of this many can.
const TELLING_CASES: u64 = 3;

#[derive(Clone, Debug)]
pub struct Pace {
    processes: u64,
    /// How many times longer a run may take when all the processes share this machine.
    crowding: f64,
    time_limit: f64,
    quickest_run: f64,
    /// The least time for each case of any run, its start included.
    quickest_case: f64,
    most_cases: u64,
    /// Each run counts half as much as the one after it.
    recent: Totals,
    all: Totals,
}

#[derive(Clone, Copy, Debug, Default)]
struct Totals {
    runs: f64,
    cases: f64,
    seconds: f64,
    output_bytes: f64,
}

impl Totals {
    fn add(&mut self, kept_share: f64, run: Self) {
        self.runs = self.runs * kept_share + run.runs;
        self.cases = self.cases * kept_share + run.cases;
        self.seconds = self.seconds * kept_share + run.seconds;
        self.output_bytes = self.output_bytes * kept_share + run.output_bytes;
    }

    fn work(&self, start: f64) -> f64 {
        (self.seconds - self.runs * start).max(self.runs * start * NOISE)
    }

    fn per_case(&self, start: f64) -> f64 {
        self.work(start) / self.cases.max(1.0)
    }
}

impl Pace {
    pub fn new(processes: usize, crowding: f64, time_limit: Option<Duration>) -> Self {
        Self {
            processes: processes as u64,
            crowding,
            time_limit: time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64()),
            quickest_run: f64::MAX,
            quickest_case: f64::MAX,
            most_cases: 0,
            recent: Totals::default(),
            all: Totals::default(),
        }
    }

    pub fn record(&mut self, cases: u64, wall: Duration, output_bytes: u64) {
        let seconds = wall.as_secs_f64();
        self.quickest_run = self.quickest_run.min(seconds);
        self.quickest_case = self.quickest_case.min(seconds / cases as f64);
        self.most_cases = self.most_cases.max(cases);
        let run =
            Totals { runs: 1.0, cases: cases as f64, seconds, output_bytes: output_bytes as f64 };
        self.recent.add(0.5, run);
        self.all.add(1.0, run);
    }

    /// What a process costs before its first case: the quickest run, less one quick case.
    pub fn start(&self) -> f64 {
        (self.quickest_run - self.quickest_case).max(MIN_START)
    }

    pub fn per_case(&self) -> f64 {
        self.recent.per_case(self.start())
    }

    /// The time that has gone into cases so far.
    pub fn work_done(&self) -> f64 {
        self.all.work(self.start())
    }

    pub fn expected(&self, cases: u64) -> f64 {
        self.start() + cases as f64 * self.per_case()
    }

    /// A shard that has run this long hides heavy cases, which should not share a process.
    pub fn is_overdue(&self, cases: u64, elapsed: Duration) -> bool {
        let patience = (OVERDUE_FACTOR * self.expected(cases) + OVERDUE_SLACK) * self.crowding;
        elapsed.as_secs_f64() > patience
    }

    /// Into how many pieces to cut a shard that was ended: their starts cost about what was lost.
    pub fn pieces_after(&self, lost: Duration) -> u64 {
        ((lost.as_secs_f64() / self.start()) as u64).clamp(4, 32).max(self.processes)
    }

    /// The size of shard that suits the solver, in a file of about `total` cases.
    pub fn shard_cases(&self, total: u64) -> u64 {
        if self.most_cases == 0 {
            return 1;
        }
        let start = self.start();
        let per_case = self.per_case();
        let all_work = self.all.per_case(start) * total as f64;
        let share = all_work / (self.processes as f64 * AIMED_SHARDS_PER_PROCESS);
        let least_work = MIN_STARTS_OF_WORK * start * self.crowding;
        let work = share.clamp(least_work, MAX_STARTS_OF_WORK * start * self.crowding);

        let output_per_case = (self.recent.output_bytes / self.recent.cases).max(1.0);
        let by_output = (AIMED_OUTPUT_BYTES / output_per_case).max(least_work / per_case);
        let mut cases = (work / per_case).min(by_output) as u64;
        cases = cases.max(total / (self.processes * MAX_SHARDS_PER_PROCESS));
        if self.most_cases < TELLING_CASES {
            cases = cases.max(TELLING_CASES);
        }
        let within_time_limit = (self.time_limit - start) / (2.0 * per_case);
        let within_output = MAX_OUTPUT_BYTES / output_per_case;
        cases.min(within_time_limit.min(within_output) as u64).max(1)
    }

    /// The most that one shard may take of the cases that are left, so that all end together.
    pub fn fair_share(&self, left: u64, total: u64) -> u64 {
        let worth_a_process = (2.0 * self.start() * self.crowding / self.per_case()) as u64;
        let least = worth_a_process.min(total.div_ceil(self.processes));
        left.div_ceil(2 * self.processes).max(least)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sizes of the shards of `total` equal cases, when each is measured before the next is cut.
    fn shards(processes: usize, start: f64, per_case: f64, total: u64) -> Vec<u64> {
        let mut pace = Pace::new(processes, 1.0, None);
        let mut sizes = Vec::new();
        let mut left = total;
        while left > 0 {
            let cases = pace.shard_cases(total).min(pace.fair_share(left, total)).min(left);
            pace.record(cases, Duration::from_secs_f64(start + per_case * cases as f64), cases);
            sizes.push(cases);
            left -= cases;
        }
        sizes
    }

    #[test]
    fn tiny_cases_share_processes() {
        assert!(shards(2, 0.001, 2e-7, 6_000_000).len() < 60);
        assert!(shards(64, 1.0, 2e-7, 6_000_000).len() < 70);
        assert!(shards(2, 0.1, 1e-6, 100).len() < 10);
    }

    #[test]
    fn heavy_cases_do_not() {
        let sizes = shards(2, 0.001, 1.0, 100);
        assert!(sizes[2..].iter().all(|&cases| cases == 1), "{sizes:?}");
        assert!(shards(64, 1.0, 0.5, 100).iter().all(|&cases| cases <= 2));
    }

    #[test]
    fn a_shard_is_overdue_only_well_after_its_time() {
        let mut pace = Pace::new(2, 1.0, None);
        pace.record(1, Duration::from_millis(11), 0);
        pace.record(10, Duration::from_millis(101), 0);
        assert!(!pace.is_overdue(10, Duration::from_millis(200)));
        assert!(pace.is_overdue(10, Duration::from_millis(400)));
    }
}
