//! A folder of its own for one run of a program that uses named files.
//!
//! It mirrors the current folder by links, so that the program finds its classes, modules and
//! helpers. Files that are named like inputs or answers are left out, so no run meets another's.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File, FileTimes};
use std::io::{self, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use super::process::Program;
use crate::base::shown;
use crate::cases::{Stored, require_room};
use crate::files::{FileName, is_program_at};
use crate::os::temporary::TemporaryPath;

/// The files that a program may use in place of its standard streams. Each is a bare name.
#[derive(Clone, Debug, Default)]
pub struct NamedFiles {
    pub input: Option<OsString>,
    pub output: Option<OsString>,
}

impl NamedFiles {
    fn has(&self, name: &OsStr) -> bool {
        // Some file systems ignore letter case.
        self.input.iter().chain(&self.output).any(|own| own.eq_ignore_ascii_case(name))
    }
}

pub struct RunFolder<'a> {
    names: &'a NamedFiles,
    folder: TemporaryPath,
}

impl<'a> RunFolder<'a> {
    /// `None` if no file is named. `input` is left at its start.
    pub fn new(names: &'a NamedFiles, input: Option<&File>) -> io::Result<Option<Self>> {
        if names.input.is_none() && names.output.is_none() {
            return Ok(None);
        }
        let this = Self { names, folder: TemporaryPath::folder()? };
        if let Some((path, mut input)) = this.input_path().zip(input) {
            let mut copy = File::create_new(path)?;
            input.rewind()?;
            io::copy(&mut input, &mut copy)?;
            input.rewind()?;
            copy.set_times(FileTimes::new().set_accessed(long_ago()))?;
        }
        this.mirror_current_folder();
        Ok(Some(this))
    }

    /// Windows lets few users make links, so there only [`move_in`](Self::move_in) finds things.
    fn mirror_current_folder(&self) {
        let Ok(entries) = std::env::current_dir().and_then(fs::read_dir) else { return };
        for entry in entries.flatten() {
            let name = entry.file_name();
            let is_data = FileName::parse(&name).is_named_as_data()
                && entry.path().is_file()
                && !is_program_at(&entry.path());
            if !is_data && !self.names.has(&name) {
                #[cfg(unix)]
                let _ = std::os::unix::fs::symlink(entry.path(), self.folder.path().join(name));
            }
        }
    }

    /// The command as it must be spelt to run here.
    pub fn move_in(&self, program: &Program) -> Program {
        let mut words = Vec::new();
        for (index, path) in program.words().iter().map(Path::new).enumerate() {
            let needs_full_path = match index {
                // Systems differ on which folder a program's own path starts from.
                0 => path.components().count() > 1,
                _ => self.is_out_of_reach(path),
            };
            let full = needs_full_path.then(|| std::path::absolute(path).ok()).flatten();
            words.push(full.unwrap_or_else(|| path.into()).into());
        }
        program.respelt(words).in_folder(self.folder.path().into())
    }

    /// Whether `path` leads to something from the current folder, and not to that from this one.
    fn is_out_of_reach(&self, path: &Path) -> bool {
        let mut parts = path.components().filter(|part| *part != Component::CurDir);
        let is_in_reach = match parts.next() {
            Some(Component::Normal(name)) => {
                self.names.has(name) || self.folder.path().join(name).exists()
            }
            Some(Component::ParentDir) => false,
            Some(_) => true,
            // This is the folder itself, as in `java -cp . Main`.
            None => false,
        };
        !is_in_reach && path.exists()
    }

    fn input_path(&self) -> Option<PathBuf> {
        Some(self.folder.path().join(self.names.input.as_ref()?))
    }

    /// `None` unless the program has made that file.
    fn output_path(&self) -> Option<PathBuf> {
        let path = self.folder.path().join(self.names.output.as_ref()?);
        path.symlink_metadata().is_ok_and(|metadata| metadata.is_file()).then_some(path)
    }

    /// False only if the input file has surely not been read.
    pub fn may_have_been_read(&self) -> bool {
        self.input_path().is_some_and(|path| !shows_reading() || was_accessed(&path))
    }

    /// Keeps the output file from filling the disk, and says whether it was too long.
    pub fn cut_output_at(&self, max_bytes: u64) -> bool {
        let Some(path) = self.output_path() else { return false };
        let is_too_long = path.metadata().is_ok_and(|metadata| metadata.len() > max_bytes);
        if is_too_long {
            let _ = File::options().write(true).open(path).and_then(|file| file.set_len(max_bytes));
        }
        is_too_long
    }

    /// The output file, if the program has made it.
    pub fn output(&self) -> io::Result<Option<Stored>> {
        let Some(path) = self.output_path() else { return Ok(None) };
        let file = File::options().read(true).write(true).open(path)?;
        let len = file.metadata()?.len();
        require_room(&file)?;
        file.set_len(len)?;
        Stored::keep(file, len).map(Some)
    }

    /// The name of some file that the program wrote to, and was not expected to.
    pub fn other_new_file(&self) -> Option<String> {
        let is_other = |entry: &fs::DirEntry| {
            !self.names.has(&entry.file_name())
                && entry.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0)
        };
        let entry = self.folder.path().read_dir().ok()?.flatten().find(is_other)?;
        Some(shown(entry.file_name()))
    }
}

/// A time of access that any reading will replace.
fn long_ago() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000)
}

fn was_accessed(path: &Path) -> bool {
    path.metadata().and_then(|metadata| metadata.accessed()).ok() != Some(long_ago())
}

/// Whether the temporary folder's file system notes when a file is read.
fn shows_reading() -> bool {
    static SHOWS_READING: OnceLock<bool> = OnceLock::new();
    let try_it = || {
        let folder = TemporaryPath::folder()?;
        let path = folder.path().join("trial");
        fs::write(&path, "x")?;
        File::options()
            .write(true)
            .open(&path)?
            .set_times(FileTimes::new().set_accessed(long_ago()))?;
        File::open(&path)?.read_exact(&mut [0])?;
        io::Result::Ok(was_accessed(&path))
    };
    *SHOWS_READING.get_or_init(|| try_it().unwrap_or(false))
}
