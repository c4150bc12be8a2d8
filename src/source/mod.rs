//! From a file or a stream, however it was saved, to blocks of UTF-8 that split no token.

pub mod answer;
mod blocks;
mod decode;
mod decompress;
mod peekable;
mod pipe;
mod reading;
mod signature;
mod title;
pub mod token_text;
mod undecodable;

use std::fs::File;
use std::io::{self, BufRead, Read, Seek};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

#[cfg(feature = "cli")]
pub use blocks::DAMAGE_SEARCH_BYTES;
pub use blocks::{DamageSearch, End, FileBlocks, RawBlock, StreamBlocks};
#[cfg(feature = "cli")]
pub use decode::is_plain_text;
pub use decode::{decode, skip_utf8_bom};
#[cfg(feature = "cli")]
pub use decompress::decompress;
pub use pipe::{Pipe, SilenceLimit};
pub use reading::{Preamble, Reading};
#[cfg(feature = "cli")]
pub use signature::Signature;
pub use undecodable::Undecodable;
#[cfg(feature = "cli")]
pub use undecodable::{BelowDecoder, blame_decoder, undecodable};

use crate::Error;
use crate::base::{Cursor, Diagnostic, Place};
use crate::os::file::regular_len;

/// Where an input comes from. Any [`Read`] converts into one.
///
/// Prefer [`Input::file`] for a file, which lets all threads read it at once.
pub struct Input<'a>(InputOrigin<'a>);

enum InputOrigin<'a> {
    File {
        file: File,
        /// Its length when it was first read, so that a second reading notices a change too.
        earlier_len: Option<u64>,
    },
    Reader(Box<dyn Read + Send + 'a>),
}

impl Input<'_> {
    /// An open file, from its current position. It may also be a pipe or a device.
    pub fn file(file: File) -> Self {
        Self(InputOrigin::File { file, earlier_len: None })
    }

    /// The file at `path`.
    ///
    /// # Errors
    ///
    /// [`Error::Read`] if it cannot be opened.
    pub fn open(path: impl AsRef<std::path::Path>) -> Result<Self, Error> {
        File::open(path).map(Self::file).map_err(Error::Read)
    }

    /// Standard input. If it is a file, all threads read it at once.
    ///
    /// This stands in for `stdin().lock()`, which cannot be sent to another thread. It bypasses the
    /// buffer of [`std::io::stdin`]: if you have already read from that, pass `stdin()` itself.
    ///
    /// # Errors
    ///
    /// [`Error::Read`] if standard input is closed.
    pub fn stdin() -> Result<Self, Error> {
        crate::os::file::duplicate(io::stdin()).map(Self::file).map_err(Error::Read)
    }

    /// Lets `attempt` read the input, if that is a regular file. If it gives nothing, or is not
    /// called, the input is as it was.
    pub(crate) fn try_reading<T>(
        &mut self,
        attempt: impl FnOnce(Input) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let InputOrigin::File { file, earlier_len } = &mut self.0 else { return Ok(None) };
        let (Some(len @ 1..), Ok(copy)) = (regular_len(file), file.try_clone()) else {
            return Ok(None);
        };
        let start = file.stream_position().map_err(Error::Read)?;
        *earlier_len = Some(len);
        let result = attempt(Input::file(copy));
        if result.is_none() {
            file.seek(io::SeekFrom::Start(start)).map_err(Error::Read)?;
        }
        Ok(result)
    }
}

impl<'a, R: Read + Send + 'a> From<R> for Input<'a> {
    fn from(reader: R) -> Self {
        Self(InputOrigin::Reader(Box::new(reader)))
    }
}

impl std::fmt::Debug for Input<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Input").finish_non_exhaustive()
    }
}

/// Counts that another thread can watch.
#[derive(Debug, Default)]
pub struct Progress {
    /// Bytes as stored, before any decompression.
    pub bytes: AtomicU64,
    pub cases: AtomicU64,
}

pub enum Blocks<'a> {
    File(FileBlocks),
    Stream(StreamBlocks<'a>),
}

impl Blocks<'_> {
    pub fn is_compressed(&self) -> bool {
        matches!(self, Self::Stream(stream) if stream.is_compressed())
    }
}

pub struct Source<'a> {
    pub blocks: Blocks<'a>,
    /// Where the first block starts.
    pub start: Cursor,
    pub title: Option<Diagnostic>,
    pub patience: SilenceLimit,
}

impl<'a> Source<'a> {
    pub fn open(
        input: Input<'a>,
        reading: Reading,
        block_bytes: usize,
        progress: &Arc<Progress>,
    ) -> Result<Self, Error> {
        let patience = SilenceLimit::default();
        let (reader, regular): (Box<dyn Read + Send>, _) = match input.0 {
            InputOrigin::Reader(reader) => (reader, None),
            InputOrigin::File { mut file, earlier_len } => {
                // Files that the system makes up as they are read claim to be empty.
                if let Some(len @ 1..) = earlier_len.or_else(|| regular_len(&file)) {
                    let start = file.stream_position().map_err(Error::Read)?;
                    let file = Arc::new(file);
                    (Box::new(file.clone()), Some((file, start..len)))
                } else {
                    (Box::new(Pipe::new(file, patience.clone())), None)
                }
            }
        };
        let mut start = Cursor::default();
        let fail = |error, cursor| read_failure(error, Place::bare(cursor), None);
        let counted = Counted { reader, progress: progress.clone() };
        let mut decoded = match reading.preamble {
            Preamble::Nothing => decode::plain_only(counted),
            _ => decode(counted),
        }
        .map_err(|error| fail(error, start))?;
        let mut title = None;
        if reading.preamble == Preamble::EncodingsAndTitle {
            title =
                title::skip(&mut decoded.text, &mut start).map_err(|error| fail(error, start))?;
        }

        let blocks = match regular.filter(|_| decoded.is_plain) {
            Some((file, range)) => {
                let unread = decoded.text.fill_buf().map_err(Error::Read)?.len() as u64;
                progress.bytes.fetch_sub(unread, Ordering::Relaxed);
                let first = (&*file).stream_position().map_err(Error::Read)?.saturating_sub(unread);
                let range = first.max(range.start)..range.end.max(first);
                Blocks::File(FileBlocks::new(file, range, block_bytes, reading, progress.clone()))
            }
            None => Blocks::Stream(StreamBlocks::new(decoded, block_bytes, reading)),
        };
        Ok(Self { blocks, start, title, patience })
    }
}

/// Bytes that cannot be decoded are the data's fault; any other failure is the system's.
pub fn read_failure(error: io::Error, place: Place, case: Option<u64>) -> Error {
    match error.downcast::<Undecodable>() {
        Ok(cause) => Error::Input(Diagnostic::error(place, case, cause.to_string())),
        Err(error) => Error::Read(error),
    }
}

/// The text without the Ctrl-Z that old Windows tools end a file with.
pub fn before_ctrl_z(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\x1a").unwrap_or(text)
}

/// One `read`, repeated only if a signal interrupts it.
pub fn read_some(reader: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match reader.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

struct Counted<'a> {
    reader: Box<dyn Read + Send + 'a>,
    progress: Arc<Progress>,
}

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = read_some(&mut self.reader, buffer)?;
        self.progress.bytes.fetch_add(len as u64, Ordering::Relaxed);
        Ok(len)
    }
}
