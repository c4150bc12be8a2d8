//! One run of a solution on one input. Its output is checked as it arrives, so none is stored.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::cli::report::warn;
use crate::data_set::{Opened, TEMPORARY_PREFIX};
use crate::failure::{Cause, Failure};
use crate::framing::Part;
use crate::jobs::split::split;
use crate::os::file::duplicate;
use crate::os::process::{self, Usage};
use crate::os::signals::Litter;
use crate::source::{Patience, Pipe};
use crate::text::{escape, shown};
use crate::{Error, Options, Problem, Summary, Verdict};

/// How much of the end of a crashed solution's error output is shown.
const STDERR_TAIL_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum TrialVerdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    Crash,
}

impl TrialVerdict {
    pub fn name(self) -> &'static str {
        ["accepted", "wrong answer", "time limit", "crash"][self as usize]
    }
}

pub struct Trial {
    pub verdict: TrialVerdict,
    pub usage: Usage,
    pub case: Option<u64>,
    pub message: Option<String>,
}

/// A valid input in strict form, which is all that a solution can be expected to read.
pub enum Prepared {
    Original(PathBuf),
    Rewritten(Litter),
}

impl Prepared {
    pub fn path(&self) -> &Path {
        match self {
            Self::Original(path) => path,
            Self::Rewritten(litter) => litter.path(),
        }
    }
}

pub struct Tester<'a> {
    pub problem: Problem,
    pub options: &'a Options,
    pub command: &'a [OsString],
    pub time_limit: Duration,
}

impl Tester<'_> {
    /// Reads the input through, and makes a clean copy only if it is not clean already.
    pub fn prepare(&self, path: &Path) -> Result<Prepared, Failure> {
        let original = Opened::new(Some(path))?;
        if original.len().is_none() || path == Path::new("-") {
            // A pipe can be read only once, and a wrong answer needs several readings.
            let (mut file, copy) = temporary_file()?;
            io::copy(&mut &original.file, &mut file)
                .map_err(|error| Failure::of(Error::Read(error), &original.name, ""))?;
            return self.clean(Prepared::Rewritten(copy), &original.name);
        }
        self.clean(Prepared::Original(path.into()), &original.name)
    }

    fn clean(&self, input: Prepared, name: &str) -> Result<Prepared, Failure> {
        let mut comparison = Comparison {
            original: Opened::new(Some(input.path()))?.file,
            is_equal: true,
            buffer: Vec::new(),
        };
        // A count of cases is not known yet; a counted input differs here and is written again with it.
        let summary = self.extract(&input, name, None, 0, &mut comparison)?;
        warn(&summary.warnings, name);
        if comparison.is_equal && comparison.original.read(&mut [0]).is_ok_and(|more| more == 0) {
            return Ok(input);
        }
        let (mut file, copy) = temporary_file()?;
        self.extract(&input, name, None, summary.cases, &mut file)?;
        Ok(Prepared::Rewritten(copy))
    }

    pub fn isolate(&self, input: &Prepared, case: u64) -> Result<Prepared, Failure> {
        let (mut file, alone) = temporary_file()?;
        self.extract(input, &shown(input.path()), Some(case..=case), 1, &mut file)?;
        Ok(Prepared::Rewritten(alone))
    }

    fn extract(
        &self,
        input: &Prepared,
        name: &str,
        cases: Option<RangeInclusive<u64>>,
        count: u64,
        output: &mut (dyn Write + Send),
    ) -> Result<Summary, Failure> {
        let (_, input) = Opened::new(Some(input.path()))?.into_input();
        let mut head = Some(count);
        let result = split(self.problem, input, self.options, &mut |texts| {
            if let Some(count) = head.take() {
                texts.envelope.write_head(count, output).map_err(Error::Write)?;
            }
            let is_chosen = |number| cases.as_ref().is_none_or(|cases| cases.contains(&number));
            let mut chosen = texts.iter().filter(|case| is_chosen(case.number));
            chosen.try_for_each(|case| output.write_all(case.text)).map_err(Error::Write)
        })
        .and_then(|split| {
            if let Some(count) = head {
                split.envelope.write_head(count, output).map_err(Error::Write)?;
            }
            split.envelope.write_ending(Part::Last, output).map_err(Error::Write)?;
            Ok(split.summary)
        });
        result.map_err(|error| Failure::of(error, name, "a temporary file"))
    }

    pub fn run(&self, input: &Prepared) -> Result<Trial, Failure> {
        let cannot_run = |error: io::Error| {
            Failure::new(
                Cause::SystemFailed,
                format!("cannot run {}: {error}", shown(&self.command[0])),
            )
        };
        let (name, cases) = Opened::new(Some(input.path()))?.into_input();
        let mut command = Command::new(&self.command[0]);
        command
            .args(&self.command[1..])
            .stdin(Opened::new(Some(input.path()))?.file)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = process::spawn(&mut command).map_err(cannot_run)?;
        let patience = Patience::default();
        let until_ended = |pipe: Option<io::Result<File>>| {
            let pipe = pipe.unwrap_or_else(|| Err(io::ErrorKind::NotConnected.into()));
            pipe.map(|pipe| UntilEnded(Pipe::new(pipe, patience.clone()))).map_err(cannot_run)
        };
        let mut stdout = until_ended(child.stdout.take().map(duplicate))?;
        let stderr = until_ended(child.stderr.take().map(duplicate))?;

        // One thread is ample to stay ahead of a solution, and leaves the other cores to it.
        let options = self.options.clone().threads(1);
        let (usage, judgement, last_words) = std::thread::scope(|scope| {
            let judging = scope.spawn(|| {
                let judgement = self.problem.check(cases, &mut stdout, None, &options);
                // Left unread, a wrong solution would block and look too slow instead.
                let _ = io::copy(&mut stdout, &mut io::sink());
                judgement
            });
            let listening = scope.spawn(|| last_line(stderr));
            let usage = process::wait(child, self.time_limit);
            patience.limit(Duration::ZERO);
            let resume = |panic| -> ! { std::panic::resume_unwind(panic) };
            (
                usage,
                judging.join().unwrap_or_else(|panic| resume(panic)),
                listening.join().unwrap_or_default(),
            )
        });
        let (usage, judgement) =
            (usage.map_err(cannot_run)?, judgement.map_err(|error| Failure::of(error, &name, ""))?);
        let (verdict, case, message) = if usage.was_stopped || usage.cpu > Some(self.time_limit) {
            (TrialVerdict::TimeLimit, None, None)
        } else if !usage.status.success() {
            let last_words = if last_words.is_empty() {
                last_words
            } else {
                format!("; its last message: {last_words}")
            };
            (TrialVerdict::Crash, None, Some(format!("{}{last_words}", usage.status)))
        } else if judgement.verdict == Verdict::Accepted {
            (TrialVerdict::Accepted, None, None)
        } else {
            (TrialVerdict::WrongAnswer, judgement.case, Some(judgement.message))
        };
        Ok(Trial { verdict, usage, case, message })
    }
}

fn temporary_file() -> Result<(File, Litter), Failure> {
    Litter::create(|| Ok(tempfile::NamedTempFile::with_prefix(TEMPORARY_PREFIX)?.keep()?))
        .map_err(|error| Failure::writing("a temporary file", &error))
}

fn last_line(mut text: impl Read) -> String {
    let (mut tail, mut buffer) = (Vec::new(), vec![0; 1 << 16]);
    while let Ok(len @ 1..) = text.read(&mut buffer) {
        tail.extend_from_slice(&buffer[len.saturating_sub(STDERR_TAIL_BYTES)..len]);
        tail.drain(..tail.len().saturating_sub(STDERR_TAIL_BYTES));
    }
    escape(tail.trim_ascii().rsplit(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii())
}

/// A solution's pipe, which ends when the solution has, even if something else still holds it open.
struct UntilEnded(Pipe);

impl Read for UntilEnded {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).or_else(|error| {
            if error.kind() == io::ErrorKind::TimedOut { Ok(0) } else { Err(error) }
        })
    }
}

/// Notes whether what is written matches a file.
struct Comparison {
    original: File,
    is_equal: bool,
    buffer: Vec<u8>,
}

impl Write for Comparison {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.buffer.resize(bytes.len(), 0);
        self.is_equal = self.is_equal
            && self.original.read_exact(&mut self.buffer).is_ok()
            && self.buffer == bytes;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
