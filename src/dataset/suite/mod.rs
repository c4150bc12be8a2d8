//! A problem's suite of inputs, for `gen --suite` and `export`.

mod writer;

use std::io::{self, Write};

pub use writer::SuiteWriter;

use super::sifting::{Patience, Sifter};
use crate::Options;
use crate::base::{Failure, TEMPORARY_FILE};
use crate::cases::AnyProblem;
use crate::cases::generate::{InputSource, SuiteInput};
use crate::files::DataFile;

pub const DEFAULT_SEED: u64 = 1;
/// With a validator, for each input.
const PATIENCE: Patience = Patience { draws: 40, wasted_bytes: 32 << 20 };
/// A validator rejects nearly everything if it leaves fewer than one input in so many.
const LEAST_YIELD: usize = 5;

pub struct NamedInput {
    /// Without an ending.
    pub name: String,
    pub is_sample: bool,
    pub file: DataFile,
}

/// Writes the inputs into nameless files, and numbers them.
pub fn written(inputs: &[SuiteInput]) -> Result<Vec<NamedInput>, Failure> {
    let mut named = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let name = numbered_name(index, input);
        let (file, ()) = DataFile::temporary(format!("{name}.in"), |file| {
            (input.write)(file).map_err(|error| Failure::of(error, &name, TEMPORARY_FILE))
        })?;
        named.push(NamedInput { name, is_sample: input.is_sample, file });
    }
    Ok(named)
}

/// The same for the inputs that a validator accepts. `warn` is told of each that is left out.
pub fn sifted(
    source: &dyn InputSource,
    seed: u64,
    mut sifter: Sifter,
    warn: &dyn Fn(&str),
) -> Result<Vec<NamedInput>, Failure> {
    let inputs = source.suite(seed)?;
    let mut named = Vec::new();
    let mut warnings = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let name = numbered_name(index, input);
        let draw = |seed: u64, output: &mut dyn Write| (source.suite(seed)?[index].write)(output);
        let Some(text) = sifter.find(&draw, seed, None, PATIENCE)? else {
            warnings.push(format!(
                "{name} is left out, since the validator rejects it: {}",
                sifter.last_objection
            ));
            continue;
        };
        let (file, _) = DataFile::temporary(format!("{name}.in"), |file| {
            io::copy(&mut text.reader(), file).map_err(Failure::of_temporary_file)
        })?;
        named.push(NamedInput { name, is_sample: input.is_sample, file });
    }
    if named.len() * LEAST_YIELD < inputs.len() {
        return Err(sifter.gave_up());
    }
    warnings.iter().for_each(|warning| warn(warning));
    Ok(named)
}

fn numbered_name(index: usize, input: &SuiteInput) -> String {
    format!("{:02}-{}", index + 1, input.purpose)
}

/// The options for answering generated inputs: a built-in solver works each out in two ways.
pub fn answering_options(problem: &AnyProblem, options: &Options) -> Options {
    options.clone().verify(problem.built_in().is_some())
}
