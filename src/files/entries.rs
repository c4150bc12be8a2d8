//! A data set: the inputs that some paths lead to, each with its answer.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::archive::ArchiveKind;
use super::data_file::DataFile;
use super::destination::would_replace;
use super::habits::{AnswerEnding, AnswerNamer, HabitCounts, Habits};
use super::search::{FoundInput, Search};
use super::tree::FolderTree;
use crate::base::{Failure, counted, shown};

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
    /// Where the answer is, or would be. Standard input has no such place, and gets its own path.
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
        let mut disk = Search::new(FolderTree::on_disk());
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
                warnings.extend(disk.warnings(found.iter().flat_map(FoundInput::paths)));
                return Err(no_input(path, &warnings));
            }
        }
        let mut seen = HashSet::new();
        found.retain(|found| seen.insert(disk.identity(found.file.path())));
        warnings.extend(disk.warnings(found.iter().flat_map(FoundInput::paths)));
        if warnings.len() > MAX_WARNINGS {
            let more = counted(warnings.drain(MAX_WARNINGS..).count() as u64, "more file");
            warnings.push(format!("the same goes for {more}"));
        }
        Ok(Self { entries: name_answers(found, ending), warnings, archives })
    }

    /// Whether `paths`, from which this was found, are just one input, and no folder or archive.
    pub fn is_one_named_file(&self, paths: &[PathBuf]) -> bool {
        matches!((&self.entries[..], paths), ([entry], [path]) if entry.input.path() == path)
    }

    /// Whether writing to `path` would replace an input, an answer, or an archive that holds them.
    pub fn would_replace(&self, path: &Path) -> bool {
        let files =
            self.entries.iter().flat_map(|entry| [Some(&entry.input), entry.answer.as_ref()]);
        files.flatten().any(|file| file.is_at(path))
            || would_replace(path, self.archives.iter().map(PathBuf::as_path))
    }
}

/// The first of `paths` that counts as a folder, but cannot be written into.
pub fn first_archive(paths: &[PathBuf]) -> Option<&Path> {
    paths.iter().map(PathBuf::as_path).find(|path| ArchiveKind::of(path).is_some())
}

fn search_archive(path: &Path, kind: ArchiveKind, warnings: &mut Vec<String>) -> Vec<FoundInput> {
    let mut search = match kind.open(path) {
        Ok(contents) => Search::new(FolderTree::of_archive(contents)),
        Err(error) => return vec![FoundInput::unpaired(DataFile::unreadable(path.into(), error))],
    };
    let found = search.all_under(path);
    warnings.extend(search.warnings(found.iter().flat_map(FoundInput::paths)));
    found
}

fn no_input(path: &Path, warnings: &[String]) -> Failure {
    let mut message =
        format!("{} holds no input: nothing named like x.in, tests/01 or input0.txt", shown(path));
    if let Some(warning) = warnings.first() {
        message += &format!(" ({warning})");
    }
    Failure::wrong_data(message)
}

fn name_answers(found: Vec<FoundInput>, ending: Option<AnswerEnding>) -> Vec<Entry> {
    let mut by_folder: HashMap<PathBuf, Habits> = HashMap::new();
    let mut overall = HabitCounts::default();
    for (_, pairing) in found.iter().filter_map(|input| input.paired.as_ref()) {
        if !by_folder.contains_key(&pairing.folder.path) {
            let mut here = HabitCounts::default();
            here.learn(pairing, |_| true);
            by_folder.insert(pairing.folder.path.clone(), here.most_common());
            // One folder's `out` is no place for another folder's answers.
            overall.learn(pairing, |answer| answer.is_beside);
        }
    }
    let in_all_folders = &overall.most_common();
    let mut entries = Vec::new();
    for FoundInput { file, answer, paired } in found {
        let answer_path = match (&answer, &paired) {
            (Some(answer), _) => answer.path().into(),
            (None, Some((pair, pairing))) => {
                let in_this_folder = &by_folder[&pairing.folder.path];
                AnswerNamer { pairing, in_this_folder, in_all_folders, ending }.new_answer(pair)
            }
            (None, None) => file.path().into(),
        };
        entries.push(Entry { input: file, answer, answer_path });
    }
    entries
}
