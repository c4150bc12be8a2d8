//! Every kind of problem behind one interface, so that each command is written once.

use std::io::Write;

use super::extract::built_in::extract;
use super::split::built_in::{ReceiveCases, Split, split};
use super::{extract, split};
use crate::builtin::grid::Trailing;
use crate::engine::CaseList;
use crate::format::check::Mode;
use crate::format::{Group, read};
use crate::{Error, Format, Input, Options, Problem, Summary};

/// What the command line calls a problem with no format.
pub const TOKENS: &str = "tokens";

#[derive(Clone, Debug)]
pub enum AnyProblem {
    BuiltIn(Problem),
    Described(Format),
    /// Nothing is known of its inputs, so they are never checked, split or shrunk.
    Tokens,
}

/// How much `validate` demands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strictness {
    /// The limits and rules, and the exact layout.
    Strict,
    /// The limits and rules, with any white space and encoding.
    Loose,
}

impl AnyProblem {
    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(problem) => problem.name(),
            Self::Described(format) => format.text(),
            Self::Tokens => TOKENS,
        }
    }

    pub fn built_in(&self) -> Option<Problem> {
        match self {
            Self::BuiltIn(problem) => Some(*problem),
            _ => None,
        }
    }

    pub fn format(&self) -> Option<&Format> {
        match self {
            Self::Described(format) => Some(format),
            _ => None,
        }
    }

    pub fn groups(&self) -> &[Group] {
        self.format().map_or(&[], Format::groups)
    }

    /// The problem with a group's rules added. An empty name stands for no group.
    pub fn in_group(&self, name: &str) -> Result<Self, Error> {
        match self {
            _ if name.is_empty() => Ok(self.clone()),
            Self::Described(format) => {
                Ok(Self::Described(format.with_model(format.group(name)?.format.model().clone())))
            }
            _ => Err(Error::Usage("--group applies only to a format with groups".into())),
        }
    }

    /// Fails if an option does not suit this problem.
    pub fn require_suitable(&self, options: &Options) -> Result<(), Error> {
        match self.built_in() {
            Some(problem) => options.plan(problem, Trailing::Warn).map(drop),
            None => options.refuse_flags("applies only to built-in problems"),
        }
    }

    pub fn validate(
        &self,
        input: Input,
        strictness: Strictness,
        options: &Options,
    ) -> Result<Summary, Error> {
        match (self, strictness) {
            (Self::BuiltIn(problem), Strictness::Strict) => problem.validate(input, options),
            (Self::BuiltIn(problem), Strictness::Loose) => {
                crate::builtin::jobs::solve::validate_loosely(*problem, input, options)
            }
            (Self::Described(format), Strictness::Strict) => format.validate(input, options),
            (Self::Described(format), Strictness::Loose) => {
                read::validate(format, input, Mode::Loose, options)
            }
            (Self::Tokens, _) => Err(needs_a_format("validated")),
        }
    }

    /// Writes a whole input of the `chosen` cases or, with none chosen, all of it in strict layout.
    pub fn extract(
        &self,
        input: Input,
        chosen: Option<&CaseList>,
        output: &mut (dyn Write + Send),
        options: &Options,
    ) -> Result<Summary, Error> {
        match self {
            Self::BuiltIn(problem) => extract(*problem, input, chosen, output, options),
            Self::Described(format) => {
                extract::described::extract(format, input, chosen, output, options)
            }
            Self::Tokens => Err(needs_a_format("rewritten")),
        }
    }

    /// Hands over every case as text, in order and in flat memory. Data after the last is an error.
    pub fn split(
        &self,
        input: Input,
        options: &Options,
        receive: &mut ReceiveCases,
    ) -> Result<Split, Error> {
        match self {
            Self::BuiltIn(problem) => split(*problem, input, options, receive),
            Self::Described(format) => split::described::split(format, input, options, receive),
            Self::Tokens => Err(needs_a_format("split")),
        }
    }
}

fn needs_a_format(done: &str) -> Error {
    Error::Usage(format!(
        "an input cannot be {done} as `{TOKENS}`: give a format, such as 't cases: n; a[n]'"
    ))
}
