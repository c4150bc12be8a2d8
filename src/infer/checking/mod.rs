//! Holding all of every file to a layout, and finding the rules that they keep.
//!
//! Rules are proposed from [watching] the starts of the files. [Surveying](surveying) the rest then
//! finds the extremes, and drops any rule that does not hold.

mod surveying;
mod watching;

use super::evidence::Evidence;
use super::layout::Layout;
use super::names::{placeholders, usual_names};
use super::rules::Rules;
use super::trying::{count_cases, format_text, parse};
use crate::base::Failure;
use crate::dataset::{Workload, try_spread};
use crate::files::DataFile;
use crate::format::check::Mode;
use crate::format::read::validate;
use crate::{Format, Options};
use surveying::{Survey, survey};
use watching::{watch_starts, watch_whole};

/// Rules are proposed from so much text, of all the files together.
pub const WATCHED_BYTES: usize = 16 << 20;
/// A survey starts again for an odd token only so often. After that, the file is watched.
const MAX_RESTARTS: usize = 3;

/// What a file that fits was found to be.
#[derive(Clone, Copy)]
pub struct Fit {
    pub cases: u64,
    /// It passes only loose validation.
    pub is_messy: bool,
}

/// A token that is a word, though nearly all others of its name are numbers.
pub struct StrayWord {
    pub name: String,
    /// As in `1.in:5:3`.
    pub place: String,
}

pub struct Checked {
    pub format: String,
    /// The same without its rules.
    pub layout: String,
    /// By file.
    pub fits: Vec<Result<Fit, Failure>>,
    pub stray_words: Vec<StrayWord>,
}

impl Checked {
    pub fn misfits(&self) -> usize {
        self.fits.iter().filter(|fit| fit.is_err()).count()
    }
}

/// How far the check of one file has come.
enum State {
    Unknown,
    /// The evidence has all of it.
    Watched,
    Surveyed(Fit),
    Misfit(Failure),
}

struct Checker<'c> {
    layout: &'c Layout,
    files: &'c [&'c DataFile],
    options: &'c Options,
    placeholders: Vec<String>,
    /// The layout with those names, and no rules.
    bare: Format,
    evidence: Evidence,
    /// By file.
    states: Vec<State>,
}

pub fn check(
    layout: &Layout,
    files: &[&DataFile],
    watched_bytes: usize,
    options: &Options,
) -> Result<Checked, Failure> {
    let placeholders = placeholders(layout);
    let bare = parse(&layout.text(&placeholders))?;
    let evidence = Evidence::new(bare.model(), &placeholders);
    let states = files.iter().map(|_| State::Unknown).collect();
    let mut checker = Checker { layout, files, options, placeholders, bare, evidence, states };
    let rules = checker.rules(watched_bytes)?;
    let names = usual_names(layout, &rules.kinds, &rules.claims);
    let layout_text = layout.text(&names);
    let format = format_text(&layout_text, &rules.text(layout, &names));
    let stray_words = checker.stray_words(&layout_text, &names)?;
    Ok(Checked {
        fits: checker.into_fits(&parse(&format)?),
        format,
        layout: layout_text,
        stray_words,
    })
}

impl Checker<'_> {
    fn files_that(&self, are_so: impl Fn(&State) -> bool) -> Vec<usize> {
        (0..self.files.len()).filter(|&file| are_so(&self.states[file])).collect()
    }

    fn not_misfits(&self) -> Vec<usize> {
        self.files_that(|state| !matches!(state, State::Misfit(_)))
    }

    /// Runs `work` on each of the chosen files, sharing the cores out among them.
    fn for_each<T: Send>(
        &self,
        chosen: &[usize],
        work: impl Fn(&DataFile, &Options) -> T + Sync,
    ) -> Vec<T> {
        let files = self.files;
        let sizes: Vec<u64> = chosen.iter().map(|&file| files[file].len().unwrap_or(0)).collect();
        let work = |index: usize, options: &Options| Ok(work(files[chosen[index]], options));
        try_spread(&sizes, Workload::Threads, self.options, work).expect("only the work could fail")
    }

    /// Gives rules that hold in every file that fits.
    fn rules(&mut self, watched_bytes: usize) -> Result<Rules, Failure> {
        loop {
            let chosen = self.not_misfits();
            for file in watch_starts(
                &self.bare,
                self.files,
                chosen.clone(),
                watched_bytes,
                &mut self.evidence,
            ) {
                self.states[file] = State::Watched;
            }
            let mut rules = self.survey_the_rest()?;
            let left = self.not_misfits();
            if left.len() == chosen.len() || left.is_empty() {
                rules.prune();
                return Ok(rules);
            }
            // What a misfit holds must not shape the rules of the others.
            self.evidence = Evidence::new(self.bare.model(), &self.placeholders);
            left.into_iter().for_each(|file| self.states[file] = State::Unknown);
        }
    }

    /// Surveys all that has not been watched, again and again while that changes what kind a name is.
    fn survey_the_rest(&mut self) -> Result<Rules, Failure> {
        let mut restarts = 0;
        loop {
            let mut rules = Rules::new(self.layout, &self.evidence);
            let format = parse(&format_text(
                &self.bare.to_string(),
                &rules.for_a_survey(&self.placeholders),
            ))?;
            let files =
                self.files_that(|state| matches!(state, State::Unknown | State::Surveyed(_)));
            let surveys = self.for_each(&files, |file, options| survey(&format, file, options));
            let mut doubted = Vec::new();
            let mut needs_a_restart = false;
            for (file, survey) in files.into_iter().zip(surveys) {
                match survey {
                    Survey::Fits(fit, findings) => {
                        doubted.extend(rules.add_survey(
                            format.model(),
                            &self.placeholders,
                            &findings,
                        ));
                        self.states[file] = State::Surveyed(fit);
                    }
                    Survey::OddToken(slot, token) if restarts < MAX_RESTARTS => {
                        let name = self
                            .placeholders
                            .iter()
                            .position(|name| *name == format.model().slots[slot].name);
                        self.evidence.names[name.expect("only names are numbers")]
                            .values
                            .add(&token);
                        needs_a_restart = true;
                    }
                    Survey::OddToken(..) | Survey::InDoubt => self.watch(file),
                }
            }
            rules.claims.retain(|claim| !doubted.contains(claim));
            let revised = Rules::new(self.layout, &self.evidence);
            if needs_a_restart {
                restarts += 1;
            } else if self.files_that(|state| matches!(state, State::Surveyed(_))).is_empty() {
                return Ok(revised);
            } else if revised.kinds == rules.kinds {
                rules.merge(&revised);
                return Ok(rules);
            }
        }
    }

    fn watch(&mut self, index: usize) {
        let (bare, options) = (&self.bare, self.options);
        let file = self.files[index];
        // Watching would find a misfit too, but far more slowly.
        let watched = count_cases(bare, file, options)
            .and_then(|_| watch_whole(bare, file, &mut self.evidence, options));
        self.states[index] = watched.map_or_else(State::Misfit, |()| State::Watched);
    }

    fn stray_words(&self, layout: &str, names: &[String]) -> Result<Vec<StrayWord>, Failure> {
        let mut strays = Vec::new();
        // The evidence is then of misfits, where even a count may have been a word.
        if self.not_misfits().is_empty() {
            return Ok(strays);
        }
        for (facts, name) in self.evidence.names.iter().zip(names) {
            if !facts.values.has_stray_words() {
                continue;
            }
            let as_numbers = parse(&format!(
                "{layout} where real({name}, {})",
                facts.values.places.unwrap_or(1)
            ))?;
            let fault_in =
                |file: usize| count_cases(&as_numbers, self.files[file], self.options).err()?.fault;
            if let Some((fault, file)) = self.not_misfits().into_iter().find_map(fault_in) {
                strays.push(StrayWord {
                    name: name.clone(),
                    place: format!("{file}:{}:{}", fault.line(), fault.column()),
                });
            }
        }
        Ok(strays)
    }

    /// The rules hold in the watched files by their making, but the validator has the last word.
    fn into_fits(self, format: &Format) -> Vec<Result<Fit, Failure>> {
        let validate = |file: &DataFile, options: &Options| match file
            .read(|input| validate(format, input, Mode::Strict, options))
        {
            Ok(summary) => Ok(Fit { cases: summary.cases, is_messy: false }),
            Err(_) => Ok(Fit { cases: count_cases(format, file, options)?, is_messy: true }),
        };
        let watched = self.files_that(|state| matches!(state, State::Watched));
        let mut validated = self.for_each(&watched, validate).into_iter();
        let fit_of = |state| match state {
            State::Watched => validated.next().expect("there is one for each"),
            State::Surveyed(fit) => Ok(fit),
            State::Misfit(failure) => Err(failure),
            State::Unknown => unreachable!("what is not watched is surveyed"),
        };
        self.states.into_iter().map(fit_of).collect()
    }
}
