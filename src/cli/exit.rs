//! Exit codes, and how a failure becomes one.

use super::report::say;
use crate::base::{Cause, Failure, escape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done = 0,
    WrongData = 1,
    /// Also a testlib checker's "malformed output".
    WrongUsage = 2,
    /// Also a testlib program's "FAIL".
    SystemFailed = 3,
    KattisYes = 42,
    KattisNo = 43,
}

impl Failure {
    pub fn exit(&self) -> Exit {
        match self.cause {
            Cause::WrongData => Exit::WrongData,
            Cause::WrongUsage => Exit::WrongUsage,
            Cause::SystemFailed => Exit::SystemFailed,
        }
    }

    pub fn of_arguments(error: &clap::Error) -> Self {
        let text = error.render().to_string();
        let lines: Vec<_> = text
            .trim_start_matches("error: ")
            .lines()
            .map(|line| escape(line.as_bytes()))
            .collect();
        let is_bare_call =
            error.kind() == clap::error::ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand;
        Self::usage(format!(
            "{}{}",
            if is_bare_call { "a command is needed\n\n" } else { "" },
            lines.join("\n")
        ))
    }

    pub fn tell(&self) -> Exit {
        say(self.rendered());
        self.exit()
    }

    /// Judges take exit code 3 and this prefix to mean that the contestant is not at fault.
    pub fn tell_judge(&self) -> Exit {
        say(format!(
            "FAIL {}",
            self.fault.as_ref().map_or(self.message.clone(), |_| self.rendered())
        ));
        Exit::SystemFailed
    }
}
