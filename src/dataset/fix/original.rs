//! Keeping a file as it was before a rewrite.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::base::{Failure, shown};
use crate::dataset::manifest::sha256_of;
use crate::files::{DataFile, ORIGINAL_ENDING};

/// Copies the file to `NAME.orig`. If another original has that name, to `NAME.2.orig` and so on.
pub fn keep(path: &Path) -> Result<PathBuf, Failure> {
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        if number > 1 {
            name.push(format!(".{number}"));
        }
        name.push(ORIGINAL_ENDING);
        let copy = PathBuf::from(name);
        match copy_to_new_file(path, &copy) {
            Ok(()) => return Ok(copy),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => {
                return Err(Failure::writing(&shown(&copy), &error));
            }
            Err(_) if is_copy_of(path, &copy)? => return Ok(copy),
            Err(_) => number += 1,
        }
    }
}

fn copy_to_new_file(path: &Path, copy_path: &Path) -> io::Result<()> {
    let mut file = File::open(path)?;
    let mut copy = File::create_new(copy_path)?;
    let mut fill = || {
        copy.set_permissions(file.metadata()?.permissions())?;
        io::copy(&mut file, &mut copy)?;
        copy.sync_all()
    };
    fill().inspect_err(|_| {
        let _ = fs::remove_file(copy_path);
    })
}

/// A link would show the new bytes after the rewrite, so it is no copy.
fn is_copy_of(path: &Path, other: &Path) -> Result<bool, Failure> {
    let is_plain_file = other.symlink_metadata().is_ok_and(|metadata| metadata.is_file());
    Ok(is_plain_file && sha256_of(&DataFile::at(path))? == sha256_of(&DataFile::at(other))?)
}
