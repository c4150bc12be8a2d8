//! The `PROBLEM` argument.

use std::ffi::{OsStr, OsString};

use clap::Args;
use clap::builder::{PossibleValue, TypedValueParser};

use crate::Problem;
use crate::failure::Failure;
use crate::jobs::{AnyProblem, TOKENS};

#[derive(Args)]
pub struct ProblemArg {
    /// A built-in problem, a file that holds a format, or a format such as 't cases: n; a[n]'
    #[arg(id = "problem", value_name = "PROBLEM", value_parser = AnyText, hide_possible_values = true)]
    text: OsString,
}

impl ProblemArg {
    pub fn resolve(&self) -> Result<AnyProblem, Failure> {
        let text = self.text.to_string_lossy();
        if text.eq_ignore_ascii_case(TOKENS) {
            return Ok(AnyProblem::Tokens);
        }
        Ok(AnyProblem::BuiltIn(text.parse()?))
    }

    /// For a command that needs gridjudge's own solver. `instead` says what other problems can do.
    pub fn built_in(&self, instead: &str) -> Result<Problem, Failure> {
        let refusal =
            || Failure::usage(format!("only a built-in problem has a solver here: {instead}"));
        self.resolve()?.built_in().ok_or_else(refusal)
    }
}

/// Takes any text, yet offers the built-in names for completion.
#[derive(Clone)]
struct AnyText;

impl TypedValueParser for AnyText {
    type Value = OsString;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<OsString, clap::Error> {
        Ok(text.into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let names = Problem::all().map(Problem::name).chain([TOKENS]);
        Some(Box::new(names.map(PossibleValue::new)))
    }
}
