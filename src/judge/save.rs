//! Saving a failure, so that testing it fails again.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::trial::Judge;
use super::verdict::{Trial, TrialVerdict};
use crate::base::{Failure, shown};
use crate::cases::Stored;
use crate::files::{DataSet, Destination, PreparedFile, would_replace};

/// A file that is open before the run, so that a bad path costs no run.
pub struct SaveTarget {
    path: PathBuf,
    input: Destination,
    /// Where `test` would look for its answer. A built-in problem needs none.
    answer_path: Option<PathBuf>,
}

/// What became of the answer beside a saved input.
pub enum SavedAnswer {
    Written(PathBuf),
    /// None is known. That of an older input was removed, or it would pass for this one's.
    Removed(PathBuf),
    Unknown,
    NotNeeded,
}

impl SaveTarget {
    /// Refuses a path that would replace a program, or a file that `is_being_read`.
    pub fn open(
        path: &Path,
        judge: &Judge,
        is_being_read: &dyn Fn(&Path) -> bool,
    ) -> Result<Self, Failure> {
        let needed: Vec<&Path> =
            judge.jury.paths().chain(judge.solution.executable.program.paths()).collect();
        let answer_path = answer_path_of(path).filter(|_| judge.jury.problem.built_in().is_none());
        for written in answer_path.iter().map(PathBuf::as_path).chain([path]) {
            if is_being_read(written) || would_replace(written, needed.iter().copied()) {
                return Err(Failure::usage(format!(
                    "{} is one of the inputs; save the failure elsewhere",
                    shown(written)
                )));
            }
        }
        Ok(Self { path: path.into(), input: Destination::open(Some(path), None)?, answer_path })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(self, failed: &Trial) -> Result<SavedAnswer, Failure> {
        let input = written(self.input, &failed.test.input)?;
        match (self.answer_path, &failed.test.answer) {
            (Some(path), Some(answer)) => {
                let answer = written(Destination::open(Some(&path), None)?, answer)?;
                PreparedFile::commit_pair(input, answer)?;
                Ok(SavedAnswer::Written(path))
            }
            (Some(path), None) if path.is_file() => {
                fs::remove_file(&path).map_err(|error| Failure::writing(&shown(&path), &error))?;
                input.commit().map(|()| SavedAnswer::Removed(path))
            }
            (Some(_), None)
                if failed.verdict == TrialVerdict::WrongAnswer && failed.dialogue.is_none() =>
            {
                input.commit().map(|()| SavedAnswer::Unknown)
            }
            _ => input.commit().map(|()| SavedAnswer::NotNeeded),
        }
    }
}

/// `None` for a stream or a device.
fn answer_path_of(input: &Path) -> Option<PathBuf> {
    if input.is_dir() {
        return None;
    }
    let entry = DataSet::find(&[input.to_owned()]).ok()?.entries.pop()?;
    entry.input.on_disk()?;
    Some(entry.answer_path).filter(|answer| answer != input)
}

fn written(mut destination: Destination, text: &Stored) -> Result<PreparedFile, Failure> {
    let copied = io::copy(&mut text.reader(), &mut destination);
    copied.map_err(|error| Failure::writing(&destination.name, &error))?;
    destination.prepare()
}
