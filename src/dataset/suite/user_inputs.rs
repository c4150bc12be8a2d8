//! The inputs that the user's own generators add to a suite.

use super::SuiteMaker;
use super::candidates::Candidate;
use crate::base::{Failure, TEMPORARY_FILE};
use crate::cases::generate::SizeClass;
use crate::cases::{Stored, Strictness};
use crate::dataset::manifest::sha256_of_text;
use crate::exec::{Program, Running};
use crate::judge::UserGenerator;
use crate::judge::validator::Origin;

/// A generator that takes a seed is run with so many.
const SEEDS: u64 = 5;

impl SuiteMaker<'_> {
    /// In strict layout, and each once. One that is not valid is an error.
    pub(super) fn user_inputs(&self) -> Result<Vec<Candidate>, Failure> {
        let mut inputs: Vec<Candidate> = Vec::new();
        for (number, program) in (1..).zip(self.generators) {
            let runs = if program.takes_seed() { SEEDS } else { 1 };
            let before = inputs.len();
            for seed in (0..runs).map(|run| self.seed.wrapping_add(run)) {
                let text = self.user_input(program, seed)?;
                let hash = sha256_of_text(&text)?;
                if inputs.iter().all(|other| other.hash != hash) {
                    let purpose = if runs == 1 {
                        format!("generator-{number}")
                    } else {
                        format!("generator-{number}-seed-{seed}")
                    };
                    inputs.push(Candidate {
                        purpose,
                        is_sample: false,
                        class: SizeClass::Large,
                        text,
                        hash,
                        sizes: Vec::new(),
                        answer: None,
                    });
                }
            }
            if runs > 1 && inputs.len() - before <= 1 {
                (self.warn)(&format!(
                    "`{program}` gave at most one new input for {runs} seeds; does it use its seed?"
                ));
            }
        }
        Ok(inputs)
    }

    fn user_input(&self, program: &Program, seed: u64) -> Result<Stored, Failure> {
        let running = &Running::default();
        let printed = UserGenerator::new(program, Default::default()).run(seed, running)?;
        let name = format!("<the output of `{}`>", program.with_seed(seed));
        self.admit(&printed, &name)
    }

    /// Puts an input that the suite did not draw itself into strict layout. It must be valid.
    pub(super) fn admit(&self, printed: &Stored, name: &str) -> Result<Stored, Failure> {
        let options = self.options.with_own_progress();
        // This comes first, so that a fault is shown where the generator printed it.
        let as_printed = self.problem.validate(printed.to_input()?, Strictness::Loose, &options);
        as_printed.map_err(|error| Failure::of(error, name, ""))?;
        let mut text = Stored::sparing_writer();
        let rewritten = self.problem.extract(printed.to_input()?, None, &mut text, &options);
        rewritten.map_err(|error| Failure::of(error, name, TEMPORARY_FILE))?;
        let text = Stored::of_written(text)?;
        self.require_valid(&text, name)?;
        match self
            .validator
            .map(|validator| validator.objection(&text, Origin::MadeUp, &Running::default()))
            .transpose()?
            .flatten()
        {
            Some(objection) => {
                Err(Failure::wrong_data(format!("the validator rejects {name}: {objection}")))
            }
            None => Ok(text),
        }
    }
}
