//! A problem's suite of inputs, for `gen --suite` and `export`.

use crate::Options;
use crate::base::{Failure, TEMPORARY_FILE};
use crate::cases::AnyProblem;
use crate::cases::generate::SuiteInput;
use crate::files::DataFile;

pub const DEFAULT_SEED: u64 = 1;

pub struct NamedInput {
    /// Without an ending.
    pub name: String,
    pub is_sample: bool,
    pub file: DataFile,
}

/// Writes the inputs into nameless files, and numbers them.
pub fn written(inputs: &[SuiteInput]) -> Result<Vec<NamedInput>, Failure> {
    let mut named = Vec::new();
    for (number, input) in (1..).zip(inputs) {
        let name = format!("{number:02}-{}", input.purpose);
        let (file, ()) = DataFile::temporary(format!("{name}.in"), |file| {
            (input.write)(file).map_err(|error| Failure::of(error, &name, TEMPORARY_FILE))
        })?;
        named.push(NamedInput { name, is_sample: input.is_sample, file });
    }
    Ok(named)
}

/// The options for answering generated inputs: a built-in solver works each out in two ways.
pub fn answering_options(problem: &AnyProblem, options: &Options) -> Options {
    options.clone().verify(problem.built_in().is_some())
}
