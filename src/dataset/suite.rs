//! A problem's suite of inputs, for `gen --suite` and `export`.

use std::io::Write;

use crate::base::failure::{Failure, TEMPORARY_FILE};
use crate::base::random::Random;
use crate::builtin::jobs::generate::{write_cases, write_ending};
use crate::builtin::recipe::SuiteFile;
use crate::cases::{AnyProblem, TOKENS};
use crate::files::DataFile;
use crate::format::generate::{Narrowing, generate, narrowed_suite};
use crate::{Error, Options, Problem};

pub const DEFAULT_SEED: u64 = 1;

pub struct NamedInput {
    /// Without an ending.
    pub name: String,
    pub is_sample: bool,
    pub file: DataFile,
}

/// Collects a suite's inputs in nameless files, and numbers them.
#[derive(Default)]
struct SuiteBuilder(Vec<NamedInput>);

impl SuiteBuilder {
    fn add(
        &mut self,
        purpose: &str,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Failure> {
        let name = format!("{:02}-{purpose}", self.0.len() + 1);
        let (file, ()) = DataFile::temporary(format!("{name}.in"), |file| {
            write(file).map_err(|error| Failure::of(error, &name, TEMPORARY_FILE))
        })?;
        self.0.push(NamedInput { name, is_sample: false, file });
        Ok(())
    }
}

/// The inputs from a built-in problem's statement.
pub fn samples(problem: Problem) -> Result<Vec<NamedInput>, Failure> {
    let mut suite = SuiteBuilder::default();
    for sample in problem.facts().samples {
        suite.add("sample", |output| output.write_all(sample.as_bytes()).map_err(Error::Write))?;
    }
    Ok(suite.0.into_iter().map(|input| NamedInput { is_sample: true, ..input }).collect())
}

/// The whole suite, samples first. Only a format can be narrowed.
pub fn inputs(
    problem: &AnyProblem,
    seed: u64,
    narrowings: &[Narrowing],
    options: &Options,
) -> Result<Vec<NamedInput>, Failure> {
    if let Some(format) = problem.format() {
        let mut suite = SuiteBuilder::default();
        for (purpose, request) in narrowed_suite(format, seed, narrowings)? {
            suite.add(&purpose, |output| {
                generate(format, &request, output, &options.setup()).map(drop)
            })?;
        }
        return Ok(suite.0);
    }
    let Some(problem) = problem.built_in() else { return Err(cannot_generate()) };
    let mut suite = SuiteBuilder(samples(problem)?);
    for file in problem.0.suite() {
        suite.add(file.name, |output| write_built_in(problem, &file, seed, output, options))?;
    }
    Ok(suite.0)
}

pub fn cannot_generate() -> Failure {
    Failure::usage(format!(
        "nothing can be generated for `{TOKENS}`: give a format, such as 'n; a[n] where 1 <= n, a <= 9'"
    ))
}

fn write_built_in(
    problem: Problem,
    file: &SuiteFile,
    seed: u64,
    output: &mut dyn Write,
    options: &Options,
) -> Result<(), Error> {
    // Seeding by name lets a later release add files without changing these.
    let file_seed =
        file.name.bytes().fold(seed, |seed, byte| Random::new(seed, byte.into()).word());
    output.write_all(file.fixed.as_bytes()).map_err(Error::Write)?;
    for (index, order) in (0..).zip(&file.orders) {
        let order_seed = Random::new(file_seed, index).word();
        write_cases(problem, order, order_seed, u64::MAX, output, options)?;
    }
    write_ending(problem, output)
}

/// The options for answering generated inputs: a built-in solver works each out in two ways.
pub fn answering_options(problem: &AnyProblem, options: &Options) -> Options {
    options.clone().verify(problem.built_in().is_some())
}
