mod layout;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use self::layout::Target;
use super::answers::{Mode, update};
use super::generate::DEFAULT_SEED;
use super::validate::validate_file;
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::problem::ProblemArg;
use crate::cli::report::say;
use crate::data_set::{Conventions, TEMPORARY_PREFIX, find_inputs, folder_of};
use crate::failure::{Cause, Failure};
use crate::jobs::data::suite;
use crate::os::signals::Litter;
use crate::text::{counted, shown};
use crate::{Error, Options, Problem};

/// BAPCtools warns about larger files, and fails on any warning.
const MAX_FILE_BYTES: usize = 20 << 20;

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

pub fn run(args: Args, common: &Common) -> Result<Exit, Failure> {
    let (problem, options, name) =
        (args.problem.built_in("name one")?, common.options(), shown(&args.dir));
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
    layout::write(problem, args.to, root).map_err(cannot_write)?;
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
            Cause::WrongData,
            "a package needs secret data, but every input is in a `sample` folder".into(),
        ));
    }
    let has_samples = inputs.iter().any(|input| is_sample(input));
    let (mut count, mut names) = (0, HashSet::new());
    // The tools reject an input that appears twice.
    let mut first_with = HashMap::new();
    if !has_samples {
        count = suite::write_samples(problem, sample, options)?;
        for text in problem.facts().samples {
            first_with.insert(Sha256::digest(text), "a built-in sample".to_string());
        }
    }
    let mut pairs: Vec<_> = inputs.iter().zip(Conventions::answers(inputs)).collect();
    // Of two copies, the sample is the one to keep.
    pairs.sort_by_key(|(input, _)| !is_sample(input));
    for (input, answer) in pairs {
        validate_file(problem, Some(input), options)?;
        if let Some((reason, _)) =
            update(problem, input, &answer, Mode::CheckOnly, options)?.mismatch
        {
            return Err(Failure::new(
                Cause::WrongData,
                format!("{} is wrong: {reason}", shown(&answer)),
            ));
        }
        let text =
            fs::read(input).map_err(|error| Failure::of(Error::Read(error), &shown(input), ""))?;
        let digest = Sha256::digest(&text);
        if let Some(first) = first_with.get(&digest) {
            say(format!("warning: {} is left out, as it repeats {first}", shown(input)));
            continue;
        }
        first_with.insert(digest, shown(input));
        if text.len() > MAX_FILE_BYTES {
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
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&new_input, text))
            .map_err(|error| Failure::writing(&shown(&new_input), &error))?;
        // Any right answer serves, and a fresh one is sure to be in plain text.
        update(problem, &new_input, &new_answer, Mode::WriteMissing, options)?;
        count += 1;
    }
    if !secret.exists() {
        return Err(Failure::new(
            Cause::WrongData,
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
