//! What the kernels share: the levels in memory, the checks around them, and the root's interface.

#![allow(unsafe_code)]

pub const DIGIT_BITS: u32 = 6;
const ROOT_BITS: u32 = 8;
/// A node's update for digit 0. Leaves count the digit itself too, so that they record every tile.
pub const ABOVE: u64 = !1;
pub const FROM: u64 = !0;
/// Tiles are range-checked and then inserted this many at a time, while they are in the L1 cache.
pub const STRIDE: usize = 512;

/// For each digit of the root: its own bit, and the bits above it.
#[repr(align(64))]
pub struct RootMasks(pub [[[u64; 4]; 2]; 256]);

pub static ROOT_MASKS: RootMasks = {
    let mut masks = [[[0; 4]; 2]; 256];
    let mut digit = 0;
    while digit < 256 {
        let mut word = digit / 64;
        masks[digit][0][word] = 1 << (digit % 64);
        masks[digit][1][word] = ABOVE << (digit % 64);
        while word < 3 {
            word += 1;
            masks[digit][1][word] = u64::MAX;
        }
        digit += 1;
    }
    RootMasks(masks)
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Parity {
    /// Whether the inversions are odd, the blank aside.
    pub is_odd: bool,
    pub blank_cell: usize,
}

impl Parity {
    #[inline(always)]
    fn from_ascents(cells: usize, ascents: u64, blank_cell: usize) -> Self {
        // Of all pairs, those that do not ascend are inversions; the blank, as 0, is in one with each tile before it.
        let pairs = cells / 2;
        Self { is_odd: (pairs ^ ascents as usize ^ blank_cell) & 1 == 1, blank_cell }
    }
}

/// The parity of a board of up to 64 cells, whose tree is a single leaf.
#[inline(always)]
pub fn in_one_word(tiles: &[u32]) -> Option<Parity> {
    let mut leaf = 0u64;
    let mut ascents = 0;
    let mut all_bits = 0;
    let mut blank_cell = 0;
    for (cell, &tile) in tiles.iter().enumerate() {
        ascents ^= leaf.wrapping_shr(tile);
        leaf ^= FROM.wrapping_shl(tile);
        all_bits |= tile;
        blank_cell = if tile == 0 { cell } else { blank_cell };
    }
    (all_bits < 64 && holds_first(leaf, tiles.len()))
        .then(|| Parity::from_ascents(tiles.len(), ascents, blank_cell))
}

/// Whether a leaf has seen each of its first `count` digits, 1 to 64, an odd number of times, and no other.
#[inline(always)]
fn holds_first(leaf: u64, count: usize) -> bool {
    leaf ^ leaf << 1 == u64::MAX >> (64 - count)
}

/// The top of the tree, and the loop that feeds it and the `LEVELS` levels in memory below it.
pub trait Root {
    /// Adds tiles to `levels`, which starts with the leaves, and to the root.
    ///
    /// # Safety
    ///
    /// Each level must have a node for every one of `tiles`, and the bits of a tile that are above
    /// the levels must fit the root.
    unsafe fn insert<const LEVELS: usize>(
        &mut self,
        tiles: &[u32],
        levels: &mut [&mut [u64]; LEVELS],
    );

    /// In its lowest bit, the parity of the ascending pairs so far.
    fn ascents(&self) -> u64;
}

/// The parity of a board of any size, on as few levels as will do.
#[inline(always)]
pub fn with_root<R: Root>(
    root: R,
    nodes: &mut Vec<u64>,
    cells: usize,
    parts: &[&[u32]],
) -> Option<Parity> {
    let tile_bits = usize::BITS - (cells - 1).leading_zeros();
    match tile_bits.saturating_sub(ROOT_BITS).div_ceil(DIGIT_BITS) {
        0 | 1 => with_levels::<R, 1>(root, nodes, cells, parts),
        2 => with_levels::<R, 2>(root, nodes, cells, parts),
        3 => with_levels::<R, 3>(root, nodes, cells, parts),
        _ => with_levels::<R, 4>(root, nodes, cells, parts),
    }
}

#[inline(always)]
fn with_levels<R: Root, const LEVELS: usize>(
    mut root: R,
    nodes: &mut Vec<u64>,
    cells: usize,
    parts: &[&[u32]],
) -> Option<Parity> {
    let widths: [usize; LEVELS] =
        std::array::from_fn(|level| ((cells - 1) >> (DIGIT_BITS * (level as u32 + 1))) + 1);
    nodes.clear();
    nodes.resize(widths.iter().sum(), 0);
    let mut rest = nodes.as_mut_slice();
    let mut levels = widths.map(|width| rest.split_off_mut(..width).unwrap_or_default());

    let mut blank_cell = 0;
    let mut passed = 0;
    for part in parts {
        for tiles in part.chunks(STRIDE) {
            // Plain loops, since a closure would not be compiled with the kernel's instructions.
            // Each sign bit is set by a tile that is too large, or is the blank.
            let mut too_large = 0;
            let mut blank = 0;
            for &tile in tiles {
                too_large |= tile | (cells as u32 - 1).wrapping_sub(tile);
                blank |= tile.wrapping_sub(1);
            }
            if too_large >> 31 == 1 {
                return None;
            } else if blank >> 31 == 1 {
                // A sum of the zeros' places vectorises where a search would not; a second zero fails below.
                let mut sum = 0u32;
                for (at, &tile) in tiles.iter().enumerate() {
                    sum += if tile == 0 { at as u32 } else { 0 };
                }
                blank_cell = passed + sum as usize;
            }
            // SAFETY: every tile is below `cells`, which the levels' widths follow from. `with_root`
            // chose enough levels to leave the root no more than its bits.
            unsafe { root.insert(tiles, &mut levels) };
            passed += tiles.len();
        }
    }
    let (&last, full) = levels[0].split_last()?;
    let mut is_permutation = holds_first(last, cells - 64 * full.len());
    for &leaf in full {
        is_permutation &= holds_first(leaf, 64);
    }
    is_permutation.then(|| Parity::from_ascents(cells, root.ascents(), blank_cell))
}
