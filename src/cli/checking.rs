//! The flags on how an output is held to an answer.

use std::time::Duration;

use super::comparing::Comparing;
use crate::Options;
use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::exec::{Running, build};
use crate::judge::Jury;
use crate::judge::checker::{Checker, Protocol, jury_time_limit};
use crate::shard::Runner;

#[derive(clap::Args)]
pub struct CheckingArgs {
    /// A program that judges each output, for a problem with many right answers
    #[arg(long, value_name = "CMD", conflicts_with_all = ["float", "ignore_case"])]
    checker: Option<String>,
    /// How the checker is called and read [default: testlib]
    #[arg(long, requires = "checker")]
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

    /// `time_limit` is that of a solution.
    pub fn jury(
        &self,
        problem: AnyProblem,
        options: Options,
        reference: Option<Runner>,
        time_limit: Duration,
    ) -> Result<Jury, Failure> {
        let checker =
            self.checker.as_deref().map(build::jurys_command).transpose()?.map(|program| Checker {
                program,
                protocol: self.protocol.unwrap_or_default(),
                time_limit: jury_time_limit(time_limit),
            });
        let comparison = self.comparing.comparison(&problem)?;
        let options = options.ignore_case(comparison.ignores_case);
        Ok(Jury {
            problem,
            options,
            reference,
            checker,
            comparison,
            validator: None,
            running: Running::default(),
        })
    }
}
