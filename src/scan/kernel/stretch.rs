//! The part of the fast path that all kernels share: reasoning on one bit a byte.
//!
//! A kernel first classifies a stretch of text into bitmaps. They show whether the stretch is plain
//! (short tokens between common separators) and where each token ends. The kernel then gathers the
//! bytes before each end and folds them into numbers.

#![allow(unsafe_code)]

use crate::scan::lexer::Syntax;
use crate::scan::tokens::Tokens;

pub const CHUNK: usize = 64;
/// Small enough that a stretch stays in the L1 cache between passes.
pub const MAX_CHUNKS: usize = 128;
/// How many slots past its last token a kernel may write. AVX-512 needs them all.
pub const SLACK: usize = 32;

pub type Chunk = [u8; CHUNK];

/// What the passes over one stretch hand to each other.
#[repr(C, align(64))]
pub struct Workspace {
    /// The text in the kernel's own code, after one chunk that stands for "before the text".
    pub cells: [Chunk; 1 + MAX_CHUNKS],
    /// Bytes that belong to a token, after one word of zeros.
    pub token_bytes: [u64; 1 + MAX_CHUNKS],
    pub sign_bytes: [u64; MAX_CHUNKS],
    /// The first byte after each token.
    pub ends: [u64; MAX_CHUNKS],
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
            #[cfg(target_arch = "x86_64")]
            gathered: [0; _],
        })
    }
}

pub struct Classified {
    pub line_feeds: usize,
    pub has_cr: bool,
}

pub trait Lanes: Copy {
    /// Fills `cells`, `token_bytes` and, with `SIGNS`, `sign_bytes`. Gives `None` if any byte is not
    /// a digit, a sign, a space, a tab, a CR, an LF, a comma or a semicolon.
    fn classify<const SIGNS: bool>(
        self,
        text: &[Chunk],
        workspace: &mut Workspace,
    ) -> Option<Classified>;

    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64;

    /// The bits of `bits` under `mask`, packed at the low end.
    fn select_bits(self, bits: u64, mask: u64) -> u64;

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
pub struct Taken {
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
pub fn scan<L: Lanes>(
    lanes: L,
    text: &[Chunk],
    syntax: Syntax,
    workspace: &mut Workspace,
    tokens: &mut Tokens,
) -> Option<Taken> {
    let chunks = text.len();
    let classified = if syntax.signs {
        lanes.classify::<true>(text, workspace).filter(|_| signs_stand_alone(workspace, chunks))?
    } else {
        lanes.classify::<false>(text, workspace)?
    };

    let mut over_four = 0;
    let mut over_eight = 0;
    let pairs = workspace.token_bytes[1..=chunks].iter().zip(&workspace.token_bytes);
    for (ends, (&here, &before)) in workspace.ends.iter_mut().zip(pairs) {
        let two_in_a_row = here & earlier(here, before, 1);
        let two_before = before & before << 1;
        let four = two_in_a_row & earlier(two_in_a_row, two_before, 2);
        let five = four & earlier(here, before, 4);
        let four_before = two_before & two_before << 2;
        over_four |= five;
        over_eight |= five & earlier(four, four_before, 5);
        *ends = !here & earlier(here, before, 1);
    }
    if over_eight != 0 || syntax.strict && !record_strict_lines(lanes, text, workspace, tokens) {
        return None;
    }

    let count = workspace.ends[..chunks].iter().map(|ends| ends.count_ones() as usize).sum();
    let out = tokens.append(count, SLACK);
    // SAFETY: `out` has a slot for each end and `SLACK` more. An end is a separator that follows a
    // token's byte, so no two ends touch.
    unsafe {
        if over_four == 0 {
            lanes.convert_narrow(workspace, chunks, out);
        } else {
            lanes.convert_wide(workspace, chunks, out);
        }
    }
    let unfinished = workspace.token_bytes[chunks].leading_ones() as usize;
    let lone_crs = if classified.has_cr { count_lone_crs(lanes, text) } else { 0 };
    Some(Taken { bytes: chunks * CHUNK - unfinished, line_ends: classified.line_feeds + lone_crs })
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
fn count_lone_crs<L: Lanes>(lanes: L, text: &[Chunk]) -> usize {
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
fn record_strict_lines<L: Lanes>(
    lanes: L,
    text: &[Chunk],
    workspace: &Workspace,
    tokens: &mut Tokens,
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
