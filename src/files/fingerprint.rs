//! One hash of several files and names, to tell whether they are the same as some others.

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::Path;

use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

const SHORT_NAME_BYTES: usize = 16;

#[derive(Default)]
pub struct Fingerprint(Sha256);

impl Fingerprint {
    pub fn add_name(&mut self, name: impl AsRef<OsStr>) {
        self.0.update(name.as_ref().as_encoded_bytes());
        self.0.update([0]);
    }

    /// Adds the contents of a regular file.
    pub fn add_file(&mut self, path: &Path) -> io::Result<()> {
        // Reading a device or a pipe may never end.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut own = IoWrapper(Sha256::new());
        io::copy(&mut File::open(path)?, &mut own)?;
        self.0.update(own.0.finalize());
        Ok(())
    }

    /// Adds the file's size and its time of change, or that it is missing.
    pub fn add_stamp(&mut self, path: &Path) {
        let stamp = path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
        self.add_name(format!("{stamp:?}"));
    }

    /// In hexadecimal, and short enough for a folder's name.
    pub fn short_name(self) -> String {
        in_hexadecimal(&self.0.finalize()[..SHORT_NAME_BYTES])
    }

    pub fn is_short_name(name: &OsStr) -> bool {
        name.len() == 2 * SHORT_NAME_BYTES
            && name.as_encoded_bytes().iter().all(u8::is_ascii_hexdigit)
    }
}

pub fn in_hexadecimal(hash: &[u8]) -> String {
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}
