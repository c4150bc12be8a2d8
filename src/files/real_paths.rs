//! One spelling for each file and folder.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::os::file::folder_of;

/// The longest chain of symbolic links followed, as on Linux.
pub const MAX_LINKS: usize = 40;

/// Resolving a path from its start looks at every folder on the way, which is slow in a deep tree.
/// This remembers each folder, and so looks at it once.
#[derive(Default)]
pub struct RealPaths {
    folders: HashMap<PathBuf, PathBuf>,
}

impl RealPaths {
    /// The folder need not exist.
    pub fn folder(&mut self, folder: &Path) -> PathBuf {
        let mut below = Vec::new();
        let mut top = folder;
        while !self.folders.contains_key(top) {
            match top.parent().zip(top.file_name()) {
                Some((parent, name)) if !top.is_symlink() => {
                    below.push((top, name));
                    top = parent;
                }
                _ => {
                    let real = Path::new(".").join(top).canonicalize();
                    self.folders.insert(top.into(), real.unwrap_or_else(|_| top.into()));
                }
            }
        }
        let mut real = self.folders[top].clone();
        for (path, name) in below.into_iter().rev() {
            real.push(name);
            self.folders.insert(path.into(), real.clone());
        }
        real
    }

    /// The folder entry that `path` names, which may be a link.
    pub fn entry(&mut self, path: &Path) -> PathBuf {
        match path.file_name() {
            Some(name) => self.folder(folder_of(path)).join(name),
            None => self.folder(path),
        }
    }

    /// The file that a write to `path` would reach, whether or not it exists.
    pub fn target(&mut self, path: &Path) -> PathBuf {
        let mut path = self.entry(path);
        for _ in 0..MAX_LINKS {
            let Ok(next) = fs::read_link(&path) else { break };
            path = self.entry(&folder_of(&path).join(next));
        }
        path
    }
}
