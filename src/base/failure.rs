//! An error that knows the names of the files concerned, for jobs that open files themselves.

use std::io;

use super::text::shown;
use crate::{Diagnostic, Error};

/// What messages call a file with no name.
pub const TEMPORARY_FILE: &str = "a temporary file";

/// Whose fault a failure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    WrongData,
    WrongUsage,
    SystemFailed,
}

#[derive(Debug)]
pub struct Failure {
    pub cause: Cause,
    /// What went wrong, ready to print after `error: `.
    pub message: String,
    /// For bad input: the fault, and the file's name.
    pub fault: Option<(Diagnostic, String)>,
    /// Whoever read the output stopped reading.
    pub is_closed_pipe: bool,
}

impl Failure {
    pub fn new(cause: Cause, message: String) -> Self {
        Self { cause, message, fault: None, is_closed_pipe: false }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::new(Cause::WrongUsage, message.into())
    }

    pub fn wrong_data(message: impl Into<String>) -> Self {
        Self::new(Cause::WrongData, message.into())
    }

    pub fn system(message: impl Into<String>) -> Self {
        Self::new(Cause::SystemFailed, message.into())
    }

    /// A job's error, with the names of what it read and wrote.
    pub fn of(error: Error, input: &str, output: &str) -> Self {
        match error {
            Error::Input(fault) => {
                let failure = Self::wrong_data(format!("{input}:{fault}"));
                Self { fault: Some((fault, input.into())), ..failure }
            }
            Error::Format(fault) => {
                let failure = Self::usage(format!("{input}:{fault}"));
                Self { fault: Some((fault, input.into())), ..failure }
            }
            Error::Usage(message) => Self::usage(message),
            Error::Read(error) => Self::reading(input, &error),
            Error::Write(error) => Self::writing(output, &error),
            other => Self::system(other.to_string()),
        }
    }

    pub fn reading(name: &str, error: &io::Error) -> Self {
        Self::system(format!("cannot read {name}: {error}"))
    }

    pub fn writing(name: &str, error: &io::Error) -> Self {
        let failure = Self::system(format!("cannot write {name}: {error}"));
        Self { is_closed_pipe: error.kind() == io::ErrorKind::BrokenPipe, ..failure }
    }

    /// The folder is named, since it is most likely full.
    pub fn of_temporary_file(error: io::Error) -> Self {
        let folder = shown(std::env::temp_dir());
        Self::system(format!("cannot use {TEMPORARY_FILE} in {folder}: {error}"))
    }

    pub fn no_thread(error: io::Error) -> Self {
        Self::system(format!("cannot start a thread: {error}"))
    }

    /// The message in full, with an excerpt if there is one.
    pub fn rendered(&self) -> String {
        self.fault
            .as_ref()
            .map_or_else(|| format!("error: {}", self.message), |(fault, name)| fault.render(name))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::of(error, "the input", "the output")
    }
}
