//! The kernel for any CPU: eight bytes at a time in a 64-bit word.

use crate::scan::batch::{Batch, CHUNK, Chunk, Classified, Lanes, SLACK};
use crate::scan::{MINUS, PLUS};

const SEPARATOR: u8 = 0x80;
const SIGN: u8 = 0x40;
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

#[derive(Clone, Copy)]
pub struct Words;

/// Bit `bit` of each of the chunk's bytes.
#[inline(always)]
fn bit_plane(chunk: &Chunk, bit: u32) -> u64 {
    let (words, _) = chunk.as_chunks::<8>();
    let packed = std::array::from_fn(|index| {
        let bits = u64::from_le_bytes(words[index]) >> bit & HIGH_BITS >> 7;
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    });
    u64::from_le_bytes(packed)
}

/// Copies the `WIDTH` cells before each end to `out`, the last cell first.
#[inline(always)]
fn gather<const WIDTH: usize, T>(
    cells: &[Chunk],
    ends: &[u64],
    out: &mut [T],
    word: fn([u8; WIDTH]) -> T,
) {
    let mut count = 0;
    for (pair, &ends) in cells.as_flattened().windows(2 * CHUNK).step_by(CHUNK).zip(ends) {
        let (mut left, mut slot) = (ends, count);
        count += ends.count_ones() as usize;
        // Whole groups keep the loop's length predictable; the excess lands in the slack.
        while slot < count {
            for target in &mut out[slot..slot + 6] {
                let end = CHUNK + left.trailing_zeros() as usize;
                *target = word(std::array::from_fn(|index| pair[end - WIDTH + index]));
                left &= left.wrapping_sub(1);
            }
            slot += 6;
        }
    }
}

/// The cells below the first separator.
#[inline(always)]
fn token_cells(cells: u64) -> u64 {
    cells & (cells & HIGH_BITS).wrapping_sub(1) & !HIGH_BITS
}

#[inline(always)]
fn fold_four(cells: u32) -> u32 {
    let pairs = (cells & 0x00ff_00ff) + (cells >> 8 & 0x00ff_00ff) * 10;
    match cells as u8 {
        SIGN => PLUS,
        cell if cell > SIGN => MINUS,
        _ => (pairs & 0xffff) + (pairs >> 16) * 100,
    }
}

impl Lanes for Words {
    #[inline(always)]
    fn classify<const SIGNS: bool>(self, text: &[Chunk], batch: &mut Batch) -> Option<Classified> {
        // Tallies kept for each byte position leave the inner loop free of branches and carries.
        let (mut odd, mut line_feeds, mut crs) = ([0u8; CHUNK], [0u8; CHUNK], [0u8; CHUNK]);
        batch.cells[0] = [SEPARATOR; CHUNK];
        for (chunk, cells) in text.iter().zip(&mut batch.cells[1..]) {
            for (at, &byte) in chunk.iter().enumerate() {
                let is = |other: u8| u8::from(byte == other).wrapping_neg();
                let digit = u8::from(byte.is_ascii_digit()).wrapping_neg();
                let sign = if SIGNS { is(b'+') | is(b'-') } else { 0 };
                let separator = is(b' ') | is(b'\n') | is(b'\r') | is(b'\t') | is(b',') | is(b';');
                cells[at] = digit & byte & 0x0f | sign & (SIGN | byte & 4) | separator & SEPARATOR;
                odd[at] |= !(digit | sign | separator);
                line_feeds[at] = line_feeds[at].wrapping_sub(is(b'\n'));
                crs[at] |= is(b'\r');
            }
        }
        for (index, cells) in batch.cells[1..=text.len()].iter().enumerate() {
            batch.token_bytes[index + 1] = !bit_plane(cells, SEPARATOR.ilog2());
            if SIGNS {
                batch.sign_bytes[index] = bit_plane(cells, SIGN.ilog2());
            }
        }
        (odd == [0; CHUNK]).then(|| Classified {
            line_feeds: line_feeds.iter().map(|&count| usize::from(count)).sum(),
            has_cr: crs != [0; CHUNK],
        })
    }

    #[inline(always)]
    fn bytes_equal(self, chunk: &Chunk, byte: u8) -> u64 {
        bit_plane(&std::array::from_fn(|at| u8::from(chunk[at] == byte)), 0)
    }

    #[inline(always)]
    fn select_bits(self, bits: u64, mask: u64) -> u64 {
        let (mut left, mut packed) = (bits & mask, 0);
        while left != 0 {
            packed |= 1 << (mask & !left & (left - 1)).count_ones();
            left &= left - 1;
        }
        packed
    }

    #[inline(always)]
    fn convert_narrow(self, batch: &mut Batch, chunks: usize, out: &mut [u32]) {
        gather(&batch.cells, &batch.ends[..chunks], out, u32::from_be_bytes);
        for slot in out {
            let separators = *slot & HIGH_BITS as u32;
            *slot = fold_four(*slot & separators.wrapping_sub(1) & !HIGH_BITS as u32);
        }
    }

    #[inline(always)]
    fn convert_wide(self, batch: &mut Batch, chunks: usize, out: &mut [u32]) {
        gather(&batch.cells, &batch.ends[..chunks], &mut batch.gathered, u64::from_be_bytes);
        let count = out.len() - SLACK;
        for (slot, &cells) in out[..count].iter_mut().zip(&batch.gathered) {
            let cells = token_cells(cells);
            *slot = fold_four(cells as u32) + fold_four((cells >> 32) as u32) * 10_000;
        }
    }
}
