//! Telling faults in the bytes from failures of the system, when both arrive as an [`io::Error`].

use std::io::{self, Read, Seek};

/// The payload of an [`io::Error`] that is the fault of the bytes, not of the system.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Undecodable(String);

impl Undecodable {
    pub fn caused(error: &io::Error) -> bool {
        error.get_ref().is_some_and(|cause| cause.is::<Self>())
    }
}

pub fn undecodable(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, Undecodable(message))
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct FromBelow(io::Error);

/// What a decoder reads from. Its errors are marked, so that they are not taken for the decoder's.
#[derive(Clone)]
pub struct BelowDecoder<R>(pub R);

impl<R: Read> Read for BelowDecoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        super::read_some(&mut self.0, buffer).map_err(|error| io::Error::other(FromBelow(error)))
    }
}

impl<R: Seek> Seek for BelowDecoder<R> {
    fn seek(&mut self, position: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(position)
    }
}

/// Passes on an error from [`BelowDecoder`]. Any other is the data's fault, and gets `describe`d.
pub fn blame_decoder(error: io::Error, describe: impl FnOnce(io::Error) -> String) -> io::Error {
    match error.downcast() {
        Ok(FromBelow(error)) => error,
        Err(error) => undecodable(describe(error)),
    }
}
