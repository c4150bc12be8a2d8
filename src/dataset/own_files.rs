//! The hidden list by which `gen --suite` knows the files that it wrote.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::Failure;
use crate::files::{Destination, stays_inside};

/// Its lines are those of `sha256sum`.
const LIST_NAME: &str = ".gridjudge.sha256";
const MAX_LIST_BYTES: u64 = 16 << 20;

pub struct OwnFiles {
    list_path: PathBuf,
    hash_by_name: BTreeMap<String, String>,
}

impl OwnFiles {
    /// What cannot be read of the list claims no file, which is the safe side.
    pub fn of(folder: &Path) -> Self {
        let list_path = folder.join(LIST_NAME);
        let mut bytes = Vec::new();
        if list_path.is_file() {
            let _ = File::open(&list_path)
                .and_then(|list| list.take(MAX_LIST_BYTES).read_to_end(&mut bytes));
        }
        let text = String::from_utf8_lossy(&bytes);
        let lines = text.lines().filter_map(|line| line.split_once("  "));
        let hash_by_name = lines.map(|(hash, name)| (name.into(), hash.into())).collect();
        Self { list_path, hash_by_name }
    }

    pub fn has(&self, name: &str, hash: &str) -> bool {
        self.hash_by_name.get(name).is_some_and(|known| known == hash)
    }

    /// Only those in the folder or in one within it, whatever the list says.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let is_within = |name: &&str| {
            let path = Path::new(name);
            path.components().count() <= 2 && stays_inside(path)
        };
        self.hash_by_name.keys().map(String::as_str).filter(is_within)
    }

    pub fn add(&mut self, name: String, hash: String) {
        self.hash_by_name.insert(name, hash);
    }

    pub fn remove(&mut self, name: &str) {
        self.hash_by_name.remove(name);
    }

    pub fn save(&self) -> Result<(), Failure> {
        let lines = self.hash_by_name.iter().map(|(name, hash)| format!("{hash}  {name}\n"));
        Destination::put(&self.list_path, lines.collect::<String>().as_bytes())
    }
}
