mod protocol;

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::base::{Failure, shown};
use crate::cli::args::Common;
use crate::cli::comparing::Comparing;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::ReadingFlags;
use crate::cli::report::say;
use crate::files::{Destination, Opened, would_replace};
use crate::judge::checker::Protocol;
use crate::judge::compare::{compare_tokens, with_kattis_flags};
use crate::{Error, Verdict};
use protocol::{appes_xml, is_cms_task_type, opens_with_mark, tell_cms};

const AFTER_HELP: &str = "\
Arguments and verdicts:
  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]     exit 0 right, 1 wrong, 2 malformed, 3 the jury's fault
  kattis   INPUT ANSWER FEEDBACK_DIR [FLAG...] <OUTPUT  exit 42 right, 43 wrong, 3 the jury's fault
  cms      INPUT ANSWER OUTPUT [batch|outputonly]       prints 1.0 or 0.0; exit 3 for the jury's fault

Kattis's FLAGs: case_sensitive, space_change_sensitive, float_tolerance EPS,
float_absolute_tolerance EPS and float_relative_tolerance EPS.

Example:
  gridjudge check orbs case.in contestant.out";

/// Judge an output, as a checker for testlib, Kattis or CMS
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// The files, in the protocol's order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The judge's calling convention
    #[arg(long, default_value = "testlib")]
    protocol: Protocol,
    /// puzzle: each YES must come with slides that solve the board
    #[arg(long)]
    moves: bool,
    #[command(flatten)]
    comparing: Comparing,
    #[command(flatten)]
    reading: ReadingFlags,
    #[arg(long, hide = true)]
    appes: bool,
    #[command(flatten)]
    _polygon: PolygonFlags,
}

/// Polygon passes these to checkers.
#[derive(clap::Args)]
struct PolygonFlags {
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,
}

/// testlib spells this long flag with one dash.
pub fn respell_testlib_flags(arguments: &mut [OsString]) {
    arguments
        .iter_mut()
        .filter(|argument| argument.eq_ignore_ascii_case("-appes"))
        .for_each(|flag| *flag = "--appes".into());
}

/// The files of one call, whichever protocol named them.
struct Call<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    /// Where the message is to be written too.
    report: Option<PathBuf>,
    /// Kattis's words on how to compare.
    flags: &'a [PathBuf],
}

struct Ruling {
    verdict: Verdict,
    message: String,
    /// Warnings or an excerpt, for after the message.
    details: Vec<String>,
}

impl Args {
    fn call(&self) -> Result<Call<'_>, Failure> {
        match (self.protocol, &self.files[..]) {
            (Protocol::Testlib, [input, output, rest @ ..]) if rest.len() <= 2 => {
                let answer = rest.first().map(PathBuf::as_path);
                Ok(Call { input, output, answer, report: rest.get(1).cloned(), flags: &[] })
            }
            (Protocol::Kattis, [input, answer, feedback, flags @ ..]) => {
                let report = Some(feedback.join("judgemessage.txt"));
                Ok(Call { input, output: Path::new("-"), answer: Some(answer), report, flags })
            }
            (Protocol::Cms, [input, answer, output, rest @ ..]) if is_cms_task_type(rest) => {
                Ok(Call { input, output, answer: Some(answer), report: None, flags: &[] })
            }
            (Protocol::Testlib, _) => {
                Err(Failure::usage("expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]"))
            }
            (Protocol::Kattis, _) => Err(Failure::usage(
                "expected INPUT ANSWER FEEDBACK_DIR [FLAG...], and the output on standard input",
            )),
            (Protocol::Cms, _) => {
                Err(Failure::usage("expected INPUT ANSWER OUTPUT [batch|outputonly]"))
            }
        }
    }

    fn rule(&self, call: &Call, common: &Common) -> Result<Ruling, Failure> {
        let problem = self.problem.resolve()?;
        let mut comparison = self.comparing.comparison(&problem)?;
        if self.protocol == Protocol::Kattis {
            comparison = with_kattis_flags(comparison, call.flags)?;
        }
        let read = [problem.built_in().map(|_| call.input), Some(call.output), call.answer];
        if read.iter().filter(|path| **path == Some(Path::new("-"))).count() > 1 {
            return Err(Failure::usage("only one file can be standard input"));
        }
        let mut answer = call.answer.map(open).transpose()?;
        // A missing output is the contestant's fault, but the jury's files are still looked at first.
        let is_missing = call.output != Path::new("-")
            && (call.output.is_dir() || call.output.try_exists().is_ok_and(|exists| !exists));
        let mut output = if is_missing { Box::new(io::empty()) } else { open(call.output)? };
        let has_stray_mark = self.protocol == Protocol::Kattis
            && has_stray_mark(&mut output, answer.as_mut()).map_err(Error::Read)?;
        let answer = answer.as_mut().map(|answer| answer as &mut (dyn Read + Send));

        let mut details = Vec::new();
        let judgement = if let Some(built_in) = problem.built_in() {
            let options = self.reading.options(&problem, common)?;
            let input = Opened::new(Some(call.input))?;
            let threads = options.thread_count().min(threads_for(&input));
            let options =
                options.threads(threads).moves(self.moves).ignore_case(comparison.ignores_case);
            let (name, input) = input.into_input();
            let checked = built_in.check(input, output, answer, &options);
            let judgement = checked.map_err(|error| Failure::of(error, &name, ""))?;
            details.extend(judgement.warnings.iter().map(|warning| warning.render(&name)));
            judgement
        } else {
            let answer = answer
                .ok_or_else(|| Failure::usage("an ANSWER is needed to compare tokens with"))?;
            let compared = compare_tokens(&mut output, answer, &comparison);
            compared.map_err(|error| Failure::of(error, &shown(call.output), ""))?.0
        };
        let (verdict, message) = match judgement.verdict {
            Verdict::JuryError => {
                (Verdict::JuryError, format!("the jury's answer is wrong: {}", judgement.message))
            }
            _ if is_missing => {
                (Verdict::Malformed, format!("there is no output file {}", shown(call.output)))
            }
            _ if has_stray_mark => {
                (Verdict::WrongAnswer, "the output starts with a byte order mark".into())
            }
            verdict => (verdict, judgement.message),
        };
        Ok(Ruling { verdict, message, details })
    }
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    Ok(Box::new(Opened::new(Some(path))?.file))
}

/// To Kattis, a byte order mark is part of the first token.
fn has_stray_mark(
    output: &mut Box<dyn Read + Send>,
    answer: Option<&mut Box<dyn Read + Send>>,
) -> io::Result<bool> {
    Ok(opens_with_mark(output)? && !answer.map_or(Ok(false), opens_with_mark)?)
}

/// Judges run many checkers under one limit on threads, so only a large input gets more than a few.
fn threads_for(input: &Opened) -> usize {
    const FEW_THREADS: usize = 4;
    const BYTES_PER_THREAD: u64 = 16 << 20;
    let for_its_size = input.len().unwrap_or(0) / BYTES_PER_THREAD;
    FEW_THREADS.max(for_its_size as usize)
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let call = args.call()?;
    let ruling = args.rule(&call, common).unwrap_or_else(|failure| Ruling {
        verdict: Verdict::JuryError,
        details: failure.fault.as_ref().map_or(Vec::new(), |_| excerpt_of(&failure)),
        message: failure.message,
    });
    let (testlib_exit, prefix, outcome) = match ruling.verdict {
        Verdict::Accepted => (Exit::Done, "ok", "accepted"),
        Verdict::WrongAnswer => (Exit::WrongData, "wrong answer", "wrong-answer"),
        Verdict::Malformed => (Exit::WrongUsage, "wrong output format", "presentation-error"),
        Verdict::JuryError => (Exit::SystemFailed, "FAIL", "fail"),
    };
    let message = &ruling.message;
    if let Some(path) = &call.report {
        if would_replace(path, [call.input, call.output].into_iter().chain(call.answer)) {
            return Err(Failure::usage(format!(
                "the report {} would replace a file that is being judged",
                shown(path)
            )));
        }
        let report = if args.appes { appes_xml(outcome, message) } else { format!("{message}\n") };
        Destination::put(path, report.as_bytes())?;
    }
    let reason = format!("{prefix} {message}");
    let exit = match (args.protocol, ruling.verdict) {
        (Protocol::Testlib, _) | (_, Verdict::JuryError) => {
            say(reason);
            testlib_exit
        }
        (Protocol::Kattis, Verdict::Accepted) => Exit::KattisYes,
        (Protocol::Kattis, _) => {
            say(reason);
            Exit::KattisNo
        }
        (Protocol::Cms, _) => return tell_cms(ruling.verdict, &reason, &ruling.details),
    };
    ruling.details.iter().for_each(say);
    Ok(exit)
}

fn excerpt_of(failure: &Failure) -> Vec<String> {
    failure.rendered().lines().skip(1).map(String::from).collect()
}
