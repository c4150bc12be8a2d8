//! A problem's suite as files, for `gen --suite` and `export`.

use std::path::Path;

use crate::data_set::Destination;
use crate::failure::Failure;
use crate::jobs::generate::{write_cases, write_ending};
use crate::problems::recipe::SuiteFile;
use crate::random::Random;
use crate::text::shown;
use crate::{Error, Options, Problem};

pub const DEFAULT_SEED: u64 = 1;

/// Writes the samples into one folder and the rest into another, and counts the inputs.
pub fn write(
    problem: Problem,
    seed: u64,
    samples: &Path,
    others: &Path,
    options: &Options,
) -> Result<usize, Failure> {
    let (sample_count, files) = (write_samples(problem, samples, options)?, problem.0.suite());
    for (index, file) in files.iter().enumerate() {
        let name = format!("{:02}-{}", sample_count + index + 1, file.name);
        write_pair(problem, others, &name, &input_of(problem, file, seed, options)?, options)?;
    }
    Ok(sample_count + files.len())
}

pub fn write_samples(problem: Problem, folder: &Path, options: &Options) -> Result<usize, Failure> {
    let samples = problem.facts().samples;
    for (index, sample) in samples.iter().enumerate() {
        write_pair(
            problem,
            folder,
            &format!("{:02}-sample", index + 1),
            sample.as_bytes(),
            options,
        )?;
    }
    Ok(samples.len())
}

fn input_of(
    problem: Problem,
    file: &SuiteFile,
    seed: u64,
    options: &Options,
) -> Result<Vec<u8>, Error> {
    // Seeding by name lets a later release add files without changing these.
    let file_seed =
        file.name.bytes().fold(seed, |seed, byte| Random::new(seed, byte.into()).word());
    let mut input = file.fixed.clone().into_bytes();
    for (index, order) in (0..).zip(&file.orders) {
        write_cases(
            problem,
            order,
            Random::new(file_seed, index).word(),
            u64::MAX,
            &mut input,
            options,
        )?;
    }
    write_ending(problem, &mut input)?;
    Ok(input)
}

fn write_pair(
    problem: Problem,
    folder: &Path,
    name: &str,
    input: &[u8],
    options: &Options,
) -> Result<(), Failure> {
    let mut answer = Vec::new();
    problem.solve(input, &mut answer, &options.clone().verify(true))?;
    std::fs::create_dir_all(folder).map_err(|error| Failure::writing(&shown(folder), &error))?;
    Destination::put(&folder.join(format!("{name}.in")), input)?;
    Destination::put(&folder.join(format!("{name}.ans")), &answer)
}
