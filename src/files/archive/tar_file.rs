//! Listing a tar file.
//!
//! A plain one's files are read where they lie. A compressed one can be read only from its start,
//! but its files are wanted in another order, and more than once. So it is read once, to its last
//! checksum, and each file goes into one nameless temporary file, lightly compressed on its own.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;

use tar::{Archive, Entries, EntryType};

use super::contents::{Contents, LinkBase, past_limit};
use super::member::Member;
use crate::base::escape;
use crate::files::copy::{CopyError, copy};
use crate::files::slice::FileSlice;
use crate::os::temporary::anonymous_file;
use crate::source::{BelowDecoder, blame_decoder, decompress};

const BLOCK_BYTES: u64 = 512;
/// The most that may stand between two files. The tar crate keeps such headers in memory.
const MAX_HEADER_MIB: u64 = 8;
/// A fast zstd level. It is enough to keep a long run of zeros off the disk.
const SPOOL_LEVEL: i32 = -5;
const PAX_SPARSE_FILE: Member =
    Member::Unreadable("it is stored as a sparse file in the pax form: unpack the archive first");

pub fn list(file: FileSlice, contents: &mut Contents) -> io::Result<()> {
    let unpacked = decompress(file.clone())?;
    let meter = Meter::default();
    let mut lister = Lister { contents, meter: &meter, plain_file: None, spool: None };
    if unpacked.was_compressed {
        lister.add_all(meter.archive(unpacked.bytes).entries()?)
    } else {
        lister.plain_file = Some(file.clone());
        lister.add_all(meter.archive(file).entries_with_seek()?)
    }
}

struct Lister<'a> {
    contents: &'a mut Contents,
    meter: &'a Meter,
    plain_file: Option<FileSlice>,
    spool: Option<Arc<File>>,
}

impl Lister<'_> {
    fn add_all(&mut self, entries: Entries<impl Read>) -> io::Result<()> {
        for entry in entries {
            self.add(entry.map_err(tar_fault)?)?;
        }
        // Without the empty block that ends an archive, files may be missing from its end.
        let last_block_end = self.meter.data_end.get().next_multiple_of(BLOCK_BYTES);
        if self.meter.position.get() < last_block_end + BLOCK_BYTES {
            return Err(tar_fault(io::Error::other("its end is missing")));
        }
        Ok(())
    }

    fn add(&mut self, mut entry: tar::Entry<impl Read>) -> io::Result<()> {
        let kind = entry.header().entry_type();
        let start = entry.raw_file_position();
        let len = entry.size();
        let sparse_name = pax_sparse_name(&mut entry).map_err(tar_fault)?;
        let path =
            self.contents.admit(sparse_name.as_ref().unwrap_or(&entry.path_bytes().into()), len)?;
        let stored_len = if kind.is_gnu_sparse() { entry.header().entry_size()? } else { len };
        self.meter.data_end.set(start + stored_len.min(len));
        let Some(path) = path else { return Ok(()) };
        let target = entry.link_name_bytes().unwrap_or_default().into_owned();
        match (kind, &self.plain_file) {
            _ if sparse_name.is_some() => self.contents.add_file(path, PAX_SPARSE_FILE),
            (EntryType::Symlink, _) => self.contents.add_link(path, &target, LinkBase::OwnFolder),
            (EntryType::Link, _) => self.contents.add_link(path, &target, LinkBase::ArchiveRoot),
            (EntryType::Regular | EntryType::Continuous, Some(file)) => {
                let slice = file.part(start, len).ok_or_else(cut_short)?;
                self.contents.add_file(path, Member::Stored(slice));
            }
            (EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse, _) => {
                let frame = self.spool(&mut entry, len)?;
                self.contents.add_file(path, Member::Spooled { frame, len });
            }
            _ => {}
        }
        Ok(())
    }

    fn spool(&mut self, entry: &mut impl Read, len: u64) -> io::Result<FileSlice> {
        let spool = match &self.spool {
            Some(spool) => spool,
            None => self.spool.insert(Arc::new(anonymous_file().map_err(spool_failure)?)),
        };
        let start = (&**spool).stream_position()?;
        let mut encoder = zstd::Encoder::new(&**spool, SPOOL_LEVEL)?;
        encoder.set_pledged_src_size(Some(len))?;
        let copied = copy(entry, &mut encoder).map_err(|failure| match failure {
            CopyError::Read(error) => tar_fault(error),
            CopyError::Write(error) => spool_failure(error),
        })?;
        if copied < len {
            return Err(cut_short());
        }
        let end = encoder.finish().map_err(spool_failure)?.stream_position()?;
        Ok(FileSlice::new(spool.clone(), start..end))
    }
}

/// The true name of a sparse file in the pax form. The tar crate would give its map of blocks as data.
fn pax_sparse_name(entry: &mut tar::Entry<impl Read>) -> io::Result<Option<Vec<u8>>> {
    let own_name = entry.path_bytes().into_owned();
    // For a header that is an entry of its own, the crate would read all of it into memory.
    if !entry.header().entry_type().is_file() {
        return Ok(None);
    }
    let mut name = None;
    for field in entry.pax_extensions()?.into_iter().flatten().flatten() {
        if field.key_bytes() == b"GNU.sparse.name" {
            return Ok(Some(field.value_bytes().into()));
        } else if field.key_bytes().starts_with(b"GNU.sparse.") {
            name = Some(own_name.clone());
        }
    }
    Ok(name)
}

fn cut_short() -> io::Error {
    tar_fault(io::Error::other("it ends inside a file"))
}

fn tar_fault(error: io::Error) -> io::Error {
    // The tar crate quotes the names in damaged headers.
    let describe = |cause: io::Error| {
        format!("the tar archive is damaged or cut short: {}", escape(cause.to_string().as_bytes()))
    };
    blame_decoder(error, describe)
}

fn spool_failure(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot unpack it into a temporary file: {error}"))
}

/// How far the archive has been read, and how far it may be.
#[derive(Default)]
struct Meter {
    position: Cell<u64>,
    /// Where the data of the latest entry ends.
    data_end: Cell<u64>,
}

impl Meter {
    fn archive<R: Read>(&self, reader: R) -> Archive<BelowDecoder<Metered<'_, R>>> {
        let mut archive = Archive::new(BelowDecoder(Metered { reader, meter: self }));
        // Reading goes on past empty blocks, and so reaches joined archives and the last checksum.
        archive.set_ignore_zeros(true);
        archive
    }
}

struct Metered<'a, R> {
    reader: R,
    meter: &'a Meter,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let position = self.meter.position.get();
        if position > self.meter.data_end.get() + (MAX_HEADER_MIB << 20) {
            return Err(past_limit(&format!("{MAX_HEADER_MIB} MiB between two files")));
        }
        let len = self.reader.read(buffer)?;
        self.meter.position.set(position + len as u64);
        Ok(len)
    }
}

impl<R: Seek> Seek for Metered<'_, R> {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        let position = self.reader.seek(target)?;
        self.meter.position.set(position);
        Ok(position)
    }
}
