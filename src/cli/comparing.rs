//! The flags on how tokens are compared.

use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::judge::compare::{Spacing, TokenComparison, Tolerance};

#[derive(clap::Args)]
pub struct Comparing {
    /// Accept a number whose absolute or relative error is at most EPS
    #[arg(long, value_name = "EPS", value_parser = Tolerance::parse_relative_bound)]
    float: Option<f64>,
    /// Accept `yes` for `YES`
    #[arg(long)]
    ignore_case: bool,
}

impl Comparing {
    pub fn first_given(&self) -> Option<&'static str> {
        self.float.map(|_| "--float").or(self.ignore_case.then_some("--ignore-case"))
    }

    pub fn comparison(&self, problem: &AnyProblem) -> Result<TokenComparison, Failure> {
        if let Some(problem) = problem.built_in().filter(|_| self.float.is_some()) {
            return Err(Failure::usage(format!("--float does not apply to {problem}")));
        }
        let tolerance = Tolerance::either(self.float);
        Ok(TokenComparison { ignores_case: self.ignore_case, tolerance, spacing: Spacing::Any })
    }
}
