//! Testing a solution on one input of a data set, and looking into a failure.

use super::blame::{Culprit, find_culprit};
use super::excerpts::Evidence;
use super::shrink::{ShrinkEnd, Shrunk, shrink};
use super::trial::{Activity, Judge};
use super::verdict::{Test, Trial, TrialError};
use crate::Diagnostic;
use crate::base::failure::{Cause, Failure};
use crate::cases::case_file::CaseFile;
use crate::cases::stored::Stored;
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

/// The run on one whole input.
pub struct Tested {
    file: CaseFile,
    pub trial: Trial,
}

pub struct Diagnosis {
    pub evidence: Evidence,
    pub culprit: Culprit,
}

impl Tested {
    pub fn run(judge: &Judge, entry: &Entry) -> Result<Self, Untested> {
        judge.set_activity(Activity::Running);
        let file = CaseFile::read(
            &judge.problem,
            &judge.options,
            open(&entry.input)?,
            &entry.input.name(),
        );
        let file = file.map_err(|failure| match failure.cause {
            Cause::WrongData => Untested::BadInput(failure),
            _ => Untested::Fatal(failure),
        })?;
        let answer_file = entry.answer.as_ref().filter(|_| !judge.can_solve());
        let test = Test { input: file.text.clone(), answer: answer_file.map(open).transpose()? };
        match judge.try_on(test, &judge.limits()) {
            Ok(trial) => Ok(Self { file, trial }),
            Err(TrialError::Jury(mut failure)) if failure.cause == Cause::WrongData => {
                let Some(answer) = answer_file else { return Err(Untested::JuryFailed(failure)) };
                failure.message = format!("{}: {}", answer.name(), failure.message);
                Err(Untested::BadInput(failure))
            }
            Err(TrialError::Jury(failure) | TrialError::SlowReference(failure)) => {
                Err(Untested::JuryFailed(failure))
            }
            Err(other) => Err(Untested::Fatal(other.into())),
        }
    }

    /// Remarks on the input.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.file.warnings
    }

    /// For a failed run: what went wrong, and in which case.
    pub fn investigate(&self, judge: &Judge) -> Result<Diagnosis, Failure> {
        let evidence = Evidence::of(judge, &self.trial)?;
        Ok(Diagnosis { evidence, culprit: find_culprit(judge, &self.file, &self.trial)? })
    }
}

impl Diagnosis {
    /// Goes on from the culprit. On Ctrl-C, it gives the best so far.
    pub fn shrink(&self, judge: &Judge, tested: &Tested) -> Result<Shrunk, Failure> {
        let mut witness = &self.culprit.witness;
        // A case alone may break a rule that spans the cases.
        if !judge.obeys_rules(&witness.test.input)? && judge.obeys_rules(&tested.file.text)? {
            witness = &tested.trial;
        }
        judge.running.deferring_ctrl_c(|| {
            let (best, end) =
                if judge.answer_file_behind(witness).is_some() || judge.is_unprovable(witness) {
                    let reason = "their answers would change, so that needs --reference";
                    (witness.clone(), ShrinkEnd::Impossible(reason.into()))
                } else {
                    shrink(judge, witness)?
                };
            Shrunk::new(judge, &tested.trial, best, end)
        })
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
