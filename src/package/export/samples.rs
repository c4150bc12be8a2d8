//! Samples for data that has none. No secret test is ever made one.

use std::collections::HashSet;

use super::test_files::{TestFile, TestWriter};
use crate::base::{Failure, TEMPORARY_FILE};
use crate::dataset::{SuiteMaker, Warn, sha256_of};
use crate::files::DataFile;

/// About so many tokens are enough to show the layout.
const SAMPLE_TOKENS: u64 = 6;
const MAX_SAMPLE_BYTES: u64 = 1 << 10;
const SEEDS: u64 = 40;

pub fn made_up_samples(
    tests: &[TestFile],
    writer: &TestWriter,
    warn: &Warn,
) -> Result<Vec<TestFile>, Failure> {
    if let Some(problem) = writer.problem.built_in() {
        let files = problem.0.texts().samples.len();
        let samples = SuiteMaker { files, ..SuiteMaker::new(writer.problem, writer.options, warn) };
        return Ok(samples.make()?.into_iter().map(TestFile::generated).collect());
    }
    let can_answer = writer.answerer.is_some() || writer.may_leave_answers_empty;
    let sample = if can_answer { small_input(tests, writer)? } else { None };
    if sample.is_none() {
        warn("the package has no sample: give --data with a folder named `sample`");
    }
    Ok(sample.map(TestFile::made_up_sample).into_iter().collect())
}

/// One that is none of the `tests`. `None` if the format cannot be drawn from, or has no such input.
fn small_input(tests: &[TestFile], writer: &TestWriter) -> Result<Option<DataFile>, Failure> {
    let Ok(source) = writer.problem.input_source(Default::default(), writer.options) else {
        return Ok(None);
    };
    let is_short = |file: &DataFile| file.len().is_some_and(|len| len <= MAX_SAMPLE_BYTES);
    let short_tests = tests.iter().map(|test| &test.input).filter(|input| is_short(input));
    let taken = short_tests.map(sha256_of).collect::<Result<HashSet<String>, Failure>>()?;
    for seed in 1..=SEEDS {
        let drawn = DataFile::temporary("sample.in", |file| {
            let written = source.write_shaped(seed, &[], Some(SAMPLE_TOKENS), file);
            written.map_err(|error| Failure::of(error, "", TEMPORARY_FILE))
        });
        let Some((input, _)) = drawn.ok().filter(|(input, _)| is_short(input)) else {
            return Ok(None);
        };
        if !taken.contains(&sha256_of(&input)?) && writer.objection_to(&input)?.is_none() {
            return Ok(Some(input));
        }
    }
    Ok(None)
}
