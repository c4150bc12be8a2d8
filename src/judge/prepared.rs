//! An input of a data set, read and answered once for any number of solutions.

use super::jury::Jury;
use super::validator::{Origin, rejected};
use super::verdict::{Test, TrialError};
use crate::base::{Cause, Failure};
use crate::cases::{CaseFile, Stored};
use crate::files::{DataFile, Entry};

/// Why an input got no verdict.
pub enum Untested {
    /// The input or its answer file cannot be read.
    BadInput(Failure),
    /// The reference or the checker failed on it.
    JuryFailed(Failure),
    /// No other input would fare better.
    Fatal(Failure),
}

impl From<Untested> for Failure {
    fn from(untested: Untested) -> Self {
        let (Untested::BadInput(failure)
        | Untested::JuryFailed(failure)
        | Untested::Fatal(failure)) = untested;
        failure
    }
}

pub struct PreparedTest<'a> {
    pub file: CaseFile,
    pub test: Test,
    /// Whether the input is the very file that was given.
    pub was_clean: bool,
    /// Where the answer is from, unless the jury worked it out.
    pub answer_file: Option<&'a DataFile>,
}

impl<'a> PreparedTest<'a> {
    pub fn new(jury: &Jury, entry: &'a Entry) -> Result<Self, Untested> {
        let original = open(&entry.input)?;
        let file =
            CaseFile::read(&jury.problem, &jury.options, original.clone(), &entry.input.name());
        let file = file.map_err(|failure| match failure.cause {
            Cause::WrongData => Untested::BadInput(failure),
            _ => Untested::Fatal(failure),
        })?;
        match jury.objection_to(&file.text, Origin::Given) {
            Ok(None) => {}
            Ok(Some(reason)) => {
                return Err(Untested::BadInput(rejected(&entry.input.name(), &reason)));
            }
            Err(error) => return Err(Untested::Fatal(error.into())),
        }
        let answer_file = entry.answer.as_ref().filter(|_| !jury.can_solve());
        let mut answer = answer_file.map(open).transpose()?;
        // An interactive problem's answer files are often empty, and there only because judges want them.
        answer.take_if(|answer| answer.len() == 0 && jury.interactor.is_some());
        let test = Test { input: file.text.clone(), answer };
        let was_clean = file.text.is_shared_with(&original);
        let mut prepared = Self { file, test, was_clean, answer_file };
        jury.complete(&mut prepared.test, None).map_err(|error| prepared.blame(error))?;
        Ok(prepared)
    }

    /// Whose fault it is that a trial on this came to no verdict.
    pub(super) fn blame(&self, error: TrialError) -> Untested {
        match (error, self.answer_file) {
            (TrialError::Jury(mut failure), Some(answer)) if failure.cause == Cause::WrongData => {
                failure.message = format!("{}: {}", answer.name(), failure.message);
                Untested::BadInput(failure)
            }
            (TrialError::Jury(failure) | TrialError::SlowReference(failure), _) => {
                Untested::JuryFailed(failure)
            }
            (other, _) => Untested::Fatal(other.into()),
        }
    }
}

fn open(file: &DataFile) -> Result<Stored, Untested> {
    let opened = file.open().map_err(|failure| {
        // What is not on disk is copied, and a full temporary folder is no fault of the input's.
        let is_copied = file.is_stream() || file.on_disk().is_none() && file.len().is_some();
        if is_copied && failure.cause == Cause::SystemFailed {
            return Untested::Fatal(failure);
        }
        Untested::BadInput(failure)
    })?;
    Stored::of_file(opened.file).map_err(|error| Untested::BadInput(file.read_failure(error)))
}
