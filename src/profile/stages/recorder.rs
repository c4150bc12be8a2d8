//! Keeping what the engine's probes report.

use std::ops::Range;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::engine::probe::{Probe, Stage};

/// A trace keeps this many spans, so that a long run does not grow memory. Totals count them all.
const MAX_SPANS: usize = 250_000;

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

pub struct Recorder {
    pub origin: Instant,
    pub timings: Mutex<Timings>,
}

impl Probe for Recorder {
    fn start(&self, threads: usize, reads_in_order: bool) {
        let totals = vec![Default::default(); threads + usize::from(reads_in_order)];
        *self.timings.lock() = Timings { totals, reads_in_order, ..Timings::default() };
    }

    fn record(&self, thread: usize, stage: Stage, start: Instant, cases: Range<u64>) {
        let length = start.elapsed();
        let mut timings = self.timings.lock();
        timings.totals[thread][stage as usize] += length;
        if timings.spans.len() < MAX_SPANS {
            timings.spans.push(TimedSpan {
                thread,
                stage,
                start: start - self.origin,
                length,
                cases,
            });
        } else {
            timings.spans_dropped += 1;
        }
    }
}
