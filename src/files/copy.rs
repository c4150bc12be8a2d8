//! Copying and writing whole files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use crate::os::file::folder_of;
use crate::source::read_some;

const BUFFER_BYTES: usize = 64 << 10;

/// Says which side failed, which [`std::io::copy`] does not.
pub enum CopyError {
    Read(io::Error),
    Write(io::Error),
}

pub fn copy(from: &mut dyn Read, to: &mut dyn Write) -> Result<u64, CopyError> {
    let mut buffer = vec![0; BUFFER_BYTES];
    let mut copied = 0;
    loop {
        let len = read_some(from, &mut buffer).map_err(CopyError::Read)?;
        if len == 0 {
            return Ok(copied);
        }
        to.write_all(&buffer[..len]).map_err(CopyError::Write)?;
        copied += len as u64;
    }
}

/// Copies a file into a folder that may not exist yet.
pub fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(folder_of(to))?;
    fs::copy(from, to).map(drop)
}

/// Writes a file into a folder that may not exist yet.
pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    fs::write(path, contents)
}
