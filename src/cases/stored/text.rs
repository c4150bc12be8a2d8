//! Texts that are read many times: in memory if short, and otherwise in a file.

use std::fs::File;
use std::io::{self, BufWriter, IntoInnerError, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use tempfile::{SpooledData, SpooledTempFile};

use crate::base::{Failure, TEMPORARY_FILE, shown};
use crate::files::FileSlice;
use crate::os::file::read_exact_at;
use crate::os::temporary::anonymous_file;
use crate::{Error, Input, Options};

const MAX_BYTES_IN_MEMORY: usize = 2 << 20;
/// A file that is no longer than this is read, so that many such texts hold no file open.
const MAX_BYTES_READ_BACK: u64 = 64 << 10;

/// A text that does not change. Clones share it.
#[derive(Clone, Debug)]
pub struct Stored(Arc<StoredIn>);

#[derive(Debug)]
enum StoredIn {
    Memory(Vec<u8>),
    File { file: Arc<File>, len: u64 },
}

impl From<Vec<u8>> for Stored {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(StoredIn::Memory(bytes)))
    }
}

impl Default for Stored {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl Stored {
    /// A place to write a text that [`of_written`](Self::of_written) then takes.
    pub fn writer() -> BufWriter<SpooledTempFile> {
        BufWriter::new(SpooledTempFile::new(MAX_BYTES_IN_MEMORY))
    }

    /// The same, for one of many texts that may be kept at once.
    pub fn sparing_writer() -> BufWriter<SpooledTempFile> {
        BufWriter::new(SpooledTempFile::new(MAX_BYTES_READ_BACK as usize))
    }

    pub fn of_written(writer: BufWriter<SpooledTempFile>) -> Result<Self, Failure> {
        let flushed = writer.into_inner().map_err(IntoInnerError::into_error);
        match flushed.map_err(Failure::of_temporary_file)?.into_inner() {
            SpooledData::InMemory(bytes) => Ok(bytes.into_inner().into()),
            SpooledData::OnDisk(file) => Self::of_file(file).map_err(Failure::of_temporary_file),
        }
    }

    /// All of a regular file.
    pub fn of_file(file: File) -> io::Result<Self> {
        let len = file.metadata()?.len();
        Ok(Self(Arc::new(StoredIn::File { file: file.into(), len })))
    }

    /// The regular file at `path`, as it is.
    pub fn at(path: &Path) -> Result<Self, Failure> {
        File::open(path)
            .and_then(Self::of_file)
            .map_err(|error| Failure::reading(&shown(path), &error))
    }

    /// The first `len` bytes of `file`.
    pub fn keep(file: File, len: u64) -> io::Result<Self> {
        if len > MAX_BYTES_READ_BACK {
            return Ok(Self(Arc::new(StoredIn::File { file: file.into(), len })));
        }
        let mut bytes = vec![0; len as usize];
        read_exact_at(&file, &mut bytes, 0)?;
        Ok(bytes.into())
    }

    /// Whether one is a clone of the other.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub fn in_file(&self) -> Option<&File> {
        match &*self.0 {
            StoredIn::Memory(_) => None,
            StoredIn::File { file, .. } => Some(file),
        }
    }

    /// Fills `buffer`, which must not reach past the end.
    pub fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        match &*self.0 {
            StoredIn::Memory(bytes) => {
                buffer.copy_from_slice(&bytes[offset as usize..][..buffer.len()]);
                Ok(())
            }
            StoredIn::File { file, .. } => read_exact_at(file, buffer, offset),
        }
    }

    pub fn len(&self) -> u64 {
        match &*self.0 {
            StoredIn::Memory(bytes) => bytes.len() as u64,
            StoredIn::File { len, .. } => *len,
        }
    }

    pub fn in_memory(&self) -> Option<&[u8]> {
        match &*self.0 {
            StoredIn::Memory(bytes) => Some(bytes),
            StoredIn::File { .. } => None,
        }
    }

    pub fn reader(&self) -> Box<dyn Read + Send + '_> {
        match &*self.0 {
            StoredIn::Memory(bytes) => Box::new(bytes.as_slice()),
            StoredIn::File { file, len } => Box::new(FileSlice::new(file.clone(), 0..*len)),
        }
    }

    pub fn to_vec(&self) -> Result<Vec<u8>, Failure> {
        let mut bytes = Vec::new();
        self.reader().read_to_end(&mut bytes).map_err(Failure::of_temporary_file)?;
        Ok(bytes)
    }

    /// The options for a job on this text. A short one is not worth threads of its own.
    pub fn suiting(&self, options: &Options) -> Options {
        if self.in_memory().is_some() { options.clone().threads(1) } else { options.clone() }
    }

    /// For a job of the engine. As with [`to_file`](Self::to_file), one may be in use at a time.
    pub fn to_input(&self) -> Result<Input<'_>, Failure> {
        match self.in_memory() {
            Some(bytes) => Ok(bytes.into()),
            None => self.to_file().map(Input::file),
        }
    }

    /// The text as a file, at its start. Such files may share a position, so use one at a time.
    pub fn to_file(&self) -> Result<File, Failure> {
        let mut file = match &*self.0 {
            StoredIn::File { file, .. } => file.try_clone().map_err(Failure::of_temporary_file)?,
            StoredIn::Memory(bytes) => {
                let mut file = anonymous_file().map_err(Failure::of_temporary_file)?;
                file.write_all(bytes).map_err(Failure::of_temporary_file)?;
                file
            }
        };
        file.rewind().map_err(Failure::of_temporary_file)?;
        Ok(file)
    }
}

/// The error of a job that read or wrote only stored texts.
pub fn on_stored_text(error: Error) -> Failure {
    Failure::of(error, TEMPORARY_FILE, TEMPORARY_FILE)
}
