//! An input or an answer, wherever it is kept.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;
use same_file::Handle;

use super::archive::Member;
use super::copy::{CopyError, copy};
use super::destination::would_replace;
use super::opened::Opened;
use super::slice::FileSlice;
use crate::base::{Failure, TEMPORARY_FILE, shown};
use crate::os::temporary::anonymous_file;
use crate::source::{Undecodable, undecodable};
use crate::{Error, Input};

#[derive(Clone)]
pub struct DataFile {
    path: PathBuf,
    storage: Storage,
}

#[derive(Clone)]
enum Storage {
    Disk,
    /// Standard input, a pipe or a device. It can be read only once, so `open` keeps a copy.
    Stream(Arc<Mutex<Option<FileSlice>>>),
    Archive(Member),
    Temporary(FileSlice),
    /// Stands for an archive or a folder that could not be listed, so that it is reported in its turn.
    Unreadable(Arc<io::Error>),
}

impl DataFile {
    /// A file that need not exist, or standard input for `-`.
    pub fn at(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let is_stream = path == Path::new("-")
            || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
        let storage = if is_stream { Storage::Stream(Arc::default()) } else { Storage::Disk };
        Self { path, storage }
    }

    /// What `write` writes, kept in a nameless file, and called `path` in messages.
    pub fn temporary<T>(
        path: impl Into<PathBuf>,
        write: impl FnOnce(&mut File) -> Result<T, Failure>,
    ) -> Result<(Self, T), Failure> {
        let mut file = anonymous_file().map_err(Failure::of_temporary_file)?;
        let result = write(&mut file)?;
        Ok((Self::nameless(path, file)?, result))
    }

    /// The same for a file that has been written already.
    pub fn nameless(path: impl Into<PathBuf>, file: File) -> Result<Self, Failure> {
        let whole = FileSlice::whole(file).map_err(Failure::of_temporary_file)?;
        Ok(Self { path: path.into(), storage: Storage::Temporary(whole) })
    }

    pub(super) fn in_archive(path: PathBuf, member: Member) -> Self {
        Self { path, storage: Storage::Archive(member) }
    }

    pub(super) fn unreadable(path: PathBuf, error: io::Error) -> Self {
        Self { path, storage: Storage::Unreadable(Arc::new(error)) }
    }

    /// For reports. A file in an archive is `data.zip/1.in`, which cannot be opened as a path.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// For messages: safe to print.
    pub fn name(&self) -> String {
        if self.path == Path::new("-") { "<stdin>".into() } else { shown(&self.path) }
    }

    /// Its path, if that is the path of an ordinary file.
    pub fn on_disk(&self) -> Option<&Path> {
        matches!(self.storage, Storage::Disk).then_some(&self.path)
    }

    pub fn is_stream(&self) -> bool {
        matches!(self.storage, Storage::Stream(_))
    }

    pub fn is_unreadable(&self) -> bool {
        matches!(self.storage, Storage::Unreadable(_))
    }

    /// Whether writing to `path` would replace it, or the file behind standard input.
    pub fn is_at(&self, path: &Path) -> bool {
        if self.path != Path::new("-") {
            return would_replace(path, self.on_disk());
        }
        let is_same = || io::Result::Ok(Handle::from_path(path)? == Handle::stdin()?);
        path.is_file() && is_same().unwrap_or(false)
    }

    /// Its length in bytes, if that is known without reading it.
    pub fn len(&self) -> Option<u64> {
        match &self.storage {
            Storage::Disk => Some(self.path.metadata().ok()?.len()),
            Storage::Archive(member) => Some(member.len()),
            Storage::Temporary(slice) => Some(slice.len()),
            Storage::Stream(_) | Storage::Unreadable(_) => None,
        }
    }

    /// A regular file at its start, with a position of its own. What is not on disk is copied to a
    /// nameless file.
    pub fn open(&self) -> Result<Opened, Failure> {
        match &self.storage {
            Storage::Disk => return Opened::new(Some(&self.path)),
            Storage::Stream(kept) => self.keep_stream(kept)?,
            Storage::Archive(_) | Storage::Temporary(_) | Storage::Unreadable(_) => {}
        }
        let file = self.read_bytes(|bytes| self.copy_to_nameless_file(bytes))?;
        Ok(Opened { name: self.name(), file })
    }

    /// Streams it to `job`, with no copy. A stream can be read so only once, unless it was opened first.
    pub fn read<T>(&self, job: impl FnOnce(Input) -> Result<T, Error>) -> Result<T, Failure> {
        self.read_into(TEMPORARY_FILE, job)
    }

    /// As [`read`](Self::read), for a job that writes to something called `output_name`.
    pub fn read_into<T>(
        &self,
        output_name: &str,
        job: impl FnOnce(Input) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let named = |error| Failure::of(error, &self.name(), output_name);
        let has_own_file = match &self.storage {
            Storage::Disk => true,
            Storage::Stream(kept) => kept.lock().is_none(),
            Storage::Archive(_) | Storage::Temporary(_) | Storage::Unreadable(_) => false,
        };
        if has_own_file {
            // All threads can read a file at once.
            return job(Input::file(Opened::new(Some(&self.path))?.file)).map_err(named);
        }
        self.read_bytes(|bytes| job(bytes.into()).map_err(named))
    }

    /// Streams its bytes, as they are stored, to `job`.
    pub fn read_bytes<T>(
        &self,
        job: impl FnOnce(&mut (dyn Read + Send)) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let kept = match &self.storage {
            Storage::Disk => None,
            Storage::Stream(kept) => kept.lock().clone(),
            Storage::Temporary(slice) => Some(slice.clone()),
            Storage::Archive(member) => {
                return member.read(job).map_err(|error| self.read_failure(error))?;
            }
            Storage::Unreadable(error) => return Err(self.read_failure(duplicate_error(error))),
        };
        match kept {
            Some(mut kept) => job(&mut kept),
            None => job(&mut Opened::new(Some(&self.path))?.file),
        }
    }

    /// Copies its bytes, as they are stored, to something called `output_name`.
    pub fn copy_to(&self, output: &mut dyn Write, output_name: &str) -> Result<u64, Failure> {
        self.read_bytes(|bytes| self.copy_from(bytes, output, output_name))
    }

    /// Copies `bytes`, which come from this file, perhaps through a decoder.
    pub fn copy_from(
        &self,
        bytes: &mut dyn Read,
        output: &mut dyn Write,
        output_name: &str,
    ) -> Result<u64, Failure> {
        copy(bytes, output).map_err(|error| match error {
            CopyError::Read(error) => self.read_failure(error),
            CopyError::Write(error) => Failure::writing(output_name, &error),
        })
    }

    /// Damage is the data's fault, and any other error the system's.
    pub fn read_failure(&self, error: io::Error) -> Failure {
        if Undecodable::caused(&error) {
            Failure::wrong_data(format!("{}: {error}", self.name()))
        } else {
            Failure::reading(&self.name(), &error)
        }
    }

    fn keep_stream(&self, kept: &Mutex<Option<FileSlice>>) -> Result<(), Failure> {
        let mut kept = kept.lock();
        if kept.is_none() {
            let file = self.copy_to_nameless_file(&mut Opened::new(Some(&self.path))?.file)?;
            *kept = Some(FileSlice::whole(file).map_err(|error| self.read_failure(error))?);
        }
        Ok(())
    }

    fn copy_to_nameless_file(&self, bytes: &mut dyn Read) -> Result<File, Failure> {
        let mut file = anonymous_file().map_err(Failure::of_temporary_file)?;
        self.copy_from(bytes, &mut file, TEMPORARY_FILE)?;
        file.rewind().map_err(Failure::of_temporary_file)?;
        Ok(file)
    }
}

fn duplicate_error(error: &io::Error) -> io::Error {
    if Undecodable::caused(error) {
        undecodable(error.to_string())
    } else {
        io::Error::new(error.kind(), error.to_string())
    }
}
