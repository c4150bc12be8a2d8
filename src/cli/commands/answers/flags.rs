//! The flags that `answers` shares with `gen` and `export`.

use std::path::Path;
use std::time::Duration;

use crate::Options;
use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::cli::args::{Common, parse_memory, parse_seconds};
use crate::cli::checking::CheckingArgs;
use crate::cli::named_files::NamedFileArgs;
use crate::cli::report::say_warning;
use crate::dataset::Answerer;
use crate::exec::{Executable, Limits, Program, build};
use crate::files::AnswerEnding;
use crate::judge::Jury;
use crate::judge::checker::Protocol;
use crate::scoreboard::Rules;
use crate::shard::{RunSettings, Runner, Splitting};

/// For the commands that write answers.
#[derive(clap::Args)]
pub struct AnsweringArgs {
    /// The program whose output is the right answer. It runs as you, with no shell and no sandbox
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    /// No case's output depends on the other cases, so spread each file's cases over the cores
    #[arg(long)]
    independent: bool,
    /// The reference's seconds for one input, or with --independent for one case [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// End the reference if it holds more memory than this, such as 256M
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory_limit: Option<u64>,
    /// As for `test`, but here standard error is always shown
    #[arg(long, hide = true)]
    stderr: bool,
    #[command(flatten)]
    named_files: NamedFileArgs,
    #[command(flatten)]
    checking: CheckingArgs,
}

impl AnsweringArgs {
    fn reference(&self) -> Result<Option<Program>, Failure> {
        let ready = |command| build::ready(Program::parse(command)?, self.memory_limit);
        self.reference.as_deref().map(ready).transpose()
    }

    pub fn protocol(&self) -> Protocol {
        self.checking.protocol()
    }

    pub fn runs_programs(&self) -> bool {
        self.reference.is_some() || self.checking.has_checker()
    }

    /// The first of these flags that was given.
    pub fn first_given(&self) -> Option<&'static str> {
        let reference = self.reference.as_ref().map(|_| "--reference");
        reference.or(self.first_about_the_reference()).or(self.checking.first_given())
    }

    fn first_about_the_reference(&self) -> Option<&'static str> {
        let flags = [
            self.independent.then_some("--independent"),
            self.time_limit.map(|_| "--time-limit"),
            self.memory_limit.map(|_| "--memory-limit"),
            self.named_files.first_given(),
        ];
        flags.into_iter().flatten().next()
    }

    /// `None` if there is neither a reference nor a built-in solver.
    pub fn answerer(
        &self,
        problem: &AnyProblem,
        options: &Options,
    ) -> Result<Option<Answerer<'static>>, Failure> {
        self.refuse_idle_flags(problem)?;
        Ok(answerer_of(self.jury(problem, options, None, None)?))
    }

    pub fn refuse_idle_flags(&self, problem: &AnyProblem) -> Result<(), Failure> {
        let is_built_in = problem.built_in().is_some();
        let idle_flag =
            if is_built_in { self.first_about_the_reference() } else { self.first_given() };
        match idle_flag.filter(|_| self.reference.is_none()) {
            Some(flag) => Err(Failure::usage(format!("{flag} needs --reference CMD"))),
            None => Ok(()),
        }
    }

    /// `model` is an accepted solution, which gives the answers if nothing else can.
    pub fn jury(
        &self,
        problem: &AnyProblem,
        options: &Options,
        model: Option<&Path>,
        interactor: Option<&str>,
    ) -> Result<Jury, Failure> {
        let mut reference = self.reference()?;
        if let Some(path) = model.filter(|_| reference.is_none() && problem.built_in().is_none()) {
            reference =
                Some(build::ready(Program::from_words(vec![path.into()]), self.memory_limit)?);
        }
        let reference = reference.map(|program| self.runner(program, options)).transpose()?;
        let time_limit = self.time_limit.unwrap_or_default();
        let jury = self.checking.jury(problem.clone(), options.clone(), interactor, time_limit)?;
        Ok(Jury { reference, ..jury })
    }

    /// The reference's limits are the solutions' too.
    pub fn rules(&self) -> Result<Rules, Failure> {
        Ok(Rules::with_limits(self.time_limit, self.memory_limit, self.named_files.names()?))
    }

    fn runner(&self, program: Program, options: &Options) -> Result<Runner, Failure> {
        let settings = RunSettings {
            splitting: if self.independent { Splitting::Trusted } else { Splitting::Never },
            limits: Limits { time: self.time_limit, memory_bytes: self.memory_limit },
            has_time_limit_for_file: !self.independent,
            ..RunSettings::new(options)
        };
        Ok(Runner::new(Executable::new(program, self.named_files.names()?), settings))
    }
}

pub fn answerer_of(jury: Jury) -> Option<Answerer<'static>> {
    jury.can_solve().then_some(Answerer { jury, warn: &say_warning })
}

/// For the commands that answer inputs of their own making, which have no other layouts.
#[derive(clap::Args)]
pub struct RuleArg {
    /// spot: in the answers, the empty board counts as seen from the start
    #[arg(long)]
    pub empty_board_seen: bool,
}

impl RuleArg {
    pub fn options(&self, problem: &AnyProblem, common: &Common) -> Result<Options, Failure> {
        let options = common.options().empty_board_seen(self.empty_board_seen);
        problem.require_suitable(&options)?;
        Ok(options)
    }
}

pub fn parse_answer_ending(text: &str) -> Result<AnswerEnding, &'static str> {
    let suffix = format!(".{}", text.strip_prefix('.').unwrap_or(text));
    let found = AnswerEnding::ALL.into_iter().find(|ending| ending.suffix() == suffix);
    found.ok_or("expected `ans` or `out`")
}
