//! The kernel for any CPU: eight bytes at a time in a 64-bit word.

#![allow(unsafe_code)] // Only to implement the trait: nothing here is unchecked.

use super::stretch::{CHUNK, Classified, ScanLanes, TextChunk, Workspace};
use crate::simd::numbers::tokens::{MINUS, PLUS};

const SEPARATOR: u8 = 0x80;
const SIGN: u8 = 0x40;
const HIGH_BITS: u64 = 0x8080_8080_8080_8080;

#[derive(Clone, Copy)]
pub struct WordLanes;

/// Bit `bit` of each of the chunk's bytes.
#[inline(always)]
fn bit_plane(chunk: &TextChunk, bit: u32) -> u64 {
    let (words, _) = chunk.as_chunks::<8>();
    let packed = std::array::from_fn(|index| {
        let bits = u64::from_le_bytes(words[index]) >> bit & HIGH_BITS >> 7;
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    });
    u64::from_le_bytes(packed)
}

/// Writes `fold` of the cells of each token, which it gets last cell lowest.
#[inline(always)]
fn convert(workspace: &Workspace, chunks: usize, out: &mut [u32], fold: impl Fn(u64) -> u32) {
    let mut slots = out.iter_mut();
    let chunk_pairs = workspace.cells.as_flattened().windows(2 * CHUNK).step_by(CHUNK);
    for (pair, &ends) in chunk_pairs.zip(&workspace.ends[..chunks]) {
        let mut left = ends;
        while left != 0
            && let Some(slot) = slots.next()
        {
            let end = CHUNK + left.trailing_zeros() as usize;
            let cells = u64::from_be_bytes(std::array::from_fn(|index| pair[end - 8 + index]));
            // All above the first separator is another token's.
            *slot = fold(cells & (cells & HIGH_BITS).wrapping_sub(1) & !HIGH_BITS);
            left &= left - 1;
        }
    }
}

/// Adds each lane of `bits` bits, times `weight`, to its lower neighbour, and keeps the sums under `mask`.
#[inline(always)]
fn fold_lanes(lanes: u64, bits: u32, weight: u64, mask: u64) -> u64 {
    lanes.wrapping_mul((1 << bits) + weight) >> bits & mask
}

#[inline(always)]
fn fold_eight(cells: u64) -> u64 {
    let pairs = fold_lanes(cells, 8, 10, 0x00ff_00ff_00ff_00ff);
    fold_lanes(fold_lanes(pairs, 16, 100, 0x0000_ffff_0000_ffff), 32, 10_000, u64::MAX)
}

#[inline(always)]
fn sign_or(last_cells: u32, number: u32) -> u32 {
    let sign = if last_cells == u32::from(SIGN) { PLUS } else { MINUS };
    std::hint::select_unpredictable(last_cells & u32::from(SIGN) != 0, sign, number)
}

impl ScanLanes for WordLanes {
    #[inline(always)]
    fn classify<const SIGNS: bool>(
        self,
        text: &[TextChunk],
        workspace: &mut Workspace,
    ) -> Option<Classified> {
        // Tallies kept for each byte position leave the inner loop free of branches and carries.
        let mut odd = [0u8; CHUNK];
        let mut line_feeds = [0u8; CHUNK];
        let mut crs = [0u8; CHUNK];
        workspace.cells[0] = [SEPARATOR; CHUNK];
        for (chunk, cells) in text.iter().zip(&mut workspace.cells[1..]) {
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
        for (index, cells) in workspace.cells[1..=text.len()].iter().enumerate() {
            workspace.token_bytes[index + 1] = !bit_plane(cells, SEPARATOR.ilog2());
            if SIGNS {
                workspace.sign_bytes[index] = bit_plane(cells, SIGN.ilog2());
            }
        }
        (odd == [0; CHUNK]).then(|| Classified {
            line_feeds: line_feeds.iter().map(|&count| usize::from(count)).sum(),
            has_cr: crs != [0; CHUNK],
        })
    }

    #[inline(always)]
    fn bytes_equal(self, chunk: &TextChunk, byte: u8) -> u64 {
        bit_plane(&std::array::from_fn(|at| u8::from(chunk[at] == byte)), 0)
    }

    #[inline(always)]
    unsafe fn convert_narrow(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
        convert(workspace, chunks, out, |cells| cells as u32);
        // Four digits fit a slot, so they are folded there in a loop that the compiler vectorises.
        for slot in out {
            let pairs = (*slot & 0x00ff_00ff) + (*slot >> 8 & 0x00ff_00ff) * 10;
            *slot = sign_or(*slot, (pairs & 0xffff) + (pairs >> 16) * 100);
        }
    }

    #[inline(always)]
    unsafe fn convert_wide(self, workspace: &mut Workspace, chunks: usize, out: &mut [u32]) {
        convert(workspace, chunks, out, |cells| sign_or(cells as u32, fold_eight(cells) as u32));
    }
}
