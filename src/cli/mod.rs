//! The command line: arguments in, a job, a report out.

mod args;
mod checking;
mod commands;
mod comparing;
mod draw;
mod each_input;
mod exit;
mod help;
mod named_files;
mod problem;
mod progress;
mod reading;
mod report;
mod sizes;
mod standings;
mod table;
mod validating;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::Failure;
use crate::simd::Kernel;
use args::Common;
use commands::*;
use exit::Exit;

/// Read, check and make the test data of any judge problem, and find out wrong and slow solutions
#[derive(Parser)]
#[command(name = "gridjudge", after_help = help::AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: Common,
}

#[derive(Subcommand)]
enum Command {
    Infer(infer::Args),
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
    Verify(verify::Args),
    Completions(completions::Args),
}

impl Command {
    fn may_run_programs(&self) -> bool {
        match self {
            Self::Run(_) | Self::Test(_) | Self::Stress(_) | Self::Profile(_) | Self::Verify(_) => {
                true
            }
            Self::Answers(args) => args.answering.runs_programs(),
            Self::Export(args) => args.runs_programs(),
            Self::Gen(args) => args.runs_programs(),
            Self::Validate(args) => args.validating.is_given(),
            _ => false,
        }
    }
}

/// Runs the command that the arguments name.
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
    let is_protocol = |argument: &OsString| argument.as_encoded_bytes().starts_with(b"--protocol");
    match command_named(arguments) {
        Some("check") => true,
        Some("validate") => arguments.iter().any(is_protocol),
        _ => false,
    }
}

fn command_named(arguments: &[OsString]) -> Option<&str> {
    let mut words = arguments.iter().skip(1).filter_map(|argument| argument.to_str());
    words.find(|word| Command::has_subcommand(word) || *word == "help")
}

/// Kattis gives a validator flags that are meant for others, and those are passed over.
fn parse(mut command: clap::Command, mut arguments: Vec<OsString>) -> Result<Cli, clap::Error> {
    let is_for_kattis = arguments.iter().any(|argument| argument == "--protocol=kattis")
        || arguments.windows(2).any(|pair| pair == ["--protocol", "kattis"]);
    let is_kattis_validator = is_for_kattis && command_named(&arguments) == Some("validate");
    loop {
        let error = match command.try_get_matches_from_mut(&arguments) {
            Ok(matches) => return Cli::from_arg_matches(&matches),
            Err(error) => error,
        };
        match unknown_argument(&error, &arguments).filter(|_| is_kattis_validator) {
            Some(index) => arguments.remove(index),
            None => return Err(error),
        };
    }
}

/// Where the argument stands that `error` calls unknown.
fn unknown_argument(error: &clap::Error, arguments: &[OsString]) -> Option<usize> {
    let is_unknown = error.kind() == ErrorKind::UnknownArgument;
    let flag = error.get(ContextKind::InvalidArg).filter(|_| is_unknown)?.to_string();
    arguments.iter().rposition(|argument| argument.as_encoded_bytes().starts_with(flag.as_bytes()))
}

fn run(arguments: Vec<OsString>) -> Result<Exit, Failure> {
    let kernel = Kernel::select();
    let version = format!(
        "{} (kernel: {})",
        env!("CARGO_PKG_VERSION"),
        kernel.as_ref().map_or("none", |kernel| kernel.name())
    );
    let parsed = parse(help::with_grouped_commands(Cli::command()).version(version), arguments);
    let Cli { command, common } = match parsed {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() => return Err(Failure::of_arguments(&error)),
        Err(help) => {
            if help.kind() == ErrorKind::DisplayVersion {
                kernel?;
            }
            return report::unless_pipe_closed(help.print()).map(|()| Exit::Done);
        }
    };
    kernel?;
    if command.may_run_programs() {
        crate::exec::prepare();
    }
    match command {
        Command::Infer(args) => infer::run(args, &common),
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
        Command::Verify(args) => verify::run(args, &common),
        Command::Completions(args) => {
            completions::run(args, Cli::command().version(env!("CARGO_PKG_VERSION")))
        }
    }
}
