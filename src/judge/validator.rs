//! The user's own input validator, for the rules that no format can state.

use std::time::Duration;

use parking_lot::Mutex;

use super::verdict::TrialError;
use crate::Options;
use crate::base::{Failure, counted, grouped};
use crate::cases::{AnyProblem, Stored, on_stored_text};
use crate::exec::{
    Finished, Limits, Program, ProgramEnd, ReadingCheck, RunOrder, Running, with_reason,
};

const MAX_MESSAGE_BYTES: u64 = 64 << 10;
/// On an input that was given it may be slow, but must not hang.
const TIME_FOR_A_GIVEN_INPUT: Duration = Duration::from_secs(60);
/// A validator has often seen legal inputs only, and loops for ever on others. So on a made-up input it
/// gets little time: a multiple of its slowest acceptance or, until there is one, more after each hang.
const TIMES_THE_SLOWEST: u32 = 20;
const LEAST_TIME: Duration = Duration::from_secs(1);
/// If so many runs are out of time before any has ended, the inputs are not to blame.
const MOST_HANGS_AT_FIRST: u32 = 10;
/// Each limit grows with the input.
const BYTES_PER_SECOND: u64 = 1_000_000;
const LEAST_MEMORY: u64 = 2 << 30;
const MEMORY_PER_INPUT_BYTE: u64 = 64;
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

/// Where an input comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    /// From the user.
    Given,
    /// From generating or shrinking.
    MadeUp,
}

pub struct Validator {
    pub program: Program,
    pub protocol: ValidatorProtocol,
    history: Mutex<History>,
}

/// How its runs have gone so far.
#[derive(Default)]
struct History {
    slowest_acceptance: Option<Duration>,
    has_ever_ended: bool,
    hangs: u32,
}

impl Validator {
    pub fn new(program: Program, protocol: ValidatorProtocol) -> Self {
        Self { program, protocol, history: Mutex::default() }
    }

    /// The same validator, for another job.
    pub fn anew(&self) -> Self {
        Self::new(self.program.clone(), self.protocol)
    }

    /// Why it rejects the input, if it does. Validators often reject by an assertion, so any ending
    /// but the protocol's own for a valid input is a rejection.
    pub fn objection(
        &self,
        input: &Stored,
        origin: Origin,
        running: &Running,
    ) -> Result<Option<String>, TrialError> {
        let time = self.time_for(origin) + Duration::from_secs(input.len() / BYTES_PER_SECOND);
        let memory = LEAST_MEMORY + MEMORY_PER_INPUT_BYTE * input.len();
        let limits = Limits { time: Some(time), memory_bytes: Some(memory) };
        let file = input.to_file()?;
        let order = RunOrder {
            reading_check: ReadingCheck::Never,
            ..RunOrder::new(Some(&file), limits, MAX_MESSAGE_BYTES)
        };
        let finished = running.run(&self.program.clone().into(), &order)?;
        let ending = finished.usage.ending;
        let is_accepted = match (ending, self.protocol) {
            (ProgramEnd::Stopped, _) => return Err(TrialError::Stopped),
            (KATTIS_VALID | ProgramEnd::Exited(43), ValidatorProtocol::Testlib) => {
                return Err(Failure::usage(format!("the validator ended as Kattis's do ({ending}): give --validator-protocol kattis")).into());
            }
            (_, ValidatorProtocol::Kattis) => ending == KATTIS_VALID,
            (_, ValidatorProtocol::Testlib) => finished.ended_well(),
        };

        let mut history = self.history.lock();
        history.hangs += u32::from(ending.is_forced());
        history.has_ever_ended |= !ending.is_forced();
        if is_accepted {
            history.slowest_acceptance = history.slowest_acceptance.max(Some(finished.usage.wall));
            return Ok(None);
        }
        let excess = match ending {
            ProgramEnd::TimeLimit => format!("took over {} s", time.as_secs()),
            ProgramEnd::MemoryLimit => format!("took over {} MiB", grouped(memory >> 20)),
            _ => return Ok(Some(reason_of(&finished))),
        };
        let always_hangs = !history.has_ever_ended && history.hangs >= MOST_HANGS_AT_FIRST;
        if origin == Origin::Given || always_hangs {
            return Err(Failure::system(format!("the validator {excess}")).into());
        }
        Ok(Some(format!("a run that {excess}")))
    }

    fn time_for(&self, origin: Origin) -> Duration {
        let history = self.history.lock();
        match (origin, history.slowest_acceptance) {
            (Origin::Given, _) => TIME_FOR_A_GIVEN_INPUT,
            (Origin::MadeUp, None) => LEAST_TIME * (1 + history.hangs.min(MOST_HANGS_AT_FIRST)),
            (Origin::MadeUp, Some(slowest)) => (slowest * TIMES_THE_SLOWEST).max(LEAST_TIME),
        }
    }

    /// The same for an input in any white space. Validators are strict, so it gets the strict layout.
    pub fn objection_to_values(
        &self,
        problem: &AnyProblem,
        options: &Options,
        input: &Stored,
        origin: Origin,
        running: &Running,
    ) -> Result<Option<String>, TrialError> {
        if matches!(problem, AnyProblem::Tokens) {
            return self.objection(input, origin, running);
        }
        let options = input.suiting(options).with_own_progress();
        let mut strict = Stored::writer();
        problem.extract(input.to_input()?, None, &mut strict, &options).map_err(on_stored_text)?;
        self.objection(&Stored::of_written(strict)?, origin, running)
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
