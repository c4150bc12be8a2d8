//! Packing a chunk's line ends to one bit a token, where `pext` is missing or slow.

const LOW_OF_EACH_PAIR: u64 = 0x5555_5555_5555_5555;

/// For four pairs of bits, each saying "selected" and "set": the selected ones packed, and their count.
static PACKED: [[u8; 2]; 256] = {
    let mut table = [[0; 2]; 256];
    let mut pairs = 0;
    while pairs < 256 {
        let mut packed = 0;
        let mut count = 0;
        let mut left = pairs as u8;
        while left != 0 {
            packed |= (left >> 1 & left & 1) << count;
            count += left & 1;
            left >>= 2;
        }
        table[pairs] = [packed, count];
        pairs += 1;
    }
    table
};

/// The bits of `bits` under `mask`, packed at the low end. No two bits of `mask` may touch.
///
/// A pair of bits then selects at most one, so a byte describes eight bits and indexes a small table.
#[inline(always)]
pub fn select_spaced_bits(bits: u64, mask: u64) -> u64 {
    let set = bits & mask;
    // Most chunks of a wide board end no line.
    if set == 0 {
        return 0;
    }
    let pairs = (mask | mask >> 1) & LOW_OF_EACH_PAIR | (set | set << 1) & !LOW_OF_EACH_PAIR;
    let mut all = 0;
    for four_pairs in pairs.to_be_bytes() {
        let [packed, count] = PACKED[usize::from(four_pairs)];
        all = all << count | u64::from(packed);
    }
    all
}
