//! Both passes, for any CPU.

use super::search::{CELLS, MAX_MOVES, RepeatSearch, Tables};
use crate::builtin::spot::game::{GameEnd, is_well_formed};
use crate::simd::numbers::MINUS;

/// An odd number for each distance from the nearest edge.
const EDGE_KEYS: [u16; 32] = {
    let mut keys = [0; 32];
    let mut distance = 0;
    while distance < 32 {
        keys[distance] = crate::base::mix(distance as u64 + 1) as u16 | 1;
        distance += 1;
    }
    keys
};

#[inline(never)]
pub fn play(tables: &mut Tables, search: RepeatSearch) -> Option<GameEnd> {
    let side = search.side;
    let len = search.moves.len();
    let edge_key = |line: u32| EDGE_KEYS[line.min(side - 1 - line) as usize % 32];
    tables.last_signs[..(side * side) as usize].fill(MINUS as u8);
    let mut print = 0u16;
    let mut removals = 0;
    for (&played, slot) in search.moves.iter().zip(&mut tables.prints[MAX_MOVES..]) {
        if !is_well_formed(side, played) {
            return None;
        }
        let row = played[0] - 1;
        let col = played[1] - 1;
        let sign = played[2];
        let last_sign = &mut tables.last_signs[(row * side + col) as usize % CELLS];
        if std::mem::replace(last_sign, sign as u8) == sign as u8 {
            return None;
        }
        let key = edge_key(row).wrapping_mul(edge_key(col));
        print = print.wrapping_add(if sign == MINUS { key.wrapping_neg() } else { key });
        removals += usize::from(sign == MINUS);
        *slot = print;
    }
    let later = &tables.prints[MAX_MOVES..][..len];
    search.first_repeat(removals, |shift| equal_prints(later, &tables.prints[MAX_MOVES - shift..]))
}

/// A bit for each place where the two lists agree.
#[inline(always)]
fn equal_prints(later: &[u16], earlier: &[u16]) -> u128 {
    let pairs = later.iter().zip(earlier);
    // This pass has no early exit, so it vectorises. It seldom finds anything.
    if !pairs.clone().fold(false, |found, (later, earlier)| found | (later == earlier)) {
        return 0;
    }
    pairs.rfold(0, |bits, (later, earlier)| bits << 1 | u128::from(later == earlier))
}
