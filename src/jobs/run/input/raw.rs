//! An input with no format, which can only be passed on as it is.

use std::fs::File;
use std::io::{BufRead, Write};

use crate::cursor::Cursor;
use crate::diagnostic::Place;
use crate::failure::Failure;
use crate::jobs::stored::Stored;
use crate::os::temporary::anonymous_file;
use crate::source::{decode, read_failure};
use crate::{Error, Input};

/// Copies the input to a temporary file, unpacked and in UTF-8.
pub fn copy_decoded(input: Input, name: &str) -> Result<Stored, Failure> {
    let unreadable = |error| {
        let error: Error = read_failure(error, Place::bare(Cursor::default()), None);
        Failure::of(error, name, "")
    };
    let mut text = decode(input.into_reader()).map_err(unreadable)?.text;
    let mut file: File = anonymous_file().map_err(Failure::of_temporary_file)?;
    let mut len = 0;
    loop {
        let piece = text.fill_buf().map_err(unreadable)?;
        if piece.is_empty() {
            return Stored::keep(file, len).map_err(Failure::of_temporary_file);
        }
        file.write_all(piece).map_err(Failure::of_temporary_file)?;
        let piece_len = piece.len();
        text.consume(piece_len);
        len += piece_len as u64;
    }
}
