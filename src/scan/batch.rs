//! The part of the fast path that all kernels share: reasoning on one bit a byte.
//!
//! A kernel first classifies a batch of text into bitmaps. They show whether the batch is plain
//! (short tokens between common separators) and where each token ends. The kernel then gathers the
//! bytes before each end and folds them into numbers.

use super::{Syntax, Tokens};

pub const CHUNK: usize = 64;
/// Small enough that a batch stays in the L1 cache between passes.
pub const MAX_CHUNKS: usize = 128;
/// How many slots past its last token a kernel may write. AVX-512 needs them all.
pub const SLACK: usize = 32;

pub type Chunk = [u8; CHUNK];

#[repr(C, align(64))]
pub struct Batch {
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

impl Batch {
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
    fn classify<const SIGNS: bool>(self, text: &[Chunk], batch: &mut Batch) -> Option<Classified>;

    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64;

    /// The bits of `bits` under `mask`, packed at the low end.
    fn select_bits(self, bits: u64, mask: u64) -> u64;

    /// Writes the tokens that end in the first `chunks` chunks, none longer than four bytes.
    /// `out` has a slot for each of them, and [`SLACK`] more.
    fn convert_narrow(self, batch: &mut Batch, chunks: usize, out: &mut [u32]);

    /// The same for tokens of up to eight bytes.
    fn convert_wide(self, batch: &mut Batch, chunks: usize, out: &mut [u32]);
}

/// The stretch of text that a kernel took.
pub struct Plain {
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
    batch: &mut Batch,
    tokens: &mut Tokens,
) -> Option<Plain> {
    let chunks = text.len();
    let classified = if syntax.signs {
        lanes.classify::<true>(text, batch).filter(|_| signs_stand_alone(batch, chunks))?
    } else {
        lanes.classify::<false>(text, batch)?
    };

    let mut over_four = 0;
    let mut over_eight = 0;
    let pairs = batch.token_bytes[1..=chunks].iter().zip(&batch.token_bytes);
    for (ends, (&here, &before)) in batch.ends.iter_mut().zip(pairs) {
        let two_in_a_row = here & earlier(here, before, 1);
        let two_before = before & before << 1;
        let four = two_in_a_row & earlier(two_in_a_row, two_before, 2);
        let five = four & earlier(here, before, 4);
        let four_before = two_before & two_before << 2;
        over_four |= five;
        over_eight |= five & earlier(four, four_before, 5);
        *ends = !here & earlier(here, before, 1);
    }
    if over_eight != 0 || syntax.strict && !record_strict_lines(lanes, text, batch, tokens) {
        return None;
    }

    let count = batch.ends[..chunks].iter().map(|ends| ends.count_ones() as usize).sum();
    let out = tokens.append(count, SLACK);
    if over_four == 0 {
        lanes.convert_narrow(batch, chunks, out);
    } else {
        lanes.convert_wide(batch, chunks, out);
    }
    let unfinished = batch.token_bytes[chunks].leading_ones() as usize;
    let lone_crs = if classified.has_cr { count_lone_crs(lanes, text) } else { 0 };
    Some(Plain { bytes: chunks * CHUNK - unfinished, line_ends: classified.line_feeds + lone_crs })
}

#[inline(always)]
fn signs_stand_alone(batch: &Batch, chunks: usize) -> bool {
    let mut glued = 0;
    let mut signs_before = 0;
    let pairs = batch.token_bytes[1..=chunks].iter().zip(&batch.token_bytes);
    for (&signs, (&here, &before)) in batch.sign_bytes.iter().zip(pairs) {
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
    batch: &Batch,
    tokens: &mut Tokens,
) -> bool {
    let mut line_feeds = [0; MAX_CHUNKS];
    let mut loose = 0;
    let mut first_zeros_before = 0;
    for (index, (chunk, feeds)) in text.iter().zip(&mut line_feeds).enumerate() {
        let before = batch.token_bytes[index];
        let here = batch.token_bytes[index + 1];
        *feeds = lanes.bytes_equal(chunk, b'\n');
        let separators = (*feeds | lanes.bytes_equal(chunk, b' ')) & batch.ends[index];
        let first_zeros = lanes.bytes_equal(chunk, b'0') & !earlier(here, before, 1);
        loose |= !(here | separators) | here & earlier(first_zeros, first_zeros_before, 1);
        first_zeros_before = first_zeros;
    }
    if loose == 0 {
        for (&feeds, &ends) in line_feeds[..text.len()].iter().zip(&batch.ends) {
            tokens.line_ends.push(lanes.select_bits(feeds, ends), ends.count_ones());
        }
    }
    loose == 0
}
