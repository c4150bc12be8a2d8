//! What is peculiar to each judge: its flags, and how it is told a verdict.

use std::fmt::Write;
use std::path::PathBuf;

use crate::Verdict;
use crate::cli::exit::Exit;
use crate::cli::report::{print, say};
use crate::failure::Failure;
use crate::jobs::check::{Spacing, TokenComparison, Tolerance};
use crate::text::shown;

/// Whether these words are nothing, or the one that CMS adds.
pub fn is_cms_task_type(words: &[PathBuf]) -> bool {
    match words {
        [] => true,
        [word] => matches!(word.to_str(), Some("batch" | "outputonly")),
        _ => false,
    }
}

/// Reads the flags of Kattis's default validator. A package may have others, for programs of its own.
pub fn with_kattis_flags(
    given: TokenComparison,
    flags: &[PathBuf],
) -> Result<TokenComparison, Failure> {
    let mut comparison = TokenComparison { ignores_case: true, ..given };
    let mut words = flags.iter().map(shown);
    while let Some(flag) = words.next() {
        let mut bound = || {
            let parsed = Tolerance::parse_bound(&words.next().unwrap_or_default());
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

/// CMS shows the contestant the first line, and its admins the marked ones. It drops all others.
pub fn tell_cms(verdict: Verdict, reason: &str, details: &[String]) -> Result<Exit, Failure> {
    const FOR_ADMINS: &str = "ADMIN_MESSAGE:";
    if verdict == Verdict::Accepted {
        print("1.0")?;
        say("translate:success");
    } else {
        print("0.0")?;
        say("translate:wrong");
        say(format!("{FOR_ADMINS} {reason}"));
    }
    for line in details.iter().flat_map(|detail| detail.lines()) {
        say(format!("{FOR_ADMINS} {line}"));
    }
    Ok(Exit::Done)
}

/// All ASCII, so that the encoding that testlib declares is true of it.
pub fn appes_xml(outcome: &str, message: &str) -> String {
    let mut xml =
        format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    let _ = writeln!(xml, "{}</result>", crate::cli::draw::escape_xml(message));
    xml
}
