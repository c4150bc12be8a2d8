//! Passing over the middle of a very long list, to see where it ends and what follows.
//!
//! Whole pieces of text are passed over if they have just as many tokens as that many more lines of
//! the list would. Counting those is far quicker than reading them.

use memchr::memrchr2;

use super::Sample;
use super::open_line::later_tokens;
use crate::base::count_line_ends;

/// A sample with more changes of width has shown its layout already.
const MAX_CHANGES: usize = 32;
/// The last lines of a buffer are read, since they may be the last of the input.
const HELD_BACK_LINES: usize = 3;
/// So many first lines may count the list.
const HEAD_LINES: usize = 2;
const HEAD_COLUMNS: usize = 8;
/// The lines that are this near to where a count ends are read.
const NEAR_LINES: usize = 8;

pub struct Skimmer {
    piece_bytes: usize,
    /// The numbers in the first lines. If one counts the list, a line with the next count may follow
    /// it, and look just like the list's own.
    counts: Vec<usize>,
    /// Up to this much of the input, the lines are known to need reading.
    reads_up_to: usize,
}

impl Skimmer {
    /// Whether the sample is nearly all long runs of one width.
    pub fn suits(sample: &Sample) -> bool {
        sample.changes_in(0..sample.len()) <= MAX_CHANGES
    }

    pub fn new(sample: &Sample, piece_bytes: usize) -> Self {
        let counts_in =
            |line| (0..HEAD_COLUMNS).filter_map(move |column| sample.count_at(line, column));
        let counts = (0..HEAD_LINES).flat_map(counts_in).map(|count| count as usize).collect();
        Self { piece_bytes, counts, reads_up_to: 0 }
    }

    /// Passes over the start of `buffer`, which is the end of the sample's last line, and gives how many
    /// bytes and line ends that took. `None` if the next line must be read.
    pub fn skim(&mut self, sample: &mut Sample, buffer: &[u8]) -> Option<(usize, usize)> {
        if sample.read_bytes < self.reads_up_to {
            return None;
        }
        let skimmable =
            (0..HELD_BACK_LINES).fold(buffer.trim_ascii_end(), |text, _| less_a_line(text));
        let piece = match skimmable.get(..self.piece_bytes) {
            Some(start) => less_a_line(start).trim_ascii_end(),
            None => skimmable.trim_ascii_end(),
        };
        let last = sample.len() - 1;
        let (width, spacing) = (sample.width(last), sample.blanks_before(last) + 1);
        let line_ends = count_line_ends(piece);
        let lines = line_ends / spacing;
        let near = sample.len().saturating_sub(NEAR_LINES)..sample.len() + lines + NEAR_LINES;
        let has_an_end = self.counts.iter().any(|count| near.contains(count));
        let is_even =
            || lines * spacing == line_ends && later_tokens(piece) == (lines * width) as u64;
        if lines == 0 || has_an_end || !is_even() {
            self.reads_up_to = sample.read_bytes + piece.len();
            return None;
        }
        sample.add_to_gap(lines, width, spacing);
        Some((piece.len(), line_ends))
    }
}

/// Up to its last line end, which is left out.
fn less_a_line(text: &[u8]) -> &[u8] {
    let before = &text[..memrchr2(b'\n', b'\r', text).unwrap_or(0)];
    before.strip_suffix(b"\r").unwrap_or(before)
}
