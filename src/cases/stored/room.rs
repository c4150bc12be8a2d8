//! Noticing that the temporary folder has run full.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// More than a block of any usual file system, so that it cannot fit in the slack of the last one.
const ROOM_BYTES: usize = 16 << 10;

/// Fails if the disk that holds `file` is full, by writing past its end.
///
/// Few solvers check their writes, so a full disk would pass for a short output.
pub fn require_room(mut file: &File) -> io::Result<()> {
    file.seek(SeekFrom::End(0))?;
    file.write_all(&[0; ROOM_BYTES])
}
