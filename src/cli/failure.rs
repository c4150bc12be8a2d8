//! Exit codes, and the failures behind them.

use std::io;

use super::report::say;
use crate::text::escape;
use crate::{Diagnostic, Error};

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

pub struct Failure {
    pub exit: Exit,
    /// What went wrong, ready to print after `error: `.
    pub message: String,
    /// For bad input: the fault, and the file's name.
    pub fault: Option<(Diagnostic, String)>,
    /// Whoever read the output stopped reading.
    pub is_closed_pipe: bool,
}

impl Failure {
    pub fn new(exit: Exit, message: String) -> Self {
        Self { exit, message, fault: None, is_closed_pipe: false }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Exit::WrongUsage, message.into())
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

    /// A job's error, with the names of what it read and wrote.
    pub fn of(error: Error, input: &str, output: &str) -> Self {
        match error {
            Error::Input(fault) => {
                let failure = Self::new(Exit::WrongData, format!("{input}:{fault}"));
                Self { fault: Some((fault, input.into())), ..failure }
            }
            Error::Usage(message) => Self::usage(message),
            Error::Read(error) => {
                Self::new(Exit::SystemFailed, format!("cannot read {input}: {error}"))
            }
            Error::Write(error) => Self::writing(output, &error),
            other => Self::new(Exit::SystemFailed, other.to_string()),
        }
    }

    pub fn writing(name: &str, error: &io::Error) -> Self {
        let failure = Self::new(Exit::SystemFailed, format!("cannot write {name}: {error}"));
        Self { is_closed_pipe: error.kind() == io::ErrorKind::BrokenPipe, ..failure }
    }

    /// The message in full, with an excerpt if there is one.
    pub fn rendered(&self) -> String {
        self.fault
            .as_ref()
            .map_or_else(|| format!("error: {}", self.message), |(fault, name)| fault.render(name))
    }

    pub fn tell(&self) -> Exit {
        say(self.rendered());
        self.exit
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

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::of(error, "the input", "the output")
    }
}

/// For reports: a reader that has left does not change the verdict.
pub fn unless_pipe_closed(written: io::Result<()>) -> Result<(), Failure> {
    match written.map_err(|error| Failure::writing("<stdout>", &error)) {
        Err(failure) if !failure.is_closed_pipe => Err(failure),
        _ => Ok(()),
    }
}
