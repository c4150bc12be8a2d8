//! Exporting a problem for a judge.

mod package;

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

pub use self::package::Target;
use super::answers::{Mode, update};
use super::suite::DEFAULT_SEED;
use super::validate::validate_file;
use crate::data_set::{Conventions, TEMPORARY_PREFIX, find_inputs, folder_of};
use crate::failure::{Cause, Failure};
use crate::jobs::data::suite;
use crate::os::signals::Litter;
use crate::text::shown;
use crate::{Error, Options, Problem};

/// BAPCtools warns about larger files, and fails on any warning.
const MAX_FILE_BYTES: usize = 20 << 20;

pub fn export(
    problem: Problem,
    dir: &Path,
    target: Target,
    data: Option<PathBuf>,
    options: &Options,
    say: &dyn Fn(String),
) -> Result<usize, Failure> {
    let name = shown(dir);
    let cannot_write = |error: io::Error| Failure::writing(&name, &error);
    let exists = dir.symlink_metadata().is_ok();
    if exists && !dir.read_dir().is_ok_and(|mut entries| entries.next().is_none()) {
        return Err(Failure::usage(format!("{name} exists and is not an empty folder")));
    }
    let resolved = dir.canonicalize().unwrap_or(dir.into());
    let short_name = resolved.file_name().unwrap_or_default().as_encoded_bytes();
    if short_name.is_empty()
        || !short_name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
    {
        say(format!(
            "warning: judges accept only lower-case letters and digits in a package's name; rename {name} before use"
        ));
    }
    let user_inputs = data.map(|data| find_inputs(&[data])).transpose()?;

    // The package is put together out of sight, so that a failure leaves nothing behind.
    let near = if exists { dir } else { folder_of(dir) };
    fs::create_dir_all(near).map_err(cannot_write)?;
    let ((), staging) = Litter::create(|| {
        Ok(((), tempfile::TempDir::with_prefix_in(TEMPORARY_PREFIX, near)?.keep()))
    })
    .map_err(cannot_write)?;
    let root = staging.path();
    let (sample, secret) = (root.join("data/sample"), root.join("data/secret"));
    let inputs = match user_inputs {
        Some(inputs) => add_user_data(problem, &inputs, &sample, &secret, options, say)?,
        None => suite::write(problem, DEFAULT_SEED, &sample, &secret, options)?,
    };
    package::write(problem, target, root).map_err(cannot_write)?;
    let move_into_place = || {
        fs::create_dir_all(dir)?;
        root.read_dir()?.try_for_each(|entry| {
            entry.and_then(|entry| fs::rename(entry.path(), dir.join(entry.file_name())))
        })
    };
    move_into_place().map_err(cannot_write)?;
    Ok(inputs)
}

/// Copies valid inputs under names that judges accept. A wrong answer beside one is an error.
fn add_user_data(
    problem: Problem,
    inputs: &[PathBuf],
    sample: &Path,
    secret: &Path,
    options: &Options,
    say: &dyn Fn(String),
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
