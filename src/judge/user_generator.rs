//! Running the user's own program that prints an input.

use std::time::Duration;

use super::checker::jury_time_limit;
use super::verdict::TrialError;
use crate::base::Failure;
use crate::cases::Stored;
use crate::exec::{ExcessOutput, Limits, Program, ProgramEnd, RunOrder, Running, with_reason};

const MAX_INPUT_BYTES: u64 = 4 << 30;

pub struct UserGenerator<'a> {
    program: &'a Program,
    limits: Limits,
}

impl<'a> UserGenerator<'a> {
    /// `time_limit` is the solutions'.
    pub fn new(program: &'a Program, time_limit: Duration) -> Self {
        Self {
            program,
            limits: Limits { time: Some(jury_time_limit(time_limit)), ..Limits::default() },
        }
    }

    pub fn run(&self, seed: u64, running: &Running) -> Result<Stored, TrialError> {
        let order = RunOrder {
            excess_output: ExcessOutput::EndsTheRun,
            ..RunOrder::new(None, self.limits, MAX_INPUT_BYTES)
        };
        let finished = running.run(&self.program.with_seed(seed).into(), &order)?;
        let reason = match finished.usage.ending {
            _ if finished.output_was_cut => "its output is too long".into(),
            ProgramEnd::Stopped => return Err(TrialError::Stopped),
            _ if finished.ended_well() => return Ok(finished.output),
            ending => with_reason(ending, &finished.stderr),
        };
        Err(Failure::system(format!("the generator failed on seed {seed}: {reason}")).into())
    }
}
