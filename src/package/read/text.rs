//! A package's small files of settings.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::base::{Failure, escape, shown};
use crate::files::entries_of;
use crate::source::decode;

const MAX_MIB: u64 = 16;

/// A path as messages give it: from the package's root on, and safe to print.
pub fn name_in(root: &Path, path: &Path) -> String {
    let parts: Vec<String> = path.strip_prefix(root).unwrap_or(path).iter().map(shown).collect();
    parts.join("/")
}

/// `reason` may quote the file.
pub fn broken(root: &Path, path: &Path, reason: impl ToString) -> Failure {
    Failure::wrong_data(format!(
        "{}: {}",
        name_in(root, path),
        escape(reason.to_string().as_bytes())
    ))
}

pub fn entries(root: &Path, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    entries_of(folder).map_err(|error| Failure::reading(&name_in(root, folder), &error))
}

/// It may be saved in any way that an input may.
pub fn read_text(root: &Path, path: &Path) -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let decoded = File::open(path).and_then(decode);
    let read =
        decoded.and_then(|decoded| decoded.text.take((MAX_MIB << 20) + 1).read_to_end(&mut bytes));
    match read.map_err(|error| broken(root, path, error))? as u64 {
        len if len > MAX_MIB << 20 => Err(broken(root, path, format!("it is over {MAX_MIB} MiB"))),
        _ => Ok(String::from_utf8_lossy(&bytes).into()),
    }
}
