//! Temporary files and folders that do not outlive the process.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{cleanup, interrupt};

/// How the name of everything temporary starts.
pub const TEMPORARY_PREFIX: &str = ".gridjudge-";

/// A file with no name, to read and write. The system frees it when it is closed, whatever happens.
pub fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// A file or folder that is removed when this is dropped or a signal ends the process.
#[derive(Debug)]
pub struct TemporaryPath(PathBuf);

impl TemporaryPath {
    /// A new folder in the system's temporary folder.
    pub fn folder() -> io::Result<Self> {
        let create = || Ok(((), tempfile::TempDir::with_prefix(TEMPORARY_PREFIX)?.keep()));
        Self::create(create).map(|((), folder)| folder)
    }

    /// A new folder in `parent`, which is made if it is missing.
    pub fn folder_in(parent: &Path) -> io::Result<Self> {
        fs::create_dir_all(parent)?;
        let create =
            || Ok(((), tempfile::TempDir::with_prefix_in(TEMPORARY_PREFIX, parent)?.keep()));
        Self::create(create).map(|((), folder)| folder)
    }

    /// Runs `create` and takes charge of the path that it gives, with no moment between for a signal.
    pub fn create<T>(create: impl FnOnce() -> io::Result<(T, PathBuf)>) -> io::Result<(T, Self)> {
        interrupt::watch();
        let mut paths = cleanup::temporary_paths();
        let (made, path) = create()?;
        paths.push(path.clone());
        Ok((made, Self(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for TemporaryPath {
    fn drop(&mut self) {
        cleanup::remove(&self.0);
        cleanup::temporary_paths().retain(|path| *path != self.0);
    }
}
