//! One file in an archive.

use std::io::{self, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::files::slice::FileSlice;
use crate::source::{BelowDecoder, DAMAGE_SEARCH_BYTES, blame_decoder, undecodable};

pub(super) type Zip = ZipArchive<BelowDecoder<FileSlice>>;

#[derive(Clone)]
pub enum Member {
    /// As it lies in a plain tar file.
    Stored(FileSlice),
    /// From a compressed tar file: a zstd frame of its own, in a temporary file.
    Spooled {
        frame: FileSlice,
        len: u64,
    },
    Zipped {
        zip: Zip,
        index: usize,
        len: u64,
    },
    /// It fails with this reason when it is read.
    Unreadable(&'static str),
}

impl Member {
    pub(super) const BROKEN_LINK: Self = Self::Unreadable("it is a link to no file in the archive");

    pub fn len(&self) -> u64 {
        match self {
            Self::Stored(slice) => slice.len(),
            Self::Spooled { len, .. } | Self::Zipped { len, .. } => *len,
            Self::Unreadable(_) => 0,
        }
    }

    /// Streams the member to `job`. Damage outranks whatever the job made of the bytes, even if it
    /// stopped before the checksum.
    pub fn read<T, E>(
        &self,
        job: impl FnOnce(&mut (dyn Read + Send)) -> Result<T, E>,
    ) -> io::Result<Result<T, E>> {
        match self {
            Self::Stored(slice) => Ok(job(&mut slice.clone())),
            Self::Spooled { frame, .. } => Ok(job(&mut zstd::Decoder::new(frame.clone())?)),
            Self::Zipped { zip, index, len } => {
                let mut zip = zip.clone();
                let file = zip.by_index(*index).map_err(zip_fault)?;
                let mut checked = CheckedZipFile { file, unread: *len, failure: None };
                let result = job(&mut checked);
                let limit = if result.is_ok() { u64::MAX } else { DAMAGE_SEARCH_BYTES };
                // Any error is kept in `failure`.
                let _ = io::copy(&mut (&mut checked).take(limit), &mut io::sink());
                checked.failure.map_or(Ok(result), Err)
            }
            Self::Unreadable(reason) => Err(undecodable((*reason).into())),
        }
    }
}

/// Holds a file to the length that the archive's limits were checked on, and keeps its first error.
struct CheckedZipFile<R> {
    file: R,
    unread: u64,
    failure: Option<io::Error>,
}

impl<R: Read> Read for CheckedZipFile<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.failure.is_none() {
            match self.file.read(buffer) {
                Ok(len) if len as u64 > self.unread => {
                    self.failure = Some(damaged_zip("a file is longer than its header says"));
                }
                Ok(len) => {
                    self.unread -= len as u64;
                    return Ok(len);
                }
                Err(error) => self.failure = Some(zip_fault(error.into())),
            }
        }
        Err(io::Error::other("the archive cannot be read"))
    }
}

const DAMAGED_ZIP: &str = "the zip archive is damaged or cut short";

pub(super) fn damaged_zip(cause: &str) -> io::Error {
    undecodable(format!("{DAMAGED_ZIP}: {cause}"))
}

pub(super) fn zip_fault(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => blame_decoder(error, |cause| format!("{DAMAGED_ZIP}: {cause}")),
        ZipError::InvalidArchive(cause) => damaged_zip(&cause),
        other => undecodable(format!("the zip archive must be unpacked first: {other}")),
    }
}
