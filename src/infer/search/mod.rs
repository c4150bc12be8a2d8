//! The search for a layout.
//!
//! It builds [outlines](outline) a step at a time, the likeliest first, and follows each through the
//! samples. Most break at once. Those that fit are [judged](score), and the best is the one that is
//! shortest for what it explains.

mod best_first;
mod count;
mod data;
mod endings;
mod following;
mod head;
mod lengths;
mod moves;
mod outline;
mod probes;
mod reading;
mod rows;
mod score;
mod shape;
mod shortcuts;
mod signs;
mod walk;

pub use count::{Count, Field};
pub use endings::is_plain_word;
pub use outline::{BLANK_LINE, Length, Step, close_of};
pub use reading::Reading;
pub use shape::{Part, Shape};

use super::sample::Sample;
use best_first::{EVERY_LINE, Search};
use data::Data;
use following::{QUICK, THOROUGH, reading_of};

/// About half a second.
pub const FULL_EFFORT: usize = 9_000_000;
const FINALISTS: usize = 4;
const STAND_IN_WORK: usize = 60_000;
const FEW_SAMPLES: usize = 3;
const LEAD_LINES: usize = 200;

/// The best few readings, best first. Taking each line for a case always fits, and is among them.
pub fn best_readings(samples: &[&Sample], effort: usize) -> Vec<Reading> {
    let data = &Data::new(samples);
    let mut search = Search::new(data, effort);
    search.run();
    if samples.len() > FEW_SAMPLES {
        // A step that is merely possible in each of many samples seems very unlikely.
        let whole: Vec<&Sample> =
            samples.iter().copied().filter(|sample| sample.is_whole).collect();
        let stride = whole.len().div_ceil(FEW_SAMPLES).max(1);
        let few: Vec<&Sample> = whole.into_iter().step_by(stride).collect();
        take_leads(&mut search, &few, effort / 2);
    }
    if search.shortlist[0].is_weak && samples.iter().any(|sample| sample.len() > QUICK.steps) {
        // Wrong outlines go on for long in large samples, so the same work gets further on their starts.
        let lines = LEAD_LINES / samples.len().isqrt();
        let starts: Vec<Sample> = samples.iter().map(|sample| sample.start(lines)).collect();
        take_leads(&mut search, &Vec::from_iter(&starts), effort);
    }
    let mut readings = finalists(data, &search.shortlist, effort);
    if readings.iter().all(|reading| reading.steps != EVERY_LINE) {
        readings.extend(reading_of(data, &EVERY_LINE, QUICK).map(|(reading, _)| reading));
    }
    readings
}

/// Searches a part of the data alone, and tries its best readings on all of it.
fn take_leads(search: &mut Search, part: &[&Sample], effort: usize) {
    if part.is_empty() {
        return;
    }
    let data = &Data::new(part);
    let mut of_part = Search::new(data, effort);
    of_part.run();
    search.try_outlines_of(&of_part);
}

/// Judges the best readings again, with shapes that are fitted to far more of their lines.
fn finalists(data: &Data, shortlist: &[Reading], effort: usize) -> Vec<Reading> {
    let mut finalists: Vec<Reading> = Vec::new();
    let start = data.work();
    for quick in shortlist {
        // A mere stand-in, in case the best fails its check, is worth only a little work.
        let allowed = match finalists.first() {
            None => usize::MAX,
            Some(best) if quick.is_a_rival_of(best) => effort / 2,
            Some(_) => STAND_IN_WORK,
        };
        if finalists.len() == FINALISTS || data.work() - start > allowed {
            break;
        }
        finalists.extend(reading_of(data, &quick.steps, THOROUGH).map(|(reading, _)| reading));
        finalists.sort_by(|one, other| one.bits.total_cmp(&other.bits));
    }
    finalists
}
