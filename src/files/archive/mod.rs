//! Zip and tar files, read as folders.

mod contents;
mod member;
mod tar_file;
mod unpack;
mod zip_file;

use std::fs::File;
use std::io;
use std::path::Path;

pub use contents::Contents;
pub use member::Member;
pub use unpack::unpack;

use super::names::FileName;
use super::slice::FileSlice;
use crate::source::{Signature, decompress};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArchiveKind {
    Zip,
    /// Plain, or compressed with gzip or zstd.
    Tar,
}

const ENDINGS: [(&str, ArchiveKind); 6] = [
    (".zip", ArchiveKind::Zip),
    (".tar", ArchiveKind::Tar),
    (".tar.gz", ArchiveKind::Tar),
    (".tgz", ArchiveKind::Tar),
    (".tar.zst", ArchiveKind::Tar),
    (".tzst", ArchiveKind::Tar),
];

impl ArchiveKind {
    /// By its first bytes, or else by its name, since those bytes may be damaged.
    /// A file that is named as an input is never an archive: a judge would not unpack it.
    pub fn of(path: &Path) -> Option<Self> {
        if !path.is_file() || FileName::parse(path.file_name()?).has_input_ending() {
            return None;
        }
        Self::by_content(path).ok().flatten().or_else(|| Self::by_name(path))
    }

    pub fn by_name(path: &Path) -> Option<Self> {
        let name = path.file_name()?.as_encoded_bytes().to_ascii_lowercase();
        let found = ENDINGS.iter().find(|(ending, _)| name.ends_with(ending.as_bytes()));
        found.map(|&(_, kind)| kind)
    }

    fn by_content(path: &Path) -> io::Result<Option<Self>> {
        // A slice leaves the file's position alone, which `/dev/stdin` may share with others.
        let mut start = decompress(FileSlice::whole(File::open(path)?)?)?;
        Ok(match Signature::of(&mut start.bytes)? {
            Some(Signature::Zip) if !start.was_compressed => Some(Self::Zip),
            Some(Signature::Tar) => Some(Self::Tar),
            _ => None,
        })
    }

    /// Lists the archive. Damage, or a size past the limits, is an `Undecodable` error.
    pub fn open(self, path: &Path) -> io::Result<Contents> {
        let file = FileSlice::whole(File::open(path)?)?;
        let mut contents = Contents::new(path);
        match self {
            Self::Zip => zip_file::list(file, &mut contents)?,
            Self::Tar => tar_file::list(file, &mut contents)?,
        }
        contents.resolve_links()?;
        Ok(contents)
    }
}
