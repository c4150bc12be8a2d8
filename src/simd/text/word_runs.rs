//! Passing over a run of words that are all alike, such as the rows of a grid.

use std::ops::{Range, RangeInclusive};

use super::ascii_set::{AsciiSet, is_space};

/// What each word must be.
pub struct WordShape {
    /// It has no white space.
    pub chars: AsciiSet,
    pub lengths: RangeInclusive<usize>,
    /// The one byte between two words, or `None` for any white space.
    pub separator: Option<u8>,
}

/// Passes over up to `most` words from `start`. Gives how many, and where the last of them is.
#[inline(always)]
pub fn skip(
    text: &[u8],
    mut start: usize,
    shape: &WordShape,
    most: u64,
    run_length: impl Fn(&[u8]) -> usize,
) -> (u64, Range<usize>) {
    let mut count = 0;
    let mut last = start..start;
    while count < most {
        let end = start + run_length(&text[start..]);
        let Some(&after) = text.get(end) else { break };
        if end == start || !is_space(after) || !shape.lengths.contains(&(end - start)) {
            break;
        }
        count += 1;
        last = start..end;
        start = end + 1;
        match shape.separator {
            Some(separator) if separator != after => break,
            Some(_) => {}
            None => start += text[start..].iter().take_while(|&&byte| is_space(byte)).count(),
        }
    }
    (count, last)
}
