//! Brakes on the schedule, for programs that are slow on larger inputs.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use super::schedule::LARGEST_SCALE;
use crate::cases::generate::InputOrder;

/// An input gets no more cases than fit in this time, or in this part of the time limit.
const WANTED_TIME: Duration = Duration::from_millis(250);
const PART_OF_LIMIT: u32 = 4;
/// A scale that is slow even so is passed over for this many times as long as it took.
const REST_FACTOR: u32 = 8;
/// The reference may take this many times as long as the quickest trial, and this much more.
const REFERENCE_FACTOR: u32 = 4;
const SPARE_REFERENCE_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Brakes {
    /// So that many cases in one input do not by themselves make a time-out.
    longest_wanted: Duration,
    brakes: BTreeMap<u64, Brake>,
    /// From each of these scales on, inputs are too large.
    too_large: BTreeSet<u64>,
    /// From this scale on, the reference is too slow to ask.
    pub unanswered: Option<u64>,
    /// The quickest trial so far, which is mostly the programs' start.
    quickest: Option<Duration>,
}

#[derive(Clone, Copy, Default)]
struct Brake {
    most_cases: Option<u64>,
    rests_until: Option<Instant>,
}

impl Brakes {
    pub fn new(time_limit: Duration) -> Self {
        Self { longest_wanted: time_limit / PART_OF_LIMIT, ..Self::default() }
    }

    /// The order as it is to be carried out, if at all.
    pub fn adjust(&self, order: InputOrder) -> Option<InputOrder> {
        // The largest inputs have no cap, so only a failure to make one rules them out.
        let is_ruled_out =
            |scale: u64| order.scale == scale || (scale..LARGEST_SCALE).contains(&order.scale);
        if self.too_large.iter().copied().any(is_ruled_out) {
            return None;
        }
        let rests_until = self.brakes.get(&order.scale).and_then(|brake| brake.rests_until);
        if rests_until.is_some_and(|until| Instant::now() < until) {
            return None;
        }
        // What is slow at one scale is slow at any greater one.
        let bounds = self.brakes.range(..=order.scale).filter_map(|(_, brake)| brake.most_cases);
        Some(InputOrder { most_cases: bounds.fold(order.most_cases, u64::min).max(1), ..order })
    }

    /// `None` until some trial has shown how long the programs take to start.
    pub fn reference_time(&self) -> Option<Duration> {
        Some(SPARE_REFERENCE_TIME + self.quickest? * REFERENCE_FACTOR)
    }

    pub fn is_answered(&self, scale: u64) -> bool {
        self.unanswered.is_none_or(|first| scale < first)
    }

    pub fn note_trial(&mut self, scale: u64, cases: u64, took: Duration) {
        let quickest = self.quickest.map_or(took, |quickest| quickest.min(took));
        self.quickest = Some(quickest);
        // Fewer cases would not help a program that is only slow to start.
        let wanted = WANTED_TIME.min(self.longest_wanted).max(quickest * 2);
        let brake = self.brakes.entry(scale).or_default();
        let fitting = cases as f64 * wanted.div_duration_f64(took);
        brake.most_cases =
            (took > wanted / 4 || brake.most_cases.is_some()).then_some(fitting as u64);
        if took > wanted && cases == 1 && scale > 1 {
            brake.rests_until = Some(Instant::now() + took * REST_FACTOR);
        }
    }

    pub fn note_too_large(&mut self, scale: u64) {
        self.too_large.insert(scale);
    }

    /// Only many cases are worth a try with fewer: among few, one may take for ever.
    pub fn note_slow_reference(&mut self, scale: u64, cases: u64) {
        const MANY_CASES: u64 = 16;
        if cases > MANY_CASES {
            self.brakes.entry(scale).or_default().most_cases = Some(cases / MANY_CASES);
        } else {
            self.unanswered = Some(self.unanswered.map_or(scale, |first| first.min(scale)));
        }
    }
}
