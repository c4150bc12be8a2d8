//! What a program is built from: one file, or a folder of them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::BuildError;
use super::language::Language;
use crate::base::{Failure, shown};
use crate::files::{files_under, make_executable};

const KNOWN_LANGUAGES: &str = "C, C++, Python, Java, Rust, Kotlin, Go or JavaScript";
const SCRIPTS: [&str; 2] = ["build", "run"];

pub struct Source {
    /// The file or the folder, as it was named.
    pub path: PathBuf,
    /// Empty for the current folder.
    pub folder: PathBuf,
    /// From `folder` on.
    pub files: Vec<PathBuf>,
    /// `None` for a folder with a `build` or a `run` script.
    pub language: Option<Language>,
}

impl Source {
    pub fn at(path: &Path) -> Result<Self, BuildError> {
        let cannot_read = |error| Failure::reading(&shown(path), &error);
        let (folder, files) = if path.metadata().map_err(cannot_read)?.is_dir() {
            (path, files_under(path).map_err(cannot_read)?)
        } else {
            (path.parent().unwrap_or(path), path.file_name().iter().map(PathBuf::from).collect())
        };
        let mut source = Self { path: path.into(), folder: folder.into(), files, language: None };
        if !Self::has_scripts(path) {
            let unknown = || BuildError::Unavailable(format!("it is not in {KNOWN_LANGUAGES}"));
            source.language = Some(source.commonest_language().ok_or_else(unknown)?);
        }
        Ok(source)
    }

    pub fn has_scripts(folder: &Path) -> bool {
        SCRIPTS.iter().any(|script| folder.join(script).is_file())
    }

    /// An archive may have dropped the permissions.
    pub fn make_scripts_executable(folder: &Path) -> io::Result<()> {
        let scripts = SCRIPTS.map(|script| folder.join(script));
        scripts.iter().filter(|path| path.exists()).try_for_each(|path| make_executable(path))
    }

    fn commonest_language(&self) -> Option<Language> {
        let mut counts = BTreeMap::new();
        for language in self.files.iter().filter_map(|file| self.language_of(file)) {
            *counts.entry(language).or_insert(0) += 1;
        }
        counts.into_iter().max_by_key(|&(_, count)| count).map(|(language, _)| language)
    }

    fn language_of(&self, file: &Path) -> Option<Language> {
        Language::of(&self.folder.join(file))
    }

    /// The files that are in its language.
    pub fn code_files(&self) -> Vec<&Path> {
        let files = self.files.iter().map(PathBuf::as_path);
        files.filter(|file| self.language_of(file) == self.language).collect()
    }

    /// The one that is named, else `main.*` or `__main__.*`, else the first.
    pub fn main_file(&self, entry_point: Option<&str>) -> &Path {
        let files = self.code_files();
        let named = files.iter().find(|file| {
            entry_point.is_some_and(|name| **file == Path::new(name) || has_stem(file, name))
        });
        let usual = files.iter().find(|file| Self::is_named_as_main(file));
        named.or(usual).or(files.first()).copied().unwrap_or(Path::new(""))
    }

    pub fn is_named_as_main(file: &Path) -> bool {
        has_stem(file, "main") || has_stem(file, "__main__")
    }
}

fn has_stem(file: &Path, stem: &str) -> bool {
    file.file_stem().is_some_and(|own| own.eq_ignore_ascii_case(stem))
}
