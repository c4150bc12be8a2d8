//! The user's own input validator, for the rules that no format can state.

use std::time::Duration;

use super::verdict::TrialError;
use crate::Options;
use crate::base::{Failure, counted, grouped};
use crate::cases::{AnyProblem, Stored, on_stored_text};
use crate::exec::{
    Finished, Limits, Program, ProgramEnd, ReadingCheck, RunOrder, Running, with_reason,
};

const MAX_MESSAGE_BYTES: u64 = 64 << 10;
/// It may be slow, but must not hang: it gets this long, and a second more for each megabyte.
const LEAST_TIME: Duration = Duration::from_secs(60);
const BYTES_PER_SECOND: u64 = 1_000_000;
const KATTIS_VALID: ProgramEnd = ProgramEnd::Exited(42);

/// How an input validator tells its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum ValidatorProtocol {
    /// Exit 0 if valid, or 3 with `FAIL` and the reason
    #[default]
    Testlib,
    /// Exit 42 if valid, 43 if not
    Kattis,
}

pub struct Validator {
    pub program: Program,
    pub protocol: ValidatorProtocol,
}

impl Validator {
    /// Why it rejects the input, if it does. Validators often reject by an assertion, so any ending
    /// but the protocol's own for a valid input is a rejection.
    pub fn objection(
        &self,
        input: &Stored,
        running: &Running,
    ) -> Result<Option<String>, TrialError> {
        let time = LEAST_TIME + Duration::from_secs(input.len() / BYTES_PER_SECOND);
        let limits = Limits { time: Some(time), ..Limits::default() };
        let file = input.to_file()?;
        let order = RunOrder {
            reading_check: ReadingCheck::Never,
            ..RunOrder::new(Some(&file), limits, MAX_MESSAGE_BYTES)
        };
        let finished = running.run(&self.program.clone().into(), &order)?;
        match (finished.usage.ending, self.protocol) {
            (ProgramEnd::Stopped, _) => Err(TrialError::Stopped),
            (ProgramEnd::TimeLimit, _) => {
                Err(Failure::system(format!("the validator took over {} s", time.as_secs())).into())
            }
            (KATTIS_VALID, ValidatorProtocol::Kattis) => Ok(None),
            (KATTIS_VALID | ProgramEnd::Exited(43), ValidatorProtocol::Testlib) => {
                let ending = finished.usage.ending;
                Err(Failure::usage(format!("the validator ended as Kattis's do ({ending}): give --validator-protocol kattis")).into())
            }
            (_, ValidatorProtocol::Testlib) if finished.ended_well() => Ok(None),
            _ => Ok(Some(reason_of(&finished))),
        }
    }

    /// The same for an input in any white space. Validators are strict, so it gets the strict layout.
    pub fn objection_to_values(
        &self,
        problem: &AnyProblem,
        options: &Options,
        input: &Stored,
        running: &Running,
    ) -> Result<Option<String>, TrialError> {
        if matches!(problem, AnyProblem::Tokens) {
            return self.objection(input, running);
        }
        let options = input.suiting(options).with_own_progress();
        let mut strict = Stored::writer();
        problem.extract(input.to_input()?, None, &mut strict, &options).map_err(on_stored_text)?;
        self.objection(&Stored::of_written(strict)?, running)
    }
}

fn reason_of(finished: &Finished) -> String {
    if finished.ended_well() {
        return "exit status: 0, where a Kattis validator accepts with 42; is its protocol `testlib`?".into();
    }
    let message = if finished.stderr.len() == 0 { &finished.output } else { &finished.stderr };
    with_reason(finished.usage.ending, message)
}

/// For an input that was given, and is called `name`.
pub fn rejected(name: &str, reason: &str) -> Failure {
    Failure::wrong_data(format!("{name}: the validator rejects it: {reason}"))
}

/// For inputs that were made up.
pub fn rejects_nearly_everything(rejections: u64, accepted: u64, last_reason: &str) -> Failure {
    Failure::usage(format!(
        "the validator rejects nearly everything: {} of {}, the last with {last_reason}\n  \
         hint: say more of its rules in the format, or narrow the inputs with --set",
        grouped(rejections),
        counted(rejections + accepted, "input")
    ))
}
