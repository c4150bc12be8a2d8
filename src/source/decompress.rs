//! Undoing gzip and zstd.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::peekable::Lookahead;
use super::signature::Signature;
use super::undecodable::{BelowDecoder, blame_decoder};

const BUFFER_BYTES: usize = 128 << 10;
/// 128 MiB, the most that the `zstd` tool decodes without being told to.
const MAX_WINDOW_LOG: u32 = 27;

pub struct Decompressed<'a> {
    pub bytes: Lookahead<'a>,
    pub was_compressed: bool,
}

/// Undoes one layer of gzip or zstd, if there is one.
pub fn decompress<'a>(reader: impl Read + Send + 'a) -> io::Result<Decompressed<'a>> {
    let mut bytes = Lookahead::new(reader);
    let Some(signature @ (Signature::Gzip | Signature::Zstd)) = Signature::of(&mut bytes)? else {
        return Ok(Decompressed { bytes, was_compressed: false });
    };
    let below = BufReader::with_capacity(BUFFER_BYTES, BelowDecoder(bytes));
    let decoder: Box<dyn Read + Send> = if signature == Signature::Gzip {
        Box::new(GzipMembers { member: Some(GzDecoder::new(below)) })
    } else {
        let mut decoder = zstd::Decoder::with_buffer(below)?;
        decoder.window_log_max(MAX_WINDOW_LOG)?;
        Box::new(decoder)
    };
    let bytes = Lookahead::new(NamingDamage { decoder, signature });
    Ok(Decompressed { bytes, was_compressed: true })
}

struct NamingDamage<'a> {
    decoder: Box<dyn Read + Send + 'a>,
    signature: Signature,
}

impl Read for NamingDamage<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.decoder.read(buffer);
        result.map_err(|error| blame_decoder(error, |cause| describe(self.signature, &cause)))
    }
}

fn describe(signature: Signature, cause: &io::Error) -> String {
    let mut message = format!("the {} is damaged or cut short", signature.name());
    if signature == Signature::Zstd {
        let limit = 1 << (MAX_WINDOW_LOG - 20);
        message += &format!(", or needs a window of over {limit} MiB (try `zstd -d --long=31`)");
    }
    format!("{message}: {cause}")
}

/// Members one after another, and then any zeros that pad the file to a block size.
struct GzipMembers<R> {
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let len = member.read(buffer)?;
            if len > 0 || buffer.is_empty() {
                return Ok(len);
            }
            if member.get_mut().fill_buf()?.first().is_some_and(|&byte| byte != 0) {
                self.member = self.member.take().map(|done| GzDecoder::new(done.into_inner()));
            } else {
                skip_padding(member.get_mut())?;
                self.member = None;
            }
        }
        Ok(0)
    }
}

fn skip_padding(rest: &mut impl BufRead) -> io::Result<()> {
    loop {
        let ahead = rest.fill_buf()?;
        if ahead.is_empty() {
            return Ok(());
        }
        if ahead.iter().any(|&byte| byte != 0) {
            return Err(io::Error::other("more data follows a run of zeros"));
        }
        let len = ahead.len();
        rest.consume(len);
    }
}
