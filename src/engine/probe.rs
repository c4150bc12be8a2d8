//! Timing the stages. A probe fires once a block or batch, never once a case, and only when profiling.

use std::ops::Range;
use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Read,
    Parse,
    Frame,
    Solve,
    Write,
    /// The profiler's own counting, which runs inside `Solve`.
    #[cfg(feature = "cli")]
    Tally,
}

pub trait Probe: Sync {
    /// A stream's reader is one more thread, after the workers.
    fn start(&self, threads: usize, reads_in_order: bool);

    /// The work began at `start`, and has just ended.
    fn record(&self, thread: usize, stage: Stage, start: Instant, cases: Range<u64>);
}

/// Runs `work`, and records it if there is a probe.
#[inline]
pub fn timed<T>(
    probe: Option<&dyn Probe>,
    thread: usize,
    stage: Stage,
    work: impl FnOnce() -> T,
) -> T {
    timed_on_cases(probe, thread, stage, 0..0, work)
}

#[inline]
pub fn timed_on_cases<T>(
    probe: Option<&dyn Probe>,
    thread: usize,
    stage: Stage,
    cases: Range<u64>,
    work: impl FnOnce() -> T,
) -> T {
    let started = probe.map(|probe| (probe, Instant::now()));
    let result = work();
    if let Some((probe, start)) = started {
        probe.record(thread, stage, start, cases);
    }
    result
}
