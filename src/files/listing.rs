//! All the files in a folder, as a program's or a package's are taken.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{is_hidden, natural_order};
use crate::base::grouped;

const MAX_FILES: usize = 10_000;

/// Their paths from `folder` on, at any depth and through links. Hidden files are left out.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_litter(entry.path())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.extend(entry.path().strip_prefix(folder).map(Path::to_owned));
        }
        if files.len() > MAX_FILES {
            let limit = grouped(MAX_FILES as u64);
            return Err(io::Error::other(format!("it holds more than {limit} files")));
        }
    }
    Ok(files)
}

/// The files and folders straight in `folder`, in natural order. A missing folder has none.
pub fn entries_of(folder: &Path) -> io::Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let entries = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<PathBuf>>>()?;
    paths.retain(|path| !is_litter(path));
    paths.sort_by(|first, second| natural_order(first.as_os_str(), second.as_os_str()));
    Ok(paths)
}

/// What editors, systems and Python leave behind.
fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    is_hidden(name) || name == "__pycache__" || name.as_encoded_bytes().ends_with(b"~")
}

/// In bytes, or 0 if the file cannot be looked at.
pub fn len_of(path: &Path) -> u64 {
    path.metadata().map_or(0, |metadata| metadata.len())
}
