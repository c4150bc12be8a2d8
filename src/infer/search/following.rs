//! Following an outline through all the samples, with more or less care.

use super::data::Data;
use super::outline::{Step, closed, open_repeats};
use super::reading::Reading;
use super::score::judge;
use super::walk::{JUDGED_SPANS, Position, Stop, Trail, walk};

/// How far an outline is followed, and how many of its lines are looked at.
#[derive(Clone, Copy)]
pub struct Care {
    pub steps: usize,
    spans: usize,
    probes: usize,
}

pub const QUICK: Care = Care { steps: 4000, spans: JUDGED_SPANS, probes: 48 };
/// For an outline with a step that a quick walk does not get to.
pub const FAR: Care = Care { steps: THOROUGH.steps, ..QUICK };
/// Only for an outline that looks as good as any.
pub const THOROUGH: Care = Care { steps: 8_000_000, spans: 100_000, probes: 200_000 };

/// Where the walks of one outline stopped.
pub enum Progress {
    Broken,
    /// At these positions, in those samples that have come to its end.
    Unfinished(Vec<Position>),
    Fits,
    FitsSoFar,
}

pub fn follow(data: &Data, steps: &[Step], max_steps: usize, trail: &mut Trail) -> Progress {
    let is_closed = open_repeats(steps).is_empty();
    let max_steps = max_steps / data.samples.len().isqrt();
    let mut positions = Vec::new();
    let (mut is_finished, mut is_cut_short) = (true, false);
    for (index, sample) in data.samples.iter().enumerate() {
        match walk(data, index, steps, max_steps, trail) {
            Stop::Broken => return Progress::Broken,
            Stop::Waiting(at) if at.line == sample.len() && !sample.is_whole => {}
            Stop::Waiting(at) => {
                is_finished &= is_closed && at.line == sample.len();
                positions.push(at);
            }
            Stop::Idle => is_finished = false,
            Stop::RanOut => {}
            Stop::OutOfSteps => is_cut_short = true,
        }
    }
    match (is_finished, is_cut_short) {
        (false, _) => Progress::Unfinished(positions),
        (true, true) => Progress::FitsSoFar,
        (true, false) => Progress::Fits,
    }
}

/// Judges the outline if it fits, and says whether that was followed to the end of the samples.
pub fn reading_of(data: &Data, steps: &[Step], care: Care) -> Option<(Reading, bool)> {
    let steps = closed(steps);
    let mut trail =
        Trail { max_spans: care.spans.div_ceil(data.samples.len()), ..Trail::default() };
    let is_proven = match follow(data, &steps, care.steps, &mut trail) {
        Progress::Fits => true,
        Progress::FitsSoFar => false,
        Progress::Broken | Progress::Unfinished(_) => return None,
    };
    Some((judge(data, &steps, &trail, care.probes), is_proven))
}
