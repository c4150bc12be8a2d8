//! Generating inputs that the user's validator accepts.
//!
//! A rejected input is drawn again with another seed. One bad case is enough to spoil an input of
//! many, so the good cases of such an input are found, and kept until there are enough.

use std::io::Write;
use std::ops::Range;

use crate::base::{Failure, Random};
use crate::cases::generate::{Amount, Narrowing};
use crate::cases::split::built_in::Split;
use crate::cases::{AnyProblem, Stored, Strictness, on_stored_text};
use crate::engine::{CaseText, Envelope, Part};
use crate::exec::Running;
use crate::judge::validator::{Origin, Validator, rejects_nearly_everything};
use crate::{Error, Options};

/// A larger input is not taken apart, since that is done in memory.
const MAX_SIFTED_BYTES: u64 = 64 << 20;
/// After so many rejections in a row, the rest of an input's cases are given up.
const HOPELESS_RUN: u64 = 12;
/// Where any number of cases will do, those that were found in so many runs are enough.
const RUNS_FOR_ANY_AMOUNT: u64 = 100;

/// When to stop drawing. Neither limit is a time, so that a seed always gives the same bytes.
#[derive(Clone, Copy)]
pub struct Patience {
    pub draws: u64,
    /// Of the draws that had nothing worth keeping, in all.
    pub wasted_bytes: u64,
}

/// Writes the input for a seed.
pub type Draw<'a> = &'a dyn Fn(u64, &mut dyn Write) -> Result<(), Error>;

pub struct Sifter<'a> {
    problem: &'a AnyProblem,
    validator: &'a Validator,
    options: Options,
    /// The user has narrowed the count of cases, so an input must have as many as were drawn.
    keeps_count: bool,
    accepted: u64,
    rejections: u64,
    pub last_objection: String,
}

/// Good cases that all follow the same preamble.
#[derive(Default)]
struct KeptCases {
    preamble: Vec<u8>,
    cases: Vec<(Vec<u8>, Option<Range<usize>>)>,
    bytes: u64,
}

impl<'a> Sifter<'a> {
    pub fn new(
        problem: &'a AnyProblem,
        validator: &'a Validator,
        narrowings: &[Narrowing],
        options: &Options,
    ) -> Self {
        let count = problem.format().and_then(|format| format.model().name_of_count());
        let keeps_count = narrowings.iter().any(|narrowing| Some(&narrowing.name[..]) == count);
        let options = options.with_own_progress();
        Self {
            problem,
            validator,
            options,
            keeps_count,
            accepted: 0,
            rejections: 0,
            last_objection: String::new(),
        }
    }

    /// An accepted input, if one is found. With no `amount`, it may have
    /// fewer cases than were drawn. The first draw is with `seed` itself.
    pub fn find(
        &mut self,
        draw: Draw,
        seed: u64,
        amount: Option<Amount>,
        patience: Patience,
    ) -> Result<Option<Stored>, Failure> {
        let mut kept = KeptCases::default();
        let mut wasted_bytes = 0;
        let mut draws_left = patience.draws;
        for number in 0.. {
            if draws_left == 0 || wasted_bytes > patience.wasted_bytes {
                break;
            }
            let rejections_before = self.rejections;
            let bytes_before = kept.bytes;
            let mut text = Stored::writer();
            draw(if number == 0 { seed } else { Random::new(seed, number).word() }, &mut text)
                .map_err(on_stored_text)?;
            let text = Stored::of_written(text)?;
            if self.accepts(&text)? {
                return Ok(Some(text));
            } else if text.len() <= MAX_SIFTED_BYTES
                && let Some(found) = self.sift(&text, amount, &mut kept)?
            {
                return Ok(Some(found));
            }
            // A draw that gave nothing is charged for each of its runs.
            let is_wasted = kept.bytes <= bytes_before;
            draws_left = draws_left.saturating_sub(if is_wasted {
                self.rejections - rejections_before
            } else {
                1
            });
            wasted_bytes += if is_wasted { text.len() } else { 0 };
        }
        Ok(None)
    }

    pub fn gave_up(&self) -> Failure {
        rejects_nearly_everything(self.rejections, self.accepted, &self.last_objection)
    }

    fn accepts(&mut self, input: &Stored) -> Result<bool, Failure> {
        let Some(reason) = self.validator.objection(input, Origin::MadeUp, &Running::default())?
        else {
            self.accepted += 1;
            return Ok(true);
        };
        self.rejections += 1;
        self.last_objection = reason;
        Ok(false)
    }

    /// Adds the good cases of a rejected input to `kept`, and makes an input of those once that will do.
    fn sift(
        &mut self,
        input: &Stored,
        amount: Option<Amount>,
        kept: &mut KeptCases,
    ) -> Result<Option<Stored>, Failure> {
        let mut texts = Vec::new();
        let split =
            self.problem.split(input.to_input()?, &input.suiting(&self.options), &mut |more| {
                texts.push(more);
                Ok(())
            });
        let Split { summary, envelope } = split.map_err(on_stored_text)?;
        if !envelope.can_split || summary.cases <= 1 {
            return Ok(None);
        }
        let amount = amount.or(self.keeps_count.then_some(Amount::Cases(summary.cases)));
        kept.start_under(&envelope)?;
        let cases: Vec<CaseText> = texts.iter().flat_map(|texts| texts.iter()).collect();
        self.keep_good_cases(&envelope, &cases, amount, kept)?;
        if kept.cases.is_empty() || amount.is_some() && !kept.has(amount) {
            return Ok(None);
        }
        let whole = input_of(&envelope, kept.texts())?;
        let verdict = self.problem.validate(
            whole.to_input()?,
            Strictness::Strict,
            &whole.suiting(&self.options),
        );
        if verdict.is_ok() && self.accepts(&whole)? {
            return Ok(Some(whole));
        }
        // Together they break a rule, which is most likely a limit on a sum.
        kept.drop_the_largest();
        Ok(None)
    }

    /// Tries the cases a stretch at a time. A stretch doubles after a success, and halves after a failure.
    fn keep_good_cases(
        &mut self,
        envelope: &Envelope,
        mut cases: &[CaseText],
        amount: Option<Amount>,
        kept: &mut KeptCases,
    ) -> Result<(), Failure> {
        let mut stretch = 1;
        let mut rejected_in_a_row = 0;
        let most_runs = if amount.is_some() { u64::MAX } else { RUNS_FOR_ANY_AMOUNT };
        for _ in 0..most_runs {
            if cases.is_empty() || kept.has(amount) || rejected_in_a_row == HOPELESS_RUN {
                break;
            }
            let (tried, rest) = cases.split_at(cases.len().min(stretch));
            if self.accepts(&input_of(envelope, tried.iter().cloned())?)? {
                tried.iter().for_each(|case| kept.add(case, amount));
                cases = rest;
                stretch = 2 * tried.len();
                rejected_in_a_row = 0;
            } else if tried.len() == 1 {
                cases = rest;
                rejected_in_a_row += 1;
            } else {
                stretch = tried.len() / 2;
            }
        }
        Ok(())
    }
}

impl KeptCases {
    fn start_under(&mut self, envelope: &Envelope) -> Result<(), Failure> {
        let mut preamble = Vec::new();
        envelope.write_head(0, &mut preamble).map_err(Failure::of_temporary_file)?;
        if preamble != self.preamble {
            *self = Self { preamble, ..Self::default() };
        }
        Ok(())
    }

    fn has(&self, amount: Option<Amount>) -> bool {
        match amount {
            Some(Amount::Cases(cases) | Amount::AboutCases(cases)) => {
                self.cases.len() as u64 >= cases
            }
            Some(Amount::Bytes(bytes)) => self.bytes >= bytes,
            None | Some(Amount::Tokens(_)) => false,
        }
    }

    fn add(&mut self, case: &CaseText, amount: Option<Amount>) {
        if !self.has(amount) {
            self.bytes += case.text.len() as u64;
            self.cases.push((case.text.into(), case.own_number.clone()));
        }
    }

    fn drop_the_largest(&mut self) {
        let mut sizes: Vec<usize> = self.cases.iter().map(|(text, _)| text.len()).collect();
        sizes.sort_unstable();
        let too_large = sizes[sizes.len() * 3 / 4];
        self.cases.retain(|(text, _)| text.len() < too_large);
        self.bytes = self.cases.iter().map(|(text, _)| text.len() as u64).sum();
    }

    fn texts(&self) -> impl ExactSizeIterator<Item = CaseText<'_>> {
        self.cases.iter().map(|(text, own_number)| CaseText {
            number: 0,
            text,
            own_number: own_number.clone(),
        })
    }
}

fn input_of<'c>(
    envelope: &Envelope,
    cases: impl ExactSizeIterator<Item = CaseText<'c>>,
) -> Result<Stored, Failure> {
    let mut text = Stored::writer();
    envelope.write_input(cases, Part::Last, &mut text).map_err(Failure::of_temporary_file)?;
    Stored::of_written(text)
}
