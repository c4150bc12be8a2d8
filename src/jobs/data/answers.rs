//! Checking and writing the answers of a data set.

use std::fs;
use std::io;
use std::path::Path;

use crate::data_set::{Destination, Opened, folder_of};
use crate::failure::Failure;
use crate::framing::grid::Trailing;
use crate::jobs::{check::check, solve::solve};
use crate::text::shown;
use crate::{Diagnostic, Error, Options, Problem, Verdict};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Written,
    Kept,
    Replaced,
    Missing,
    Wrong,
    Failed,
}

impl Status {
    pub const NAMES: [&str; 6] = ["written", "kept", "replaced", "missing", "wrong", "failed"];

    pub fn is_good(self) -> bool {
        matches!(self, Self::Written | Self::Kept | Self::Replaced)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    CheckOnly,
    WriteMissing,
    ReplaceWrong,
}

pub struct Outcome {
    pub status: Status,
    /// What was wrong with the old answer, and in which case.
    pub mismatch: Option<(String, Option<u64>)>,
    pub warnings: Vec<Diagnostic>,
}

/// Brings one answer up to date, as far as `mode` allows.
pub fn update(
    problem: Problem,
    input_path: &Path,
    answer_path: &Path,
    mode: Mode,
    options: &Options,
) -> Result<Outcome, Failure> {
    let failure = |error| Failure::of(error, &shown(input_path), &shown(answer_path));
    let mut outcome = Outcome { status: Status::Missing, mismatch: None, warnings: Vec::new() };
    let opened = Opened::new(Some(input_path))?;
    if opened.len().is_none() {
        return Err(failure(Error::Read(io::Error::other("not a regular file"))));
    }
    if answer_path.is_file() {
        let mut answer = Opened::new(Some(answer_path))?.file;
        let judgement = check(problem, opened.into_input().1, None, Some(&mut answer), options)
            .map_err(failure)?;
        outcome.warnings = judgement.warnings;
        if judgement.verdict == Verdict::Accepted {
            return Ok(Outcome { status: Status::Kept, ..outcome });
        }
        (outcome.status, outcome.mismatch) =
            (Status::Wrong, Some((judgement.message, judgement.case)));
    } else if answer_path.exists() {
        return Err(failure(Error::Write(io::Error::other("not a regular file"))));
    }
    let status = match (outcome.status, mode) {
        (Status::Missing, Mode::WriteMissing | Mode::ReplaceWrong) => Status::Written,
        (Status::Wrong, Mode::ReplaceWrong) => Status::Replaced,
        _ => return Ok(outcome),
    };
    fs::create_dir_all(folder_of(answer_path)).map_err(|error| failure(Error::Write(error)))?;
    let opened = Opened::new(Some(input_path))?;
    let mut answer = Destination::open(Some(answer_path), Some(&opened))?;
    let summary =
        solve(&options.plan(problem, Trailing::Refuse)?, opened.into_input().1, &mut answer)
            .map_err(failure)?;
    answer.commit()?;
    Ok(Outcome { status, warnings: summary.warnings, ..outcome })
}
