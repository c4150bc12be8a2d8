//! What a checker's exit code and words mean. What is not plainly a verdict is the jury's failure.

use super::Protocol;
use crate::base::Failure;
use crate::exec::{ProgramEnd, describe_crash, printable};
use crate::judge::verdict::TrialError;

const TESTLIB_FAIL: i32 = 3;
const TESTLIB_POINTS: i32 = 7;
const KATTIS_RIGHT: i32 = 42;
const KATTIS_WRONG: i32 = 43;
/// A shell gives these for a program that is missing, or that a signal ended.
const SHELL_FAILURES: std::ops::RangeInclusive<i32> = 126..=192;

/// How an interpreter says that it could not start a checker, or that the checker crashed. It then
/// exits with 1 or 2, just as a checker does that refuses an output.
const CRASH_MARKS: [&str; 16] = [
    "Traceback (most recent call last)",
    "SyntaxError: ",
    "IndentationError: ",
    "TabError: ",
    "No module named ",
    ": can't open file ",
    "Exception in thread ",
    "Could not find or load main class",
    "Unable to access jarfile",
    "Cannot find module ",
    "Can't open perl script",
    "Can't locate ",
    ": cannot open ",
    ": Syntax error: ",
    "syntax error near unexpected token",
    "panicked at ",
];

/// What a checker made of an output.
#[derive(Debug)]
pub struct Ruling {
    /// `None` if it is right. The text is safe to print, and may have several lines.
    pub objection: Option<String>,
    pub marks: Marks,
}

/// What a checker gives beside its verdict.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub award: Option<Award>,
    /// All that it has against the output is that the award is not the full one.
    pub is_partial: bool,
    /// Kattis's `judgemessage.txt`, as it was written.
    pub judge_message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    /// Of the test's worth.
    Share(f64),
    Points(f64),
}

impl Award {
    pub fn number(self) -> f64 {
        let (Self::Share(number) | Self::Points(number)) = self;
        number
    }
}

/// What the checker has against an output, if anything.
type Objection = Result<Option<String>, TrialError>;

/// All that a checker left behind. No text has white space at its ends.
pub struct Reply {
    /// `checker` or `interactor`.
    pub role: &'static str,
    pub ending: ProgramEnd,
    pub has_dead_thread: bool,
    pub stdout: String,
    pub stderr: String,
    /// These four are the files in Kattis's feedback folder.
    pub judge_message: String,
    pub team_message: String,
    pub score: Option<String>,
    pub score_multiplier: Option<String>,
}

impl Protocol {
    /// Whether a program that ends so may have accepted, in whole or in part.
    pub fn may_accept_with(self, ending: ProgramEnd) -> bool {
        match self {
            Self::Testlib => matches!(ending, ProgramEnd::Exited(0 | TESTLIB_POINTS)),
            Self::Kattis => ending == ProgramEnd::Exited(KATTIS_RIGHT),
            Self::Cms => ending.is_success(),
        }
    }
}

impl Reply {
    pub fn ruling(&self, protocol: Protocol) -> Result<Ruling, TrialError> {
        let objection = self.objection(protocol)?;
        let award = match protocol {
            Protocol::Testlib => self.testlib_points().map(Award::Points),
            Protocol::Kattis => self.kattis_award()?,
            Protocol::Cms => self.cms_score().map(Award::Share),
        };
        let is_partial =
            objection.is_some() && award.is_some() && protocol.may_accept_with(self.ending);
        let marks = Marks { award, is_partial, judge_message: self.judge_message.clone() };
        Ok(Ruling { objection, marks })
    }

    fn kattis_award(&self) -> Result<Option<Award>, TrialError> {
        let award = match (&self.score, &self.score_multiplier) {
            (None, None) => return Ok(None),
            (Some(text), None) => first_number(text).map(Award::Points),
            (_, Some(text)) => first_number(text).map(Award::Share),
        };
        let finite = award.filter(|award| award.number().is_finite());
        finite.map(Some).ok_or_else(|| self.failure("the score that it wrote is no number"))
    }

    fn objection(&self, protocol: Protocol) -> Objection {
        match (self.ending, protocol) {
            (ProgramEnd::Stopped, _) => Err(TrialError::Stopped),
            (ProgramEnd::Exited(0), _) if self.has_dead_thread => {
                self.failed(&describe_crash(self.ending))
            }
            (ProgramEnd::Exited(code), Protocol::Testlib) => self.by_testlib(code),
            (ProgramEnd::Exited(code), Protocol::Kattis) => self.by_kattis(code),
            (ProgramEnd::Exited(code), Protocol::Cms) => self.by_cms(code),
            (ending, _) => self.failed(&ending.to_string()),
        }
    }

    /// The words come first, since `partially correct (n)` exits with n, even if that is 0 or 3.
    fn by_testlib(&self, code: i32) -> Objection {
        let words = self.testlib_words();
        let opens_with =
            |openings: &[&str]| openings.iter().any(|opening| words.starts_with(opening));
        match (code, self.testlib_points()) {
            _ if opens_with(&["partially correct"]) => self.refused(),
            // Full points are 1 as a share, or 100 as a percentage.
            (0 | TESTLIB_POINTS, Some(1.0 | 100.0)) => Ok(None),
            (0 | TESTLIB_POINTS, Some(_)) => self.refused(),
            (KATTIS_RIGHT | KATTIS_WRONG, _) => self.failed_as("kattis"),
            (TESTLIB_FAIL, _) => self.failed(&self.ending.to_string()),
            _ if opens_with(&["FAIL "]) => self.failed(&self.ending.to_string()),
            _ if opens_with(&["wrong answer", "wrong output format"]) => self.refused(),
            // Such a checker has been given the output as the answer, so not even its 1.0 counts.
            (0, _) if self.cms_score().is_some() && !opens_with(&["ok"]) => self.failed_as("cms"),
            (0, _) => Ok(None),
            _ if SHELL_FAILURES.contains(&code) || self.has_crashed() => {
                self.failed(&self.ending.to_string())
            }
            _ => self.refused(),
        }
    }

    fn testlib_words(&self) -> &str {
        if self.stderr.is_empty() { &self.stdout } else { &self.stderr }
    }

    fn testlib_points(&self) -> Option<f64> {
        self.testlib_words().strip_prefix("points ").and_then(first_number)
    }

    fn by_kattis(&self, code: i32) -> Objection {
        let share = self.score_multiplier.as_deref().and_then(first_number);
        let is_partial = share.is_some_and(|share| share < 1.0);
        match code {
            KATTIS_RIGHT if is_partial => self.refused(),
            KATTIS_RIGHT => Ok(None),
            KATTIS_WRONG => self.refused(),
            _ => self.failed(&format!("{}, where --protocol kattis has 42 or 43", self.ending)),
        }
    }

    fn by_cms(&self, code: i32) -> Objection {
        match (code, self.cms_score()) {
            (0, Some(1.0)) => Ok(None),
            (0, Some(_)) => self.refused(),
            (0, None) => {
                self.failed("it printed no score from 0.0 to 1.0, as --protocol cms has it")
            }
            (KATTIS_RIGHT | KATTIS_WRONG, _) => self.failed_as("kattis"),
            _ => self.failed(&self.ending.to_string()),
        }
    }

    fn cms_score(&self) -> Option<f64> {
        let score = self.stdout.lines().next()?.trim().parse().ok()?;
        (0.0..=1.0).contains(&score).then_some(score)
    }

    /// Many checkers refuse an output by an assertion, so that is no crash.
    fn has_crashed(&self) -> bool {
        let is_assertion =
            self.stderr.contains("AssertionError") || self.stderr.contains("assertion ");
        !is_assertion && CRASH_MARKS.iter().any(|mark| self.stderr.contains(mark))
    }

    fn refused(&self) -> Objection {
        Ok(Some(self.after(&format!("the {} refused it ({})", self.role, self.ending))))
    }

    fn failed(&self, how: &str) -> Objection {
        Err(self.failure(how))
    }

    fn failure(&self, how: &str) -> TrialError {
        TrialError::Jury(Failure::system(self.after(&format!("the {} failed ({how})", self.role))))
    }

    fn failed_as(&self, protocol: &str) -> Objection {
        self.failed(&format!(
            "{}; it answers as if for --protocol {protocol}, so give that",
            self.ending
        ))
    }

    /// `opening`, and all that the checker said.
    fn after(&self, opening: &str) -> String {
        let texts = [&self.judge_message, &self.team_message, &self.stdout, &self.stderr];
        let said: Vec<String> = texts
            .iter()
            .flat_map(|text| text.lines())
            .map(|line| printable(line.as_bytes()))
            .collect();
        match &said[..] {
            [] => opening.into(),
            [line] => format!("{opening}: {line}"),
            lines => format!("{opening}:\n| {}", lines.join("\n| ")),
        }
    }
}

fn first_number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok()
}
