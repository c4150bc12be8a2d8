use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::cli::args::Common;
use crate::cli::each_input::for_each_input;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::reading::Reading;
use crate::cli::report::{Remark, print, print_json, say, warn};
use crate::data_set::{Conventions, Destination, Opened, find_inputs, folder_of, identity};
use crate::failure::Failure;
use crate::framing::grid::Trailing;
use crate::jobs::{check::check, solve::solve};
use crate::text::{counted, shown};
use crate::{Diagnostic, Error, Options, Problem, Verdict};

/// Write the expected output for every input in some folders, keeping those that are already right
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridjudge answers spot data --manifest SHA256SUMS")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// Input files or folders
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Write nothing; exit 1 if an answer is missing or wrong
    #[arg(long, conflicts_with_all = ["force", "manifest"])]
    check: bool,
    /// Replace wrong answers
    #[arg(long)]
    force: bool,
    /// List each input and right answer in FILE, for `sha256sum -c` from the current folder
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Written,
    Kept,
    Replaced,
    Missing,
    Wrong,
    Failed,
}

impl Status {
    const NAMES: [&str; 6] = ["written", "kept", "replaced", "missing", "wrong", "failed"];

    pub fn is_good(self) -> bool {
        matches!(self, Self::Written | Self::Kept | Self::Replaced)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    CheckOnly,
    WriteMissing,
    ReplaceWrong,
}

pub struct Outcome {
    pub status: Status,
    /// What was wrong with the old answer, and in which case.
    pub mismatch: Option<(String, Option<u64>)>,
    warnings: Vec<Diagnostic>,
}

#[derive(Serialize)]
struct Report {
    problem: &'static str,
    ok: bool,
    files: Vec<FileReport>,
}

#[derive(Serialize)]
struct FileReport {
    input: String,
    answer: String,
    status: Status,
    case: Option<u64>,
    message: Option<String>,
    error: Option<Remark>,
    warnings: Vec<Remark>,
}

/// Brings one answer up to date, as far as `mode` allows.
pub fn update(
    problem: Problem,
    input_path: &Path,
    answer_path: &Path,
    mode: Mode,
    options: &Options,
) -> Result<Outcome, Failure> {
    let failure = |error| Failure::of(error, &shown(input_path), &shown(answer_path));
    let mut outcome = Outcome { status: Status::Missing, mismatch: None, warnings: Vec::new() };
    let opened = Opened::new(Some(input_path))?;
    if opened.len().is_none() {
        return Err(failure(Error::Read(io::Error::other("not a regular file"))));
    }
    if answer_path.is_file() {
        let mut answer = Opened::new(Some(answer_path))?.file;
        let judgement = check(problem, opened.into_input().1, None, Some(&mut answer), options)
            .map_err(failure)?;
        outcome.warnings = judgement.warnings;
        if judgement.verdict == Verdict::Accepted {
            return Ok(Outcome { status: Status::Kept, ..outcome });
        }
        (outcome.status, outcome.mismatch) =
            (Status::Wrong, Some((judgement.message, judgement.case)));
    } else if answer_path.exists() {
        return Err(failure(Error::Write(io::Error::other("not a regular file"))));
    }
    let status = match (outcome.status, mode) {
        (Status::Missing, Mode::WriteMissing | Mode::ReplaceWrong) => Status::Written,
        (Status::Wrong, Mode::ReplaceWrong) => Status::Replaced,
        _ => return Ok(outcome),
    };
    fs::create_dir_all(folder_of(answer_path)).map_err(|error| failure(Error::Write(error)))?;
    let opened = Opened::new(Some(input_path))?;
    let mut answer = Destination::open(Some(answer_path), Some(&opened))?;
    let summary =
        solve(&options.plan(problem, Trailing::Refuse)?, opened.into_input().1, &mut answer)
            .map_err(failure)?;
    answer.commit()?;
    Ok(Outcome { status, warnings: summary.warnings, ..outcome })
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let problem = args.problem.built_in("name one")?;
    let (options, inputs) = (
        args.reading.options(&crate::jobs::AnyProblem::BuiltIn(problem), common)?,
        find_inputs(&args.paths)?,
    );
    let answers = Conventions::answers(&inputs);
    refuse_clashes(&inputs, &answers, args.manifest.as_deref())?;
    let mode = match (args.check, args.force) {
        (true, _) => Mode::CheckOnly,
        (_, true) => Mode::ReplaceWrong,
        _ => Mode::WriteMissing,
    };
    let work = |index: usize, options: &Options| {
        let (input, answer) = (&inputs[index], &answers[index]);
        let result = update(problem, input, answer, mode, options).and_then(|outcome| {
            let is_listed = args.manifest.is_some() && outcome.status.is_good();
            Ok((
                if is_listed {
                    [manifest_line(input)?, manifest_line(answer)?].concat()
                } else {
                    Vec::new()
                },
                outcome,
            ))
        });
        (input, answer, result)
    };

    let (mut exit, mut files, mut manifest, mut printed) =
        (Exit::Done, Vec::new(), Vec::new(), Ok(()));
    for_each_input(&inputs, common, &options, work, |(input, answer, result)| {
        let error = result.as_ref().err().map(Remark::from);
        let (lines, Outcome { status, mismatch, warnings }) = result.unwrap_or_else(|failure| {
            exit = exit.max(failure.tell());
            (Vec::new(), Outcome { status: Status::Failed, mismatch: None, warnings: Vec::new() })
        });
        warn(&warnings, &shown(input));
        exit = exit.max(if status.is_good() { Exit::Done } else { Exit::WrongData });
        manifest.extend(lines);
        let (message, case) =
            mismatch.map_or((None, None), |(message, case)| (Some(message), case));
        if !args.json && printed.is_ok() {
            let reason = message.as_ref().map(|message| format!(": {message}")).unwrap_or_default();
            printed =
                print(format!("{:8} {}{reason}", Status::NAMES[status as usize], shown(answer)));
        }
        let (input, answer) = (input.to_string_lossy().into(), answer.to_string_lossy().into());
        files.push(FileReport {
            input,
            answer,
            status,
            case,
            message,
            error,
            warnings: warnings.iter().map(Remark::from).collect(),
        });
    })?;
    printed?;
    if let Some(path) = &args.manifest {
        Destination::put(path, &manifest)?;
        if exit != Exit::Done {
            say(format!("warning: {} lists only the inputs whose answers are right", shown(path)));
        }
    }
    common.summarise(summary(&files, mode));
    if args.json {
        print_json(&Report { problem: problem.name(), ok: exit == Exit::Done, files })?;
    }
    Ok(exit)
}

fn summary(files: &[FileReport], mode: Mode) -> String {
    let count = |status: usize| files.iter().filter(|file| file.status as usize == status).count();
    let present = Status::NAMES.iter().enumerate().filter(|&(status, _)| count(status) > 0);
    let counts: Vec<String> =
        present.map(|(status, name)| format!("{} {name}", count(status))).collect();
    let advice = if mode == Mode::WriteMissing && count(Status::Wrong as usize) > 0 {
        " (--force replaces wrong answers)"
    } else {
        ""
    };
    format!("{}: {}{advice}", counted(files.len() as u64, "input"), counts.join(", "))
}

/// No file may play two parts, or one write would destroy another's work.
fn refuse_clashes(
    inputs: &[PathBuf],
    answers: &[PathBuf],
    manifest: Option<&Path>,
) -> Result<(), Failure> {
    if inputs.iter().any(|input| input == Path::new("-")) {
        return Err(Failure::usage("`answers` needs files; for standard input, use `solve`"));
    }
    let resolved = |path: &Path| path.canonicalize().unwrap_or_else(|_| identity(path));
    let mut parts: HashMap<PathBuf, String> =
        inputs.iter().map(|input| (resolved(input), "an input".into())).collect();
    let answers = answers
        .iter()
        .zip(inputs)
        .map(|(answer, input)| (answer.as_path(), format!("the answer to {}", shown(input))));
    for (path, part) in answers.chain(manifest.map(|path| (path, "the manifest".into()))) {
        let other = parts
            .get(&resolved(path))
            .filter(|other| *other == "an input" || Some(path) == manifest)
            .or(parts.get(&identity(path)));
        if let Some(other) = other {
            return Err(Failure::usage(format!(
                "{} would be both {other} and {part}",
                shown(path)
            )));
        }
        parts.insert(identity(path), part);
    }
    Ok(())
}

/// A line as `sha256sum` writes it, which marks an escaped name with a leading backslash.
fn manifest_line(path: &Path) -> Result<Vec<u8>, Failure> {
    let hash = || {
        let (mut file, mut hasher, mut buffer) =
            (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
        loop {
            match file.read(&mut buffer)? {
                0 => {
                    return Ok(hasher
                        .finalize()
                        .iter()
                        .map(|byte| format!("{byte:02x}"))
                        .collect::<String>());
                }
                len => hasher.update(&buffer[..len]),
            }
        }
    };
    let hash = hash().map_err(|error| Failure::of(Error::Read(error), &shown(path), ""))?;
    let (name, mut escaped) = (path.as_os_str().as_encoded_bytes(), Vec::new());
    for &byte in name {
        match byte {
            b'\\' | b'\n' | b'\r' => escaped.extend(byte.escape_ascii()),
            _ => escaped.push(byte),
        }
    }
    Ok([if escaped == name { &b""[..] } else { b"\\" }, hash.as_bytes(), b"  ", &escaped, b"\n"]
        .concat())
}
