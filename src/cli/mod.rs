//! The command line: arguments in, a job, a report out.

mod args;
mod commands;
mod comparing;
mod draw;
mod each_input;
mod exit;
mod problem;
mod progress;
mod reading;
mod report;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::cpu::Kernel;
use crate::failure::Failure;
use args::Common;
use commands::*;
use exit::Exit;

const AFTER_HELP: &str = "\
Examples:
  gridjudge solve puzzle boards.in -o boards.ans
  gridjudge validate 't cases: n; a[n] where 1 <= n <= 2e5' tests/
  gridjudge run 't cases: n; a[n]' big.in -o big.out -- python3 slow.py

Exit codes: 0 done, 1 the data is wrong, 2 wrong usage, 3 the system failed.
GRIDJUDGE_KERNEL=portable|avx2|avx512 forces a scanner.";

/// Solve, validate, generate and check judge data, and run, test and profile solutions, for any problem
#[derive(Parser)]
#[command(name = "gridjudge", after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Run(commands::run::Args),
    Validate(validate::Args),
    Check(check::Args),
    Gen(generate::Args),
    Answers(answers::Args),
    Extract(extract::Args),
    Test(test::Args),
    Stress(stress::Args),
    Explain(explain::Args),
    Profile(profile::Args),
    Export(export::Args),
    Completions(completions::Args),
}

impl Command {
    fn may_run_programs(&self) -> bool {
        matches!(
            self,
            Self::Run(_) | Self::Test(_) | Self::Stress(_) | Self::Answers(_) | Self::Profile(_)
        )
    }
}

#[allow(missing_docs)]
pub fn main() -> ExitCode {
    crate::os::interrupt::survive_file_size_limit();
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let speaks_to_a_judge = speaks_to_a_judge(&arguments);
    if speaks_to_a_judge {
        check::respell_testlib_flags(&mut arguments);
    }
    let exit = run(arguments).unwrap_or_else(|failure| {
        if speaks_to_a_judge { failure.tell_judge() } else { failure.tell() }
    });
    crate::os::interrupt::finish();
    ExitCode::from(exit as u8)
}

/// Whether even a usage error must follow a judge's protocol. It has to be known without parsing.
fn speaks_to_a_judge(arguments: &[OsString]) -> bool {
    let words = || arguments.iter().skip(1).filter_map(|argument| argument.to_str());
    match words().find(|word| Command::has_subcommand(word) || *word == "help") {
        Some("check") => true,
        Some("validate") => words().any(|word| word.starts_with("--protocol")),
        _ => false,
    }
}

fn run(arguments: Vec<OsString>) -> Result<Exit, Failure> {
    let kernel = Kernel::select();
    let version = format!(
        "{} (kernel: {})",
        env!("CARGO_PKG_VERSION"),
        kernel.as_ref().map_or("none", |kernel| kernel.name())
    );
    let parsed = Cli::command()
        .version(version)
        .try_get_matches_from(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches));
    let Cli { command, common } = match parsed {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(Failure::of_arguments(&error)),
        Err(help) => {
            if help.kind() == clap::error::ErrorKind::DisplayVersion {
                kernel?;
            }
            return report::unless_pipe_closed(help.print()).map(|()| Exit::Done);
        }
    };
    kernel?;
    if command.may_run_programs() {
        crate::process::prepare();
    }
    match command {
        Command::Solve(args) => solve::run(args, &common),
        Command::Run(args) => commands::run::run(args, &common),
        Command::Validate(args) => validate::run(args, &common),
        Command::Check(args) => check::run(args, &common),
        Command::Gen(args) => generate::run(args, &common),
        Command::Answers(args) => answers::run(args, &common),
        Command::Extract(args) => extract::run(args, &common),
        Command::Test(args) => test::run(args, &common),
        Command::Stress(args) => stress::run(args, &common),
        Command::Explain(args) => explain::run(args, &common),
        Command::Profile(args) => profile::run(args, &common),
        Command::Export(args) => export::run(args, &common),
        Command::Completions(args) => {
            completions::run(args, Cli::command().version(env!("CARGO_PKG_VERSION")))
        }
    }
}
