use std::path::PathBuf;

use crate::base::{Failure, counted, shown};
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::progress::with_bar;
use crate::cli::report::{say, say_warning};
use crate::files::{DataFile, DataSet, Destination};
use crate::infer::{Doubt, Inference, Refusal, StrayWord, infer};

const AFTER_HELP: &str = "\
Examples:
  gridjudge infer big.in
  gridjudge infer data.zip -o problem.format";

/// Of more files that do not fit, only so many are shown.
const SHOWN_FAULTS: usize = 5;

/// Find a format for inputs that come with no statement
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Files, folders, or zip or tar files [default: standard input]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the format here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(mut args: Args, common: &Common) -> Result<Exit, Failure> {
    if args.paths.is_empty() {
        args.paths.push("-".into());
    }
    let set = DataSet::find(&args.paths)?;
    if let Some(path) = args.output.as_ref().filter(|path| set.would_replace(path)) {
        return Err(Failure::usage(format!(
            "{} is part of the data; write to another file",
            shown(path)
        )));
    }
    let output = Destination::open(args.output.as_deref(), None)?;
    set.warnings.iter().for_each(|warning| say_warning(warning));
    let files: Vec<&DataFile> = set.entries.iter().map(|entry| &entry.input).collect();
    for stream in files.iter().filter(|file| file.is_stream()) {
        stream.open()?;
    }
    let options = common.options();
    let inference = match with_bar(common, &options, None, || infer(&files, &options)) {
        Ok(inference) => inference,
        Err(Refusal::Failed(failures)) => return Ok(tell(failures.iter())),
        Err(Refusal::NothingFits { layout, faults }) => {
            say(format!("error: no format fits; the closest is `{layout}`, but:"));
            return Ok(tell(faults.iter()));
        }
    };
    match output.finish_with(format!("{}\n", inference.format).as_bytes()) {
        Err(failure) if failure.is_closed_pipe => {}
        written => written?,
    }
    Ok(report(&inference, &files, common))
}

/// Shows the first few, and gives the gravest exit code.
fn tell<'f>(failures: impl Iterator<Item = &'f Failure>) -> Exit {
    let failures: Vec<&Failure> = failures.collect();
    failures.iter().take(SHOWN_FAULTS).for_each(|failure| say(failure.rendered()));
    if let Some(more @ 1..) = failures.len().checked_sub(SHOWN_FAULTS) {
        say(format!("and {} like those", counted(more as u64, "more file")));
    }
    failures.iter().map(|failure| failure.exit()).max().unwrap_or(Exit::Done)
}

fn report(inference: &Inference, files: &[&DataFile], common: &Common) -> Exit {
    let fits: Vec<_> = inference.fits.iter().flatten().collect();
    let cases = counted(fits.iter().map(|fit| fit.cases).sum(), "case");
    let in_files = if files.len() > 1 {
        format!(" in {}", counted(fits.len() as u64, "file"))
    } else {
        String::new()
    };
    common.summarise(format!(
        "found {cases}{in_files}; the limits are only what was seen, rounded outward"
    ));
    let mut messy = files
        .iter()
        .zip(&inference.fits)
        .filter(|(_, fit)| fit.as_ref().is_ok_and(|fit| fit.is_messy));
    if let Some((first, _)) = messy.next() {
        let others = match messy.count() {
            0 => String::new(),
            more => format!(" and {}", counted(more as u64, "other file")),
        };
        common.summarise(format!(
            "note: validate with --loose, since the layout of {}{others} is messy",
            first.name()
        ));
    }
    if let Some(other) = &inference.other_reading {
        common.summarise(format!(
            "note: `{}` fits too, and gives {}",
            other.layout,
            counted(other.cases, "case")
        ));
    }
    inference.doubts.iter().for_each(|doubt| say_warning(&wording(doubt)));
    let misfits = files.len() - fits.len();
    if misfits > 0 {
        let verb = if misfits == 1 { "does" } else { "do" };
        say(format!(
            "error: {} {verb} not fit the format of the rest:",
            counted(misfits as u64, "file")
        ));
    }
    tell(inference.fits.iter().filter_map(|fit| fit.as_ref().err()))
}

fn wording(doubt: &Doubt) -> String {
    match doubt {
        Doubt::NoStructure => {
            "no count or ending explains these lines, so where the cases start is a guess".into()
        }
        Doubt::NearMiss { layout, fault } => {
            format!("the data may be damaged: `{layout}` would say more, but {}", fault.message)
        }
        Doubt::StrayWord(StrayWord { name, place }) => {
            format!("`{name}` is nearly always a number, but is read as a word because of {place}")
        }
    }
}
