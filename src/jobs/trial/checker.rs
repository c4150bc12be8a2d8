//! The user's own checker, called as testlib's are.

use std::fs::File;
use std::io;
use std::time::Duration;

use super::judge::Judge;
use super::verdict::{TrialError, TrialInput};
use crate::failure::Failure;
use crate::jobs::exec::{RunOrder, with_reason};
use crate::jobs::stored::Stored;
use crate::os::temporary::TemporaryPath;
use crate::process::{Limits, Program, ProgramEnd};

/// testlib's exit code for a fault of the jury's.
const TESTLIB_FAIL: i32 = 3;
const MAX_MESSAGE_BYTES: u64 = 64 << 10;

/// What the checker has against `output`, if anything. With no answer, it gets an empty file.
pub fn objection(
    checker: &Program,
    sample: &TrialInput,
    output: &Stored,
    time_limit: Duration,
    judge: &Judge,
) -> Result<Option<String>, TrialError> {
    let folder = TemporaryPath::folder().map_err(Failure::of_temporary_file)?;
    let answer = sample.answer.clone().unwrap_or_default();
    let mut paths = Vec::new();
    for (name, text) in [("input", &sample.input), ("output", output), ("answer", &answer)] {
        let path = folder.path().join(name);
        let mut file = File::create(&path).map_err(Failure::of_temporary_file)?;
        io::copy(&mut text.reader(), &mut file).map_err(Failure::of_temporary_file)?;
        paths.push(path);
    }
    let limits = Limits { time: Some(time_limit), ..Limits::default() };
    let order = RunOrder::new(None, limits, MAX_MESSAGE_BYTES);
    let finished = judge.run(&checker.with_arguments(paths).into(), &order)?;
    let said = if finished.stderr.len() > 0 { &finished.stderr } else { &finished.output };
    let ending = finished.usage.ending;
    match ending {
        ProgramEnd::Exited(0) => Ok(None),
        ProgramEnd::Exited(code) if code != TESTLIB_FAIL => {
            Ok(Some(format!("the checker refused it: {}", with_reason(ending, said))))
        }
        _ => {
            let message = format!("the checker failed: {}", with_reason(ending, said));
            Err(TrialError::Jury(Failure::system(message)))
        }
    }
}
