//! A data set: the inputs that some paths lead to, each with its answer.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::archive::ArchiveKind;
use super::data_file::DataFile;
use super::destination::would_replace;
use super::habits::{AnswerEnding, AnswerNamer, HabitCounts, Habits};
use super::search::{Found, Search};
use super::tree::Tree;
use crate::failure::{Cause, Failure};
use crate::text::{counted, shown};

const MAX_WARNINGS: usize = 100;

pub struct DataSet {
    pub entries: Vec<Entry>,
    /// On files that look like data, but are in no entry. Each is safe to print.
    pub warnings: Vec<String>,
    archives: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct Entry {
    pub input: DataFile,
    pub answer: Option<DataFile>,
    /// Where the answer is, or would be.
    pub answer_path: PathBuf,
}

impl DataSet {
    /// The files named (`-` is standard input), and the inputs anywhere in the folders and archives
    /// named, each once. A folder or an archive that cannot be listed is an entry that fails when read.
    pub fn find(paths: &[PathBuf]) -> Result<Self, Failure> {
        Self::find_with_ending(paths, None)
    }

    /// `ending` is for the answers that do not exist yet.
    pub fn find_with_ending(
        paths: &[PathBuf],
        ending: Option<AnswerEnding>,
    ) -> Result<Self, Failure> {
        let mut disk = Search::new(Tree::on_disk());
        let mut found = Vec::new();
        let mut warnings = Vec::new();
        let mut archives = Vec::new();
        for path in paths {
            let before = found.len();
            if path == Path::new("-") {
                found.push(disk.named_file(path));
            } else if path.is_dir() {
                found.extend(disk.all_under(path));
            } else if let Some(kind) = ArchiveKind::of(path) {
                archives.push(path.clone());
                found.extend(search_archive(path, kind, &mut warnings));
            } else {
                found.push(disk.named_file(path));
            }
            if found.len() == before {
                warnings.extend(disk.warnings(found.iter().flat_map(paths_of)));
                return Err(no_input(path, &warnings));
            }
        }
        let mut seen = HashSet::new();
        found.retain(|found| seen.insert(disk.identity(found.file().path())));
        warnings.extend(disk.warnings(found.iter().flat_map(paths_of)));
        if warnings.len() > MAX_WARNINGS {
            let more = counted(warnings.drain(MAX_WARNINGS..).count() as u64, "more file");
            warnings.push(format!("the same goes for {more}"));
        }
        Ok(Self { entries: name_answers(found, ending), warnings, archives })
    }

    /// Whether writing to `path` would replace an input, an answer, or an archive that holds them.
    pub fn would_replace(&self, path: &Path) -> bool {
        let files =
            self.entries.iter().flat_map(|entry| [Some(&entry.input), entry.answer.as_ref()]);
        let on_disk = files.flatten().filter_map(DataFile::on_disk);
        let reads_stdin = self.entries.iter().any(|entry| entry.input.path() == Path::new("-"));
        would_replace(path, on_disk.chain(self.archives.iter().map(PathBuf::as_path)))
            || reads_stdin && is_behind_stdin(path)
    }
}

/// The first of `paths` that counts as a folder, but cannot be written into.
pub fn first_archive(paths: &[PathBuf]) -> Option<&Path> {
    paths.iter().map(PathBuf::as_path).find(|path| ArchiveKind::of(path).is_some())
}

fn is_behind_stdin(path: &Path) -> bool {
    let is_same = || std::io::Result::Ok(Handle::from_path(path)? == Handle::stdin()?);
    path.is_file() && is_same().unwrap_or(false)
}

fn search_archive(path: &Path, kind: ArchiveKind, warnings: &mut Vec<String>) -> Vec<Found> {
    let mut search = match kind.open(path) {
        Ok(contents) => Search::new(Tree::of_archive(contents)),
        Err(error) => return vec![Found::Unpaired(DataFile::unreadable(path.into(), error))],
    };
    let found = search.all_under(path);
    warnings.extend(search.warnings(found.iter().flat_map(paths_of)));
    found
}

fn paths_of(found: &Found) -> impl Iterator<Item = &Path> {
    let answer = match found {
        Found::Input { answer, .. } => answer.as_ref(),
        Found::Unpaired(_) => None,
    };
    std::iter::once(found.file()).chain(answer).map(DataFile::path)
}

fn no_input(path: &Path, warnings: &[String]) -> Failure {
    let mut message =
        format!("{} holds no input: nothing named like x.in, tests/01 or input0.txt", shown(path));
    if let Some(warning) = warnings.first() {
        message += &format!(" ({warning})");
    }
    Failure::new(Cause::WrongData, message)
}

fn name_answers(found: Vec<Found>, ending: Option<AnswerEnding>) -> Vec<Entry> {
    let mut by_folder: HashMap<PathBuf, Habits> = HashMap::new();
    let mut overall = HabitCounts::default();
    for found in &found {
        if let Found::Input { pairing, .. } = found
            && !by_folder.contains_key(&pairing.folder.path)
        {
            let mut here = HabitCounts::default();
            here.learn(pairing, |_| true);
            by_folder.insert(pairing.folder.path.clone(), here.most_common());
            // One folder's `out` is no place for another folder's answers.
            overall.learn(pairing, |answer| answer.is_beside);
        }
    }
    let in_all_folders = &overall.most_common();
    let into_entry = |found| match found {
        Found::Unpaired(input) => Entry { answer_path: input.path().into(), input, answer: None },
        Found::Input { file, pair, answer, pairing } => {
            let in_this_folder = &by_folder[&pairing.folder.path];
            let namer = AnswerNamer { pairing: &pairing, in_this_folder, in_all_folders, ending };
            let answer_path = match &answer {
                Some(answer) => answer.path().into(),
                None => namer.new_answer(&pair),
            };
            Entry { input: file, answer, answer_path }
        }
    };
    found.into_iter().map(into_entry).collect()
}
