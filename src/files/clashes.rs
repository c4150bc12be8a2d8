//! Making sure that writing one file destroys no other.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::destination::folder_of;
use super::entries::Entry;
use super::real_paths::RealPaths;
use super::search::Search;
use super::tree::FolderTree;
use crate::base::{Failure, shown};

/// What a file is for.
#[derive(Clone)]
enum Purpose {
    Input,
    AnswerTo(PathBuf),
    Manifest,
}

impl Purpose {
    fn describe(&self) -> String {
        match self {
            Self::Input => "an input".into(),
            Self::AnswerTo(input) => format!("the answer to {}", shown(input)),
            Self::Manifest => "the manifest".into(),
        }
    }
}

/// No file may have two purposes, by any name. The exception is an answer that several inputs share
/// through links, so long as it is only read, or those inputs are one file too.
pub fn refuse_clashes(
    entries: &[Entry],
    manifest: Option<&Path>,
    may_write: impl Fn(&Path) -> bool,
) -> Result<(), Failure> {
    let entries: Vec<&Entry> =
        entries.iter().filter(|entry| !entry.input.is_unreadable()).collect();
    let mut purposes = Purposes::default();
    for entry in &entries {
        purposes.add(entry.input.path(), Purpose::Input);
    }
    let mut by_name = HashMap::new();
    for entry in &entries {
        let answer = &entry.answer_path;
        let purpose = Purpose::AnswerTo(entry.input.path().into());
        if let Some(other) = by_name.insert(purposes.real_paths.entry(answer), purpose.clone()) {
            return Err(clash(answer, &other, &purpose));
        }
        let is_written = may_write(answer);
        if is_written && answer.is_symlink() {
            // The link may lead to the data of an input that was not named.
            let target = purposes.real_paths.target(answer);
            purposes.add_folder(folder_of(&target));
            purposes.add_folder(folder_of(entry.input.path()));
        }
        let own_input = purposes.real_paths.target(entry.input.path());
        for other in purposes.of(answer) {
            let is_allowed = match &other {
                Purpose::AnswerTo(input) => {
                    !is_written || purposes.real_paths.target(input) == own_input
                }
                Purpose::Input | Purpose::Manifest => false,
            };
            if !is_allowed {
                return Err(clash(answer, &other, &purpose));
            }
        }
        purposes.add(answer, purpose);
    }
    match manifest.and_then(|path| Some((path, purposes.of(path).pop()?))) {
        Some((path, other)) => Err(clash(path, &other, &Purpose::Manifest)),
        None => Ok(()),
    }
}

fn clash(path: &Path, first: &Purpose, second: &Purpose) -> Failure {
    let both = format!("{} and {}", first.describe(), second.describe());
    Failure::usage(format!("{} would be both {both}", shown(path)))
}

#[derive(Default)]
struct Purposes {
    real_paths: RealPaths,
    /// By the file that a path leads to. Two are kept, which is enough to find a second purpose.
    known: HashMap<PathBuf, Vec<Purpose>>,
    added_folders: HashSet<PathBuf>,
}

impl Purposes {
    fn of(&mut self, path: &Path) -> Vec<Purpose> {
        self.known.get(&self.real_paths.target(path)).cloned().unwrap_or_default()
    }

    fn add(&mut self, path: &Path, purpose: Purpose) {
        let known = self.known.entry(self.real_paths.target(path)).or_default();
        if known.len() < 2 {
            known.push(purpose);
        }
    }

    fn add_folder(&mut self, folder: &Path) {
        if !self.added_folders.insert(self.real_paths.folder(folder)) {
            return;
        }
        let Ok(pairing) = Search::new(FolderTree::on_disk()).pairing(folder) else { return };
        for pair in &pairing.pairs {
            let input = folder.join(&pair.input.whole);
            self.add(&input, Purpose::Input);
            // A link is not what it leads to, and so claims nothing here.
            if let Some(answer) = pair.answer.as_ref().filter(|answer| !answer.path().is_symlink())
            {
                self.add(&answer.path(), Purpose::AnswerTo(input));
            }
        }
    }
}
