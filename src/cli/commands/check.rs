use std::ffi::OsString;
use std::fmt::Write;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::Reading;
use crate::cli::report::{print, say};
use crate::data_set::{Destination, Opened, would_replace};
use crate::failure::Failure;
use crate::jobs::check::tokens;
use crate::text::shown;
use crate::{Problem, Verdict};

const AFTER_HELP: &str = "\
Arguments and verdicts:
  testlib  INPUT OUTPUT [ANSWER [REPORT [-appes]]]     exit 0 right, 1 wrong, 2 malformed, 3 the jury's fault
  kattis   INPUT ANSWER FEEDBACK_DIR [FLAG...] <OUTPUT  exit 42 right, 43 wrong, 3 the jury's fault
  cms      INPUT ANSWER OUTPUT                          prints 1.0 or 0.0; exit 3 for the jury's fault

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
    reading: Reading,
    #[arg(long, hide = true)]
    appes: bool,
    #[command(flatten)]
    _polygon: PolygonFlags,
}

/// Polygon passes these to checkers and validators.
#[derive(clap::Args)]
pub struct PolygonFlags {
    #[arg(long, hide = true)]
    testset: Option<OsString>,
    #[arg(long, hide = true)]
    group: Option<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Protocol {
    Testlib,
    Kattis,
    Cms,
}

/// testlib spells this long flag with one dash.
pub fn respell_testlib_flags(arguments: &mut [OsString]) {
    arguments
        .iter_mut()
        .filter(|argument| argument.eq_ignore_ascii_case("-appes"))
        .for_each(|flag| *flag = "--appes".into());
}

struct Call<'a> {
    input: &'a Path,
    output: &'a Path,
    answer: Option<&'a Path>,
    /// Where the message is to be written too.
    report: Option<PathBuf>,
    ignores_case: bool,
}

struct Outcome {
    verdict: Verdict,
    message: String,
    /// Warnings or an excerpt, for after the message.
    details: Vec<String>,
}

impl Args {
    fn compares_tokens(&self) -> bool {
        self.problem.resolve().is_ok_and(|problem| problem.built_in().is_none())
    }

    fn call(&self) -> Result<Call<'_>, Failure> {
        match (self.protocol, &self.files[..]) {
            (Protocol::Testlib, [input, output, rest @ ..]) if rest.len() <= 2 => {
                let answer = rest.first().map(PathBuf::as_path);
                Ok(Call {
                    input,
                    output,
                    answer,
                    report: rest.get(1).cloned(),
                    ignores_case: false,
                })
            }
            (Protocol::Kattis, [input, answer, feedback, flags @ ..]) => {
                if self.compares_tokens()
                    && flags.iter().any(|flag| shown(flag).starts_with("float_"))
                {
                    return Err(Failure::usage(
                        "`check tokens` compares exactly, and has no floating-point tolerance",
                    ));
                }
                let ignores_case = !flags.iter().any(|flag| flag == Path::new("case_sensitive"));
                let report = Some(feedback.join("judgemessage.txt"));
                Ok(Call {
                    input,
                    output: Path::new("-"),
                    answer: Some(answer),
                    report,
                    ignores_case,
                })
            }
            (Protocol::Cms, [input, answer, output]) => {
                Ok(Call { input, output, answer: Some(answer), report: None, ignores_case: false })
            }
            (Protocol::Testlib, _) => {
                Err(Failure::usage("expected INPUT OUTPUT [ANSWER [REPORT [-appes]]]"))
            }
            (Protocol::Kattis, _) => Err(Failure::usage(
                "expected INPUT ANSWER FEEDBACK_DIR [FLAG...], and the output on standard input",
            )),
            (Protocol::Cms, _) => Err(Failure::usage("expected INPUT ANSWER OUTPUT")),
        }
    }

    fn judge(&self, call: &Call, common: &Common) -> Result<Outcome, Failure> {
        let read =
            [(!self.compares_tokens()).then_some(call.input), Some(call.output), call.answer];
        if read.iter().filter(|path| **path == Some(Path::new("-"))).count() > 1 {
            return Err(Failure::usage("only one file can be standard input"));
        }
        let mut answer = call.answer.map(|path| Opened::new(Some(path))).transpose()?;
        let answer = answer.as_mut().map(|answer| &mut answer.file as &mut (dyn Read + Send));
        // A missing output is the contestant's fault, but the jury's files are still looked at first.
        let is_missing = call.output != Path::new("-")
            && (call.output.is_dir() || call.output.try_exists().is_ok_and(|exists| !exists));
        let mut output: Box<dyn Read + Send> = if is_missing {
            Box::new(io::empty())
        } else {
            Box::new(Opened::new(Some(call.output))?.file)
        };

        let (judgement, input_name) = if self.compares_tokens() {
            let answer = answer
                .ok_or_else(|| Failure::usage("`check tokens` needs an ANSWER to compare with"))?;
            (
                tokens(&mut output, answer, call.ignores_case)
                    .map_err(|error| Failure::of(error, &shown(call.output), ""))?,
                String::new(),
            )
        } else {
            let problem: Problem = self.problem.built_in("name one")?;
            let options = self
                .reading
                .options(&crate::jobs::AnyProblem::BuiltIn(problem), common)?
                .moves(self.moves)
                .ignore_case(call.ignores_case);
            let (name, input) = Opened::new(Some(call.input))?.into_input();
            (
                problem
                    .check(input, output, answer, &options)
                    .map_err(|error| Failure::of(error, &name, ""))?,
                name,
            )
        };
        let (verdict, message) = match judgement.verdict {
            Verdict::JuryError => {
                (Verdict::JuryError, format!("the jury's answer is wrong: {}", judgement.message))
            }
            _ if is_missing => {
                (Verdict::Malformed, format!("there is no output file {}", shown(call.output)))
            }
            verdict => (verdict, judgement.message),
        };
        Ok(Outcome {
            verdict,
            message,
            details: judgement.warnings.iter().map(|warning| warning.render(&input_name)).collect(),
        })
    }
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let call = args.call()?;
    let Outcome { verdict, message, details } =
        args.judge(&call, common).unwrap_or_else(|failure| Outcome {
            verdict: Verdict::JuryError,
            details: failure.rendered().lines().skip(1).map(String::from).collect(),
            message: failure.message,
        });
    let (exit, prefix, outcome) = match verdict {
        Verdict::Accepted => (Exit::Done, "ok", "accepted"),
        Verdict::WrongAnswer => (Exit::WrongData, "wrong answer", "wrong-answer"),
        Verdict::Malformed => (Exit::WrongUsage, "wrong output format", "presentation-error"),
        Verdict::JuryError => (Exit::SystemFailed, "FAIL", "fail"),
    };
    if let Some(path) = &call.report {
        if would_replace(path, [call.input, call.output].into_iter().chain(call.answer)) {
            return Err(Failure::usage(format!(
                "the report {} would replace a file that is being judged",
                shown(path)
            )));
        }
        let report = if args.appes { appes_xml(outcome, &message) } else { format!("{message}\n") };
        Destination::put(path, report.as_bytes())?;
    }
    let is_right = verdict == Verdict::Accepted;
    let exit = match args.protocol {
        _ if verdict == Verdict::JuryError => exit,
        Protocol::Testlib => exit,
        Protocol::Kattis if is_right => Exit::KattisYes,
        Protocol::Kattis => Exit::KattisNo,
        Protocol::Cms => {
            print(if is_right { "1.0" } else { "0.0" })?;
            // CMS shows the contestant the first line alone.
            say(if is_right { "translate:success" } else { "translate:wrong" });
            Exit::Done
        }
    };
    if !(is_right && matches!(args.protocol, Protocol::Kattis | Protocol::Cms)) {
        say(format!("{prefix} {message}"));
    }
    details.iter().for_each(say);
    Ok(exit)
}

/// All ASCII, so that the encoding that testlib declares is true of it.
fn appes_xml(outcome: &str, message: &str) -> String {
    let mut xml =
        format!(r#"<?xml version="1.0" encoding="windows-1251"?><result outcome = "{outcome}">"#);
    let _ = writeln!(xml, "{}</result>", crate::cli::draw::escape_xml(message));
    xml
}
