//! Hashes of files, and a list of them that `sha256sum -c` checks.

use std::path::Path;

use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

use crate::base::Failure;
use crate::cases::Stored;
use crate::files::{DataFile, Entry, in_hexadecimal};

/// The lines for an input and its answer.
pub fn manifest_lines(entry: &Entry) -> Result<Vec<u8>, Failure> {
    Ok([line_for(entry.input.path())?, line_for(&entry.answer_path)?].concat())
}

/// `sha256sum` marks a line whose name is escaped with a leading backslash.
fn line_for(path: &Path) -> Result<Vec<u8>, Failure> {
    let hash = sha256_of(&DataFile::at(path))?;
    let name = path.as_os_str().as_encoded_bytes();
    let mut escaped = Vec::new();
    for &byte in name {
        match byte {
            b'\\' | b'\n' | b'\r' => escaped.extend(byte.escape_ascii()),
            _ => escaped.push(byte),
        }
    }
    let mark: &[u8] = if escaped == name { b"" } else { b"\\" };
    Ok([mark, hash.as_bytes(), b"  ", &escaped, b"\n"].concat())
}

/// In hexadecimal.
pub fn sha256_of(file: &DataFile) -> Result<String, Failure> {
    let mut hasher = IoWrapper(Sha256::new());
    file.copy_to(&mut hasher, "")?;
    Ok(in_hexadecimal(&hasher.0.finalize()))
}

pub fn sha256_of_text(text: &Stored) -> Result<String, Failure> {
    let mut hasher = IoWrapper(Sha256::new());
    text.copy_all(&mut hasher).map_err(Failure::of_temporary_file)?;
    Ok(in_hexadecimal(&hasher.0.finalize()))
}
