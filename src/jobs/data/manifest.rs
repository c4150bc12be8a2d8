//! A list of files and their hashes.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::Error;
use crate::failure::Failure;
use crate::text::shown;

/// A line as `sha256sum` writes it, which marks an escaped name with a leading backslash.
pub fn manifest_line(path: &Path) -> Result<Vec<u8>, Failure> {
    let hash = || {
        let (mut file, mut hasher, mut buffer) =
            (File::open(path)?, Sha256::new(), vec![0; 1 << 16]);
        loop {
            match file.read(&mut buffer)? {
                0 => {
                    return Ok(hasher
                        .finalize()
                        .iter()
                        .map(|byte| format!("{byte:02x}"))
                        .collect::<String>());
                }
                len => hasher.update(&buffer[..len]),
            }
        }
    };
    let hash = hash().map_err(|error| Failure::of(Error::Read(error), &shown(path), ""))?;
    let (name, mut escaped) = (path.as_os_str().as_encoded_bytes(), Vec::new());
    for &byte in name {
        match byte {
            b'\\' | b'\n' | b'\r' => escaped.extend(byte.escape_ascii()),
            _ => escaped.push(byte),
        }
    }
    Ok([if escaped == name { &b""[..] } else { b"\\" }, hash.as_bytes(), b"  ", &escaped, b"\n"]
        .concat())
}
