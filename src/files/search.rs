//! Searching folders and archives for inputs, in time linear in their size.

use std::collections::{HashMap, HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::data_file::DataFile;
use super::folder::Folder;
use super::names::natural_order;
use super::packages::{holds_no_tests, is_for_the_statement};
use super::pairing::{Pair, Pairing};
use super::real_paths::RealPaths;
use super::tree::FolderTree;
use crate::base::shown;

pub struct FoundInput {
    pub file: DataFile,
    pub answer: Option<DataFile>,
    /// Its pair, and its folder's. Standard input has neither, nor has a folder or an archive that
    /// could not be listed.
    pub paired: Option<(Pair, Rc<Pairing>)>,
}

impl FoundInput {
    pub fn unpaired(file: DataFile) -> Self {
        Self { file, answer: None, paired: None }
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        std::iter::once(&self.file).chain(&self.answer).map(DataFile::path)
    }
}

/// A search of the disk, or of one archive.
pub struct Search {
    tree: FolderTree,
    pairings: HashMap<PathBuf, Rc<Pairing>>,
    real_paths: RealPaths,
    /// The folders that were searched whole, and so may deserve warnings.
    searched: Vec<Rc<Pairing>>,
}

impl Search {
    pub fn new(tree: FolderTree) -> Self {
        Self {
            tree,
            pairings: HashMap::new(),
            real_paths: RealPaths::default(),
            searched: Vec::new(),
        }
    }

    /// A file that was named by itself.
    pub fn named_file(&mut self, path: &Path) -> FoundInput {
        let parts = path.parent().zip(path.file_name()).filter(|_| path != Path::new("-"));
        let Some((folder, name)) = parts else { return FoundInput::unpaired(DataFile::at(path)) };
        let pairing = self.pairing(folder).unwrap_or_else(|_| {
            let folder = Folder::unlisted(&self.tree, folder);
            Rc::new(Pairing::new(folder, &mut self.tree))
        });
        self.found(path.into(), pairing.pair_named(name), &pairing)
    }

    /// The inputs under `root`, in natural order.
    pub fn all_under(&mut self, root: &Path) -> Vec<FoundInput> {
        let folders =
            if self.tree.is_on_disk() { self.walk(root) } else { self.archive_folders(root) };
        let mut found = Vec::new();
        for path in folders {
            match self.pairing(&path) {
                Ok(pairing) => {
                    for pair in &pairing.pairs {
                        found.push(self.found(
                            path.join(&pair.input.whole),
                            pair.clone(),
                            &pairing,
                        ));
                    }
                    self.searched.push(pairing);
                }
                Err(error) => found.push(FoundInput::unpaired(DataFile::unreadable(path, error))),
            }
        }
        found.sort_by(|a, b| path_order(a.file.path(), b.file.path()));
        found
    }

    pub fn pairing(&mut self, path: &Path) -> io::Result<Rc<Pairing>> {
        if let Some(pairing) = self.pairings.get(path) {
            return Ok(pairing.clone());
        }
        let folder = Folder::open(&mut self.tree, path)?;
        let pairing = Rc::new(Pairing::new(folder, &mut self.tree));
        self.pairings.insert(path.into(), pairing.clone());
        Ok(pairing)
    }

    fn found(&self, path: PathBuf, pair: Pair, pairing: &Rc<Pairing>) -> FoundInput {
        let answer = pair.answer.as_ref().map(|answer| self.tree.file(answer.path()));
        FoundInput { file: self.tree.file(path), answer, paired: Some((pair, pairing.clone())) }
    }

    /// Each folder once, however many links lead to it. Links wait until last, so that a folder goes
    /// by its own name where it can.
    fn walk(&mut self, root: &Path) -> Vec<PathBuf> {
        let mut folders = Vec::new();
        let mut seen = HashSet::new();
        let mut waiting = VecDeque::from([root.to_owned()]);
        while let Some(path) = waiting.pop_front() {
            if !seen.insert(self.real_paths.folder(&path)) {
                continue;
            }
            let listing = self.tree.list(&path).unwrap_or_default();
            for child in &listing.folders {
                let child_path = path.join(&child.name);
                if holds_no_tests(&child_path, &self.tree) {
                    continue;
                } else if child.is_link {
                    waiting.push_back(child_path);
                } else {
                    waiting.push_front(child_path);
                }
            }
            folders.push(path);
        }
        folders
    }

    fn archive_folders(&self, archive: &Path) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = self.tree.known_folders().map(PathBuf::from).collect();
        folders.retain(|folder| {
            let mut way_up = folder.ancestors().take_while(|above| *above != archive);
            folder.starts_with(archive) && !way_up.any(|above| holds_no_tests(above, &self.tree))
        });
        folders
    }

    /// On the files in the searched folders that look like data, but are not among `used`.
    pub fn warnings<'a>(&mut self, used: impl Iterator<Item = &'a Path>) -> Vec<String> {
        let mut used: HashSet<PathBuf> = used.map(|path| self.identity(path)).collect();
        let mut unused = Vec::new();
        for pairing in std::mem::take(&mut self.searched) {
            let folder = &pairing.folder;
            for name in &pairing.passed_over {
                let remark = "looks like an input, but is passed over";
                unused.push((folder.path.join(name), remark));
            }
            for name in folder.listing.files.iter().map(|file| &file.name) {
                if !folder.looks_like_answer(name) || is_for_the_statement(name, folder) {
                    continue;
                }
                let remark = "looks like an answer, but no input is paired with it";
                unused.push((folder.path.join(&name.whole), remark));
            }
        }
        unused.retain(|(path, _)| used.insert(self.identity(path)));
        unused.sort_by(|a, b| path_order(&a.0, &b.0));
        unused.iter().map(|(path, remark)| format!("{} {remark}", shown(path))).collect()
    }

    /// The same for every spelling of one folder entry.
    pub fn identity(&mut self, path: &Path) -> PathBuf {
        if self.tree.is_on_disk() { self.real_paths.entry(path) } else { path.into() }
    }
}

fn path_order(first: &Path, second: &Path) -> std::cmp::Ordering {
    match first.iter().zip(second).find(|(a, b)| a != b) {
        Some((a, b)) => natural_order(a, b),
        None => first.iter().count().cmp(&second.iter().count()),
    }
}
