//! Taking in one line, in bounded memory whatever its length.

use crate::simd::text::is_space;

/// A line is kept up to here. Counts and tags come early in their lines.
const KEPT_LINE_BYTES: usize = 1024;
pub const KEPT_TOKEN_BYTES: usize = 200;
/// So much is kept of a line's end, where an ending may stand.
const KEPT_END_BYTES: usize = 32;

/// The line that is being read.
#[derive(Default)]
pub struct OpenLine {
    /// Its first tokens, each cut short if need be, with one space after each.
    pub start: Vec<u8>,
    /// Where the last of those starts.
    token_start: usize,
    /// Its last bytes but blanks, once `start` is full.
    pub end: Vec<u8>,
    pub tokens: u64,
    pub is_in_token: bool,
}

impl OpenLine {
    pub fn add(&mut self, mut piece: &[u8]) {
        while !piece.is_empty() && self.start.len() < KEPT_LINE_BYTES {
            let len = piece.iter().position(|&byte| is_space(byte)).unwrap_or(piece.len());
            if len > 0 && !self.is_in_token {
                self.tokens += 1;
                self.token_start = self.start.len();
            }
            let room = (self.token_start + KEPT_TOKEN_BYTES).saturating_sub(self.start.len());
            self.start.extend_from_slice(&piece[..len.min(room)]);
            if len < piece.len() && (len > 0 || self.is_in_token) {
                self.start.push(b' ');
            }
            self.is_in_token = len == piece.len();
            piece = &piece[piece.len().min(len + 1)..];
        }
        if !piece.is_empty() {
            self.pass_over(piece);
        }
    }

    fn pass_over(&mut self, piece: &[u8]) {
        self.tokens += u64::from(!self.is_in_token && !is_space(piece[0])) + later_tokens(piece);
        self.is_in_token = !is_space(piece[piece.len() - 1]);
        let filled = piece.trim_ascii_end();
        self.end.extend_from_slice(&filled[filled.len().saturating_sub(KEPT_END_BYTES)..]);
        if !self.is_in_token && self.end.last() != Some(&b' ') {
            self.end.push(b' ');
        }
        self.end.drain(..self.end.len().saturating_sub(KEPT_END_BYTES));
    }
}

/// How many tokens start after the first byte. Small sums let the compiler use vectors.
pub fn later_tokens(text: &[u8]) -> u64 {
    let count = |(before, after): (&[u8], &[u8])| {
        let pairs = before.iter().zip(after);
        pairs.map(|(&before, &byte)| u8::from(is_space(before) & !is_space(byte))).sum::<u8>()
    };
    text.chunks(256).zip(text[1..].chunks(256)).map(|pair| u64::from(count(pair))).sum()
}
