//! An input with no format, which can only be passed on as it is.

use std::io::Read;

use super::{Stored, StoredWriter};
use crate::cursor::Cursor;
use crate::data_set::{CopyError, copy};
use crate::diagnostic::Place;
use crate::failure::Failure;
use crate::source::{decode, read_failure};

impl Stored {
    /// A copy of an input called `name`, unpacked and in UTF-8.
    pub fn decoded(input: impl Read + Send, name: &str) -> Result<Self, Failure> {
        let unreadable = |error| {
            Failure::of(read_failure(error, Place::bare(Cursor::default()), None), name, "")
        };
        let mut text = decode(input).map_err(unreadable)?.text;
        let mut writer = StoredWriter::default();
        copy(&mut text, &mut writer).map_err(|error| match error {
            CopyError::Read(error) => unreadable(error),
            CopyError::Write(error) => Failure::of_temporary_file(error),
        })?;
        writer.finish()
    }
}
