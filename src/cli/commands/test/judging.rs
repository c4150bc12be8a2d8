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
use crate::exec::{Executable, Limits, Program, StderrUse, build};
use crate::judge::checker::jury_time_limit;
use crate::judge::{Jury, Solution};
use crate::shard::{RunSettings, Runner};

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
    /// End the solution and its children after this long on one input
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    time_limit: Duration,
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
    /// The solution and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

impl JudgingArgs {
    pub fn resolve(
        &self,
        problem: AnyProblem,
        common: &Common,
    ) -> Result<(Jury, Solution), Failure> {
        let options = self.reading.options(&problem, common)?;
        let named_files = self.named_files.names()?;
        let limits = Limits { time: Some(jury_time_limit(self.time_limit)), memory_bytes: None };
        let settings = RunSettings { limits, ..RunSettings::new(&options) };
        let reference = self.reference.as_deref().map(build::jurys_command).transpose()?;
        let reference = reference
            .map(|program| Runner::new(Executable::new(program, named_files.clone()), settings));
        let program = build::ready(Program::from_words(self.command.clone()), self.memory_limit)?;
        let solution = Solution {
            executable: Executable::new(program, named_files),
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            stderr: if self.stderr { StderrUse::KeepAll } else { StderrUse::KeepEnds },
        };
        let interactor = self.interaction.interactor.as_deref();
        let jury = self.checking.jury(problem, options, interactor, self.time_limit)?;
        Ok((Jury { reference, validator: self.validating.resolve()?, ..jury }, solution))
    }
}
