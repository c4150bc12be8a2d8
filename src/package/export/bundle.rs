//! A program of the user's with the files that it needs, as it goes into a package.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::base::{Failure, shown};
use crate::exec::build::{Language, Source, build, proper_java_name};
use crate::files::{folder_of, name_for_judges, runs_as_it_is, stays_inside, write_file};
use crate::package::read::kattis_build_settings;

/// It may be installed among the system's headers here, but a judge does not have it.
const TESTLIB: &str = "testlib.h";

pub struct Bundle {
    /// `None` for a file that runs as it is, or a folder with scripts of its own.
    pub language: Option<Language>,
    pub main_file: PathBuf,
    pub files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Bundle {
    pub fn of(path: &Path) -> Result<Self, Failure> {
        let cannot_pack = |error: io::Error| {
            Failure::usage(format!("cannot put {} into a package: {error}", shown(path)))
        };
        if path.is_dir() {
            let source = Source::at(path).map_err(|error| error.about(path))?;
            return Self::of_folder(&source).map_err(cannot_pack);
        }
        let language = Language::of(path);
        let mut main_file = PathBuf::from(name_for_judges(path));
        main_file.set_extension(path.extension().unwrap_or_default());
        let mut bundle = Self { language, main_file, files: BTreeMap::new() };
        bundle.add_with_companions(path).map_err(cannot_pack)?;
        Ok(bundle)
    }

    fn of_folder(source: &Source) -> io::Result<Self> {
        let read = |file: &PathBuf| Ok((file.clone(), fs::read(source.folder.join(file))?));
        Ok(Self {
            language: source.language,
            main_file: if source.language.is_some() {
                source.main_file(None)
            } else {
                Path::new("run")
            }
            .into(),
            files: source.files.iter().map(read).collect::<io::Result<_>>()?,
        })
    }

    fn add_with_companions(&mut self, path: &Path) -> io::Result<()> {
        let folder = folder_of(path);
        // Without a compiler, the headers beside the source can still be found.
        let compiled = || {
            let source = Source::at(path).ok().filter(|_| !runs_as_it_is(path))?;
            // These settings let the package's own check find the same build in the cache.
            build(&source, &kattis_build_settings()).ok().map(|built| built.includes)
        };
        match self.language {
            Some(Language::C | Language::Cpp) => {
                return self.add_c_file(
                    path,
                    self.main_file.clone(),
                    &compiled().unwrap_or_default(),
                );
            }
            Some(Language::Python2 | Language::Python3) => self.add_imports_of(path)?,
            Some(Language::Rust) => {
                for module in
                    compiled().unwrap_or_default().iter().filter(|module| !module.ends_with(path))
                {
                    let name =
                        module.strip_prefix(path.parent().unwrap_or(folder)).unwrap_or(module);
                    if !stays_inside(name) {
                        return Err(io::Error::other(format!(
                            "it needs {}, which is not in its folder",
                            shown(module)
                        )));
                    }
                    self.files.insert(name.into(), fs::read(module)?);
                }
            }
            Some(Language::Java) => {
                self.main_file =
                    proper_java_name(folder, Path::new(path.file_name().unwrap_or_default()))
            }
            _ => {}
        }
        // Of several files, judges start the one with this name.
        if !self.files.is_empty() {
            self.main_file = Path::new("main").with_extension(path.extension().unwrap_or_default());
        }
        self.files.insert(self.main_file.clone(), fs::read(path)?);
        Ok(())
    }

    /// Some judges flatten a program's folder, so each header goes beside the source, and the
    /// lines that include it are changed to suit. `read_files` are those that the compiler read.
    fn add_c_file(&mut self, path: &Path, name: PathBuf, read_files: &[PathBuf]) -> io::Result<()> {
        self.files.insert(name.clone(), Vec::new());
        let mut text = Vec::new();
        for line in fs::read(path)?.split_inclusive(|&byte| byte == b'\n') {
            let Some((spelling, header)) = own_header(line, folder_of(path), read_files) else {
                text.extend(line);
                continue;
            };
            let flat_name = spelling.replace("../", "").replace("./", "").replace('/', "_");
            text.extend(format!("#include \"{flat_name}\"\n").bytes());
            if !self.files.contains_key(Path::new(&flat_name)) {
                self.add_c_file(&header, flat_name.into(), read_files)?;
            }
        }
        self.files.insert(name, text);
        Ok(())
    }

    fn add_imports_of(&mut self, path: &Path) -> io::Result<()> {
        let text = fs::read(path)?;
        for line in String::from_utf8_lossy(&text).lines() {
            let words: Vec<&str> =
                line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).collect();
            let modules = match &words[..] {
                ["import", modules @ ..] => modules,
                ["from", module, "import", ..] => std::slice::from_ref(module),
                _ => &[],
            };
            for name in modules.iter().map(|module| PathBuf::from(format!("{module}.py"))) {
                let module = folder_of(path).join(&name);
                if name.components().count() == 1
                    && module.is_file()
                    && !self.files.contains_key(&name)
                {
                    self.files.insert(name, fs::read(&module)?);
                    self.add_imports_of(&module)?;
                }
            }
        }
        Ok(())
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(name, bytes)| write_file(&folder.join(name), bytes))
    }
}

/// If the line includes a header that is not the system's: how it spells that, and where it is.
fn own_header<'a>(
    line: &'a [u8],
    folder: &Path,
    read_files: &[PathBuf],
) -> Option<(&'a str, PathBuf)> {
    let directive = str::from_utf8(line).ok()?.trim_start().strip_prefix('#')?;
    let named = directive.trim_start().strip_prefix("include")?.trim_start();
    let spelling = named.strip_prefix(['"', '<'])?.split(['"', '>']).next()?;
    let beside =
        Some(folder.join(spelling)).filter(|path| named.starts_with('"') && path.is_file());
    let is_own = |path: &&PathBuf| {
        path.is_relative() || path.ends_with(TESTLIB) || path.iter().all(|part| part != "include")
    };
    let elsewhere =
        || read_files.iter().filter(is_own).find(|path| path.ends_with(spelling)).cloned();
    Some((spelling, beside.or_else(elsewhere)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn headers_are_flattened_and_imports_followed() {
        let folder = tempfile::tempdir().unwrap();
        let put = |name: &str, text: &str| {
            let path = folder.path().join(name);
            write_file(&path, text).unwrap();
            path
        };
        put("lib/a.h", "#include \"b.h\"\n");
        put("lib/b.h", "#include \"a.h\"\n");
        let mut bundle = Bundle { language: None, main_file: "x.c".into(), files: BTreeMap::new() };
        let source = put("src/x.c", "#include <stdio.h>\n # include \"../lib/a.h\"\n");
        let system_header = put("usr/include/stdio.h", "");
        bundle.add_c_file(&source, "x.c".into(), &[system_header]).unwrap();
        assert_eq!(bundle.files[Path::new("x.c")], b"#include <stdio.h>\n#include \"lib_a.h\"\n");
        assert_eq!(bundle.files.len(), 4);

        put("one.py", "from two import x\n");
        put("two.py", "import one, sys\n");
        let bundle = Bundle::of(&put("my sol.py", "import os, one as first\n")).unwrap();
        assert_eq!(
            Vec::from_iter(bundle.files.keys()),
            ["main.py", "one.py", "two.py"].map(Path::new)
        );
    }
}
