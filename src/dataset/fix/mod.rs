//! Mending the files whose only fault is their layout.

mod changes;
mod original;

use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::validate::{Validated, validate};
use crate::Options;
use crate::base::{Cause, Failure, shown};
use crate::cases::{AnyProblem, Strictness};
use crate::files::{DataFile, Destination, first_archive, is_kept_original};
use crate::source::decode;
use changes::{differs_only_in_line_ends, first_changed_line};

/// Fails unless every path leads to files that can be rewritten.
pub fn require_fixable(paths: &[PathBuf]) -> Result<(), Failure> {
    if let Some(archive) = first_archive(paths) {
        let message = format!("--fix does not write into archives: unpack {}", shown(archive));
        return Err(Failure::usage(message));
    } else if paths.iter().any(|path| DataFile::at(path).is_stream()) {
        return Err(Failure::usage("--fix needs files; for a stream, use `extract`"));
    } else if let Some(original) = paths.iter().find(|path| is_kept_original(path.as_os_str())) {
        let name = shown(original);
        return Err(Failure::usage(format!("{name} is a kept original; --fix a copy of it")));
    }
    Ok(())
}

/// Validates strictly. If the file's layout is all that is wrong, it is rewritten, whole or not at all.
pub fn validate_or_fix(
    problem: &AnyProblem,
    file: &DataFile,
    options: &Options,
) -> Result<Validated, Failure> {
    let Some(path) = file.on_disk() else {
        return validate(problem, file, Strictness::Strict, options);
    };
    let version = version_of(path);
    let fault = match validate(problem, file, Strictness::Strict, options) {
        Err(failure) if failure.cause == Cause::WrongData => failure,
        result => return result,
    };
    // What is wrong beyond the layout is the fault worth reporting.
    let loose = validate(problem, file, Strictness::Loose, options)?;
    if let Some(warning) = loose.summary.warnings.first() {
        // A skipped title may be data, and a missing ending may mean that cases are missing.
        return Err(not_fixed(fault, &format!("line {}: {}", warning.line(), warning.message())));
    }
    let obstacle = file.read_bytes(|bytes| Ok(obstacle_in_encoding(bytes)))?;
    if let Some(reason) = obstacle.map_err(|error| file.read_failure(error))? {
        return Err(not_fixed(fault, reason));
    }
    let (rewritten, _) = DataFile::temporary(path, |copy| {
        file.read(|input| problem.extract(input, None, copy, options))
    })?;
    // If this fails, the layout was not the only fault.
    let summary = match validate(problem, &rewritten, Strictness::Strict, options) {
        Ok(validated) => validated.summary,
        Err(Failure { fault: Some((left, _)), .. }) => {
            let reason = format!("with its layout mended, it would still fail: {}", left.message());
            return Err(not_fixed(fault, &reason));
        }
        Err(failure) => return Err(failure),
    };
    // A built-in problem's own rules would show a misread board. A format may just be wrong.
    if problem.built_in().is_none()
        && let Some(line) = first_changed_line(file, &rewritten)?
    {
        let reason = format!(
            "it would change a token of line {line}, or move one to another line. Is the format \
             right, and each count? If so, `extract` writes the strict form"
        );
        return Err(not_fixed(fault, &reason));
    }
    let mut output = Destination::open(Some(path), None)?;
    rewritten.copy_to(&mut output, &file.name())?;
    let output = output.prepare()?;
    let mut original = None;
    if version_of(path) == version {
        if !differs_only_in_line_ends(file, &rewritten)? {
            original = Some(original::keep(path)?);
        }
        output.commit()?;
    } else if validate(problem, file, Strictness::Strict, options).is_err() {
        // Had it passed, it would have been fixed meanwhile, by way of a link.
        return Err(not_fixed(fault, "it changed while it was being read"));
    }
    Ok(Validated { summary, was_fixed: true, original })
}

fn version_of(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// What a rewrite would lose of the way that the file is stored, if anything.
fn obstacle_in_encoding(bytes: &mut (dyn Read + Send)) -> io::Result<Option<&'static str>> {
    let decoded = decode(bytes)?;
    if decoded.is_compressed {
        return Ok(Some("it is compressed"));
    } else if decoded.is_plain {
        return Ok(None);
    }
    let mut last_three = [0; 3];
    for byte in BufReader::new(decoded.text).bytes() {
        last_three = [last_three[1], last_three[2], byte?];
        // Decoding puts this character in the place of broken UTF-16.
        if last_three == "\u{fffd}".as_bytes() {
            return Ok(Some("some of its UTF-16 is broken"));
        }
    }
    Ok(None)
}

fn not_fixed(mut failure: Failure, reason: &str) -> Failure {
    if let Some((fault, _)) = &mut failure.fault {
        fault.add_hint(Some(format!("--fix left the file alone: {reason}")));
    }
    failure
}
