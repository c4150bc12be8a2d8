//! Putting a suite into a folder.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::answerer::Answerer;
use super::manifest::sha256_of;
use super::spread::{Workload, try_spread};
use super::suite::NamedInput;
use crate::Options;
use crate::data_set::{AnswerEnding, DataFile, Destination, PreparedFile};
use crate::failure::Failure;
use crate::text::shown;

pub struct SuiteWriter<'a> {
    pub folder: &'a Path,
    /// With none, only the inputs are written.
    pub answerer: Option<&'a Answerer<'a>>,
    pub ending: AnswerEnding,
}

struct PreparedPair {
    input: PreparedFile,
    answer: Option<PreparedFile>,
    /// Answers of an earlier suite that the new input must not stand beside.
    stale_answers: Vec<PathBuf>,
}

impl SuiteWriter<'_> {
    /// No file is put in place until all are written. Gives the old answers that were removed.
    pub fn write(&self, inputs: &[NamedInput], options: &Options) -> Result<Vec<PathBuf>, Failure> {
        let is_new_folder = !self.folder.exists();
        let cannot_write = |path: &Path, error: io::Error| Failure::writing(&shown(path), &error);
        fs::create_dir_all(self.folder).map_err(|error| cannot_write(self.folder, error))?;
        let sizes: Vec<u64> = inputs.iter().map(|input| input.file.len().unwrap_or(0)).collect();
        let workload = self.answerer.map_or(Workload::Threads, Answerer::workload);
        let prepare = |index: usize, options: &Options| self.prepare(&inputs[index], options);
        let prepared = try_spread(&sizes, workload, options, prepare);
        if prepared.is_err() && is_new_folder {
            let _ = fs::remove_dir(self.folder);
        }
        let mut removed = Vec::new();
        for pair in prepared? {
            for path in pair.stale_answers {
                fs::remove_file(&path).map_err(|error| cannot_write(&path, error))?;
                removed.push(path);
            }
            match pair.answer {
                Some(answer) => PreparedFile::commit_pair(pair.input, answer)?,
                None => pair.input.commit()?,
            }
        }
        Ok(removed)
    }

    fn prepare(&self, input: &NamedInput, options: &Options) -> Result<PreparedPair, Failure> {
        let input_path = self.folder.join(format!("{}.in", input.name));
        let mut input_file = Destination::open(Some(&input_path), None)?;
        input.file.copy_to(&mut input_file, &shown(&input_path))?;
        let answer_path =
            |ending: AnswerEnding| self.folder.join(input.name.clone() + ending.suffix());
        let mut stale_answers = Vec::from(AnswerEnding::ALL.map(answer_path));
        stale_answers.retain(|path| path.is_file());
        let mut answer = None;
        if let Some(answerer) = self.answerer {
            let path = answer_path(self.ending);
            let mut file = Destination::open(Some(&path), None)?;
            answerer.write(&input.file, None, &mut file, &shown(&path), options)?;
            answer = Some(file.prepare()?);
            stale_answers.retain(|stale| *stale != path);
        } else if !stale_answers.is_empty() && has_same_bytes(&input_path, &input.file)? {
            stale_answers.clear();
        }
        Ok(PreparedPair { input: input_file.prepare()?, answer, stale_answers })
    }
}

fn has_same_bytes(old: &Path, new: &DataFile) -> Result<bool, Failure> {
    Ok(old.is_file() && sha256_of(&DataFile::at(old))? == sha256_of(new)?)
}
