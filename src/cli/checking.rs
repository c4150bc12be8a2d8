//! The flags on how an output is held to an answer.

use std::time::Duration;

use super::comparing::Comparing;
use crate::base::failure::Failure;
use crate::exec::process::Program;
use crate::judge::checker::{Checker, Protocol, jury_time_limit};

#[derive(clap::Args)]
pub struct CheckingArgs {
    /// A program that judges each output, for a problem with many right answers
    #[arg(long, value_name = "CMD", conflicts_with_all = ["float", "ignore_case"])]
    checker: Option<String>,
    /// How the checker is called and read [default: testlib]
    #[arg(long, requires = "checker")]
    protocol: Option<Protocol>,
    #[command(flatten)]
    pub comparing: Comparing,
}

impl CheckingArgs {
    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn first_given(&self) -> Option<&'static str> {
        self.has_checker().then_some("--checker").or(self.comparing.first_given())
    }

    /// `time_limit` is that of a solution.
    pub fn checker(&self, time_limit: Duration) -> Result<Option<Checker>, Failure> {
        let Some(command) = &self.checker else { return Ok(None) };
        Ok(Some(Checker {
            program: Program::parse(command)?,
            protocol: self.protocol.unwrap_or_default(),
            time_limit: jury_time_limit(time_limit),
        }))
    }
}
