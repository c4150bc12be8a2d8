//! Cutting text into blocks, in recycled buffers.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use bytes::Bytes;

use super::decode::Decoded;
use super::reading::{CUT_WINDOW, Reading};
use super::undecodable::{Undecodable, undecodable};
use super::{Progress, before_ctrl_z, read_some};
use crate::base::Pool;
use crate::os::file::read_exact_at;

/// How much further to decode in search of damage that would explain a fault.
pub const DAMAGE_SEARCH_BYTES: u64 = 64 << 20;

pub struct RawBlock {
    pub text: Bytes,
    /// Where the text can be read again, if it can.
    pub stored_at: Option<(Arc<File>, u64)>,
    /// Set on the last block.
    pub end: Option<End>,
}

/// How far to decode a compressed stream past what was needed.
pub enum DamageSearch {
    /// Far enough to explain a fault that was found anyway.
    Nearby,
    /// To the last checksum, before a result is trusted.
    ToTheEnd,
}

pub enum End {
    Complete,
    Failed(io::Error),
}

/// The length of the input's last block.
fn final_len(text: &[u8], reading: Reading) -> usize {
    if reading.drops_ctrl_z() { before_ctrl_z(text).len() } else { text.len() }
}

/// A regular file, whose blocks any thread can read in any order.
pub struct FileBlocks {
    file: Arc<File>,
    range: Range<u64>,
    block_bytes: u64,
    reading: Reading,
    progress: Arc<Progress>,
}

impl FileBlocks {
    pub(super) fn new(
        file: Arc<File>,
        range: Range<u64>,
        block_bytes: usize,
        reading: Reading,
        progress: Arc<Progress>,
    ) -> Self {
        Self { file, range, block_bytes: block_bytes as u64, reading, progress }
    }

    pub fn bytes(&self) -> u64 {
        self.range.end - self.range.start
    }

    pub fn has_grown(&self) -> bool {
        self.file.metadata().is_ok_and(|metadata| metadata.len() > self.range.end)
    }

    pub fn count(&self) -> u64 {
        self.bytes().div_ceil(self.block_bytes).max(1)
    }

    pub fn read(&self, index: u64, buffers: &Pool<Vec<u8>>) -> RawBlock {
        let nominal_start = self.range.start + index * self.block_bytes;
        let nominal_end = self.range.end.min(nominal_start + self.block_bytes);
        let from = nominal_start.saturating_sub(CUT_WINDOW as u64).max(self.range.start);
        let mut buffer = buffers.take();
        buffer.resize((nominal_end - from) as usize, 0);
        if let Err(mut error) = read_exact_at(&self.file, &mut buffer, from) {
            if error.kind() == io::ErrorKind::UnexpectedEof {
                error = io::Error::other("the file shrank while it was being read");
            }
            return RawBlock { text: Bytes::new(), stored_at: None, end: Some(End::Failed(error)) };
        }
        self.progress.bytes.fetch_add(nominal_end - nominal_start, Ordering::Relaxed);
        let is_last = nominal_end == self.range.end;
        let start = (self.reading.cut_point)(&buffer[..(nominal_start - from) as usize]);
        let end = if is_last {
            final_len(&buffer, self.reading)
        } else {
            (self.reading.cut_point)(&buffer)
        };
        RawBlock {
            text: Bytes::from_owner(buffer).slice(start..end.max(start)),
            stored_at: Some((self.file.clone(), from + start as u64)),
            end: is_last.then_some(End::Complete),
        }
    }
}

/// Anything else, read in order. A block is whatever one read brings, so a slow pipe holds nothing back.
pub struct StreamBlocks<'a> {
    decoded: Decoded<'a>,
    block_bytes: usize,
    reading: Reading,
    /// The start of a token that the last read ended in.
    carried: Vec<u8>,
    buffers: Pool<Vec<u8>>,
    /// Damage that a block reported. The run may have ended before it came to that block.
    damage: Option<String>,
}

impl<'a> StreamBlocks<'a> {
    pub(super) fn new(decoded: Decoded<'a>, block_bytes: usize, reading: Reading) -> Self {
        Self {
            decoded,
            block_bytes,
            reading,
            carried: Vec::new(),
            buffers: Pool::default(),
            damage: None,
        }
    }

    pub fn is_compressed(&self) -> bool {
        self.decoded.is_compressed
    }

    pub fn read(&mut self) -> RawBlock {
        let mut buffer = self.buffers.take();
        buffer.resize(CUT_WINDOW + self.block_bytes, 0);
        let carried = self.carried.len();
        buffer[..carried].copy_from_slice(&self.carried);
        let (filled, len, end) =
            match read_some(&mut self.decoded.text, &mut buffer[carried..][..self.block_bytes]) {
                Ok(0) => (carried, final_len(&self.carried, self.reading), Some(End::Complete)),
                Ok(read) => {
                    (carried + read, (self.reading.cut_point)(&buffer[..carried + read]), None)
                }
                // The carried token may be incomplete, so it is dropped.
                Err(error) => (0, 0, Some(End::Failed(error))),
            };
        if let Some(End::Failed(error)) = &end
            && Undecodable::caused(error)
        {
            self.damage = Some(error.to_string());
        }
        self.carried.clear();
        self.carried.extend_from_slice(&buffer[len..filled]);
        // A short block is copied out, or it would pin a whole buffer.
        let is_short = len < self.block_bytes / 4 * 3;
        let text = if is_short {
            Bytes::copy_from_slice(&buffer[..len])
        } else {
            Bytes::from_owner(buffer).slice(..len)
        };
        RawBlock { text, stored_at: None, end }
    }

    /// Damage can decode to nonsense well before a checksum exposes it; this reads on to find out.
    pub fn damage_ahead(&mut self, search: DamageSearch) -> Option<io::Error> {
        if let Some(damage) = self.damage.take() {
            return Some(undecodable(damage));
        }
        let limit = match search {
            _ if !self.is_compressed() => 0,
            DamageSearch::Nearby => DAMAGE_SEARCH_BYTES,
            DamageSearch::ToTheEnd => u64::MAX,
        };
        let error = io::copy(&mut (&mut self.decoded.text).take(limit), &mut io::sink()).err()?;
        Some(error).filter(Undecodable::caused)
    }
}
