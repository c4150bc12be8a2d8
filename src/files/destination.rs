//! Where output goes. A regular file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::opened::Opened;
use super::real_paths::MAX_LINKS;
use crate::base::{Failure, shown};
use crate::os::file::duplicate;
pub use crate::os::file::folder_of;
use crate::os::pending::Pending;

pub struct Destination {
    pub name: String,
    file: File,
    /// `None` for a stream or a device, which is written directly.
    pending: Option<Pending>,
}

impl Destination {
    /// Standard output for `-` or nothing. It refuses to replace `input`.
    pub fn open(path: Option<&Path>, input: Option<&Opened>) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("<stdout>".into(), shown);
        if let Some((path, input)) = path.zip(input)
            && is_same_file(path, &input.file)
        {
            return Err(Failure::usage(format!("{name} is the input; write to another file")));
        }
        let opened = match path {
            Some(path) => open_path(path),
            None => duplicate(io::stdout()).map(|file| (file, None)),
        };
        let (file, pending) = opened.map_err(|error| Failure::writing(&name, &error))?;
        Ok(Self { name, file, pending })
    }

    pub fn is_terminal(&self) -> bool {
        self.file.is_terminal()
    }

    /// Writes a whole file.
    pub fn put(path: &Path, contents: &[u8]) -> Result<(), Failure> {
        Self::open(Some(path), None)?.finish_with(contents)
    }

    pub fn finish_with(mut self, contents: &[u8]) -> Result<(), Failure> {
        self.write_all(contents).map_err(|error| Failure::writing(&self.name, &error))?;
        self.commit()
    }

    /// Puts the file in place. Dropping it instead leaves the old one.
    pub fn commit(self) -> Result<(), Failure> {
        self.prepare()?.commit()
    }

    /// Ends the writing, so that a full disk shows before any old file is replaced.
    pub fn prepare(self) -> Result<PreparedFile, Failure> {
        if self.pending.is_some() {
            // Without the sync, a power cut could leave the new name on an empty file.
            self.file.sync_all().map_err(|error| Failure::writing(&self.name, &error))?;
        }
        Ok(PreparedFile(self))
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A file that is wholly on the disk, but not yet in its place. Dropping it leaves the old one.
pub struct PreparedFile(Destination);

impl PreparedFile {
    pub fn commit(self) -> Result<(), Failure> {
        let Destination { name, file, pending } = self.0;
        let Some(pending) = pending else { return Ok(()) };
        pending.put_in_place(&file).map_err(|error| Failure::writing(&name, &error))
    }

    /// Puts an input and its answer in place, so that a new one is never beside an old one.
    pub fn commit_pair(input: Self, answer: Self) -> Result<(), Failure> {
        match (input.0, answer.0) {
            (
                Destination { pending: Some(first), file: first_file, name },
                Destination { pending: Some(second), file: second_file, name: answer_name },
            ) => Pending::put_both_in_place((first, &first_file), (second, &second_file))
                .map_err(|error| Failure::writing(&format!("{name} and {answer_name}"), &error)),
            (input, answer) => Self(input).commit().and_then(|()| Self(answer).commit()),
        }
    }
}

/// Whether `path` is that regular file. Anything else is not opened, since opening a FIFO would wait.
fn is_same_file(path: &Path, file: &File) -> bool {
    if !path.is_file() {
        return false;
    }
    let Ok(at_path) = Handle::from_path(path) else { return false };
    file.try_clone().and_then(Handle::from_file).is_ok_and(|opened| opened == at_path)
}

/// Whether writing to `path` would replace one of `files`.
pub fn would_replace<'a>(path: &Path, files: impl IntoIterator<Item = &'a Path>) -> bool {
    let is_path =
        |file: &Path| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false);
    path.is_file() && files.into_iter().any(is_path)
}

fn open_path(path: &Path) -> io::Result<(File, Option<Pending>)> {
    let open_directly = || Ok((File::options().append(true).open(path)?, None));
    if is_windows_device(path) {
        return open_directly();
    }
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    match follow_links(path) {
        Some(target) if old.as_ref().is_none_or(fs::Metadata::is_file) => {
            let (file, pending) = Pending::create(target, old.as_ref())?;
            Ok((file, Some(pending)))
        }
        _ => open_directly(),
    }
}

/// Such as `NUL` or a named pipe, which have no metadata to ask for.
fn is_windows_device(path: &Path) -> bool {
    use std::path::{Component, Prefix};
    let Ok(path) = std::path::absolute(path) else { return false };
    let Some(Component::Prefix(prefix)) = path.components().next() else { return false };
    matches!(prefix.kind(), Prefix::DeviceNS(_))
}

/// Where a chain of links ends, whether or not a file is there. `None` if it names an open
/// descriptor, as `/dev/stdout` does: replacing that file would leave its holder with the old one.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&path);
        if holds_descriptors(folder) {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { break };
        // Resolving a deep folder is slow, so it is done only for a link, which a descriptor is.
        if folder.canonicalize().is_ok_and(|folder| holds_descriptors(&folder)) {
            return None;
        }
        path = folder.join(next);
    }
    Some(path)
}

fn holds_descriptors(folder: &Path) -> bool {
    folder.starts_with("/proc") || folder == Path::new("/dev/fd")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn prepared(path: &Path, text: &str) -> PreparedFile {
        let mut destination = Destination::open(Some(path), None).unwrap();
        destination.write_all(text.as_bytes()).unwrap();
        destination.prepare().unwrap()
    }

    #[test]
    fn a_pair_is_replaced_together_or_not_at_all() {
        let folder = tempfile::tempdir().unwrap();
        let input = folder.path().join("1.in");
        let answer = folder.path().join("1.ans");
        for text in ["first", "second"] {
            PreparedFile::commit_pair(prepared(&input, text), prepared(&answer, text)).unwrap();
            assert_eq!([&input, &answer].map(|path| fs::read_to_string(path).unwrap()), [text; 2]);
        }

        let new_input = prepared(&input, "third");
        let new_answer = prepared(&answer, "third");
        // No file can take the place of a folder.
        fs::remove_file(&input).unwrap();
        fs::create_dir_all(input.join("inner")).unwrap();
        assert!(PreparedFile::commit_pair(new_input, new_answer).is_err());
        assert_eq!(fs::read_to_string(&answer).unwrap(), "second");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }

    #[test]
    fn two_writers_of_one_file_both_succeed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("1.ans");
        let earlier = prepared(&path, "earlier");
        let later = prepared(&path, "later");
        earlier.commit().unwrap();
        later.commit().unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "later");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
