//! Putting a suite into a folder, with no harm to the user's own files there.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::NamedInput;
use crate::Options;
use crate::base::{Failure, TEMPORARY_FILE, shown};
use crate::dataset::answerer::Answerer;
use crate::dataset::manifest::sha256_of;
use crate::dataset::own_files::OwnFiles;
use crate::dataset::spread::{Workload, try_spread};
use crate::files::{AnswerEnding, DataFile, Destination, FileName, PreparedFile};

pub struct SuiteWriter<'a> {
    pub folder: &'a Path,
    /// With none, only the inputs are written.
    pub answerer: Option<&'a Answerer<'a>>,
    pub ending: AnswerEnding,
    /// Files that are not an earlier suite's, or have changed since, may go too.
    pub may_replace_any: bool,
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
    /// No file is put in place until all are written. Gives the old answers that were removed.
    pub fn write(&self, inputs: &[NamedInput], options: &Options) -> Result<Vec<PathBuf>, Failure> {
        let is_new_folder = !self.folder.exists();
        fs::create_dir_all(self.folder).map_err(|error| cannot_write(self.folder, &error))?;
        let mut own = OwnFiles::of(self.folder);
        let tests = self.prepare(inputs, &own, options);
        if tests.is_err() && is_new_folder {
            let _ = fs::remove_dir(self.folder);
        }
        let mut removed = Vec::new();
        for NewTest { input, answer, stale_answers } in tests? {
            for name in stale_answers {
                let path = self.folder.join(&name);
                fs::remove_file(&path).map_err(|error| cannot_write(&path, &error))?;
                own.remove(&name);
                removed.push(path);
            }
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

    /// The inputs come first, so that most refusals do not wait for a slow reference.
    fn prepare(
        &self,
        inputs: &[NamedInput],
        own: &OwnFiles,
        options: &Options,
    ) -> Result<Vec<NewTest>, Failure> {
        let sizes: Vec<u64> = inputs.iter().map(|input| input.file.len().unwrap_or(0)).collect();
        let old_answers = self.answers_in_folder()?;
        let mut tests = try_spread(&sizes, Workload::Threads, options, |index, _| {
            self.prepare_input(&inputs[index], &old_answers, own)
        })?;
        let Some(answerer) = self.answerer else { return Ok(tests) };
        let answers = try_spread(&sizes, answerer.workload(), options, |index, options| {
            let input = &inputs[index];
            let name = self.answer_name(input);
            let (answer, _) = DataFile::temporary(&name, |file| {
                answerer.write(&input.file, None, file, TEMPORARY_FILE, options)
            })?;
            self.prepare_file(name, &answer, own)
        })?;
        for (test, answer) in tests.iter_mut().zip(answers) {
            test.answer = Some(answer);
        }
        Ok(tests)
    }

    fn answers_in_folder(&self) -> Result<Vec<FileName>, Failure> {
        let entries = self.folder.read_dir().map_err(|error| cannot_write(self.folder, &error))?;
        let files = entries.flatten().filter(|entry| entry.path().is_file());
        let names = files.map(|entry| FileName::parse(&entry.file_name()));
        Ok(names.filter(|name| name.has_role_ending() && !name.has_input_ending()).collect())
    }

    fn answer_name(&self, input: &NamedInput) -> String {
        input.name.clone() + self.ending.suffix()
    }

    fn prepare_input(
        &self,
        input: &NamedInput,
        old_answers: &[FileName],
        own: &OwnFiles,
    ) -> Result<NewTest, Failure> {
        let file = self.prepare_file(format!("{}.in", input.name), &input.file, own)?;
        let answers = old_answers.iter().filter(|name| name.stem() == input.name.as_bytes());
        let mut stale_answers: Vec<String> =
            answers.map(|name| name.whole.to_string_lossy().into()).collect();
        if self.answerer.is_some() {
            stale_answers.retain(|name| *name != self.answer_name(input));
        } else if !stale_answers.is_empty()
            && self.hash_of(&file.name)?.as_ref() == Some(&file.hash)
        {
            stale_answers.clear();
        }
        for name in &stale_answers {
            self.require_expendable(name, None, own)?;
        }
        Ok(NewTest { input: file, answer: None, stale_answers })
    }

    fn prepare_file(
        &self,
        name: String,
        contents: &DataFile,
        own: &OwnFiles,
    ) -> Result<NewFile, Failure> {
        let hash = sha256_of(contents)?;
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
