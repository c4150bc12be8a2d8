//! Where built programs are kept.
//!
//! ```text
//! CACHE/RECIPE/includes    the files that the compiler read the last time
//! CACHE/RECIPE/CONTENTS/   what it built
//! ```
//!
//! `RECIPE` is a hash of the sources, the commands and the compiler. `CONTENTS` is a hash of the
//! included files, which are known only after a build. Neither depends on where the source is.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;
use std::time::{Duration, SystemTime};

use super::recipe::Recipe;
use crate::base::{Failure, shown};
use crate::files::{Fingerprint, name_from_bytes};
use crate::os::temporary::TemporaryPath;

const VARIABLE: &str = "GRIDJUDGE_CACHE";
const INCLUDES: &str = "includes";
/// These change which file an `#include` finds.
const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];
/// In the list of includes, this stands for the source's folder.
const OWN_FOLDER: &str = "<source>";
const KEPT_UNUSED_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);

pub struct CacheEntry<'a> {
    cache: PathBuf,
    folder: PathBuf,
    source_folder: &'a Path,
}

/// A finished build.
pub struct Kept {
    pub folder: PathBuf,
    pub includes: Vec<PathBuf>,
}

/// A folder to build in, which is removed whatever happens.
pub struct Scratch(TemporaryPath);

impl Scratch {
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn output(&self) -> PathBuf {
        self.path().join("built")
    }
}

impl<'a> CacheEntry<'a> {
    pub fn of(recipe: &Recipe<'a>) -> Result<Self, Failure> {
        let source = recipe.source;
        let mut print = Fingerprint::default();
        for file in &source.files {
            let path = source.folder.join(file);
            print.add_name(file);
            print.add_file(&path).map_err(|error| Failure::reading(&shown(&path), &error))?;
        }
        for step in recipe.steps(Path::new(""), Path::new("")) {
            step.words().iter().for_each(|word| print.add_name(word));
        }
        if recipe.rewrites_sources() {
            print.add_name("rewritten");
        }
        recipe.tool.iter().for_each(|tool| print.add_stamp(&tool.file));
        for variable in SEARCH_VARIABLES {
            print.add_name(std::env::var_os(variable).unwrap_or_default());
        }
        let cache = cache_folder()?;
        Ok(Self { folder: cache.join(print.short_name()), cache, source_folder: &source.folder })
    }

    pub fn find(&self) -> Option<Kept> {
        let list = fs::read(self.folder.join(INCLUDES)).ok()?;
        let names = list.split(|&byte| byte == 0).filter(|name| !name.is_empty());
        let include_at = |name: &[u8]| {
            let path = PathBuf::from(name_from_bytes(name.into()));
            path.strip_prefix(OWN_FOLDER).map_or(path.clone(), |own| self.source_folder.join(own))
        };
        let includes: Vec<PathBuf> = names.map(include_at).collect();
        let folder = self.folder.join(self.fingerprint(&includes).short_name());
        // The list's age tells how long the entry has gone unused.
        let list = File::options().append(true).open(self.folder.join(INCLUDES));
        let _ = list.and_then(|list| list.set_modified(SystemTime::now()));
        folder.is_dir().then_some(Kept { folder, includes })
    }

    pub fn scratch(&self) -> Result<Scratch, Failure> {
        let folder = TemporaryPath::folder_in(&self.cache).map_err(|error| self.failure(&error))?;
        let scratch = Scratch(folder);
        fs::create_dir(scratch.output()).map_err(|error| self.failure(&error))?;
        Ok(scratch)
    }

    /// Takes in a build that began at `start`.
    pub fn keep(
        &self,
        scratch: &Scratch,
        includes: Vec<PathBuf>,
        start: SystemTime,
    ) -> Result<Kept, Failure> {
        let mut print = self.fingerprint(&includes);
        // The compiler may have read such a file before it changed, so the build must not be found again.
        let build_time = start..=SystemTime::now();
        if includes.iter().filter_map(|path| changed_at(path)).any(|at| build_time.contains(&at)) {
            print.add_name(scratch.path());
        }
        let folder = self.folder.join(print.short_name());
        self.move_in(scratch, &includes, &folder).map_err(|error| self.failure(&error))?;
        // A package has many programs, and one sweep serves them all.
        static SWEEP: Once = Once::new();
        SWEEP.call_once(|| self.remove_unused_entries());
        Ok(Kept { folder, includes })
    }

    fn move_in(&self, scratch: &Scratch, includes: &[PathBuf], folder: &Path) -> io::Result<()> {
        let mut list = Vec::new();
        for include in includes {
            let own =
                self.name_in_source_folder(include).map(|own| Path::new(OWN_FOLDER).join(own));
            list.extend(own.as_ref().unwrap_or(include).as_os_str().as_encoded_bytes());
            list.push(0);
        }
        fs::write(scratch.path().join(INCLUDES), list)?;
        fs::create_dir_all(&self.folder)?;
        fs::rename(scratch.path().join(INCLUDES), self.folder.join(INCLUDES))?;
        match fs::rename(scratch.output(), folder) {
            // Another process has built the same meanwhile.
            Err(_) if folder.is_dir() => Ok(()),
            moved => moved,
        }
    }

    fn name_in_source_folder<'p>(&self, include: &'p Path) -> Option<&'p Path> {
        // Compilers drop a leading `./`.
        let bare = |path: &'_ Path| path.strip_prefix(".").unwrap_or(path).to_owned();
        let include = include.strip_prefix(".").unwrap_or(include);
        include.strip_prefix(bare(self.source_folder)).ok().filter(|name| name.is_relative())
    }

    fn fingerprint(&self, includes: &[PathBuf]) -> Fingerprint {
        let mut print = Fingerprint::default();
        for include in includes {
            let own_name = self.name_in_source_folder(include);
            print.add_name(own_name.unwrap_or(include));
            // The system's headers are too many to read each time.
            if own_name.is_none() && include.is_absolute() || print.add_file(include).is_err() {
                print.add_stamp(include);
            }
            // A header that appears beside the source is found before any other of its name.
            let beside = self.source_folder.join(include.file_name().unwrap_or_default());
            if beside.extension().is_some() && beside.is_file() {
                print.add_name("beside");
            }
        }
        print
    }

    fn remove_unused_entries(&self) {
        for entry in self.cache.read_dir().into_iter().flatten().flatten() {
            let age = changed_at(&entry.path().join(INCLUDES)).and_then(|at| at.elapsed().ok());
            if age > Some(KEPT_UNUSED_FOR) && Fingerprint::is_short_name(&entry.file_name()) {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }

    fn failure(&self, error: &io::Error) -> Failure {
        Failure::system(format!(
            "cannot keep a built program in {}: {error}\nhint: {VARIABLE} can name another folder",
            shown(&self.cache)
        ))
    }
}

fn cache_folder() -> Result<PathBuf, Failure> {
    let chosen = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
    let folder = chosen.map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("gridjudge")));
    let missing = || {
        Failure::system(format!(
            "there is no home folder to keep built programs in: set {VARIABLE}"
        ))
    };
    folder.and_then(|folder| std::path::absolute(folder).ok()).ok_or_else(missing)
}

fn changed_at(path: &Path) -> Option<SystemTime> {
    path.metadata().ok()?.modified().ok()
}
