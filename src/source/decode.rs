//! From stored bytes to UTF-8 text.

use std::io::{self, BufRead, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decompress::{Decompressed, decompress};
use super::peekable::Lookahead;
use super::signature::Signature;
use super::undecodable::undecodable;

const UTF16_BUFFER_BYTES: usize = 128 << 10;
const UTF8_BOM_BYTES: usize = 3;

pub struct Decoded<'a> {
    pub text: Lookahead<'a>,
    /// The text is the stored bytes themselves.
    pub is_plain: bool,
    pub is_compressed: bool,
}

/// Undoes gzip or zstd, then UTF-16, and drops a byte order mark.
pub fn decode<'a>(reader: impl Read + Send + 'a) -> io::Result<Decoded<'a>> {
    let Decompressed { bytes: mut text, was_compressed } = decompress(reader)?;
    let mut is_plain = !was_compressed;
    match Signature::of(&mut text)? {
        None => {}
        Some(Signature::Utf8Bom) => text.consume(UTF8_BOM_BYTES),
        Some(Signature::Utf16Bom) => {
            is_plain = false;
            let buffer = vec![0; UTF16_BUFFER_BYTES];
            text = Lookahead::new(DecodeReaderBytesBuilder::new().build_with_buffer(text, buffer)?);
        }
        Some(other) => return Err(not_text(other)),
    }
    Ok(Decoded { text, is_plain, is_compressed: was_compressed })
}

fn not_text(found: Signature) -> io::Error {
    let advice = match found {
        Signature::Zip | Signature::Tar => {
            "unpack it first (`infer`, `validate`, `test`, `profile`, `answers --check` and `export --data` \
             take an archive's path as they do a folder's)"
        }
        _ => "unpack or convert it first (plain UTF-8 or UTF-16, gzip and zstd are read directly)",
    };
    undecodable(format!("expected text, found {}: {advice}", found.name()))
}

/// Refuses, by name, all that [`decode`] would undo.
pub(super) fn plain_only<'a>(reader: impl Read + Send + 'a) -> io::Result<Decoded<'a>> {
    let mut text = Lookahead::new(reader);
    match Signature::of(&mut text)? {
        Some(found) => {
            Err(undecodable(format!("expected plain ASCII text, found {}", found.name())))
        }
        None => Ok(Decoded { text, is_plain: true, is_compressed: false }),
    }
}

/// Whether [`decode`] would leave the bytes as they are.
#[cfg(feature = "cli")]
pub fn is_plain_text(reader: impl Read + Send) -> bool {
    plain_only(reader).is_ok()
}

/// Drops a UTF-8 byte order mark and nothing else.
pub fn skip_utf8_bom<'a>(reader: impl Read + Send + 'a) -> io::Result<Lookahead<'a>> {
    let mut text = Lookahead::new(reader);
    if Signature::of(&mut text)? == Some(Signature::Utf8Bom) {
        text.consume(UTF8_BOM_BYTES);
    }
    Ok(text)
}
