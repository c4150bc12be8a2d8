//! Finding a format for data that comes with no statement.
//!
//! 1. [`sample`] reads the start of some files as lines of tokens.
//! 2. [`search`] finds the best readings of those lines, and [`layout`] writes one down.
//! 3. [`checking`] holds all of every file to it. On the way it gathers [`evidence`], from which come
//!    the [`rules`] and the [`names`].

mod checking;
mod choosing;
mod evidence;
mod layout;
mod names;
mod rules;
mod sample;
mod search;
#[cfg(test)]
mod tests;
mod trying;

pub use checking::{Fit, StrayWord};

use crate::Options;
use crate::base::Failure;
use crate::files::DataFile;
use checking::{Checked, WATCHED_BYTES, check};
use choosing::{Choice, Samples};
use layout::Layout;
use sample::Allowance;
use search::Reading;
use trying::{bare_format, count_cases, fault_in, parse};

pub struct Inference {
    pub format: String,
    /// By file. At least one fits.
    pub fits: Vec<Result<Fit, Failure>>,
    pub other_reading: Option<OtherReading>,
    pub doubts: Vec<Doubt>,
}

/// A layout that fits the same files about as well, but gives other cases.
pub struct OtherReading {
    pub layout: String,
    pub cases: u64,
}

/// A reason to look at the format, or at the data, once more.
pub enum Doubt {
    /// No count or ending ties one line to another.
    NoStructure,
    /// This layout would say more, but for the fault.
    NearMiss {
        layout: String,
        fault: Failure,
    },
    StrayWord(StrayWord),
}

/// Why there is no format.
pub enum Refusal {
    /// The closest layout, and what keeps each file from fitting it.
    NothingFits { layout: String, faults: Vec<Failure> },
    /// One failure for each file, or one for the whole job.
    Failed(Vec<Failure>),
}

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self::Failed(vec![failure])
    }
}

/// Each file is read more than once, so a stream must have been opened, which keeps a copy.
pub fn infer(files: &[&DataFile], options: &Options) -> Result<Inference, Refusal> {
    Job { files, allowance: Allowance::WHOLE, watched_bytes: WATCHED_BYTES, options }.infer()
}

struct Job<'j> {
    files: &'j [&'j DataFile],
    allowance: Allowance,
    watched_bytes: usize,
    options: &'j Options,
}

/// One search, and the reading of it that did best on the whole data.
struct Attempt {
    choice: Choice,
    reading: Reading,
    checked: Checked,
}

impl Job<'_> {
    fn infer(&self) -> Result<Inference, Refusal> {
        let Attempt { choice, reading, mut checked } = self.best_attempt()?;
        self.reword_misfits(&mut checked)?;
        if checked.misfits() == self.files.len() {
            let faults = checked.fits.into_iter().filter_map(Result::err).collect();
            return Err(Refusal::NothingFits { layout: checked.layout, faults });
        }
        let other_reading = self.other_reading(&choice, &reading, &checked)?;
        let mut doubts: Vec<Doubt> =
            checked.stray_words.into_iter().map(Doubt::StrayWord).collect();
        match choice.near_miss {
            Some((layout, fault)) => doubts.push(Doubt::NearMiss { layout, fault }),
            None if reading.has_no_structure() => doubts.push(Doubt::NoStructure),
            None => {}
        }
        Ok(Inference { format: checked.format, fits: checked.fits, other_reading, doubts })
    }

    /// A file that the search did not see, or saw too little of, may call for a more general layout.
    fn best_attempt(&self) -> Result<Attempt, Refusal> {
        let first = self.attempt(&[])?;
        let is_news = |file: &usize| {
            first.checked.fits[*file].is_err() && !first.choice.seen_whole.contains(file)
        };
        let news: Vec<usize> = (0..self.files.len()).filter(is_news).collect();
        if news.is_empty() || self.files.len() == 1 {
            return Ok(first);
        }
        let second = self.attempt(&news).ok();
        Ok(second
            .filter(|second| second.checked.misfits() < first.checked.misfits())
            .unwrap_or(first))
    }

    fn attempt(&self, wanted: &[usize]) -> Result<Attempt, Refusal> {
        let samples = Samples::read(self.files, wanted, self.allowance).map_err(Refusal::Failed)?;
        let choice = samples.choose(self.options)?;
        drop(samples);
        let check = |layout| check(layout, self.files, self.watched_bytes, self.options);
        let layouts = choice.layouts_to_try();
        let ((first, layout), others) = layouts.split_first().expect("a search gives a reading");
        let (mut reading, mut checked) = (*first, check(layout)?);
        for (other, layout) in others {
            let is_misfit = |file: &usize| checked.fits[*file].is_err();
            if !choice.searched.iter().any(is_misfit) {
                break;
            }
            // One validation is far less work than a check, and mostly shows that there is no gain.
            let format = bare_format(layout)?;
            let passes = |file: usize| count_cases(&format, self.files[file], self.options).is_ok();
            if !(0..self.files.len()).filter(is_misfit).any(passes) {
                continue;
            }
            let rechecked = check(layout)?;
            let fits = choice.searched.iter().all(|&file| rechecked.fits[file].is_ok());
            if fits || rechecked.misfits() < checked.misfits() {
                (reading, checked) = (other, rechecked);
            }
        }
        let reading = reading.clone();
        Ok(Attempt { choice, reading, checked })
    }

    /// The faults were worded before the names were chosen.
    fn reword_misfits(&self, checked: &mut Checked) -> Result<(), Failure> {
        let layout = parse(&checked.layout)?;
        for (file, fit) in self.files.iter().zip(&mut checked.fits) {
            if let Err(failure) = fit
                && let Some(reworded) = fault_in(&layout, file, self.options)
            {
                *failure = reworded;
            }
        }
        Ok(())
    }

    fn other_reading(
        &self,
        choice: &Choice,
        chosen: &Reading,
        checked: &Checked,
    ) -> Result<Option<OtherReading>, Failure> {
        let cases: u64 = checked.fits.iter().flatten().map(|fit| fit.cases).sum();
        let with_fits = self.files.iter().zip(&checked.fits);
        let files: Vec<&DataFile> =
            with_fits.filter(|(_, fit)| fit.is_ok()).map(|(file, _)| *file).collect();
        let mut others = Vec::new();
        if chosen.head.is_doubtful {
            others.push(Layout::new(chosen).with_other_head());
        }
        // A rival is known to fit only once it has been tried, which is too slow on large files.
        if choice.seen_whole.len() == self.files.len() {
            let is_rival = |rival: &&Reading| {
                rival.steps != chosen.steps
                    && rival.is_a_rival_of(chosen)
                    && !rival.has_a_fixed_length()
            };
            others.extend(choice.readings.iter().filter(is_rival).map(Layout::new));
        }
        for other in others {
            let format = bare_format(&other)?;
            let other_cases = match other.has_cases() {
                false if chosen.head.is_doubtful => Some(files.len() as u64),
                _ => files.iter().map(|file| count_cases(&format, file, self.options).ok()).sum(),
            };
            if let Some(cases) = other_cases.filter(|&other_cases| other_cases != cases) {
                return Ok(Some(OtherReading { layout: format.to_string(), cases }));
            }
        }
        Ok(None)
    }
}
