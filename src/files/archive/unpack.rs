//! Unpacking a whole archive, for a package whose programs need real files.

use std::fs::{self, File};
use std::path::Path;

use super::ArchiveKind;
use crate::base::{Failure, TEMPORARY_FILE, shown};
use crate::files::{DataFile, folder_of, stays_inside};
use crate::os::temporary::TemporaryPath;

/// Into a temporary folder. Only plain files are made, and none outside that folder.
pub fn unpack(path: &Path, kind: ArchiveKind) -> Result<TemporaryPath, Failure> {
    let contents = kind.open(path).map_err(|error| DataFile::at(path).read_failure(error))?;
    let folder = TemporaryPath::folder().map_err(Failure::of_temporary_file)?;
    for (whole_path, member) in contents.into_files() {
        let inner = whole_path.strip_prefix(path).ok().filter(|inner| is_safe_to_make(inner));
        let Some(inner) = inner else {
            return Err(Failure::wrong_data(format!(
                "{} leads out of its archive",
                shown(&whole_path)
            )));
        };
        let target = folder.path().join(inner);
        let file = fs::create_dir_all(folder_of(&target)).and_then(|()| File::create_new(&target));
        let mut file = file.map_err(|error| {
            Failure::system(format!("cannot unpack {}: {error}", shown(&whole_path)))
        })?;
        DataFile::in_archive(whole_path, member).copy_to(&mut file, TEMPORARY_FILE)?;
    }
    Ok(folder)
}

fn is_safe_to_make(path: &Path) -> bool {
    // On Windows, a colon would name a drive.
    let has_drive = cfg!(windows) && path.as_os_str().as_encoded_bytes().contains(&b':');
    !has_drive && stays_inside(path)
}
