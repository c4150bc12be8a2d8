//! Bringing the answers of a data set up to date.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::write::GzEncoder;

use super::answerer::{AnswerFault, Answerer};
use crate::base::{Failure, shown};
use crate::files::{
    AnswerEnding, DataFile, DataSet, Destination, Entry, first_archive, folder_of, is_program_at,
    refuse_clashes,
};
use crate::{Diagnostic, Options};

#[derive(Clone, Copy, PartialEq)]
pub enum AnswerMode {
    CheckOnly,
    WriteMissing,
    ReplaceWrong,
}

#[derive(Clone, Copy, PartialEq)]
pub enum AnswerStatus {
    Written,
    Kept,
    Replaced,
    Missing,
    Wrong,
    Failed,
}

impl AnswerStatus {
    pub const ALL: [Self; 6] =
        [Self::Written, Self::Kept, Self::Replaced, Self::Missing, Self::Wrong, Self::Failed];

    pub fn name(self) -> &'static str {
        match self {
            Self::Written => "written",
            Self::Kept => "kept",
            Self::Replaced => "replaced",
            Self::Missing => "missing",
            Self::Wrong => "wrong",
            Self::Failed => "failed",
        }
    }

    pub fn is_good(self) -> bool {
        matches!(self, Self::Written | Self::Kept | Self::Replaced)
    }
}

pub struct AnswerUpdate {
    pub status: AnswerStatus,
    /// What was wrong with the old answer.
    pub fault: Option<AnswerFault>,
    pub warnings: Vec<Diagnostic>,
}

impl AnswerUpdate {
    pub fn only(status: AnswerStatus) -> Self {
        Self { status, fault: None, warnings: Vec::new() }
    }
}

/// Finds the data, and fails before anything is written if some write could do harm.
pub fn find_data(
    paths: &[PathBuf],
    mode: AnswerMode,
    ending: Option<AnswerEnding>,
    manifest: Option<&Path>,
) -> Result<DataSet, Failure> {
    if paths.iter().any(|path| path == Path::new("-")) {
        return Err(Failure::usage(
            "`answers` needs files; for standard input, use `solve` or `run`",
        ));
    }
    if let Some(archive) = first_archive(paths).filter(|_| mode != AnswerMode::CheckOnly) {
        return Err(Failure::usage(format!(
            "`answers` does not write into archives: add --check, or unpack {}",
            shown(archive)
        )));
    }
    let set = DataSet::find_with_ending(paths, ending)?;
    let may_write = |answer: &Path| match mode {
        AnswerMode::CheckOnly => false,
        AnswerMode::WriteMissing => !answer.exists(),
        AnswerMode::ReplaceWrong => true,
    };
    refuse_clashes(&set.entries, manifest, may_write)?;
    Ok(set)
}

/// Brings one answer up to date, as far as `mode` allows.
pub fn update(
    entry: &Entry,
    answerer: &Answerer,
    mode: AnswerMode,
    options: &Options,
) -> Result<AnswerUpdate, Failure> {
    require_readable(&entry.input)?;
    let review = match current_answer(entry)? {
        Some(answer) => Some(answerer.review(&entry.input, &answer, options)?),
        None => None,
    };
    let status = match (review.as_ref().map(|review| &review.fault), mode) {
        (None, AnswerMode::CheckOnly) => AnswerStatus::Missing,
        (None, _) => AnswerStatus::Written,
        (Some(None), _) => AnswerStatus::Kept,
        (Some(Some(_)), AnswerMode::ReplaceWrong) => AnswerStatus::Replaced,
        (Some(Some(_)), _) => AnswerStatus::Wrong,
    };
    let mut warnings = review.as_ref().map(|review| review.warnings.clone()).unwrap_or_default();
    if matches!(status, AnswerStatus::Written | AnswerStatus::Replaced) {
        warnings = write_file(&entry.answer_path, |output, name| {
            answerer.write(&entry.input, review.as_ref(), output, name, options)
        })?;
    }
    Ok(AnswerUpdate { status, fault: review.and_then(|review| review.fault), warnings })
}

/// An input is read more than once, so it cannot be a pipe.
fn require_readable(input: &DataFile) -> Result<(), Failure> {
    if input.is_stream() || input.on_disk().is_some_and(Path::is_dir) {
        return Err(input.read_failure(not_a_file()));
    } else if input.on_disk().is_some() || input.is_unreadable() {
        input.open()?;
    }
    Ok(())
}

fn not_a_file() -> io::Error {
    io::Error::other("not a regular file")
}

/// Looks again, and only once: another run may be writing the same answers.
fn current_answer(entry: &Entry) -> Result<Option<DataFile>, Failure> {
    if entry.input.on_disk().is_none() {
        return Ok(entry.answer.clone());
    }
    match entry.answer_path.metadata() {
        Ok(_) if is_program_at(&entry.answer_path) => Err(Failure::usage(format!(
            "{} is a program, so the answer cannot have that name",
            shown(&entry.answer_path)
        ))),
        Ok(metadata) if metadata.is_file() => Ok(Some(DataFile::at(&entry.answer_path))),
        Ok(_) => Err(Failure::writing(&shown(&entry.answer_path), &not_a_file())),
        Err(_) => Ok(None),
    }
}

/// Writes a whole file, compressed if its name says so.
fn write_file<T>(
    path: &Path,
    write: impl FnOnce(&mut (dyn Write + Send), &str) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let name = shown(path);
    let cannot_write = |error| Failure::writing(&name, &error);
    fs::create_dir_all(folder_of(path)).map_err(cannot_write)?;
    let mut file = Destination::open(Some(path), None)?;
    let extension = path.extension().unwrap_or_default();
    let result;
    if extension.eq_ignore_ascii_case("gz") {
        let mut encoder = GzEncoder::new(&mut file, flate2::Compression::default());
        result = write(&mut encoder, &name)?;
        encoder.finish().map_err(cannot_write)?;
    } else if extension.eq_ignore_ascii_case("zst") {
        let mut encoder = zstd::Encoder::new(&mut file, 0).map_err(cannot_write)?;
        encoder.include_checksum(true).map_err(cannot_write)?;
        result = write(&mut encoder, &name)?;
        encoder.finish().map_err(cannot_write)?;
    } else {
        result = write(&mut file, &name)?;
    }
    file.commit()?;
    Ok(result)
}
