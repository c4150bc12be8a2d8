//! What gridjudge and a keeper say to each other: an order, whether it started, and its usage.

use std::io::{self, BufReader, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;

const KEEPER_IS_GONE: &str = "the process that watched over it is gone";

pub fn encode(message: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec(message)?)
}

/// Reads the last message on a pipe, without waiting for the pipe to close.
pub fn read<Message: DeserializeOwned>(pipe: impl Read) -> io::Result<Message> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(pipe));
    Message::deserialize(&mut json).map_err(|_| io::Error::other(KEEPER_IS_GONE))
}

/// The error that kept the program from starting, if any. Its length is fixed, so that reading it
/// takes nothing of the usage that follows.
pub fn encode_start(error: Option<&io::Error>) -> [u8; 4] {
    error.map_or(0, |error| error.raw_os_error().unwrap_or(libc::EINVAL)).to_ne_bytes()
}

pub fn read_start(mut pipe: impl Read) -> io::Result<()> {
    let mut code = [0; 4];
    pipe.read_exact(&mut code).map_err(|_| io::Error::other(KEEPER_IS_GONE))?;
    match i32::from_ne_bytes(code) {
        0 => Ok(()),
        code => Err(io::Error::from_raw_os_error(code)),
    }
}
