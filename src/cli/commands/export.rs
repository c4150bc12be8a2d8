use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::answers::{Mode, update};
use super::generate::DEFAULT_SEED;
use super::suite;
use super::validate::validate_file;
use crate::cli::args::{Common, ProblemArg, shown};
use crate::cli::data_set::{Conventions, find_inputs};
use crate::cli::destination::{TEMPORARY_PREFIX, folder_of};
use crate::cli::failure::{Exit, Failure};
use crate::cli::report::say;
use crate::os::signals::Litter;
use crate::problems::Settings;
use crate::text::counted;
use crate::{Options, Problem};

const BINARY: &str = "gridjudge";
/// BAPCtools warns about larger files, and fails on any warning.
const MAX_FILE_BYTES: u64 = 20 << 20;

const AFTER_HELP: &str = "\
The validators run a copy of this binary, so the judge needs this operating system and
CPU architecture, and a C library at least as new as the one that it was built against.

Example:
  gridjudge export orbs orbs --to kattis";

/// Write a complete problem package for Kattis, DOMjudge or BAPCtools
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArg,
    /// A new or empty folder, named in lower-case letters and digits
    dir: PathBuf,
    /// The package format
    #[arg(long)]
    to: Target,
    /// Use the inputs in this folder in place of the generated suite
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Target {
    /// The legacy format, for problemtools
    Kattis,
    /// Format 2025-09, for BAPCtools
    Icpc,
}

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let (problem, options, name) = (args.problem.name, common.options(), shown(&args.dir));
    let cannot_write = |error: io::Error| Failure::writing(&name, &error);
    let exists = args.dir.symlink_metadata().is_ok();
    if exists && !args.dir.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Failure::usage(format!("{name} exists and is not an empty folder")));
    }
    let resolved = args.dir.canonicalize().unwrap_or(args.dir.clone());
    let short_name = resolved.file_name().unwrap_or_default().as_encoded_bytes();
    if short_name.is_empty()
        || !short_name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        say(format!(
            "warning: judges accept only lower-case letters and digits in a package's name; rename {name} before use"
        ));
    }
    let user_inputs = args.data.map(|data| find_inputs(&[data])).transpose()?;

    // The package is put together out of sight, so that a failure leaves nothing behind.
    let near = if exists { &args.dir } else { folder_of(&args.dir) };
    fs::create_dir_all(near).map_err(cannot_write)?;
    let ((), staging) = Litter::create(|| {
        Ok(((), tempfile::TempDir::with_prefix_in(TEMPORARY_PREFIX, near)?.keep()))
    })
    .map_err(cannot_write)?;
    let root = staging.path();
    let (sample, secret) = (root.join("data/sample"), root.join("data/secret"));
    let inputs = match user_inputs {
        Some(inputs) => add_user_data(problem, &inputs, &sample, &secret, &options)?,
        None => suite::write(problem, DEFAULT_SEED, &sample, &secret, &options)?,
    };
    write_programs(problem, args.to, root).map_err(cannot_write)?;
    let move_into_place = || {
        fs::create_dir_all(&args.dir)?;
        root.read_dir()?.try_for_each(|entry| {
            entry.and_then(|entry| fs::rename(entry.path(), args.dir.join(entry.file_name())))
        })
    };
    move_into_place().map_err(cannot_write)?;
    let (inputs, os, arch) =
        (counted(inputs as u64, "input"), std::env::consts::OS, std::env::consts::ARCH);
    common.summarise(format!(
        "exported {problem} with {inputs} to {name}; its validators run on {os} {arch} only"
    ));
    Ok(Exit::Done)
}

/// Copies valid inputs under names that judges accept. A wrong answer beside one is an error.
fn add_user_data(
    problem: Problem,
    inputs: &[PathBuf],
    sample: &Path,
    secret: &Path,
    options: &Options,
) -> Result<usize, Failure> {
    let is_sample = |input: &Path| folder_of(input).ends_with("sample");
    if inputs.iter().all(|input| is_sample(input)) {
        return Err(Failure::new(
            Exit::WrongData,
            "a package needs secret data, but every input is in a `sample` folder".into(),
        ));
    }
    let has_samples = inputs.iter().any(|input| is_sample(input));
    let built_in = if has_samples { &[] } else { problem.facts().samples };
    let (mut count, mut names) = (
        if has_samples { 0 } else { suite::write_samples(problem, sample, options)? },
        HashSet::new(),
    );
    for (input, answer) in inputs.iter().zip(Conventions::answers(inputs)) {
        validate_file(problem, Some(input), options)?;
        let bytes = input.metadata().map_or(0, |metadata| metadata.len());
        // The tools reject an input that appears twice.
        if built_in.iter().any(|sample| {
            sample.len() as u64 == bytes
                && fs::read(input).is_ok_and(|text| text == sample.as_bytes())
        }) {
            continue;
        } else if bytes > MAX_FILE_BYTES {
            say(format!(
                "warning: {} is over 20 MiB, which BAPCtools refuses by default",
                shown(input)
            ));
        }
        let mut name = judge_name(input);
        while !names.insert(name.clone()) {
            name += &format!("-{count}");
        }
        let folder = if is_sample(input) { sample } else { secret };
        let (new_input, new_answer) =
            (folder.join(format!("{name}.in")), folder.join(format!("{name}.ans")));
        let cannot_copy = |error: io::Error| Failure::writing(&shown(&new_input), &error);
        fs::create_dir_all(folder)
            .and_then(|()| {
                io::copy(&mut fs::File::open(input)?, &mut fs::File::create(&new_input)?)
            })
            .map_err(cannot_copy)?;
        if let Some((reason, _)) =
            update(problem, input, &answer, Mode::CheckOnly, options)?.mismatch
        {
            return Err(Failure::new(
                Exit::WrongData,
                format!("{} is wrong: {reason}", shown(&answer)),
            ));
        }
        // Any right answer serves, and a fresh one is sure to be in plain text.
        update(problem, &new_input, &new_answer, Mode::WriteMissing, options)?;
        count += 1;
    }
    if !secret.exists() {
        return Err(Failure::new(
            Exit::WrongData,
            "a package needs secret data, but every input is a sample".into(),
        ));
    }
    Ok(count)
}

fn judge_name(input: &Path) -> String {
    let stem = input.file_stem().unwrap_or_default().to_string_lossy();
    let name: String = stem
        .chars()
        .map(|c| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' })
        .take(100)
        .collect();
    Some(name.trim_matches(['-', '_'])).filter(|name| !name.is_empty()).unwrap_or("case").into()
}

fn write_programs(problem: Problem, target: Target, root: &Path) -> io::Result<()> {
    let facts = problem.facts();
    let needs_checker = problem.0.answers_vary(&Settings::default());
    let (title, origin, uuid) = (facts.title, facts.origin, uuid::Uuid::new_v4());
    let mut yaml = format!(
        "name: {title}\nuuid: {uuid}\nsource: {origin}\nlicense: permission\nrights_owner: The gridjudge developers\n"
    );
    let checker = format!("check {problem} --protocol kattis -- \"$@\"");
    let statement_folder = match target {
        Target::Kattis => {
            if needs_checker {
                yaml += "validation: custom\n";
                write_wrapper(&root.join("output_validators/check"), &checker)?;
            }
            "problem_statement"
        }
        Target::Icpc => {
            yaml.insert_str(0, "problem_format_version: 2025-09\n");
            if needs_checker {
                write_wrapper(&root.join("output_validator"), &checker)?;
            } else {
                let answer_check =
                    format!("check {problem} --protocol kattis -- \"$1\" - \"$feedback\"");
                write_wrapper(&root.join("answer_validators/check"), &answer_check)?;
            }
            "statement"
        }
    };
    write_wrapper(
        &root.join("input_validators/validate"),
        &format!("validate {problem} --protocol kattis"),
    )?;
    let credit = format!("\\emph{{This problem comes from {origin}. The statement is a new one.}}");
    let statement = format!("\\problemname{{{title}}}\n\n{credit}\n\n{}", facts.statement);
    write_file(&root.join(statement_folder).join("problem.en.tex"), &statement, false)?;
    write_file(
        &root.join(format!("submissions/accepted/{problem}.cpp")),
        facts.accepted_solution,
        false,
    )?;
    write_file(&root.join("problem.yaml"), &yaml, false)
}

/// A program folder: a copy of this binary, a script that calls it, and the build script that must exist.
fn write_wrapper(folder: &Path, arguments: &str) -> io::Result<()> {
    write_file(
        &folder.join("build"),
        "#!/bin/sh\n# There is nothing to compile, but an archive may have dropped the permissions.\nchmod +x \"$(dirname \"$0\")/gridjudge\" \"$(dirname \"$0\")/run\"\n",
        true,
    )?;
    write_file(
        &folder.join("run"),
        &format!("#!/bin/sh\nexec \"$(dirname \"$0\")/{BINARY}\" {arguments}\n"),
        true,
    )?;
    fs::copy(std::env::current_exe()?, folder.join(BINARY)).map(drop)
}

fn write_file(path: &Path, text: &str, is_executable: bool) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o777 } else { 0o666 },
    );
    #[cfg(not(unix))]
    let _ = is_executable;
    io::Write::write_all(&mut options.write(true).create_new(true).open(path)?, text.as_bytes())
}
