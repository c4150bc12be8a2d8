//! A bitmap of where tokens end, with which many can be skipped by counting bits.

use super::lanes::{CHUNK, Chunk, Lanes};
use crate::base::Extent;

/// A bit for each byte of white space that follows a token's byte in the same text.
#[derive(Default)]
pub struct TokenEnds {
    words: Vec<u64>,
    count: u64,
}

impl TokenEnds {
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// How many ends there are after `offset`.
    #[inline(always)]
    pub fn count_after(&self, offset: usize) -> u64 {
        let index = offset / CHUNK;
        let Some(word) = self.words.get(index) else { return 0 };
        let in_word = u64::from((word >> (offset % CHUNK) >> 1).count_ones());
        if index < self.words.len() / 2 {
            self.count - ones(&self.words[..=index]) + in_word
        } else {
            in_word + ones(&self.words[index + 1..])
        }
    }

    /// The `wanted`-th end after `offset`, counted from 1. If there are too few: how many there are.
    #[inline(always)]
    pub fn nth_after(&self, offset: usize, wanted: u64) -> Result<usize, u64> {
        /// For fewer, counting all that is left would cost more than going a word at a time.
        const MANY: u64 = 512;
        if wanted >= MANY {
            let available = self.count_after(offset);
            if available < wanted {
                return Err(available);
            } else if available - wanted < wanted {
                return Ok(self.nth_from_last(available - wanted));
            }
        }
        let mut index = offset / CHUNK;
        let mut word = self.words.get(index).ok_or(0u64)? & !1 << (offset % CHUNK);
        let mut left = wanted;
        while u64::from(word.count_ones()) < left {
            left -= u64::from(word.count_ones());
            index += 1;
            word = *self.words.get(index).ok_or(wanted - left)?;
        }
        Ok(index * CHUNK + nth_bit(word, left - 1))
    }

    /// The `step`-th end, and every `step`-th after it.
    #[inline(always)]
    pub fn every_nth(&self, step: u64) -> impl Iterator<Item = usize> {
        let mut index = 0;
        let mut word = self.words.first().copied().unwrap_or(0);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let mut left = step;
                while u64::from(word.count_ones()) < left {
                    left -= u64::from(word.count_ones());
                    index += 1;
                    word = *self.words.get(index)?;
                }
                let bit = nth_bit(word, left - 1);
                word &= !1 << bit;
                Some(index * CHUNK + bit)
            },
        )
    }

    /// The end that has `later` others after it.
    #[inline(always)]
    fn nth_from_last(&self, mut later: u64) -> usize {
        let mut index = self.words.len() - 1;
        while u64::from(self.words[index].count_ones()) <= later {
            later -= u64::from(self.words[index].count_ones());
            index -= 1;
        }
        let word = self.words[index];
        index * CHUNK + nth_bit(word, u64::from(word.count_ones()) - 1 - later)
    }
}

#[inline(always)]
fn ones(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

#[inline(always)]
fn nth_bit(mut word: u64, lower_bits: u64) -> usize {
    for _ in 0..lower_bits {
        word &= word - 1;
    }
    word.trailing_zeros() as usize
}

/// What is carried from chunk to chunk.
#[derive(Default)]
struct ChunkTally {
    tokens: u64,
    line_ends: u64,
    non_ascii: u64,
    /// Just past the last chunk that has a line end.
    last_line_chunk: usize,
    ends_in_token: u64,
    ends_in_cr: u64,
}

impl ChunkTally {
    #[inline(always)]
    fn token_ends<L: Lanes>(&mut self, lanes: L, chunk: &Chunk, index: usize) -> u64 {
        let in_token = !lanes.spaces(chunk);
        let ends = !in_token & (in_token << 1 | self.ends_in_token);
        let crs = lanes.bytes_equal(chunk, b'\r');
        let line_ends = crs | lanes.bytes_equal(chunk, b'\n') & !(crs << 1 | self.ends_in_cr);
        self.tokens += u64::from(ends.count_ones());
        self.line_ends += u64::from(line_ends.count_ones());
        self.non_ascii |= lanes.non_ascii(chunk);
        self.last_line_chunk = if line_ends != 0 { index + 1 } else { self.last_line_chunk };
        self.ends_in_token = in_token >> 63;
        self.ends_in_cr = crs >> 63;
        ends
    }
}

#[inline(always)]
pub fn index<L: Lanes>(lanes: L, text: &[u8], ends: &mut TokenEnds) -> Extent {
    let (chunks, rest) = text.as_chunks::<CHUNK>();
    ends.words.resize(chunks.len() + 1, 0);
    let mut tally = ChunkTally::default();
    for (index, (chunk, word)) in chunks.iter().zip(&mut ends.words).enumerate() {
        *word = tally.token_ends(lanes, chunk, index);
    }
    // Padding with a token's byte adds no end.
    let mut last = [b'x'; CHUNK];
    last[..rest.len()].copy_from_slice(rest);
    ends.words[chunks.len()] = tally.token_ends(lanes, &last, chunks.len());
    ends.count = tally.tokens;
    if tally.non_ascii != 0 {
        return Extent::with_line_ends(text, tally.line_ends as usize);
    }
    // One byte further, for the LF of a CRLF that straddles two chunks.
    let lines = &text[..text.len().min(tally.last_line_chunk * CHUNK + 1)];
    let last_line_start = memchr::memrchr2(b'\n', b'\r', lines).map_or(0, |end| end + 1);
    Extent::with_last_line(text, tally.line_ends as usize, text.len() - last_line_start)
}
