//! A file opened for reading, with the name to call it by.

use std::fs::File;
use std::path::Path;

use crate::Input;
use crate::base::{Failure, shown};
use crate::os::file::{duplicate, regular_len};

/// An input, opened: a file, or standard input for `-` or nothing.
pub struct Opened {
    pub name: String,
    pub file: File,
}

impl Opened {
    pub fn new(path: Option<&Path>) -> Result<Self, Failure> {
        let (name, file) = match path.filter(|path| *path != Path::new("-")) {
            Some(path) => (shown(path), File::open(path)),
            None => ("<stdin>".into(), duplicate(std::io::stdin())),
        };
        let file = file.map_err(|error| Failure::reading(&name, &error))?;
        Ok(Self { name, file })
    }

    /// Its length, if it is a regular file.
    pub fn len(&self) -> Option<u64> {
        regular_len(&self.file)
    }

    pub fn into_input(self) -> (String, Input<'static>) {
        (self.name, Input::file(self.file))
    }
}
