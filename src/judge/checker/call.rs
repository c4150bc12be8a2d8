//! The files and the arguments of one call of a checker or an interactor.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use super::reply::{Reply, Ruling};
use super::{Checker, MAX_MESSAGE_BYTES, Protocol, answer_text};
use crate::base::Failure;
use crate::cases::Stored;
use crate::exec::{Finished, Program};
use crate::judge::verdict::TrialError;
use crate::os::temporary::TemporaryPath;

const INPUT: &str = "input";
const OUTPUT: &str = "output";
const ANSWER: &str = "answer";
const FEEDBACK: &str = "feedback";

pub struct Call<'a> {
    checker: &'a Checker,
    folder: TemporaryPath,
}

impl<'a> Call<'a> {
    /// With no answer, the program gets an empty file.
    pub fn new(
        checker: &'a Checker,
        input: &Stored,
        answer: Option<&Stored>,
    ) -> Result<Self, Failure> {
        let folder = TemporaryPath::folder().map_err(Failure::of_temporary_file)?;
        let call = Self { checker, folder };
        call.write(INPUT, &mut input.reader())?;
        call.write(ANSWER, &mut answer_text(answer.unwrap_or(&Stored::default())))?;
        fs::create_dir(call.path(FEEDBACK)).map_err(Failure::of_temporary_file)?;
        Ok(call)
    }

    /// The command, and its standard input.
    pub fn as_checker(&self, output: &Stored) -> Result<(Program, Option<File>), Failure> {
        self.write(OUTPUT, &mut output.reader())?;
        let is_on_stdin = self.checker.protocol == Protocol::Kattis;
        let stdin = is_on_stdin.then(|| File::open(self.path(OUTPUT))).transpose();
        Ok((self.command(), stdin.map_err(Failure::of_temporary_file)?))
    }

    /// An interactor has the same arguments as a checker. In testlib's protocol, it writes the output.
    pub fn command(&self) -> Program {
        let [input, output, answer] = [INPUT, OUTPUT, ANSWER].map(|name| self.path(name));
        let paths = match self.checker.protocol {
            Protocol::Testlib => [input, output, answer],
            Protocol::Cms => [input, answer, output],
            // Validators add a file's name straight to this, so it ends in a separator.
            Protocol::Kattis => [input, answer, self.path(FEEDBACK).join("")],
        };
        self.checker.program.with_arguments(paths).with_arguments(&self.checker.flags)
    }

    /// What an interactor wrote for the checker.
    pub fn written_output(&self) -> Result<Stored, Failure> {
        let Ok(file) = File::open(self.path(OUTPUT)) else { return Ok(Stored::default()) };
        let len = file.metadata().map_err(Failure::of_temporary_file)?.len();
        Stored::keep(file, len).map_err(Failure::of_temporary_file)
    }

    /// `role` is what messages call the program.
    pub fn ruling(&self, role: &'static str, finished: &Finished) -> Result<Ruling, TrialError> {
        let feedback = |name: &str| File::open(self.path(FEEDBACK).join(name)).ok().map(text_of);
        let reply = Reply {
            role,
            ending: finished.usage.ending,
            has_dead_thread: finished.has_dead_thread,
            stdout: text_of(finished.output.reader()),
            stderr: text_of(finished.stderr.reader()),
            judge_message: feedback("judgemessage.txt").unwrap_or_default(),
            team_message: feedback("teammessage.txt").unwrap_or_default(),
            score: feedback("score.txt"),
            score_multiplier: feedback("score_multiplier.txt"),
        };
        reply.ruling(self.checker.protocol)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, text: &mut dyn Read) -> Result<(), Failure> {
        let written = File::create(self.path(name)).and_then(|mut file| io::copy(text, &mut file));
        written.map(drop).map_err(Failure::of_temporary_file)
    }
}

fn text_of(file: impl Read) -> String {
    let mut bytes = Vec::new();
    let _ = file.take(MAX_MESSAGE_BYTES).read_to_end(&mut bytes);
    String::from_utf8_lossy(&bytes).trim().into()
}
