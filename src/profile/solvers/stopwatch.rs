//! Taking a time from runs that noise can only lengthen.

use serde::Serialize;

use crate::base::Failure;
use crate::exec::Usage;

const MAX_REPEATS: usize = 3;
/// A run this long is not repeated.
const LONG_SECONDS: f64 = 1.0;
/// A run that takes this long, and uses a core for less than this share of it, is waiting.
const WAITING_SECONDS: f64 = 0.2;
const WAITING_SHARE: f64 = 0.05;

const NOISE_SECONDS: f64 = 0.0004;
const NOISE_SHARE: f64 = 0.15;

/// A run's work cannot be told from its process start unless it is longer than this.
pub fn noise_seconds(start_seconds: f64) -> f64 {
    NOISE_SECONDS.max(NOISE_SHARE * start_seconds)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Clock {
    Cpu,
    /// For a solver that hardly uses this machine: it sleeps, or works on another.
    Wall,
}

impl Clock {
    pub fn suiting(usage: &Usage) -> Self {
        let wall = usage.wall.as_secs_f64();
        let is_waiting = wall > WAITING_SECONDS && usage.cpu.as_secs_f64() < WAITING_SHARE * wall;
        if is_waiting { Self::Wall } else { Self::Cpu }
    }

    pub fn seconds(self, usage: &Usage) -> f64 {
        match self {
            Self::Cpu => usage.cpu.as_secs_f64(),
            Self::Wall => usage.wall.as_secs_f64(),
        }
    }
}

/// The least of a few measurements, each of which may fail to give a time.
pub fn least_seconds(
    mut measure: impl FnMut() -> Result<Option<f64>, Failure>,
) -> Result<Option<f64>, Failure> {
    let mut least = f64::INFINITY;
    for _ in 0..MAX_REPEATS {
        let Some(seconds) = measure()? else { return Ok(None) };
        least = least.min(seconds);
        if least >= LONG_SECONDS {
            break;
        }
    }
    Ok(Some(least))
}
