//! Validating files.

use std::io::Write;
use std::path::PathBuf;

use crate::base::Failure;
use crate::cases::{AnyProblem, Strictness};
use crate::engine::CaseTexts;
use crate::files::DataFile;
use crate::{Error, Options, Summary};

pub struct Validated {
    pub summary: Summary,
    pub was_fixed: bool,
    /// Where the file is kept as it was, if more than its line ends were fixed.
    pub original: Option<PathBuf>,
}

pub fn validate(
    problem: &AnyProblem,
    file: &DataFile,
    strictness: Strictness,
    options: &Options,
) -> Result<Validated, Failure> {
    let summary = file.read(|input| problem.validate(input, strictness, options))?;
    Ok(Validated { summary, was_fixed: false, original: None })
}

/// Writes one case's own lines, without the count or the ending, as testlib's `--testCase` does.
pub fn write_case_alone(
    problem: &AnyProblem,
    file: &DataFile,
    case: u64,
    output: &mut (dyn Write + Send),
    output_name: &str,
    options: &Options,
) -> Result<(), Failure> {
    let mut write_chosen = |cases: CaseTexts| {
        let Some(chosen) = cases.iter().find(|text| text.number == case) else { return Ok(()) };
        output.write_all(chosen.text).map_err(Error::Write)
    };
    file.read_into(output_name, |input| problem.split(input, options, &mut write_chosen))?;
    Ok(())
}
