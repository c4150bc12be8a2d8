//! The steps of the search, and how they share its time.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Comparison;
use super::timer::{Timer, Timing, TimingEnd};
use super::variant::Variant;
use crate::base::{Failure, Random};
use crate::engine::ordered;

/// The shares of the whole time by which the shapes have been tried, and the changes to them.
const SHAPES_END: f64 = 0.35;
const CHANGES_END: f64 = 0.5;
/// In tokens. Quadratic time takes about a tenth of a second at the greater.
const LEAST_SIZE: u64 = 8;
const FIRST_QUICK_SIZE: u64 = 1 << 14;
/// The size is raised by this factor.
const SIZE_STEP: u64 = 4;
/// A random input's run is quick while it takes no more than the smallest's and this much.
const QUICK_WORK: Duration = Duration::from_millis(15);
/// A run is cut short after this long, or after so many times as long as a random input's.
const PATIENCE: Duration = Duration::from_millis(300);
const PATIENCE_FACTOR: u32 = 8;
/// A shape stands out if it takes so many times as long as a random input.
const STANDS_OUT: f64 = 3.0;
/// A change is kept only if it slows the solver by this factor twice over, which noise seldom does.
const GAIN: f64 = 1.15;
/// The changes end after so many in a row that were not kept.
const FRUITLESS_CHANGES: usize = 200;
/// So many of the slowest inputs are changed, and are run at the limits if there is time.
const FINALISTS: usize = 4;

pub struct Search<'a> {
    timer: &'a Timer<'a>,
    start: Instant,
    time: Duration,
    threads: usize,
    progress: &'a (dyn Fn(u64) + Sync),
    pub runs: u64,
    /// The first input on which the solver crashed, which ends the search.
    crash: Option<Timing>,
}

impl<'a> Search<'a> {
    pub fn new(
        timer: &'a Timer,
        time: Duration,
        threads: usize,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Self {
        Self { timer, start: Instant::now(), time, threads, progress, runs: 0, crash: None }
    }

    /// Gives what was found at the limits, and at the size of the search. If it did not get as far as
    /// the limits, it gives just the latter.
    pub fn run(&mut self) -> Result<(Comparison, Option<Comparison>), Failure> {
        let mut random = self.find_quick_size()?;
        let mut slowest = self.try_shapes(&mut random)?;
        self.try_changes(&mut slowest, &random)?;
        let at_the_limits = self.confirm(&slowest, &random)?;
        if let Some(worst) = self.crash.take() {
            return Ok((Comparison { worst, random: None }, None));
        }
        let in_search = comparison(slowest, Some(random)).expect("a random input");
        Ok(match at_the_limits {
            Some(found) => (found, Some(in_search)),
            None => (in_search, None),
        })
    }

    fn has_time_until(&self, share: f64) -> bool {
        self.start.elapsed() < self.time.mul_f64(share)
            && self.crash.is_none()
            && !self.timer.running.is_halted()
    }

    /// Times as many of the variants as can be begun before that share of the time is over.
    fn time_each(
        &mut self,
        variants: &[Variant],
        tokens: Option<u64>,
        patience: &(dyn Fn(&Variant) -> Duration + Sync),
        share: f64,
    ) -> Result<Vec<Timing>, Failure> {
        if self.crash.is_some() {
            return Ok(Vec::new());
        }
        let (timer, start, end) = (self.timer, self.start, self.time.mul_f64(share));
        let in_time =
            variants.iter().take_while(|_| start.elapsed() < end && !timer.running.is_halted());
        let mut timings = Vec::new();
        let work = |variant: &Variant| timer.time(variant, tokens, &|| patience(variant));
        let receive = |timing: Result<Option<Timing>, Failure>| {
            self.runs += 1;
            (self.progress)(self.runs);
            match timing {
                Ok(Some(timing)) if timing.has_crashed() => self.crash = Some(timing),
                Ok(timing) => {
                    timings.extend(timing);
                    return ControlFlow::Continue(());
                }
                Err(failure) => return ControlFlow::Break(Err(failure)),
            }
            timer.running.halt();
            ControlFlow::Break(Ok(()))
        };
        let threads = self.threads;
        ordered::map(threads, in_time, work, receive).transpose()?;
        Ok(timings)
    }

    fn time_random(&mut self, tokens: u64, patience: Duration) -> Result<Option<Timing>, Failure> {
        Ok(self
            .time_each(&[Variant::random(&self.timer.menu)], Some(tokens), &|_| patience, 1.0)?
            .pop())
    }

    /// Gives a random input's run at that size.
    fn find_quick_size(&mut self) -> Result<Timing, Failure> {
        let variant = Variant::random(&self.timer.menu);
        let Some(mut random) = self.timer.time(&variant, Some(LEAST_SIZE), &|| self.time)? else {
            // This tells why there is no input, unless it was Ctrl-C.
            self.timer.source.write(variant.seed, None, &mut std::io::sink())?;
            return Err(Failure::usage("the search ended before the solver had run on any input"));
        };
        self.runs += 1;
        if random.has_crashed() {
            self.crash = Some(random.clone());
        }
        let quick = QUICK_WORK + 2 * random.wall;
        let mut size = LEAST_SIZE;
        while size < FIRST_QUICK_SIZE && !random.is_at_the_limits() {
            size *= 2;
            match self.time_random(size, PATIENCE.max(2 * quick))? {
                Some(larger)
                    if larger.cpu_seconds < quick.as_secs_f64()
                        && larger.end == TimingEnd::Finished =>
                {
                    random = larger
                }
                _ => break,
            }
        }
        Ok(random)
    }

    /// Gives the slowest first. The size is lowered while several are too slow to tell apart, or else
    /// raised while none stands out, and `random` follows it.
    fn try_shapes(&mut self, random: &mut Timing) -> Result<Vec<Timing>, Failure> {
        let mut variants = Variant::each_shape(&self.timer.menu);
        let mut slowest = self.slowest_of(&variants, random, SHAPES_END)?;
        let mut was_lowered = false;
        while self.has_time_until(CHANGES_END) {
            let size = random.tokens.unwrap_or(LEAST_SIZE);
            let cut_short =
                slowest.iter().filter(|timing| timing.end == TimingEnd::CutShort).count();
            let stands_out = slowest
                .first()
                .is_some_and(|first| first.cpu_seconds > STANDS_OUT * random.cpu_seconds);
            let may_rise =
                !was_lowered && !random.is_at_the_limits() && self.has_time_until(SHAPES_END / 2.0);
            let new_size = if cut_short > 1 && size > LEAST_SIZE {
                was_lowered = true;
                size / 2
            } else if !stands_out && may_rise && size < u64::from(u32::MAX) {
                size * SIZE_STEP
            } else {
                break;
            };
            // Those that were slowest go first, since time may run out.
            let kept = if was_lowered { cut_short } else { slowest.len() };
            variants = slowest.iter().take(kept).map(|timing| timing.variant.clone()).collect();
            let Some(resized) = self.time_random(new_size, patience_beside(random))? else { break };
            let again = self.slowest_of(
                &variants,
                &resized,
                if was_lowered { CHANGES_END } else { SHAPES_END },
            )?;
            if again.is_empty() {
                break;
            }
            (slowest, *random) = (again, resized);
        }
        slowest.truncate(FINALISTS);
        Ok(slowest)
    }

    /// At the size of `random`, the slowest first.
    fn slowest_of(
        &mut self,
        variants: &[Variant],
        random: &Timing,
        share: f64,
    ) -> Result<Vec<Timing>, Failure> {
        let patience = patience_beside(random);
        let mut timings = self.time_each(variants, random.tokens, &|_| patience, share)?;
        sort_slowest_first(&mut timings);
        Ok(timings)
    }

    fn try_changes(&mut self, slowest: &mut Vec<Timing>, random: &Timing) -> Result<(), Failure> {
        let chance = &mut Random::new(0, 0);
        let mut tried: Vec<Variant> = Vec::new();
        let mut fruitless = 0;
        while fruitless < FRUITLESS_CHANGES && self.has_time_until(CHANGES_END) {
            // The slower an input is, the more often it is the one to be changed.
            let mut changed = || {
                let place = chance.word().trailing_zeros() as usize;
                slowest
                    .get(place)
                    .or(slowest.first())
                    .unwrap_or(random)
                    .variant
                    .changed(&self.timer.menu, chance)
            };
            let mut batch: Vec<Variant> = (0..2 * self.threads).map(|_| changed()).collect();
            fruitless += batch.len();
            batch.retain(|variant| {
                !tried.contains(variant) && slowest.iter().all(|known| known.variant != *variant)
            });
            tried.extend(batch.clone());
            let to_beat = GAIN * slowest.first().unwrap_or(random).cpu_seconds;
            let mut timings = self.slowest_of(&batch, random, CHANGES_END)?;
            timings.retain(|timing| timing.cpu_seconds > to_beat);
            let Some(first) = timings.first() else { continue };
            let again = self.slowest_of(std::slice::from_ref(&first.variant), random, 1.0)?.pop();
            if let Some(gain) = again.filter(|again| again.cpu_seconds > to_beat) {
                slowest.insert(0, gain);
                slowest.truncate(FINALISTS);
                fruitless = 0;
            }
        }
        Ok(())
    }

    /// `None` if time ran out first.
    fn confirm(
        &mut self,
        slowest: &[Timing],
        random: &Timing,
    ) -> Result<Option<Comparison>, Failure> {
        let mut variants = vec![random.variant.clone()];
        variants.extend(slowest.iter().map(|timing| timing.variant.clone()));
        let (start, time, is_alone) = (self.start, self.time, self.threads == 1);
        let patience = |variant: &Variant| {
            let left = time.saturating_sub(start.elapsed()).max(patience_beside(random));
            if is_alone && *variant == random.variant { left / 3 } else { left }
        };
        let mut timings = self.time_each(&variants, None, &patience, 1.0)?;
        let has_random = timings.first().is_some_and(|first| first.variant == random.variant);
        let random = has_random.then(|| timings.remove(0));
        Ok(comparison(timings, random))
    }
}

fn patience_beside(random: &Timing) -> Duration {
    PATIENCE.max(PATIENCE_FACTOR * random.wall)
}

/// Those that were cut short keep their order, since their times say nothing.
fn sort_slowest_first(timings: &mut [Timing]) {
    let seconds = |timing: &Timing| {
        if timing.end == TimingEnd::CutShort { f64::INFINITY } else { timing.cpu_seconds }
    };
    timings.sort_by(|left, right| seconds(right).total_cmp(&seconds(left)));
}

/// Of those that took about equally long, the first is taken. The random input may be the slowest.
fn comparison(mut timings: Vec<Timing>, random: Option<Timing>) -> Option<Comparison> {
    timings.extend(random.clone());
    let longest = timings.iter().map(|timing| timing.cpu_seconds).fold(0.0, f64::max);
    let place = timings.iter().position(|timing| timing.cpu_seconds * GAIN >= longest)?;
    Some(Comparison { worst: timings.swap_remove(place), random })
}
