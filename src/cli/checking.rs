//! The flags on how an output is held to an answer.

use std::time::Duration;

use super::comparing::Comparing;
use crate::Options;
use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::exec::build;
use crate::judge::Jury;
use crate::judge::checker::{Checker, Protocol, jury_time_limit};

#[derive(clap::Args)]
pub struct CheckingArgs {
    /// A program that judges each output, for a problem with many right answers
    #[arg(long, value_name = "CMD", conflicts_with_all = ["float", "ignore_case"])]
    checker: Option<String>,
    /// How the checker, or an interactor, is called and read [default: testlib]
    #[arg(long)]
    protocol: Option<Protocol>,
    #[command(flatten)]
    comparing: Comparing,
}

impl CheckingArgs {
    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn first_given(&self) -> Option<&'static str> {
        self.has_checker().then_some("--checker").or(self.comparing.first_given())
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol.unwrap_or_default()
    }

    /// `time_limit` is that of a solution. The jury has no reference and no validator.
    pub fn jury(
        &self,
        problem: AnyProblem,
        options: Options,
        interactor: Option<&str>,
        time_limit: Duration,
    ) -> Result<Jury, Failure> {
        self.refuse_misfits(interactor.is_some())?;
        let checker = |command: &str| {
            Ok::<_, Failure>(Checker {
                program: build::jurys_command(command)?,
                protocol: self.protocol(),
                time_limit: jury_time_limit(time_limit),
                flags: Vec::new(),
            })
        };
        let comparison = self.comparing.comparison(&problem)?;
        Ok(Jury {
            checker: self.checker.as_deref().map(checker).transpose()?,
            interactor: interactor.map(checker).transpose()?,
            comparison,
            ..Jury::new(problem, options.ignore_case(comparison.ignores_case))
        })
    }

    fn refuse_misfits(&self, has_interactor: bool) -> Result<(), Failure> {
        let reason = match (has_interactor, self.protocol, self.comparing.first_given()) {
            (false, Some(_), _) if !self.has_checker() => {
                "--protocol needs --checker CMD or --interactor CMD".into()
            }
            (true, Some(Protocol::Cms), _) => {
                "an interactor's protocol is testlib or kattis".into()
            }
            (true, Some(Protocol::Kattis), _) if self.has_checker() => {
                "in Kattis's protocol the interactor gives the verdict, so drop --checker".into()
            }
            (true, _, Some(flag)) => {
                format!("with an interactor no tokens are compared, so drop {flag}")
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(reason))
    }
}

#[derive(clap::Args)]
pub struct InteractorArg {
    /// A program that talks to the solution and judges it, for an interactive problem
    #[arg(long, value_name = "CMD", conflicts_with_all = ["input_file", "output_file"])]
    pub interactor: Option<String>,
}
