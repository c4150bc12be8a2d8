//! The flags that `test` and `stress` share.

use std::ffi::OsString;
use std::time::Duration;

use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::cli::args::{Common, parse_memory, parse_seconds};
use crate::cli::checking::{CheckingArgs, InteractorArg};
use crate::cli::named_files::NamedFileArgs;
use crate::cli::reading::ReadingFlags;
use crate::cli::validating::ValidatorArgs;
use crate::exec::{Executable, Program, StderrUse, build};
use crate::judge::{Jury, Solution, reference_runner};
use crate::scoreboard::Rules;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct JudgingArgs {
    /// A program that prints the right answers, such as a brute force
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    #[command(flatten)]
    checking: CheckingArgs,
    #[command(flatten)]
    interaction: InteractorArg,
    #[command(flatten)]
    validating: ValidatorArgs,
    /// End the solution and its children after this long on one input [default: 10, or the suggested
    /// limit with `test --solutions`]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// End them if they hold more memory than this, such as 256M
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    /// Show all that the solution writes to standard error
    #[arg(long)]
    pub stderr: bool,
    #[command(flatten)]
    named_files: NamedFileArgs,
    #[command(flatten)]
    reading: ReadingFlags,
}

impl JudgingArgs {
    pub fn jury(&self, problem: AnyProblem, common: &Common) -> Result<Jury, Failure> {
        let options = self.reading.options(&problem, common)?;
        let time_limit = self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let named_files = self.named_files.names()?;
        let reference = self.reference.as_deref().map(build::jurys_command).transpose()?;
        let reference = reference.map(|program| {
            reference_runner(Executable::new(program, named_files), time_limit, &options)
        });
        let interactor = self.interaction.interactor.as_deref();
        let jury = self.checking.jury(problem, options, interactor, time_limit)?;
        Ok(Jury { reference, validator: self.validating.resolve()?, ..jury })
    }

    pub fn solution(&self, command: &[OsString]) -> Result<Solution, Failure> {
        let program = build::ready(Program::from_words(command.into()), self.memory_limit)?;
        Ok(Solution {
            executable: Executable::new(program, self.named_files.names()?),
            time_limit: self.time_limit.unwrap_or(DEFAULT_TIME_LIMIT),
            memory_limit: self.memory_limit,
            output_limit: None,
            stderr: if self.stderr { StderrUse::KeepAll } else { StderrUse::KeepEnds },
        })
    }

    /// The limits for many solutions.
    pub fn rules(&self) -> Result<Rules, Failure> {
        Ok(Rules::with_limits(self.time_limit, self.memory_limit, self.named_files.names()?))
    }
}
