//! What the probes' timings say about each stage and thread.

use std::time::Duration;

use super::recorder::Timings;
use super::tally::BoardTally;
use crate::Summary;
use crate::engine::probe::Stage;

/// A stage that runs on one thread at a time limits the run once it fills this much of it.
const SATURATED: f64 = 0.7;

pub struct Profile {
    pub summary: Summary,
    pub wall: Duration,
    pub timings: Timings,
    pub tally: BoardTally,
}

#[derive(Clone, Copy)]
pub struct StageTime {
    pub stage: Stage,
    /// Summed over the threads.
    pub seconds: f64,
    /// Of the time in all stages.
    pub share: f64,
    pub is_serial: bool,
}

pub fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Read => "read",
        Stage::Parse => "parse",
        Stage::Frame => "frame",
        Stage::Solve => "solve",
        Stage::Write => "write",
        Stage::Tally => "tally",
    }
}

/// It is 0 if there is no whole.
pub fn ratio(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { part / whole } else { 0.0 }
}

impl Profile {
    pub fn seconds_in(&self, stage: Stage) -> f64 {
        let each_thread = self.timings.totals.iter().map(|totals| totals[stage as usize]);
        each_thread.sum::<Duration>().as_secs_f64()
    }

    /// The stages of a real run, in order.
    pub fn stages(&self) -> [StageTime; 5] {
        let stages = [Stage::Read, Stage::Parse, Stage::Frame, Stage::Solve, Stage::Write];
        let work: f64 = stages.iter().map(|&stage| self.seconds_in(stage)).sum();
        stages.map(|stage| {
            let seconds = self.seconds_in(stage);
            let is_serial = match stage {
                Stage::Read => self.timings.reads_in_order,
                Stage::Frame | Stage::Write => true,
                Stage::Parse | Stage::Solve | Stage::Tally => false,
            };
            StageTime { stage, seconds, share: ratio(seconds, work), is_serial }
        })
    }

    /// The longest of the saturated serial stages or, if there is none, of all stages.
    pub fn limiting_stage(&self) -> Stage {
        let is_saturated =
            |time: &StageTime| time.is_serial && time.seconds > SATURATED * self.wall.as_secs_f64();
        let limiting = self.stages().into_iter().max_by(|one, other| {
            let by_saturation = is_saturated(one).cmp(&is_saturated(other));
            by_saturation.then(one.seconds.total_cmp(&other.seconds))
        });
        limiting.map_or(Stage::Solve, |time| time.stage)
    }

    pub fn thread_count(&self) -> usize {
        self.timings.totals.len()
    }

    pub fn thread_name(&self, thread: usize) -> String {
        if self.timings.reads_in_order && thread + 1 == self.thread_count() {
            "reader".into()
        } else {
            format!("worker {}", thread + 1)
        }
    }

    pub fn busy_seconds(&self, thread: usize) -> f64 {
        self.timings.totals[thread].iter().sum::<Duration>().as_secs_f64()
    }
}
