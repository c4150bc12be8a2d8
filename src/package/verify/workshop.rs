//! Building a package's programs. Each is copied out first, and runs in its copy's folder, so that
//! what it writes does not land in the package.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::{Failure, quote, shown};
use crate::exec::Program;
use crate::exec::build::{BuildError, Language, Source, Tool, build};
use crate::files::{copy_file, files_under, runs_as_it_is};
use crate::package::read::{Package, PackageProgram};

/// A larger file is no source, and gets no constants.
const MAX_SOURCE_BYTES: u64 = 4 << 20;
/// The copies' folders have names of this length, so that they are easily found in a message.
const FOLDER_DIGITS: usize = 6;

pub struct Workshop<'a> {
    package: &'a Package,
    folder: PathBuf,
    copies: AtomicU64,
    compiled: AtomicU64,
}

/// Whether it is a script for the program `checktestdata`.
pub fn is_checktestdata(program: &PackageProgram) -> bool {
    program.path.extension().is_some_and(|ending| ending == "ctd")
}

impl<'a> Workshop<'a> {
    pub fn new(package: &'a Package, scratch: &Path) -> Self {
        Self { package, folder: scratch.join("programs"), copies: 0.into(), compiled: 0.into() }
    }

    /// How many programs were not in the cache.
    pub fn compiled(&self) -> u64 {
        self.compiled.load(Ordering::Relaxed)
    }

    pub fn build(&self, program: &PackageProgram) -> Result<Program, BuildError> {
        let original = self.package.root.join(&program.path);
        if !original.exists() {
            return Err(BuildError::CompileError(vec!["the file is missing".into()]));
        }
        let number = self.copies.fetch_add(1, Ordering::Relaxed);
        let folder = self.folder.join(format!("{number:0FOLDER_DIGITS$}"));
        let cannot_copy =
            |error| Failure::wrong_data(format!("cannot copy {}: {error}", shown(&program.path)));
        let mut path = self.copy_out(program, &original, &folder).map_err(cannot_copy)?;
        if is_checktestdata(program) {
            let tool = Tool::find(None, &["checktestdata", "pyctd"])?;
            return Ok(tool.command().with_arguments([path]).in_folder(folder));
        } else if Language::of(&path).is_none() && runs_as_it_is(&path) {
            return Ok(Program::from_words(vec![path.into()]).in_folder(folder));
        }

        let mut settings = program.settings.clone();
        let language = Source::at(&path)?.language;
        if let Some(included) = included_folder(program, language) {
            self.copy_folder(&included, &folder).map_err(cannot_copy)?;
            // Unless a main file comes with those, the submission's own stays the one to start.
            if path != folder && !has_main_file(&included) {
                settings.entry_point = settings.entry_point.or(path.file_stem().map(shown));
            }
            path = folder.clone();
        }
        if let Some(named) = &program.language
            && !language.is_some_and(|found| named.starts_with(found.code()))
        {
            return Err(BuildError::Unavailable(format!(
                "the language {} is not supported here",
                quote(named.as_bytes())
            )));
        }
        let built = build(&Source::at(&path)?, &settings)?;
        self.compiled.fetch_add(built.is_new.into(), Ordering::Relaxed);
        Ok(built.program.in_folder(folder))
    }

    /// Gives the copy's path.
    fn copy_out(
        &self,
        program: &PackageProgram,
        original: &Path,
        folder: &Path,
    ) -> io::Result<PathBuf> {
        fs::create_dir_all(folder)?;
        let place_of = |file: &Path| folder.join(file.file_name().unwrap_or_default());
        for companion in &program.companions {
            self.copy(&self.package.root.join(companion), &place_of(companion))?;
        }
        if original.is_dir() {
            return self.copy_folder(original, folder).map(|()| folder.into());
        }
        let mut path = place_of(original);
        if program.language.as_deref() == Some(Language::Python2.code()) {
            path.set_extension("py2");
        }
        self.copy(original, &path).map(|()| path)
    }

    fn copy_folder(&self, from: &Path, to: &Path) -> io::Result<()> {
        files_under(from)?.iter().try_for_each(|file| self.copy(&from.join(file), &to.join(file)))
    }

    /// Fills in the package's constants.
    fn copy(&self, from: &Path, to: &Path) -> io::Result<()> {
        // What is there may be a copy of a file that is read-only.
        let _ = fs::remove_file(to);
        copy_file(from, to)?;
        if self.package.constants.is_empty() || from.metadata()?.len() > MAX_SOURCE_BYTES {
            return Ok(());
        }
        let Ok(text) = fs::read_to_string(from) else { return Ok(()) };
        let filled_in = self.package.with_constants(&text);
        if filled_in == text {
            Ok(())
        } else {
            fs::remove_file(to).and_then(|()| fs::write(to, filled_in))
        }
    }

    /// The copies' folders mean nothing to the user.
    pub fn drop_own_paths(&self, message: &mut String) {
        let start = self.folder.join("").to_string_lossy().into_owned();
        while let Some(at) = message.find(&start) {
            let end = at + start.len() + FOLDER_DIGITS + 1;
            let end = if message.is_char_boundary(end) { end } else { at + start.len() };
            message.replace_range(at..end, "");
        }
    }
}

fn included_folder(program: &PackageProgram, language: Option<Language>) -> Option<PathBuf> {
    let folder = program.include_folder.as_ref()?;
    [language?.code(), "default"].iter().map(|name| folder.join(name)).find(|path| path.is_dir())
}

fn has_main_file(folder: &Path) -> bool {
    files_under(folder).is_ok_and(|files| files.iter().any(|file| Source::is_named_as_main(file)))
}
