//! Choosing what the search looks at.
//!
//! Some layout fits any files, if only `cases: line`. So one damaged file would quietly spoil the format
//! of all. When the best layout is weak, parts of the data are searched alone, to find the damage.

use super::Refusal;
use super::layout::Layout;
use super::names::placeholders;
use super::sample::{Allowance, Sample};
use super::search::{FULL_EFFORT, Reading, best_readings};
use super::trying::{bare_format, count_cases, fault_in};
use crate::Options;
use crate::base::Failure;
use crate::files::DataFile;

const MAX_SAMPLES: usize = 24;
/// The files are dealt into so many groups, of which one is likely to be free of damage.
const GROUPS: usize = 3;
/// At most one file in so many is taken to be damaged.
const FILES_PER_MISFIT: usize = 4;
const PART_EFFORT: usize = FULL_EFFORT / 6;
/// The start of a file is searched alone only if it has so many lines.
const LEAST_LINES: usize = 6;

/// The samples of some of the files.
pub struct Samples<'s> {
    files: &'s [&'s DataFile],
    /// Each with the index of its file.
    samples: Vec<(usize, Sample)>,
}

pub struct Choice {
    /// Best first.
    pub readings: Vec<Reading>,
    /// The files whose samples they fit.
    pub searched: Vec<usize>,
    /// The files that their samples hold all of, the odd ones included.
    pub seen_whole: Vec<usize>,
    /// A layout that would say more of the only file, and where that breaks it.
    pub near_miss: Option<(String, Failure)>,
}

impl Choice {
    /// In order, and each once.
    ///
    /// A fault in what the search has seen shows that it misjudged, and so does any fault under a weak
    /// reading. Another fault may be damage, which a weak reading would hide.
    pub fn layouts_to_try(&self) -> Vec<(&Reading, Layout)> {
        let best = &self.readings[0];
        let is_all_seen = self.searched.iter().all(|file| self.seen_whole.contains(file));
        let is_worth_a_try = |&(index, reading): &(usize, &Reading)| match index {
            _ if index == 0 || is_all_seen => true,
            _ if best.is_weak => reading.has_no_structure() && reading.steps.len() == 1,
            _ => !reading.is_weak,
        };
        let mut layouts: Vec<(&Reading, Layout)> = Vec::new();
        let text = |layout: &Layout| layout.text(&placeholders(layout));
        for (_, reading) in self.readings.iter().enumerate().filter(is_worth_a_try) {
            let variants = if is_all_seen || !reading.is_weak { usize::MAX } else { 1 };
            for layout in Layout::all_of(reading).into_iter().take(variants) {
                if layouts.iter().all(|(_, known)| text(known) != text(&layout)) {
                    layouts.push((reading, layout));
                }
            }
        }
        layouts
    }
}

impl<'s> Samples<'s> {
    /// Takes the `wanted` files, and others of all sizes. It fails if none of those holds any text.
    pub fn read(
        files: &'s [&'s DataFile],
        wanted: &[usize],
        mut allowance: Allowance,
    ) -> Result<Self, Vec<Failure>> {
        let mut chosen = wanted.to_vec();
        chosen.sort_by_key(|&file| files[file].len());
        chosen.truncate(MAX_SAMPLES / 4);
        let mut others: Vec<usize> =
            (0..files.len()).filter(|file| !chosen.contains(file)).collect();
        others.sort_by_key(|&file| files[file].len());
        let room = if wanted.is_empty() { MAX_SAMPLES } else { MAX_SAMPLES / 2 };
        let taken = room.min(others.len());
        chosen.extend((0..taken).map(|index| others[index * others.len() / taken]));
        // A few whole files tell more than the starts of many, so each may take half of what is left.
        let least = allowance.share(4 * MAX_SAMPLES);
        let (mut samples, mut failures) = (Vec::new(), Vec::new());
        for (done, &file) in chosen.iter().enumerate() {
            let share = allowance.share((chosen.len() - done).min(2)).at_least(least);
            match Sample::of(files[file], share) {
                Ok(sample) => {
                    allowance = allowance.less(&sample);
                    samples.push((file, sample));
                }
                Err(failure) => failures.push(failure),
            }
        }
        samples.sort_by_key(|(file, _)| *file);
        if samples.is_empty() { Err(failures) } else { Ok(Self { files, samples }) }
    }

    fn search(&self, is_chosen: impl Fn(usize) -> bool, effort: usize) -> Vec<Reading> {
        let chosen = self.samples.iter().filter(|(file, _)| is_chosen(*file));
        best_readings(&chosen.map(|(_, sample)| sample).collect::<Vec<_>>(), effort)
    }

    pub fn choose(&self, options: &Options) -> Result<Choice, Refusal> {
        let whole = self.samples.iter().filter(|(_, sample)| sample.is_complete());
        let mut choice = Choice {
            readings: self.search(|_| true, FULL_EFFORT),
            searched: self.samples.iter().map(|(file, _)| *file).collect(),
            seen_whole: whole.map(|(file, _)| *file).collect(),
            near_miss: None,
        };
        if choice.readings[0].is_weak && self.samples.len() == 1 {
            choice.near_miss = self.near_miss(&choice.readings[0], options)?;
        } else if choice.readings[0].is_weak {
            self.leave_out_odd_files(&mut choice, options)?;
        }
        Ok(choice)
    }

    fn leave_out_odd_files(&self, choice: &mut Choice, options: &Options) -> Result<(), Failure> {
        let count = choice.searched.len();
        // Of two files, either may be the odd one, so both stay unless they have nothing in common.
        if count == 2 && !choice.readings[0].has_no_structure() {
            return Ok(());
        }
        let allowed = (count / FILES_PER_MISFIT).max(1);
        for first in 0..GROUPS.min(count) {
            let group: Vec<usize> =
                choice.searched.iter().copied().skip(first).step_by(GROUPS).collect();
            let reading = self.search(|file| group.contains(&file), PART_EFFORT).swap_remove(0);
            if reading.is_weak {
                continue;
            }
            let format = bare_format(&Layout::new(&reading))?;
            let is_odd = |&file: &usize| count_cases(&format, self.files[file], options).is_err();
            let odd: Vec<usize> =
                choice.searched.iter().copied().filter(is_odd).take(allowed + 1).collect();
            if (1..=allowed).contains(&odd.len()) {
                let readings = self.search(|file| !odd.contains(&file), FULL_EFFORT / 2);
                if !readings[0].is_weak {
                    choice.readings = readings;
                    choice.searched.retain(|file| !odd.contains(file));
                }
                break;
            }
        }
        Ok(())
    }

    /// A layout that fits the start of the only file better than `weak` does, and where it stops fitting.
    fn near_miss(
        &self,
        weak: &Reading,
        options: &Options,
    ) -> Result<Option<(String, Failure)>, Refusal> {
        let (file, sample) = &self.samples[0];
        let starts = [sample.len() * 3 / 4, sample.len() / 4, sample.len() / 16];
        for lines in starts.into_iter().filter(|&lines| lines >= LEAST_LINES) {
            let closer = best_readings(&[&sample.start(lines)], PART_EFFORT).swap_remove(0);
            // Less data saves fewer bits, so a start that is nearly as good is in truth better.
            let is_better = weak.has_numbers_as_text() || closer.is_a_rival_of(weak);
            if closer.is_weak || !closer.is_plainly_counted() || !is_better {
                continue;
            }
            let format = bare_format(&Layout::new(&closer))?;
            let Some(fault) = fault_in(&format, self.files[*file], options) else { break };
            // The weak reading's number of cases would be a guess, and most likely a wrong one.
            if closer.is_sure() && !weak.has_counted_cases() {
                return Err(Refusal::NothingFits {
                    layout: format.to_string(),
                    faults: vec![fault],
                });
            }
            return Ok(Some((format.to_string(), fault)));
        }
        Ok(None)
    }
}
