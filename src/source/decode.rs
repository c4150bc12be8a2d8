//! Compression and text encodings, known by their first bytes.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::read_some;

const DECODER_BUFFER: usize = 128 << 10;
/// 128 MiB, the most that the `zstd` tool decodes without being told to.
const MAX_ZSTD_WINDOW_LOG: u32 = 27;

#[derive(Clone, Copy, PartialEq)]
enum Signature {
    Gzip,
    Zstd,
    Utf8Bom,
    Utf16Bom,
    Unsupported,
}

/// Where one signature starts with another, the longer comes first.
const SIGNATURES: [(&[u8], Signature, &str); 13] = [
    (b"\x1f\x8b", Signature::Gzip, "gzip data"),
    (b"\x28\xb5\x2f\xfd", Signature::Zstd, "zstd data"),
    (b"\x50\x2a\x4d\x18", Signature::Zstd, "zstd data"),
    (b"\xef\xbb\xbf", Signature::Utf8Bom, "a UTF-8 byte order mark (BOM)"),
    (b"\xff\xfe\0\0", Signature::Unsupported, "UTF-32 text"),
    (b"\0\0\xfe\xff", Signature::Unsupported, "UTF-32 text"),
    (b"\xff\xfe", Signature::Utf16Bom, "UTF-16 text"),
    (b"\xfe\xff", Signature::Utf16Bom, "UTF-16 text"),
    (b"PK\x03\x04", Signature::Unsupported, "a zip archive"),
    (b"PK\x05\x06", Signature::Unsupported, "a zip archive"),
    (b"\xfd7zXZ\0", Signature::Unsupported, "xz data"),
    (b"BZh", Signature::Unsupported, "bzip2 data"),
    (b"7z\xbc\xaf\x27\x1c", Signature::Unsupported, "a 7z archive"),
];

/// The payload of an [`io::Error`] that is the fault of the bytes, not of the system.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Undecodable(String);

impl Undecodable {
    pub fn caused(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

/// Marks a failure of the underlying reader on its way through a decompressor.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct FromBelow(io::Error);

pub struct Decoded<'a> {
    pub text: Lookahead<'a>,
    /// The text is the stored bytes themselves.
    pub is_plain: bool,
    pub is_compressed: bool,
}

/// Undoes gzip or zstd, then UTF-16, and drops a byte order mark.
pub fn decode<'a>(reader: impl Read + Send + 'a) -> io::Result<Decoded<'a>> {
    let mut text = Lookahead::new(reader);
    let outer = text.signature()?;
    let is_compressed = matches!(outer, Some((Signature::Gzip | Signature::Zstd, _)));
    if let Some((signature, name)) = outer.filter(|_| is_compressed) {
        let below = BufReader::with_capacity(
            DECODER_BUFFER,
            MapError(text, |error| io::Error::other(FromBelow(error))),
        );
        let decoder: Box<dyn Read + Send> = if signature == Signature::Gzip {
            Box::new(flate2::bufread::MultiGzDecoder::new(below))
        } else {
            let mut decoder = zstd::Decoder::with_buffer(below)?;
            decoder.window_log_max(MAX_ZSTD_WINDOW_LOG)?;
            Box::new(decoder)
        };
        text = Lookahead::new(MapError(decoder, move |error: io::Error| match error.downcast() {
            Ok(FromBelow(error)) => error,
            Err(error) => undecodable(format!("the {name} is damaged or cut short: {error}")),
        }));
    }
    let mut is_plain = !is_compressed;
    match text.signature()? {
        None => {}
        Some((Signature::Utf8Bom, _)) => text.consume(3),
        Some((Signature::Utf16Bom, _)) => {
            is_plain = false;
            text = Lookahead::new(
                DecodeReaderBytesBuilder::new().build_with_buffer(text, vec![0; DECODER_BUFFER])?,
            );
        }
        Some((_, name)) => {
            let advice = "unpack or convert it first (plain UTF-8 or UTF-16, gzip and zstd are read directly)";
            return Err(undecodable(format!("expected text, found {name}: {advice}")));
        }
    }
    Ok(Decoded { text, is_plain, is_compressed })
}

/// Refuses, by name, all that [`decode`] would undo.
pub(super) fn plain_only<'a>(reader: impl Read + Send + 'a) -> io::Result<Decoded<'a>> {
    let mut text = Lookahead::new(reader);
    match text.signature()? {
        Some((_, name)) => Err(undecodable(format!("expected plain ASCII text, found {name}"))),
        None => Ok(Decoded { text, is_plain: true, is_compressed: false }),
    }
}

/// Drops a UTF-8 byte order mark and nothing else.
pub fn skip_utf8_bom<'a>(reader: impl Read + Send + 'a) -> io::Result<Lookahead<'a>> {
    let mut text = Lookahead::new(reader);
    if matches!(text.signature()?, Some((Signature::Utf8Bom, _))) {
        text.consume(3);
    }
    Ok(text)
}

pub(super) fn undecodable(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, Undecodable(message))
}

struct MapError<R, F>(R, F);

impl<R: Read, F: Fn(io::Error) -> io::Error> Read for MapError<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(&self.1)
    }
}

/// A reader that can look a little ahead, and never waits for more bytes than it needs.
pub struct Lookahead<'a> {
    reader: Box<dyn Read + Send + 'a>,
    buffer: Vec<u8>,
    consumed: usize,
    at_end: bool,
}

impl<'a> Lookahead<'a> {
    fn new(reader: impl Read + Send + 'a) -> Self {
        Self { reader: Box::new(reader), buffer: Vec::new(), consumed: 0, at_end: false }
    }

    /// The bytes ahead, read until `is_enough` or the end.
    pub(super) fn peek(&mut self, is_enough: impl Fn(&[u8]) -> bool) -> io::Result<&[u8]> {
        while !self.at_end && !is_enough(&self.buffer[self.consumed..]) {
            self.buffer.drain(..std::mem::take(&mut self.consumed));
            let mut more = [0; 4096];
            let len = read_some(&mut self.reader, &mut more)?;
            self.buffer.extend_from_slice(&more[..len]);
            self.at_end = len == 0;
        }
        Ok(&self.buffer[self.consumed..])
    }

    fn signature(&mut self) -> io::Result<Option<(Signature, &'static str)>> {
        let could_grow =
            |start: &[u8], magic: &[u8]| magic.len() > start.len() && magic.starts_with(start);
        let start =
            self.peek(|start| !SIGNATURES.iter().any(|(magic, ..)| could_grow(start, magic)))?;
        let found = SIGNATURES.iter().find(|(magic, ..)| start.starts_with(magic));
        Ok(found.map(|&(_, signature, name)| (signature, name)))
    }
}

impl Read for Lookahead<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.consumed == self.buffer.len() && !self.at_end {
            return read_some(&mut self.reader, buffer);
        }
        let len = (&self.buffer[self.consumed..]).read(buffer)?;
        self.consumed += len;
        Ok(len)
    }
}

impl BufRead for Lookahead<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(|ahead| !ahead.is_empty())
    }

    fn consume(&mut self, len: usize) {
        self.consumed += len;
    }
}
