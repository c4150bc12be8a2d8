//! Which bit of a pattern's word each square has.

pub const MAX_SIDE: u32 = 8;
/// A quarter turn of a pattern rotates its word by this many bits.
pub const QUARTER_BITS: u32 = 16;
/// In place of a bit's index, marks the centre of a board with an odd side.
pub const CENTRE: u8 = 64;
/// The centre has a bit in every quarter, so that turning leaves it alone. An odd board's other
/// squares need only the first 12 bits of each.
pub const CENTRE_BITS: u64 = 0x8000_8000_8000_8000;

/// For each side from 1, and each `8 * row + column` counted from 0, the index of that square's bit.
pub const BIT_INDICES: [[u8; 64]; MAX_SIDE as usize] = {
    let mut indices = [[0; 64]; MAX_SIDE as usize];
    let mut side = 1;
    while side <= MAX_SIDE as usize {
        indices[side - 1] = bit_indices(side);
        side += 1;
    }
    indices
};

const fn bit_indices(side: usize) -> [u8; 64] {
    let mut indices = [CENTRE; 64];
    // The first quarter is a block at the top left, and its three turns cover all else but the centre.
    let height = side / 2;
    let width = side.div_ceil(2);
    let mut in_quarter = 0;
    while in_quarter < height * width {
        let mut row = in_quarter / width;
        let mut col = in_quarter % width;
        let mut quarter = 0;
        while quarter < 4 {
            indices[8 * row + col] = (quarter * QUARTER_BITS as usize + in_quarter) as u8;
            let turned_col = side - 1 - row;
            row = col;
            col = turned_col;
            quarter += 1;
        }
        in_quarter += 1;
    }
    indices
}
