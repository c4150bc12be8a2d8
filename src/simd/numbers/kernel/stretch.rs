//! The part of the fast path that all kernels share: reasoning on one bit a byte.
//!
//! A kernel first classifies a stretch of text into bitmaps. They show whether the stretch is plain
//! (short tokens between common separators) and where each token ends. The kernel then gathers the
//! bytes before each end and folds them into numbers.

#![allow(unsafe_code)]

use super::select::select_spaced_bits;
use crate::simd::numbers::lexer::{MAX_TOKEN_BYTES, Syntax};
use crate::simd::numbers::tokens::BlockTokens;

pub const CHUNK: usize = 64;
/// Small enough that a stretch stays in the L1 cache between passes.
pub const MAX_CHUNKS: usize = 128;
/// How many slots past its last token a kernel may write. AVX-512 needs them all.
pub const SLACK: usize = 32;

pub type TextChunk = [u8; CHUNK];

/// What the passes over one stretch hand to each other.
#[repr(C, align(64))]
pub struct Workspace {
    /// The text in the kernel's own code, after one chunk that stands for "before the text".
    pub cells: [TextChunk; 1 + MAX_CHUNKS],
    /// Bytes that belong to a token, after one word of zeros.
    pub token_bytes: [u64; 1 + MAX_CHUNKS],
    pub sign_bytes: [u64; MAX_CHUNKS],
    /// The first byte after each token.
    pub ends: [u64; MAX_CHUNKS],
    /// Bytes that have eight more of their token before them.
    ninth_bytes: [u64; MAX_CHUNKS],
    /// The eight cells before each end, while they wait to be folded.
    #[cfg(target_arch = "x86_64")]
    pub gathered: [u64; MAX_CHUNKS * CHUNK / 2 + SLACK],
}

impl Workspace {
    pub fn new() -> Box<Self> {
        Box::new(Self {
            cells: [[0; CHUNK]; _],
            token_bytes: [0; _],
            sign_bytes: [0; _],
            ends: [0; _],
            ninth_bytes: [0; _],
            #[cfg(target_arch = "x86_64")]
            gathered: [0; _],
        })
    }
}

pub struct Classified {
    pub line_feeds: usize,
    pub has_cr: bool,
}

pub trait ScanLanes: Copy {
    /// Fills `cells`, `token_bytes` and, with `SIGNS`, `sign_bytes`. Gives `None` if any byte is not
    /// a digit, a sign, a space, a tab, a CR, an LF, a comma or a semicolon.
    fn classify<const SIGNS: bool>(
        self,
        text: &[TextChunk],
        workspace: &mut Workspace,
    ) -> Option<Classified>;

    fn bytes_equal(self, chunk: &TextChunk, byte: u8) -> u64;

    /// The bits of `bits` under `mask`, packed at the low end. No two bits of `mask` touch.
    #[inline(always)]
    fn select_bits(self, bits: u64, mask: u64) -> u64 {
        select_spaced_bits(bits, mask)
    }

    /// Writes the tokens that end in the first `chunks` chunks, none longer than four bytes.
    ///
    /// # Safety
    ///
    /// `out` must have a slot for each bit in those chunks' `ends`, and [`SLACK`] more.
    unsafe fn convert_narrow(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]);

    /// The same for longer tokens, of which the last eight bytes are read.
    ///
    /// # Safety
    ///
    /// `out` must be as for [`convert_narrow`](Self::convert_narrow), and at most half of each
    /// chunk's bits may be set in `ends`.
    unsafe fn convert_wide(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]);
}

/// The stretch of text that a kernel took.
pub struct TakenText {
    pub bytes: usize,
    pub line_ends: usize,
}

/// Each byte's bit replaced by that of the byte `distance` before it.
#[inline(always)]
fn earlier(bits: u64, previous_word: u64, distance: u32) -> u64 {
    bits << distance | previous_word >> (64 - distance)
}

/// Appends the tokens of `text` but for an unfinished last one, or gives `None` and appends nothing.
#[inline(always)]
pub fn scan<L: ScanLanes>(
    lanes: L,
    text: &[TextChunk],
    syntax: Syntax,
    workspace: &mut Workspace,
    tokens: &mut BlockTokens,
) -> Option<TakenText> {
    let chunks = text.len();
    let classified = if syntax.signs {
        lanes.classify::<true>(text, workspace).filter(|_| signs_stand_alone(workspace, chunks))?
    } else {
        lanes.classify::<false>(text, workspace)?
    };

    let longest = find_ends(workspace, chunks);
    if longest == Longest::OverEight && !long_tokens_are_padded(lanes, text, workspace) {
        return None;
    }
    if syntax.strict && !record_strict_lines(lanes, text, workspace, tokens) {
        return None;
    }

    let count = workspace.ends[..chunks].iter().map(|ends| ends.count_ones() as usize).sum();
    let out = tokens.append(count, SLACK);
    // SAFETY: `out` has a slot for each end and `SLACK` more. An end is a separator that follows a
    // token's byte, so no two ends touch.
    unsafe {
        if longest == Longest::UpToFour {
            lanes.convert_narrow(workspace, chunks, out);
        } else {
            lanes.convert_wide(workspace, chunks, out);
        }
    }
    let unfinished = workspace.token_bytes[chunks].leading_ones() as usize;
    let lone_crs = if classified.has_cr { count_lone_crs(lanes, text) } else { 0 };
    Some(TakenText {
        bytes: chunks * CHUNK - unfinished,
        line_ends: classified.line_feeds + lone_crs,
    })
}

/// The bytes in a stretch's longest token.
#[derive(Clone, Copy, PartialEq)]
enum Longest {
    UpToFour,
    UpToEight,
    OverEight,
}

/// Fills `ends` and `ninth_bytes`.
#[inline(always)]
fn find_ends(workspace: &mut Workspace, chunks: usize) -> Longest {
    let mut any_fifth = 0;
    let mut any_ninth = 0;
    let pairs = workspace.token_bytes[1..=chunks].iter().zip(&workspace.token_bytes);
    let results = workspace.ends.iter_mut().zip(&mut workspace.ninth_bytes);
    for ((ends, ninth_bytes), (&here, &before)) in results.zip(pairs) {
        // Each of these marks the bytes that end a run of so many token bytes.
        let two = here & earlier(here, before, 1);
        let two_before = before & before << 1;
        let four = two & earlier(two, two_before, 2);
        let four_before = two_before & two_before << 2;
        let five = four & earlier(here, before, 4);
        *ninth_bytes = five & earlier(four, four_before, 5);
        *ends = !here & earlier(here, before, 1);
        any_fifth |= five;
        any_ninth |= *ninth_bytes;
    }
    match (any_fifth, any_ninth) {
        (0, _) => Longest::UpToFour,
        (_, 0) => Longest::UpToEight,
        _ => Longest::OverEight,
    }
}

/// Whether each token of over eight bytes is of a legal length and has only zeros before its last
/// eight, which then give its value. No tile, move or orb needs a ninth digit.
#[inline(always)]
fn long_tokens_are_padded<L: ScanLanes>(
    lanes: L,
    text: &[TextChunk],
    workspace: &Workspace,
) -> bool {
    for (index, &ninth_bytes) in workspace.ninth_bytes[..text.len()].iter().enumerate() {
        if ninth_bytes == 0 {
            continue;
        }
        let zeros = lanes.bytes_equal(&text[index], b'0');
        let zeros_before = if index == 0 { 0 } else { lanes.bytes_equal(&text[index - 1], b'0') };
        let here = workspace.token_bytes[index + 1];
        let straddling_len = workspace.token_bytes[index].leading_ones() + here.trailing_ones();
        // Of a stretch that is one unfinished token, nothing would be taken.
        if ninth_bytes & !earlier(zeros, zeros_before, 8) != 0
            || straddling_len as usize > MAX_TOKEN_BYTES
            || here == u64::MAX && text.len() == 1
        {
            return false;
        }
    }
    true
}

#[inline(always)]
fn signs_stand_alone(workspace: &Workspace, chunks: usize) -> bool {
    let mut glued = 0;
    let mut signs_before = 0;
    let pairs = workspace.token_bytes[1..=chunks].iter().zip(&workspace.token_bytes);
    for (&signs, (&here, &before)) in workspace.sign_bytes.iter().zip(pairs) {
        glued |= signs & earlier(here, before, 1) | here & earlier(signs, signs_before, 1);
        signs_before = signs;
    }
    glued == 0
}

#[inline(always)]
fn count_lone_crs<L: ScanLanes>(lanes: L, text: &[TextChunk]) -> usize {
    let mut lone = 0;
    let mut feeds_after = 0;
    for chunk in text.iter().rev() {
        let feeds = lanes.bytes_equal(chunk, b'\n');
        lone += (lanes.bytes_equal(chunk, b'\r') & !(feeds >> 1 | feeds_after << 63)).count_ones();
        feeds_after = feeds;
    }
    lone as usize
}

/// If the text is in strict form, notes which of its tokens end a line.
#[inline(always)]
fn record_strict_lines<L: ScanLanes>(
    lanes: L,
    text: &[TextChunk],
    workspace: &Workspace,
    tokens: &mut BlockTokens,
) -> bool {
    let mut line_feeds = [0; MAX_CHUNKS];
    let mut loose = 0;
    let mut first_zeros_before = 0;
    for (index, (chunk, feeds)) in text.iter().zip(&mut line_feeds).enumerate() {
        let before = workspace.token_bytes[index];
        let here = workspace.token_bytes[index + 1];
        *feeds = lanes.bytes_equal(chunk, b'\n');
        let separators = (*feeds | lanes.bytes_equal(chunk, b' ')) & workspace.ends[index];
        let first_zeros = lanes.bytes_equal(chunk, b'0') & !earlier(here, before, 1);
        loose |= !(here | separators) | here & earlier(first_zeros, first_zeros_before, 1);
        first_zeros_before = first_zeros;
    }
    if loose == 0 {
        for (&feeds, &ends) in line_feeds[..text.len()].iter().zip(&workspace.ends) {
            tokens.line_ends.push(lanes.select_bits(feeds, ends), ends.count_ones());
        }
    }
    loose == 0
}
