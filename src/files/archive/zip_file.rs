//! Listing a zip file.
//!
//! No checksum covers a zip's names or its count of files, and damage there would drop a test in
//! silence. So the two copies of each name are compared, and the directory must end where it says.
//! The zip crate's own consistency check is not used, as it also refuses harmless differences.

use std::io::{self, Read};

use super::contents::{Contents, LinkBase, MAX_NAME_BYTES};
use super::member::{Member, Zip, damaged_zip, zip_fault};
use crate::base::escape;
use crate::files::slice::FileSlice;
use crate::source::{BelowDecoder, undecodable};

const CENTRAL_HEADER_BYTES: u64 = 46;
/// Where a central header has the lengths of its name, its extra field and its comment.
const CENTRAL_LENGTHS_AT: u64 = 28;
const LOCAL_HEADER_BYTES: u64 = 30;
const LOCAL_NAME_LENGTH_AT: u64 = 26;
/// The records that may follow the directory: its end, its zip64 end, or a signature.
const AFTER_DIRECTORY: [&[u8]; 3] = [b"PK\x05\x06", b"PK\x06\x06", b"PK\x05\x05"];

pub fn list(file: FileSlice, contents: &mut Contents) -> io::Result<()> {
    let zip = Zip::new(BelowDecoder(file.clone())).map_err(zip_fault)?;
    if zip.has_duplicate_names() {
        return Err(damaged_zip("two of its files have the same name"));
    }
    let mut directory_end = zip.central_directory_start();
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index).map_err(zip_fault)?;
        let header = CentralHeader::read(&file, entry.central_header_start())?;
        directory_end = directory_end.max(header.end);
        if !is_same_name(&header.name, &local_name(&file, entry.header_start())?) {
            let name = escape(&header.name[..header.name.len().min(MAX_NAME_BYTES)]);
            return Err(damaged_zip(&format!("the two headers of `{name}` disagree")));
        }
        // This is the name in the Unicode path field, if there is one. The header's may be `??.in`.
        let Some(path) = contents.admit(entry.name_raw(), entry.size())? else { continue };
        if entry.is_dir() {
            continue;
        } else if entry.encrypted() {
            let message = "the zip archive is encrypted: unpack it first, with its password";
            return Err(undecodable(message.into()));
        } else if contents.has(&path) {
            return Err(damaged_zip("two of its files have the same name"));
        }
        let member = Member::Zipped { zip: zip.clone(), index, len: entry.size() };
        if entry.is_symlink() && member.len() <= MAX_NAME_BYTES as u64 {
            let mut target = Vec::new();
            member.read(|link| link.read_to_end(&mut target))??;
            contents.add_link(path, &target, LinkBase::OwnFolder);
        } else {
            contents.add_file(path, member);
        }
    }
    if !AFTER_DIRECTORY.contains(&bytes_at(&file, directory_end, 4)?.as_slice()) {
        return Err(damaged_zip("its list of files does not end where it should"));
    }
    Ok(())
}

struct CentralHeader {
    name: Vec<u8>,
    end: u64,
}

impl CentralHeader {
    fn read(file: &FileSlice, start: u64) -> io::Result<Self> {
        let lengths = lengths_at(file, start + CENTRAL_LENGTHS_AT, 3)?;
        let name = bytes_at(file, start + CENTRAL_HEADER_BYTES, lengths[0])?;
        Ok(Self { name, end: start + CENTRAL_HEADER_BYTES + lengths.iter().sum::<u64>() })
    }
}

fn local_name(file: &FileSlice, header_start: u64) -> io::Result<Vec<u8>> {
    let lengths = lengths_at(file, header_start.saturating_add(LOCAL_NAME_LENGTH_AT), 1)?;
    bytes_at(file, header_start + LOCAL_HEADER_BYTES, lengths[0])
}

/// Some programs write `\` in one header and `/` in the other.
fn is_same_name(first: &[u8], second: &[u8]) -> bool {
    let is_separator = |byte: &u8| matches!(byte, b'/' | b'\\');
    first.split(is_separator).eq(second.split(is_separator))
}

/// `count` numbers of 16 bits.
fn lengths_at(file: &FileSlice, start: u64, count: u64) -> io::Result<Vec<u64>> {
    let bytes = bytes_at(file, start, 2 * count)?;
    Ok(bytes.chunks(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]]).into()).collect())
}

fn bytes_at(file: &FileSlice, start: u64, len: u64) -> io::Result<Vec<u8>> {
    let mut part = file.part(start, len).ok_or_else(|| damaged_zip("a header is past its end"))?;
    let mut bytes = vec![0; len as usize];
    part.read_exact(&mut bytes)?;
    Ok(bytes)
}
