//! `validate` as a judge's input validator.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use crate::Options;
use crate::base::{Cause, Failure, shown};
use crate::cli::exit::Exit;
use crate::cli::report::say;
use crate::dataset::{Validation, write_case_alone};
use crate::files::{DataFile, Destination};
use crate::judge::validator::ValidatorProtocol;

/// Polygon passes these to a validator.
#[derive(clap::Args)]
pub struct TestlibFlags {
    #[arg(long = "testset", hide = true)]
    _testset: Option<OsString>,
    #[arg(long = "testOverviewLogFileName", hide = true)]
    _overview_log: Option<PathBuf>,
    #[arg(long = "testMarkupFileName", hide = true)]
    _markup: Option<PathBuf>,
    #[arg(long = "testCase", hide = true, requires = "protocol", value_parser = clap::value_parser!(u64).range(1..))]
    case: Option<u64>,
    #[arg(long = "testCaseFileName", hide = true)]
    case_file: Option<PathBuf>,
}

pub struct JudgeCall<'a> {
    pub protocol: ValidatorProtocol,
    pub paths: &'a [PathBuf],
    pub testlib: &'a TestlibFlags,
}

pub fn run(call: &JudgeCall, validation: &Validation, options: &Options) -> Result<Exit, Failure> {
    match (call.protocol, validate(call, validation, options)) {
        (ValidatorProtocol::Testlib, result) => result.map(|()| Exit::Done),
        (ValidatorProtocol::Kattis, Ok(())) => Ok(Exit::KattisYes),
        (ValidatorProtocol::Kattis, Err(failure)) if failure.cause == Cause::WrongData => {
            say(failure.rendered());
            Ok(Exit::KattisNo)
        }
        (ValidatorProtocol::Kattis, Err(failure)) => Err(failure),
    }
}

fn validate(call: &JudgeCall, validation: &Validation, options: &Options) -> Result<(), Failure> {
    let problem = validation.problem;
    let mut paths: Vec<&Path> = call.paths.iter().map(PathBuf::as_path).collect();
    if call.protocol == ValidatorProtocol::Kattis {
        // A package gives all of its validators the same arguments, such as `max=5`.
        paths.retain(|path| path.exists() && !path.is_dir());
    }
    let path = match paths[..] {
        [] => Path::new("-"),
        [path] => path,
        _ => return Err(Failure::usage("with --protocol, give one input on standard input")),
    };
    let file = DataFile::at(path);
    let Some(case) = call.testlib.case else {
        return validation.check(&file, options).map(drop);
    };
    // Opening keeps a copy of a stream, which is read twice.
    file.open()?;
    if case > validation.check(&file, options)?.validated.summary.cases {
        // testlib writes nothing for a case that is not there.
        return Ok(());
    }
    // testlib takes these two names for the streams.
    let path = call.testlib.case_file.as_deref().filter(|path| *path != Path::new("stdout"));
    match path {
        Some(path) if path == Path::new("stderr") => {
            write_case_alone(problem, &file, case, &mut io::stderr(), "<stderr>", options)
        }
        Some(path) if file.is_at(path) => {
            Err(Failure::usage(format!("{} is the input; write to another file", shown(path))))
        }
        _ => {
            let mut output = Destination::open(path, None)?;
            let name = output.name.clone();
            write_case_alone(problem, &file, case, &mut output, &name, options)?;
            output.commit()
        }
    }
}
