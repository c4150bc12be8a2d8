//! Storing an input as it is, or decoded.

use std::fs::File;
use std::io::{self, Read, Seek};

use super::Stored;
use crate::base::{Cursor, Failure, Place};
use crate::files::{CopyError, copy};
use crate::os::file::regular_len;
use crate::source::{decode, read_failure};

impl Stored {
    /// What is left to read of an input called `name`. Only a stream has to be copied.
    pub fn of_input(mut file: File, name: &str) -> Result<Self, Failure> {
        let unreadable = |error| Failure::reading(name, &error);
        // Files that the system makes up as they are read claim to be empty.
        if matches!(regular_len(&file), Some(1..))
            && file.stream_position().map_err(unreadable)? == 0
        {
            return Self::of_file(file).map_err(unreadable);
        }
        Self::copy_of(&mut file, unreadable)
    }

    /// A copy of an input called `name`, unpacked and in UTF-8.
    pub fn decoded(input: impl Read + Send, name: &str) -> Result<Self, Failure> {
        let unreadable = |error| {
            Failure::of(read_failure(error, Place::bare(Cursor::default()), None), name, "")
        };
        Self::copy_of(&mut decode(input).map_err(unreadable)?.text, unreadable)
    }

    fn copy_of(
        text: &mut dyn Read,
        unreadable: impl Fn(io::Error) -> Failure,
    ) -> Result<Self, Failure> {
        let mut writer = Stored::writer();
        copy(text, &mut writer).map_err(|error| match error {
            CopyError::Read(error) => unreadable(error),
            CopyError::Write(error) => Failure::of_temporary_file(error),
        })?;
        Stored::of_written(writer)
    }
}
