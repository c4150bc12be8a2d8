//! An export is put together out of sight, so that a failure leaves nothing behind.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::data_set::folder_of;
use crate::failure::Failure;
use crate::os::temporary::{TEMPORARY_PREFIX, TemporaryPath};
use crate::text::shown;

pub fn require_new_or_empty(folder: &Path) -> Result<(), Failure> {
    let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        return Err(Failure::usage(format!("{} exists and is not an empty folder", shown(folder))));
    }
    Ok(())
}

pub struct Staging<'a> {
    output: &'a Path,
    temporary: TemporaryPath,
}

impl<'a> Staging<'a> {
    /// On the same file system as `output`, so that it can be moved there.
    pub fn beside(output: &'a Path) -> Result<Self, Failure> {
        let near = if output.is_dir() { output } else { folder_of(output) };
        let create = || {
            fs::create_dir_all(near)?;
            Ok(((), tempfile::TempDir::with_prefix_in(TEMPORARY_PREFIX, near)?.keep()))
        };
        let cannot_write = |error| Failure::writing(&shown(output), &error);
        let ((), temporary) = TemporaryPath::create(create).map_err(cannot_write)?;
        let staging = Self { output, temporary };
        fs::create_dir(staging.folder()).map_err(cannot_write)?;
        Ok(staging)
    }

    /// It lies inside the temporary folder, which is private, and so has ordinary permissions.
    pub fn folder(&self) -> PathBuf {
        self.temporary.path().join("export")
    }

    pub fn cannot_write(&self, error: &io::Error) -> Failure {
        Failure::writing(&shown(self.output), error)
    }

    pub fn move_into_place(self) -> Result<(), Failure> {
        self.rename().map_err(|error| self.cannot_write(&error))
    }

    fn rename(&self) -> io::Result<()> {
        if !self.output.is_dir() {
            return fs::rename(self.folder(), self.output);
        }
        // The folder itself stays, as it may be someone's working folder.
        for entry in self.folder().read_dir()? {
            let entry = entry?;
            fs::rename(entry.path(), self.output.join(entry.file_name()))?;
        }
        Ok(())
    }
}
