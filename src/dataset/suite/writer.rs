//! Putting a suite into a folder, with no harm to the user's own files there.

use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::NamedInput;
use super::old_answers::OldAnswers;
use crate::Options;
use crate::base::{Failure, shown};
use crate::dataset::manifest::sha256_of;
use crate::dataset::own_files::OwnFiles;
use crate::dataset::spread::{Workload, try_spread};
use crate::files::{AnswerEnding, DataFile, Destination, PreparedFile};

pub struct SuiteWriter<'a> {
    pub folder: &'a Path,
    pub ending: AnswerEnding,
    /// Files that are not an earlier suite's, or have changed since, may go too.
    pub may_replace_any: bool,
}

/// The names of the old files that a new suite has made pointless.
pub struct Removed {
    /// An earlier suite's, which this one has no input of the same name for.
    pub inputs: Vec<String>,
    pub their_answers: Vec<String>,
    /// Those beside an input that is replaced.
    pub other_answers: Vec<String>,
}

/// A file of the new suite.
struct NewFile {
    name: String,
    hash: String,
    prepared: PreparedFile,
}

struct NewTest {
    input: NewFile,
    answer: Option<NewFile>,
    /// The names of old answers that the new input must not stand beside.
    stale_answers: Vec<String>,
}

impl SuiteWriter<'_> {
    /// No file is put in place or removed until all are written.
    pub fn write(&self, inputs: &[NamedInput], options: &Options) -> Result<Removed, Failure> {
        let mut own = OwnFiles::of(self.folder);
        let mut removed = self.left_over(inputs, &own)?;
        let old_answers =
            OldAnswers::find(self.folder, inputs.iter().map(|input| &input.name[..]))?;
        let new_folders = self.make_folders(inputs)?;
        let sizes: Vec<u64> = inputs.iter().map(|input| input.file.len().unwrap_or(0)).collect();
        let prepare =
            |index: usize, _: &Options| self.prepare_test(&inputs[index], &old_answers, &own);
        let tests =
            try_spread(&sizes, Workload::Processes, options, prepare).inspect_err(|_| {
                new_folders.iter().rev().for_each(|folder| drop(fs::remove_dir(folder)));
            })?;
        removed.other_answers.extend(tests.iter().flat_map(|test| test.stale_answers.clone()));
        for name in
            removed.their_answers.iter().chain(&removed.other_answers).chain(&removed.inputs)
        {
            let path = self.folder.join(name);
            fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
            own.remove(name);
        }
        for NewTest { input, answer, .. } in tests {
            own.add(input.name, input.hash);
            match answer {
                Some(answer) => {
                    own.add(answer.name, answer.hash);
                    PreparedFile::commit_pair(input.prepared, answer.prepared)?;
                }
                None => input.prepared.commit()?,
            }
        }
        own.save()?;
        Ok(removed)
    }

    /// Gives those that are new, the outermost first.
    fn make_folders(&self, inputs: &[NamedInput]) -> Result<Vec<PathBuf>, Failure> {
        let parents = inputs
            .iter()
            .filter_map(|input| Some(self.folder.join(&input.name).parent()?.to_owned()));
        let folders: BTreeSet<PathBuf> = parents.chain([self.folder.to_owned()]).collect();
        let new_folders: Vec<PathBuf> =
            folders.into_iter().filter(|folder| !folder.is_dir()).collect();
        for folder in &new_folders {
            fs::create_dir_all(folder).map_err(|error| cannot_write(folder, &error))?;
        }
        Ok(new_folders)
    }

    /// An earlier suite's inputs would otherwise stay mixed in with the new ones.
    fn left_over(&self, inputs: &[NamedInput], own: &OwnFiles) -> Result<Removed, Failure> {
        let present = own.names().filter(|name| self.folder.join(name).is_file());
        let mut tests: Vec<&str> = present.filter_map(|name| name.strip_suffix(".in")).collect();
        tests.retain(|&test| inputs.iter().all(|input| input.name != test));
        let old_answers = OldAnswers::find(self.folder, tests.iter().copied())?;
        let removed = Removed {
            inputs: tests.iter().map(|test| format!("{test}.in")).collect(),
            their_answers: tests.iter().flat_map(|test| old_answers.of(test)).collect(),
            other_answers: Vec::new(),
        };
        for name in removed.inputs.iter().chain(&removed.their_answers) {
            self.require_expendable(name, None, own)?;
        }
        Ok(removed)
    }

    fn prepare_test(
        &self,
        test: &NamedInput,
        old_answers: &OldAnswers,
        own: &OwnFiles,
    ) -> Result<NewTest, Failure> {
        let input =
            self.prepare_file(format!("{}.in", test.name), &test.file, test.hash.clone(), own)?;
        let answer_name = test.name.clone() + self.ending.suffix();
        let mut stale_answers = old_answers.of(&test.name);
        if test.answer.is_some() {
            stale_answers.retain(|name| *name != answer_name);
        } else if !stale_answers.is_empty()
            && self.hash_of(&input.name)?.as_ref() == Some(&input.hash)
        {
            stale_answers.clear();
        }
        for name in &stale_answers {
            self.require_expendable(name, None, own)?;
        }
        let answer = test
            .answer
            .as_ref()
            .map(|answer| self.prepare_file(answer_name, answer, sha256_of(answer)?, own))
            .transpose()?;
        Ok(NewTest { input, answer, stale_answers })
    }

    fn prepare_file(
        &self,
        name: String,
        contents: &DataFile,
        hash: String,
        own: &OwnFiles,
    ) -> Result<NewFile, Failure> {
        self.require_expendable(&name, Some(&hash), own)?;
        let path = self.folder.join(&name);
        let mut file = Destination::open(Some(&path), None)?;
        contents.copy_to(&mut file, &shown(&path))?;
        Ok(NewFile { name, hash, prepared: file.prepare()? })
    }

    /// Fails if something would be lost on putting bytes with `new_hash`, or nothing, under `name`.
    fn require_expendable(
        &self,
        name: &str,
        new_hash: Option<&str>,
        own: &OwnFiles,
    ) -> Result<(), Failure> {
        if self.may_replace_any {
            return Ok(());
        }
        match self.hash_of(name)? {
            Some(hash) if !own.has(name, &hash) && Some(hash.as_str()) != new_hash => {
                Err(Failure::usage(format!(
                    "{} would be lost: it is not as `gen --suite` wrote it\n  \
                     hint: choose another folder, or give --force to replace such files",
                    shown(self.folder.join(name))
                )))
            }
            _ => Ok(()),
        }
    }

    /// `None` if the folder has no such file.
    fn hash_of(&self, name: &str) -> Result<Option<String>, Failure> {
        let path = self.folder.join(name);
        path.is_file().then(|| sha256_of(&DataFile::at(path))).transpose()
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::writing(&shown(path), error)
}
