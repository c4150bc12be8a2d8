//! Reading a Kattis or a Polygon package into one form.

mod kattis;
mod model;
mod polygon;
mod text;

use std::path::{Path, PathBuf};

use crate::base::{Failure, shown};
use crate::files::{ArchiveKind, entries_of, unpack};
use crate::os::temporary::TemporaryPath;
pub use kattis::build_settings as kattis_build_settings;
pub use model::{Findings, Package, PackageProgram, PackageTest, Probe, ProbeKind};

const KATTIS_FILE: &str = "problem.yaml";
const POLYGON_FILE: &str = "problem.xml";

/// A package's folder. One that was an archive lasts as long as this does.
pub struct PackageFolder {
    pub root: PathBuf,
    _unpacked: Option<TemporaryPath>,
}

impl PackageFolder {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        let name = shown(path);
        path.metadata().map_err(|error| Failure::reading(&name, &error))?;
        let unpacked = ArchiveKind::of(path).map(|kind| unpack(path, kind)).transpose()?;
        let mut root = unpacked.as_ref().map_or(path, TemporaryPath::path).to_owned();
        // An archive often holds the package's folder, rather than its contents.
        if unpacked.is_some()
            && let Ok([only]) = entries_of(&root).as_deref()
            && only.is_dir()
        {
            root = only.clone();
        }
        if [KATTIS_FILE, POLYGON_FILE].iter().all(|file| !root.join(file).is_file()) {
            return Err(Failure::usage(format!(
                "{name} is no package: it has neither Kattis's {KATTIS_FILE} nor Polygon's {POLYGON_FILE}"
            )));
        }
        let root = std::path::absolute(&root).map_err(|error| Failure::reading(&name, &error))?;
        Ok(Self { root, _unpacked: unpacked })
    }

    /// `scratch` is a folder for copies. What cannot be read at all is the data's fault.
    pub fn read(&self, scratch: &Path) -> Result<Package, Failure> {
        if self.root.join(KATTIS_FILE).is_file() {
            kattis::read(&self.root)
        } else {
            polygon::read(&self.root, scratch)
        }
    }
}
