//! The user's own checker, called as some judge would call it.

mod reply;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::verdict::TrialError;
use crate::base::Failure;
use crate::cases::Stored;
use crate::exec::{Limits, Program, ReadingCheck, RunOrder, Running};
use crate::os::temporary::TemporaryPath;
use crate::source::decode;
use reply::Reply;
pub use reply::Ruling;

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

pub struct Checker {
    pub program: Program,
    pub protocol: Protocol,
    pub time_limit: Duration,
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
        let folder = TemporaryPath::folder().map_err(Failure::of_temporary_file)?;
        let folder = folder.path();
        let (arguments, stdin) =
            self.lay_out(submission, folder).map_err(Failure::of_temporary_file)?;
        let limits = Limits { time: Some(self.time_limit), ..Limits::default() };
        let order = RunOrder {
            reading_check: ReadingCheck::Never,
            ..RunOrder::new(stdin.as_ref(), limits, MAX_MESSAGE_BYTES)
        };
        let finished = running.run(&self.program.with_arguments(arguments).into(), &order)?;
        let feedback = |name: &str| text_of(File::open(folder.join("feedback").join(name)));
        let reply = Reply {
            ending: finished.usage.ending,
            has_dead_thread: finished.has_dead_thread,
            stdout: text_of(Ok(finished.output.reader())),
            stderr: text_of(Ok(finished.stderr.reader())),
            feedback: feedback("judgemessage.txt") + "\n" + &feedback("teammessage.txt"),
            score_multiplier: feedback("score_multiplier.txt"),
        };
        reply.ruling(self.protocol)
    }

    /// Writes the files into `folder`, and gives the arguments and the standard input.
    fn lay_out(
        &self,
        submission: &Submission,
        folder: &Path,
    ) -> io::Result<(Vec<PathBuf>, Option<File>)> {
        let write = |name: &str, text: &mut dyn Read| {
            io::copy(text, &mut File::create(folder.join(name))?).map(|_| folder.join(name))
        };
        let input = write("input", &mut submission.input.reader())?;
        let output = write("output", &mut submission.output.reader())?;
        let answer =
            write("answer", &mut answer_text(submission.answer.unwrap_or(&Stored::default())))?;
        Ok(match self.protocol {
            Protocol::Testlib => (vec![input, output, answer], None),
            Protocol::Cms => (vec![input, answer, output], None),
            Protocol::Kattis => {
                // Validators add a file's name straight to this, so it ends in a separator.
                let feedback = folder.join("feedback").join("");
                fs::create_dir(&feedback)?;
                (vec![input, answer, feedback], Some(File::open(output)?))
            }
        })
    }
}

/// An answer as text, whether or not it needs decoding.
pub fn answer_text(answer: &Stored) -> Box<dyn Read + '_> {
    match decode(answer.reader()) {
        Ok(decoded) => Box::new(decoded.text),
        Err(_) => answer.reader(),
    }
}

fn text_of(file: io::Result<impl Read>) -> String {
    let mut bytes = Vec::new();
    let _ = file.and_then(|file| file.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).trim().into()
}
