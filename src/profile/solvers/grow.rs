//! Timing a solver on ever larger cases.
//!
//! A quick climb finds the largest size that is worth waiting for. Then a few sizes just below it
//! are timed with care: that is where the highest power shows, and the lower ones fade.

use std::time::Duration;

use super::figures::{Growth, SolverFigures, TimedCase, sort_slowest_first};
use super::fit::PowerLaw;
use super::growing_input::{GrowingInput, Grown};
use super::on_input::whole_figures;
use super::stopwatch::{Clock, noise_seconds};
use crate::base::Failure;
use crate::exec::{Executable, StderrUse, Usage};
use crate::shard::{Launch, RunEnd, RunSettings, SolverPool};

/// The climb ends where one case takes about this long.
const LONGEST_SECONDS: f64 = 0.5;
/// A run is stopped after this much, beyond a few process starts.
const PATIENCE: Duration = Duration::from_secs(8);
/// Quick cases are run many to a process, to fill about this long, or two process starts.
const CLIMBING_RUN_SECONDS: f64 = 0.01;
const FITTED_RUN_SECONDS: f64 = 0.06;
const MAX_CASES_PER_RUN: u64 = 1 << 18;
/// A smaller step up is not worth a run.
const MIN_STEP: f64 = 1.2;
const FITTED_SIZES: i32 = 6;
const FITTED_STEP: f64 = std::f64::consts::SQRT_2;
const FITTED_ROUNDS: usize = 3;
const START_RUNS: usize = 4;

/// One size's best run so far.
#[derive(Clone, Copy)]
struct SizeTiming {
    size: u64,
    cases: u64,
    /// Without the process start.
    work_seconds: f64,
    usage: Usage,
}

impl SizeTiming {
    fn seconds_per_case(&self) -> f64 {
        self.work_seconds / self.cases as f64
    }
}

struct Climber<'a> {
    input: &'a GrowingInput<'a>,
    pool: SolverPool,
    start_seconds: f64,
    patience: Duration,
    starting: &'a dyn Fn(u64),
}

/// `starting` is told of each size as it is tried.
pub fn profile_growth(
    input: &GrowingInput,
    solver: &Executable,
    starting: &dyn Fn(u64),
) -> Result<SolverFigures, Failure> {
    let pool = SolverPool::new(solver.clone(), &RunSettings::new(input.options));
    let mut climber = Climber { input, pool, start_seconds: 0.0, patience: PATIENCE, starting };
    let smallest = climber.measure_start()?;
    let mut points = climber.climb(smallest)?;
    let fitted = climber.time_near(&points)?;
    points.retain(|point| fitted.iter().all(|other| other.size != point.size));
    points.extend(&fitted);
    points.sort_by_key(|point| point.size);

    let largest = points.last().unwrap_or(&smallest);
    let mut figures = whole_figures(&solver.program, &largest.usage);
    figures.clock = Clock::Cpu;
    figures.start_seconds = climber.start_seconds;
    figures.peak_bytes = points.iter().map(|point| point.usage.peak_bytes).max().unwrap_or(0);
    points.retain(|point| climber.is_clear(point));
    for (case, point) in (1..).zip(&points) {
        let seconds = point.seconds_per_case();
        figures.cases.push(TimedCase { case, seconds, size: point.size, first_line: None });
    }
    sort_slowest_first(&mut figures.cases);
    let clear = fitted.iter().filter(|point| climber.is_clear(point));
    let samples: Vec<_> =
        clear.map(|point| (point.size as f64, point.seconds_per_case())).collect();
    figures.growth = Some(Growth { law: PowerLaw::fit(&samples), limit: input.limit() });
    Ok(figures)
}

impl Climber<'_> {
    /// One case of the least size is taken to be all start.
    fn measure_start(&mut self) -> Result<SizeTiming, Failure> {
        let grown = self.input.smallest()?;
        let mut quickest: Option<SizeTiming> = None;
        for _ in 0..START_RUNS {
            let Some(point) = self.run(&grown)? else { break };
            if quickest.is_none_or(|quickest| point.work_seconds < quickest.work_seconds) {
                quickest = Some(point);
            }
        }
        let Some(quickest) = quickest else {
            let seconds = PATIENCE.as_secs();
            return Err(self.failure(grown.size, &format!("the solver takes over {seconds} s")));
        };
        self.start_seconds = quickest.work_seconds;
        self.patience += 3 * quickest.usage.wall;
        Ok(SizeTiming { work_seconds: 0.0, ..quickest })
    }

    /// Doubles the size while that is quick. Gives the points in order of size.
    fn climb(&self, smallest: SizeTiming) -> Result<Vec<SizeTiming>, Failure> {
        let mut points = vec![smallest];
        let mut too_large = None;
        while let Some(size) = self.next_size(&points, too_large) {
            let cases = self.cases_to_fill(CLIMBING_RUN_SECONDS, size, &points);
            let point = match self.input.generate(size, cases)? {
                Some(grown) => self.run(&grown)?,
                None => None,
            };
            match point {
                Some(point) if point.size > points[points.len() - 1].size => points.push(point),
                _ => too_large = Some(size),
            }
        }
        Ok(points)
    }

    fn next_size(&self, points: &[SizeTiming], too_large: Option<u64>) -> Option<u64> {
        let last = points.last()?;
        let mut step: f64 = 2.0;
        if self.is_clear(last) {
            let room = LONGEST_SECONDS / last.seconds_per_case();
            step = step.min(room.powf(1.0 / self.recent_exponent(points)));
        }
        if let Some(too_large) = too_large {
            step = step.min((too_large as f64 / last.size as f64).sqrt());
        }
        let size = ((last.size as f64 * step).round() as u64).min(self.input.largest_size());
        let is_new = last.size < size && too_large.is_none_or(|too_large| size < too_large);
        (step >= MIN_STEP && is_new).then_some(size)
    }

    /// The slope between the last two points, and at least 1.
    fn recent_exponent(&self, points: &[SizeTiming]) -> f64 {
        match points {
            [.., before, last] if self.is_clear(before) && self.is_clear(last) => {
                let growth = last.seconds_per_case() / before.seconds_per_case();
                (growth.ln() / (last.size as f64 / before.size as f64).ln()).max(1.0)
            }
            _ => 1.0,
        }
    }

    /// How many cases of `size` should take about `seconds`, going by the nearest point.
    fn cases_to_fill(&self, seconds: f64, size: u64, points: &[SizeTiming]) -> u64 {
        let distance = |point: &&SizeTiming| (point.size as f64 / size as f64).ln().abs();
        let nearest = points.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)));
        let Some(nearest) = nearest else { return 1 };
        let measured =
            nearest.work_seconds.max(noise_seconds(self.start_seconds)) / nearest.cases as f64;
        let expected = measured * (size as f64 / nearest.size as f64).powi(2);
        ((seconds.max(2.0 * self.start_seconds) / expected) as u64).clamp(1, MAX_CASES_PER_RUN)
    }

    /// Times the sizes just below the top of the climb. Rounds take turns, so that a slow spell of
    /// the machine does not fall on one size alone.
    fn time_near(&self, climb: &[SizeTiming]) -> Result<Vec<SizeTiming>, Failure> {
        let top = climb.last().map_or(1, |point| point.size);
        let mut inputs: Vec<Grown> = Vec::new();
        for steps_down in 0..FITTED_SIZES {
            let size = (top as f64 / FITTED_STEP.powi(steps_down)).round() as u64;
            let size = size.clamp(climb[0].size, top);
            let cases = self.cases_to_fill(FITTED_RUN_SECONDS, size, climb);
            inputs.extend(self.input.generate(size, cases)?);
        }
        inputs.dedup_by_key(|grown| grown.size);
        let mut best: Vec<Option<SizeTiming>> = vec![None; inputs.len()];
        for _ in 0..FITTED_ROUNDS {
            for (grown, best) in inputs.iter().zip(&mut best) {
                let Some(point) = self.run(grown)? else { continue };
                if best.is_none_or(|best| point.work_seconds < best.work_seconds) {
                    *best = Some(point);
                }
            }
        }
        Ok(best.into_iter().flatten().collect())
    }

    /// There is no point if the run takes too long.
    fn run(&self, grown: &Grown) -> Result<Option<SizeTiming>, Failure> {
        (self.starting)(grown.size);
        let patience = self.patience;
        let gives_up = move |elapsed| elapsed > patience;
        let launch = Launch { stderr_use: StderrUse::KeepAll, ..self.pool.launch(&gives_up) };
        let run = self.pool.run(&|file| grown.text.copy_all(file), launch)?;
        let work_seconds = (run.usage.cpu.as_secs_f64() - self.start_seconds).max(0.0);
        match run.end {
            RunEnd::Done => Ok(Some(SizeTiming {
                size: grown.size,
                cases: grown.cases,
                work_seconds,
                usage: run.usage,
            })),
            RunEnd::GivenUp => Ok(None),
            RunEnd::Fault(fault) => {
                run.pass_errors_on();
                Err(self.failure(grown.size, &self.pool.describe(fault)))
            }
        }
    }

    fn failure(&self, size: u64, what: &str) -> Failure {
        Failure::wrong_data(format!("at {} = {size}, {what}", self.input.name))
    }

    fn is_clear(&self, point: &SizeTiming) -> bool {
        point.work_seconds > noise_seconds(self.start_seconds)
    }
}
