//! Running the solver on one variant at one size.

use std::time::Duration;

use super::variant::Variant;
use crate::Error;
use crate::base::Failure;
use crate::cases::generate::{InputSource, ShapeMenu, Written};
use crate::cases::{Stored, on_stored_text};
use crate::exec::{Executable, Limits, ProgramEnd, RunOrder, Running, with_reason};

/// The output is not looked at, but must not be empty for no reason.
const KEPT_OUTPUT_BYTES: u64 = 1 << 10;

pub struct Timer<'a> {
    pub source: &'a dyn InputSource,
    pub menu: ShapeMenu,
    pub solver: &'a Executable,
    pub running: Running,
}

/// A run of the solver.
#[derive(Clone)]
pub struct Timing {
    pub variant: Variant,
    /// The size that it was asked for. With none, it is at the problem's limits.
    pub tokens: Option<u64>,
    pub input: Stored,
    pub written: Written,
    pub cpu_seconds: f64,
    pub wall: Duration,
    pub end: TimingEnd,
}

#[derive(Clone, PartialEq)]
pub enum TimingEnd {
    Finished,
    /// It would have taken longer.
    CutShort,
    /// For this reason.
    Crashed(String),
}

impl Timer<'_> {
    /// `None` if the variant has no input, or after Ctrl-C. `patience` is asked once the input is made.
    pub fn time(
        &self,
        variant: &Variant,
        tokens: Option<u64>,
        patience: &dyn Fn() -> Duration,
    ) -> Result<Option<Timing>, Failure> {
        let mut input = Stored::sparing_writer();
        let written = match self.source.write_shaped(
            variant.seed,
            &variant.words(&self.menu),
            tokens,
            &mut input,
        ) {
            Ok(written) => written,
            Err(Error::Usage(_)) => return Ok(None),
            Err(error) => return Err(on_stored_text(error)),
        };
        let input = Stored::of_written(input)?;
        let file = input.to_file()?;
        let limits = Limits { time: Some(patience()), ..Limits::default() };
        let run = self
            .running
            .run(self.solver, &RunOrder::new(Some(&file), limits, KEPT_OUTPUT_BYTES))?;
        let end = match run.usage.ending {
            ProgramEnd::Stopped => return Ok(None),
            ProgramEnd::TimeLimit => TimingEnd::CutShort,
            _ if run.is_silent() => {
                return Err(Failure::wrong_data(format!(
                    "the solver {}",
                    self.solver.describe_ignoring(true)
                )));
            }
            _ if run.ended_well() => TimingEnd::Finished,
            ending => TimingEnd::Crashed(with_reason(ending, &run.stderr)),
        };
        let cpu_seconds = run.usage.cpu.as_secs_f64();
        Ok(Some(Timing {
            variant: variant.clone(),
            tokens,
            input,
            written,
            cpu_seconds,
            wall: run.usage.wall,
            end,
        }))
    }
}

impl Timing {
    pub fn has_crashed(&self) -> bool {
        matches!(self.end, TimingEnd::Crashed(_))
    }

    /// Whether no greater size would give a larger input.
    pub fn is_at_the_limits(&self) -> bool {
        self.written.sizes.iter().all(|size| size.value >= size.limit)
    }
}
