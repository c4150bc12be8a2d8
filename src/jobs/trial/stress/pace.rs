//! Brakes on the schedule, for programs that are slow on larger inputs.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::inputs::InputOrder;

/// An input that takes longer than this gets fewer cases next time.
const WANTED_TIME: Duration = Duration::from_millis(250);
/// A scale that is slow even so is passed over for this many times as long as it took.
const REST_FACTOR: u32 = 8;
/// The reference may take this many times as long as the quickest trial, and this much more.
const REFERENCE_FACTOR: u32 = 4;
const SPARE_REFERENCE_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Pace {
    brakes: BTreeMap<u64, Brake>,
    /// From this scale on, inputs are too large.
    too_large: Option<u64>,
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

impl Pace {
    /// The order as it is to be carried out, if at all.
    pub fn adjust(&self, order: InputOrder) -> Option<InputOrder> {
        if self.too_large.is_some_and(|scale| order.scale >= scale) {
            return None;
        }
        let rests_until = self.brakes.get(&order.scale).and_then(|brake| brake.rests_until);
        if rests_until.is_some_and(|until| Instant::now() < until) {
            return None;
        }
        // What is slow at one scale is slow at any greater one.
        let bounds = self.brakes.range(..=order.scale).filter_map(|(_, brake)| brake.most_cases);
        Some(InputOrder { most_cases: bounds.fold(order.most_cases, u64::min), ..order })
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
        let wanted = WANTED_TIME.max(quickest * 2);
        let brake = self.brakes.entry(scale).or_default();
        if took <= wanted / 2 {
            // One slow run may have been the machine's doing.
            brake.most_cases = brake.most_cases.map(|cases| cases.saturating_mul(2));
        } else if took > wanted && cases > 1 {
            let fitting = cases as f64 * wanted.div_duration_f64(took);
            brake.most_cases = Some((fitting as u64).max(1));
        } else if took > wanted && scale > 1 {
            brake.rests_until = Some(Instant::now() + took * REST_FACTOR);
        }
    }

    pub fn note_too_large(&mut self, scale: u64) {
        self.too_large = Some(self.too_large.map_or(scale, |first| first.min(scale)));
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
