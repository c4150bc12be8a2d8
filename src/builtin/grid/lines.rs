//! The strict line layout, checked 64 tokens at a time.

use crate::simd::numbers::LineEnds;

/// For each width, a bit at every multiple of it.
pub const EVERY_NTH: [u64; 65] = {
    let mut patterns = [1; 65];
    let mut width = 1;
    while width < 64 {
        let mut bit = width;
        while bit < 64 {
            patterns[width] |= 1 << bit;
            bit += width;
        }
        width += 1;
    }
    patterns
};

/// The first of `len` tokens from `start` that ends a line and should not, or the reverse, when
/// the first line should hold `first_width` tokens and every other `width`.
#[inline]
pub fn first_misplaced_line_end(
    line_ends: &LineEnds,
    start: usize,
    len: usize,
    first_width: usize,
    width: usize,
) -> Option<usize> {
    let pattern = EVERY_NTH[width.min(64)];
    let mut next_end = first_width - 1;
    let mut done = 0;
    loop {
        let expected = if next_end < 64 { pattern << next_end } else { 0 };
        let agreeing = (expected ^ line_ends.window(start + done)).trailing_zeros() as usize;
        if done + agreeing >= len {
            return None;
        } else if agreeing < 64 {
            return Some(done + agreeing);
        }
        next_end = expected.checked_ilog2().map_or(next_end, |last| last as usize + width) - 64;
        done += 64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Random;

    #[test]
    fn finds_the_one_flipped_bit_at_any_width_and_offset() {
        let random = &mut Random::new(1, 0);
        for width in (1..140).flat_map(|width| [width; 20]) {
            let start = random.below(130);
            let first_width = 1 + random.below(2);
            let len = random.below(500);
            let flipped = random.below(600);
            let mut line_ends = LineEnds::default();
            for _ in 0..start {
                line_ends.push(random.coin().into(), 1);
            }
            for index in 0..600 {
                let ends_line =
                    index + 1 >= first_width && (index + 1 - first_width).is_multiple_of(width);
                line_ends.push((ends_line != (index == flipped)).into(), 1);
            }
            let found = first_misplaced_line_end(&line_ends, start, len, first_width, width);
            assert_eq!(found, (flipped < len).then_some(flipped));
        }
    }
}
