//! The user's own checker or interactor, called as some judge would call it.

mod call;
mod reply;

use std::fs::File;
use std::io::Read;
use std::time::Duration;

use super::verdict::TrialError;
use crate::cases::Stored;
use crate::exec::{Limits, Program, ReadingCheck, RunOrder, Running};
use crate::source::decode;
pub use call::Call;
pub use reply::{Award, Marks, Ruling};

const MAX_MESSAGE_BYTES: u64 = 64 << 10;
/// The jury's own programs may be slow, but must not hang.
const JURY_TIME_FACTOR: u32 = 10;
const LEAST_JURY_TIME: Duration = Duration::from_secs(60);

/// How a checker is called, and how it tells its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum)]
pub enum Protocol {
    /// INPUT OUTPUT ANSWER; exit 0 is right
    #[default]
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, the output on standard input; exit 42 is right
    Kattis,
    /// INPUT ANSWER OUTPUT; printing 1.0 is right
    Cms,
}

/// A program that rules on a solution: by its output or, as an interactor, by talking to it.
#[derive(Clone)]
pub struct Checker {
    pub program: Program,
    pub protocol: Protocol,
    pub time_limit: Duration,
    /// A package's words for it, which follow the protocol's arguments.
    pub flags: Vec<String>,
}

/// What a checker is to look at.
pub struct Submission<'a> {
    pub input: &'a Stored,
    pub output: &'a Stored,
    /// It may be compressed or UTF-16. With none, the checker gets an empty file.
    pub answer: Option<&'a Stored>,
}

/// The time for one of the jury's programs, where a solution has `time_limit`.
pub fn jury_time_limit(time_limit: Duration) -> Duration {
    time_limit.saturating_mul(JURY_TIME_FACTOR).max(LEAST_JURY_TIME)
}

impl Checker {
    pub fn rule_on(
        &self,
        submission: &Submission,
        running: &Running,
    ) -> Result<Ruling, TrialError> {
        let call = Call::new(self, submission.input, submission.answer)?;
        let (program, stdin) = call.as_checker(submission.output)?;
        let finished = running.run(&program.into(), &self.order(stdin.as_ref()))?;
        call.ruling("checker", &finished)
    }

    pub(super) fn order<'a>(&self, stdin: Option<&'a File>) -> RunOrder<'a> {
        let limits = Limits { time: Some(self.time_limit), ..Limits::default() };
        let order = RunOrder::new(stdin, limits, MAX_MESSAGE_BYTES);
        RunOrder { reading_check: ReadingCheck::Never, ..order }
    }
}

/// An answer as text, whether or not it needs decoding.
pub fn answer_text(answer: &Stored) -> Box<dyn Read + '_> {
    match decode(answer.reader()) {
        Ok(decoded) => Box::new(decoded.text),
        Err(_) => answer.reader(),
    }
}
