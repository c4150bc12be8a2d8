//! The flags of Kattis's default output validator.

use std::ffi::OsStr;

use super::{Spacing, TokenComparison, Tolerance};
use crate::base::{Failure, shown};

/// A package may have other flags too, for programs of its own.
pub fn with_kattis_flags(
    given: TokenComparison,
    flags: &[impl AsRef<OsStr>],
) -> Result<TokenComparison, Failure> {
    let mut comparison = TokenComparison { ignores_case: true, ..given };
    let mut words = flags.iter().map(shown);
    while let Some(flag) = words.next() {
        let mut bound = || {
            let text = words.next().unwrap_or_default();
            let parsed = match flag.as_str() {
                "float_absolute_tolerance" => Tolerance::parse_bound(&text).map_err(String::from),
                _ => Tolerance::parse_relative_bound(&text),
            };
            parsed.map(Some).map_err(|reason| Failure::usage(format!("after {flag}: {reason}")))
        };
        match flag.as_str() {
            "case_sensitive" => comparison.ignores_case = given.ignores_case,
            "space_change_sensitive" => comparison.spacing = Spacing::Exact,
            "float_tolerance" => comparison.tolerance = Tolerance::either(bound()?),
            "float_absolute_tolerance" => comparison.tolerance.absolute = bound()?,
            "float_relative_tolerance" => comparison.tolerance.relative = bound()?,
            // Passed over, a misspelt tolerance would fail right answers.
            _ if flag.starts_with("float_") => {
                return Err(Failure::usage(format!("there is no tolerance called {flag}")));
            }
            _ => {}
        }
    }
    Ok(comparison)
}
