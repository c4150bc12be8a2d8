//! An export is put together out of sight, so that a failure leaves nothing behind.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use crate::base::{Failure, shown};
use crate::files::folder_of;
use crate::os::temporary::{TEMPORARY_PREFIX, TemporaryPath};

/// A running export holds a lock on this file in its temporary folder.
const LOCK_NAME: &str = "lock";
const CONTENTS_NAME: &str = "export";

/// What a killed export left in `folder` is removed, and does not count.
pub fn require_new_or_empty(folder: &Path) -> Result<(), Failure> {
    let refuse = |detail: &str| {
        Err(Failure::usage(format!("{} exists and is not an empty folder{detail}", shown(folder))))
    };
    let Ok(entries) = folder.read_dir() else {
        return if folder.symlink_metadata().is_ok() { refuse("") } else { Ok(()) };
    };
    for entry in entries {
        let entry = entry.map_err(|error| Failure::reading(&shown(folder), &error))?;
        if !is_abandoned(&entry) {
            return refuse(&format!(": it holds {}", shown(entry.file_name())));
        }
        fs::remove_dir_all(entry.path())
            .map_err(|error| Failure::writing(&shown(entry.path()), &error))?;
    }
    Ok(())
}

fn is_abandoned(entry: &DirEntry) -> bool {
    let is_temporary =
        entry.file_name().as_encoded_bytes().starts_with(TEMPORARY_PREFIX.as_bytes());
    let is_staged = |inner: io::Result<DirEntry>| {
        inner
            .is_ok_and(|inner| inner.file_name() == LOCK_NAME || inner.file_name() == CONTENTS_NAME)
    };
    let is_in_use = || {
        let lock = File::open(entry.path().join(LOCK_NAME));
        lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    };
    is_temporary
        && entry.path().read_dir().is_ok_and(|mut inside| inside.all(is_staged))
        && !is_in_use()
}

pub struct Staging<'a> {
    output: &'a Path,
    /// It is closed first, or Windows might not remove the folder.
    _lock: File,
    temporary: TemporaryPath,
}

impl<'a> Staging<'a> {
    /// On the same file system as `output`, so that it can be moved there.
    pub fn beside(output: &'a Path) -> Result<Self, Failure> {
        let near = if output.is_dir() { output } else { folder_of(output) };
        let cannot_write = |error| Failure::writing(&shown(output), &error);
        let temporary = TemporaryPath::folder_in(near).map_err(cannot_write)?;
        let lock = File::create_new(temporary.path().join(LOCK_NAME)).map_err(cannot_write)?;
        // Some network file systems have no locks, and an export must work there too.
        let _ = lock.try_lock();
        let staging = Self { output, _lock: lock, temporary };
        fs::create_dir(staging.folder()).map_err(cannot_write)?;
        Ok(staging)
    }

    /// It lies inside the temporary folder, which is private, and so has ordinary permissions.
    pub fn folder(&self) -> PathBuf {
        self.temporary.path().join(CONTENTS_NAME)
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
