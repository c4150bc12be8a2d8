//! The tree for any CPU.

#![allow(unsafe_code)] // Only to implement `Root`: every index here is checked.

use super::levels::{ABOVE, DIGIT_BITS, FROM, Parity, ROOT_MASKS, Root, in_one_word, with_root};

#[inline(never)]
pub fn parity(nodes: &mut Vec<u64>, cells: usize, parts: &[&[u32]]) -> Option<Parity> {
    match parts {
        [tiles] if cells <= 64 => in_one_word(tiles),
        _ => with_root(WordRoot::default(), nodes, cells, parts),
    }
}

#[derive(Default)]
struct WordRoot {
    node: [u64; 4],
    /// The parity of its set bits counts.
    root_ascents: [u64; 4],
    ascents: u64,
}

impl Root for WordRoot {
    #[inline(always)]
    unsafe fn insert<const LEVELS: usize>(
        &mut self,
        tiles: &[u32],
        levels: &mut [&mut [u64]; LEVELS],
    ) {
        for &tile in tiles {
            let mut digits = tile;
            for (level, nodes) in levels.iter_mut().enumerate() {
                let node = &mut nodes[(digits >> DIGIT_BITS) as usize];
                self.ascents ^= visit(node, digits, if level == 0 { FROM } else { ABOVE });
                digits >>= DIGIT_BITS;
            }
            let [own, above] = &ROOT_MASKS.0[usize::from(digits as u8)];
            for word in 0..4 {
                self.root_ascents[word] ^= self.node[word] & own[word];
                self.node[word] ^= above[word];
            }
        }
    }

    fn ascents(&self) -> u64 {
        self.root_ascents
            .iter()
            .fold(self.ascents, |ascents, word| ascents ^ u64::from(word.count_ones()))
    }
}

/// Adds the lowest digit of `digits` to a node, and gives in the lowest bit the parity of those below it.
#[inline(always)]
fn visit(node: &mut u64, digits: u32, update: u64) -> u64 {
    let before = *node;
    *node = before ^ update.wrapping_shl(digits);
    before.wrapping_shr(digits)
}
