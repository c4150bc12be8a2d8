//! Printing. Results go to standard output and all else to standard error, and neither may panic.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::args::Common;
use super::progress::above_bar;
use crate::Diagnostic;
use crate::base::Failure;

pub fn say(message: impl Display) {
    let _ = above_bar(|| io::stderr().write_all(format!("{message}\n").as_bytes()));
}

impl Common {
    pub fn summarise(&self, summary: impl std::fmt::Display) {
        if !self.quiet {
            say(summary);
        }
    }
}

/// Prints a warning that has no place in a file.
pub fn say_warning(warning: &str) {
    say(format!("warning: {warning}"));
}

pub fn warn(warnings: &[Diagnostic], file_name: &str) {
    warnings.iter().for_each(|warning| say(warning.render(file_name)));
}

pub fn print(result: impl Display) -> Result<(), Failure> {
    unless_pipe_closed(above_bar(|| writeln!(io::stdout(), "{result}")))
}

/// Styles are dropped unless standard output is a terminal that takes them.
pub fn print_styled(text: &str) -> Result<(), Failure> {
    unless_pipe_closed(above_bar(|| writeln!(anstream::stdout(), "{text}")))
}

pub fn print_json(report: &impl Serialize) -> Result<(), Failure> {
    let json = serde_json::to_string_pretty(report)
        .map_err(|error| Failure::writing("JSON", &error.into()))?;
    print(json)
}

/// Lines as one text of a JSON report, which is `null` if there are none.
pub fn joined(lines: &[String]) -> Option<String> {
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// For reports: a reader that has left does not change the verdict.
pub fn unless_pipe_closed(written: io::Result<()>) -> Result<(), Failure> {
    match written.map_err(|error| Failure::writing("<stdout>", &error)) {
        Err(failure) if !failure.is_closed_pipe => Err(failure),
        _ => Ok(()),
    }
}

/// An error or a warning in `--json` reports.
#[derive(Serialize)]
pub struct Remark {
    message: String,
    line: Option<u64>,
    column: Option<u64>,
    case: Option<u64>,
    hints: Vec<String>,
}

impl From<&Diagnostic> for Remark {
    fn from(fault: &Diagnostic) -> Self {
        Self {
            message: fault.message().into(),
            line: Some(fault.line()),
            column: Some(fault.column()),
            case: fault.case(),
            hints: fault.hints().to_vec(),
        }
    }
}

impl From<&Failure> for Remark {
    fn from(failure: &Failure) -> Self {
        let placeless = || Self {
            message: failure.message.clone(),
            line: None,
            column: None,
            case: None,
            hints: Vec::new(),
        };
        failure.fault.as_ref().map_or_else(placeless, |(fault, _)| fault.into())
    }
}
