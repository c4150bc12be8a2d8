//! A file that is written out of sight, and then takes another's place in one step.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cleanup;
use super::file::folder_of;
use super::temporary::{TEMPORARY_PREFIX, TemporaryPath};

/// The place that a new file will take. Dropping this leaves the old file.
pub struct Pending {
    target: PathBuf,
    /// On Linux the new file has no name until it is complete, so not even SIGKILL leaves it behind.
    temporary: Option<TemporaryPath>,
}

impl Pending {
    /// A new file for `target`. It gets the owner and permissions of the `old` one, if there is one.
    pub fn create(target: PathBuf, old: Option<&Metadata>) -> io::Result<(File, Self)> {
        let mut options = File::options();
        options.write(true);
        #[cfg(unix)]
        if old.is_some() {
            // Private until it has the old file's owner and permissions.
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let (file, temporary) = match nameless::create(folder_of(&target), options.clone()) {
            Some(file) => (file, None),
            None => {
                let (file, path) = beside(&target, |path| options.create_new(true).open(path))?;
                (file, Some(path))
            }
        };
        if let Some(old) = old {
            take_on_rights(&file, old)?;
        }
        Ok((file, Self { target, temporary }))
    }

    pub fn put_in_place(self, file: &File) -> io::Result<()> {
        // A link cannot replace a file, but a first one needs no temporary name.
        if self.temporary.is_none() && nameless::link(file, &self.target).is_ok() {
            return Ok(());
        }
        let (temporary, target) = self.named(file)?;
        rename(temporary.path(), target)
    }

    /// Puts two files in place so that, whatever happens, a new one is never beside an old one.
    pub fn put_both_in_place(first: (Self, &File), second: (Self, &File)) -> io::Result<()> {
        let (new_first, first) = first.0.named(first.1)?;
        let (new_second, second) = second.0.named(second.1)?;
        let ((), old_second) = beside(&second, |path| File::create_new(path).map(drop))?;
        // No signal that can be caught falls between these steps.
        let _no_clean_up = cleanup::temporary_paths();
        let had_second = match rename(&second, old_second.path()) {
            Ok(()) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error),
        };
        if let Err(error) = rename(new_first.path(), first) {
            if had_second {
                rename(old_second.path(), second)?;
            }
            return Err(error);
        }
        rename(new_second.path(), second)
    }

    /// The new file's temporary name, and its target.
    fn named(self, file: &File) -> io::Result<(TemporaryPath, PathBuf)> {
        let temporary = match self.temporary {
            Some(temporary) => temporary,
            None => beside(&self.target, |path| nameless::link(file, path))?.1,
        };
        Ok((temporary, self.target))
    }
}

/// Windows may refuse while a reader or a virus scanner has either file open, which soon passes.
fn rename(from: impl AsRef<Path>, to: impl AsRef<Path>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_in_use = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(SHARING_VIOLATION)
    };
    let mut retries = if cfg!(windows) { 100 } else { 0 };
    loop {
        match fs::rename(&from, &to) {
            Err(error) if retries > 0 && is_in_use(&error) => retries -= 1,
            result => return result,
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Has `create` make something at a fresh temporary path in the folder of `target`.
fn beside<T>(
    target: &Path,
    create: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<(T, TemporaryPath)> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(TEMPORARY_PREFIX);
    TemporaryPath::create(|| Ok(builder.make_in(folder_of(target), create)?.keep()?))
}

fn take_on_rights(file: &File, old: &Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only root may give a file away; anyone else becomes its owner, as with any editor.
        if fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
            let _ = fchown(file, None, Some(old.gid()));
        }
    }
    file.set_permissions(old.permissions())
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::OpenOptionsExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, linkat};

    /// `None` if the file system cannot do it, or if the file could not be given a name later.
    pub fn create(folder: &Path, mut options: OpenOptions) -> Option<File> {
        let file = options.custom_flags(libc::O_TMPFILE).open(folder).ok()?;
        path_in_proc(&file).exists().then_some(file)
    }

    pub fn link(file: &File, path: &Path) -> io::Result<()> {
        Ok(linkat(CWD, path_in_proc(file), CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_in_proc(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

/// Other systems cannot give a name to a file that has none.
#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::fs::{File, OpenOptions};
    use std::io;
    use std::path::Path;

    pub fn create(_folder: &Path, _options: OpenOptions) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _path: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
