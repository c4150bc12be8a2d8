//! Where output goes. A regular file appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::opened::Opened;
use crate::failure::Failure;
use crate::os::file::duplicate;
use crate::os::signals::Litter;
use crate::text::shown;

/// The longest chain of symbolic links followed, as on Linux.
const MAX_LINKS: usize = 40;
pub const TEMPORARY_PREFIX: &str = ".gridjudge-";

pub struct Destination {
    pub name: String,
    file: File,
    /// A temporary file, and the path that it will take.
    pending: Option<(Litter, PathBuf)>,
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
        let opened = path.map_or_else(|| Ok((duplicate(io::stdout())?, None)), open_path);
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
        let Some((temporary, path)) = self.pending else { return Ok(()) };
        // Without the sync, a power cut could leave the new name on an empty file.
        let result = self.file.sync_all().and_then(|()| fs::rename(temporary.path(), path));
        result.map_err(|error| Failure::writing(&self.name, &error))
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

/// Whether `path` is that regular file. Anything else is not opened, since opening a FIFO would wait.
fn is_same_file(path: &Path, file: &File) -> bool {
    let same = || io::Result::Ok(Handle::from_path(path)? == Handle::from_file(file.try_clone()?)?);
    path.is_file() && same().unwrap_or(false)
}

/// Whether writing to `path` would replace one of `files`.
pub fn would_replace<'a>(path: &Path, files: impl IntoIterator<Item = &'a Path>) -> bool {
    let is_path =
        |file: &Path| file.is_file() && same_file::is_same_file(file, path).unwrap_or(false);
    path.is_file() && files.into_iter().any(is_path)
}

fn open_path(path: &Path) -> io::Result<(File, Option<(Litter, PathBuf)>)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        metadata => Some(metadata?),
    };
    let Some(target) =
        follow_links(path).filter(|_| old.as_ref().is_none_or(fs::Metadata::is_file))
    else {
        return Ok((File::options().append(true).open(path)?, None));
    };
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if old.is_some() {
        // Private until it has the old file's owner and permissions.
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    let (file, temporary) = Litter::create(|| {
        Ok(builder.make_in(folder_of(&target), |path| options.open(path))?.keep()?)
    })?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away; anyone else becomes its owner, as with any editor.
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()))
                .or_else(|_| fchown(&file, None, Some(old.gid())));
        }
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some((temporary, target))))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a chain of links ends, whether or not a file is there. `None` if it names an open
/// descriptor, as `/dev/stdout` does: replacing that file would leave its holder with the old one.
fn follow_links(path: &Path) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let folder = folder_of(&path);
        if folder
            .canonicalize()
            .is_ok_and(|folder| folder.starts_with("/proc") || folder == Path::new("/dev/fd"))
        {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { break };
        path = folder.join(next);
    }
    Some(path)
}
