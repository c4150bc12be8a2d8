//! Making the inputs that a suite is chosen from: all valid, and no two alike.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::io::Write;
use std::ops::ControlFlow;

use parking_lot::Mutex;

use super::SuiteMaker;
use super::choosing::Answer;
use crate::Error;
use crate::base::{Failure, counted};
use crate::cases::generate::{SizeClass, SizeReached, SuiteInput};
use crate::cases::{Stored, Strictness, on_stored_text};
use crate::dataset::manifest::sha256_of_text;
use crate::dataset::sifting::{Patience, Sifter};
use crate::engine::ordered;

/// With a validator, for each input.
const PATIENCE: Patience = Patience { draws: 40, wasted_bytes: 32 << 20 };
/// A validator rejects nearly everything if it leaves fewer than one input in so many.
const LEAST_YIELD: usize = 5;
/// After so many inputs of one size in a row that could not be made, that size is given up.
const HOPELESS_RUN: usize = 5;

pub struct Candidate {
    pub purpose: String,
    pub is_sample: bool,
    pub class: SizeClass,
    pub text: Stored,
    pub hash: String,
    pub sizes: Vec<SizeReached>,
    pub answer: Option<Answer>,
}

enum Attempt {
    Made(Candidate),
    /// The generator found no such input.
    Unmet(Error),
    Rejected(Rejection),
    Skipped,
}

/// By the validator.
struct Rejection {
    purpose: String,
    objection: String,
    /// For when that happens to nearly all.
    failure: Failure,
}

/// What has become of the attempts so far.
#[derive(Default)]
struct Progress {
    kept: Vec<Candidate>,
    hashes: HashSet<String>,
    made: usize,
    first_unmet: Option<Error>,
    rejections: Vec<Rejection>,
    failures_in_a_row: HashMap<SizeClass, usize>,
}

impl SuiteMaker<'_> {
    /// The first `wanted` of `inputs` that can be made, and whose hashes are new.
    pub(super) fn candidates(
        &self,
        inputs: &[SuiteInput],
        wanted: usize,
        seen: &HashSet<String>,
    ) -> Result<Vec<Candidate>, Failure> {
        let progress = Mutex::new(Progress { hashes: seen.clone(), ..Progress::default() });
        let attempt = |input: &SuiteInput| {
            let is_hopeless = progress.lock().is_hopeless(input.class);
            (input.class, if is_hopeless { Ok(Attempt::Skipped) } else { self.attempt(input) })
        };
        let receive = |(class, attempt): (SizeClass, Result<Attempt, Failure>)| {
            let mut progress = progress.lock();
            match attempt {
                // A thread may have begun it too early to know, which must make no difference.
                _ if progress.is_hopeless(class) => {}
                Ok(attempt) => progress.add(class, attempt),
                Err(failure) => return ControlFlow::Break(Err(failure)),
            }
            if progress.kept.len() < wanted {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(Ok(()))
            }
        };
        ordered::map(self.options.thread_count(), inputs.iter(), attempt, receive).transpose()?;
        self.conclude(progress.into_inner())
    }

    fn conclude(&self, mut progress: Progress) -> Result<Vec<Candidate>, Failure> {
        let rejected = progress.rejections.len();
        if let Some(Rejection { failure, .. }) =
            progress.rejections.pop_if(|_| progress.made * LEAST_YIELD < progress.made + rejected)
        {
            return Err(failure);
        } else if let Some(error) = progress.first_unmet.filter(|_| progress.made == 0) {
            return Err(error.into());
        } else if let Some(Rejection { purpose, objection, .. }) = progress.rejections.first() {
            let others = if rejected > 1 {
                format!(", with {},", counted(rejected as u64 - 1, "other"))
            } else {
                String::new()
            };
            (self.warn)(&format!(
                "{purpose}{others} is left out, since the validator rejects it: {objection}"
            ));
        }
        Ok(progress.kept)
    }

    fn attempt(&self, input: &SuiteInput) -> Result<Attempt, Failure> {
        let mut text = Stored::sparing_writer();
        let mut sizes = match (input.write)(self.seed, &mut text) {
            Ok(written) => written.sizes,
            Err(unmet @ Error::Usage(_)) => return Ok(Attempt::Unmet(unmet)),
            Err(error) => return Err(on_stored_text(error)),
        };
        let mut text = Stored::of_written(text)?;
        if let Some(validator) = self.validator {
            let latest_sizes = RefCell::new(sizes);
            let draw = |seed: u64, output: &mut dyn Write| match seed == self.seed {
                true => text.copy_all(output).map_err(Error::Write),
                false => (input.write)(seed, output)
                    .map(|written| *latest_sizes.borrow_mut() = written.sizes),
            };
            let mut sifter = Sifter::new(self.problem, validator, self.narrowings, self.options);
            let Some(accepted) = sifter.find(&draw, self.seed, None, PATIENCE)? else {
                let failure = sifter.gave_up();
                return Ok(Attempt::Rejected(Rejection {
                    purpose: input.purpose.clone(),
                    objection: sifter.last_objection,
                    failure,
                }));
            };
            (text, sizes) = (accepted, latest_sizes.into_inner());
        }
        if self.problem.format().is_some() {
            self.require_valid(&text, &input.purpose)?;
        }
        let (purpose, hash) = (input.purpose.clone(), sha256_of_text(&text)?);
        Ok(Attempt::Made(Candidate {
            purpose,
            is_sample: input.is_sample,
            class: input.class,
            text,
            hash,
            sizes,
            answer: None,
        }))
    }

    pub(super) fn require_valid(&self, text: &Stored, name: &str) -> Result<(), Failure> {
        let options = self.options.with_own_progress().threads(1);
        let verdict = self.problem.validate(text.to_input()?, Strictness::Strict, &options);
        verdict.map(drop).map_err(|error| Failure::of(error, name, ""))
    }
}

impl Progress {
    fn is_hopeless(&self, class: SizeClass) -> bool {
        self.failures_in_a_row.get(&class).is_some_and(|&failures| failures >= HOPELESS_RUN)
    }

    fn add(&mut self, class: SizeClass, attempt: Attempt) {
        let failures = self.failures_in_a_row.entry(class).or_default();
        *failures += 1;
        match attempt {
            Attempt::Made(candidate) => {
                *failures = 0;
                self.made += 1;
                if self.hashes.insert(candidate.hash.clone()) {
                    self.kept.push(candidate);
                }
            }
            Attempt::Unmet(error) => self.first_unmet = self.first_unmet.take().or(Some(error)),
            Attempt::Rejected(rejection) => self.rejections.push(rejection),
            Attempt::Skipped => {}
        }
    }
}
