//! Timing the stages. A probe fires once a block or batch, never once a case, and only when profiling.

use std::ops::Range;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// A trace keeps this many spans, so that a long run does not grow memory. Totals count them all.
const MAX_SPANS: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
    Read,
    Parse,
    Frame,
    Solve,
    Write,
    /// The profiler's own counting, which runs inside `Solve`.
    Tally,
}

#[derive(Clone, Debug)]
pub struct TimedSpan {
    pub thread: usize,
    pub stage: Stage,
    pub start: Duration,
    pub length: Duration,
    /// The cases worked on. It is empty for the stages that work on blocks.
    pub cases: Range<u64>,
}

#[derive(Debug, Default)]
pub struct Timings {
    /// For each thread, the time in each stage. A stream's reader comes after the workers.
    pub totals: Vec<[Duration; 6]>,
    pub spans: Vec<TimedSpan>,
    pub spans_dropped: u64,
    /// Whether one thread had to do all the reading.
    pub reads_in_order: bool,
}

#[derive(Debug)]
pub struct Probe {
    pub origin: Instant,
    pub timings: Mutex<Timings>,
}

/// Runs `work`, and records it if there is a probe.
#[inline]
pub fn timed<T>(probe: Option<&Probe>, thread: usize, stage: Stage, work: impl FnOnce() -> T) -> T {
    timed_on_cases(probe, thread, stage, 0..0, work)
}

#[inline]
pub fn timed_on_cases<T>(
    probe: Option<&Probe>,
    thread: usize,
    stage: Stage,
    cases: Range<u64>,
    work: impl FnOnce() -> T,
) -> T {
    let started = probe.map(|probe| (probe, Instant::now()));
    let result = work();
    if let Some((probe, start)) = started {
        probe.record(TimedSpan {
            thread,
            stage,
            start: start - probe.origin,
            length: start.elapsed(),
            cases,
        });
    }
    result
}

impl Probe {
    pub(super) fn start(&self, threads: usize, reads_in_order: bool) {
        let totals = vec![Default::default(); threads + usize::from(reads_in_order)];
        *self.timings.lock() = Timings { totals, reads_in_order, ..Timings::default() };
    }

    fn record(&self, span: TimedSpan) {
        let mut timings = self.timings.lock();
        timings.totals[span.thread][span.stage as usize] += span.length;
        if timings.spans.len() < MAX_SPANS {
            timings.spans.push(span);
        } else {
            timings.spans_dropped += 1;
        }
    }
}
