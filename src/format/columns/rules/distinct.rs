//! Whether some numbers all differ, in time that goes with their count even when the cache is too small.
//!
//! A filter of a few bits for each clears nearly all of them. The rest are sorted, so no input makes
//! this slower than sorting.

use crate::format::columns::IS_UNDER_TEST;

/// The filter for this many keys fits in the L2 cache. More are first dealt into parts.
const KEYS_PER_PART: usize = if IS_UNDER_TEST { 40 } else { 1 << 17 };
const FEW_KEYS: usize = 16;
/// Writing to more parts at once would miss the cache.
const MAX_PARTS: usize = 256;
const KEYS_PER_FILTER_WORD: usize = 4;
/// Odd, with bits that have no pattern.
const FOR_FILTER: u64 = 0x9e37_79b9_7f4a_7c15;
const FOR_PARTS: u64 = 0xd6e8_feb8_6659_fd93;

#[derive(Clone, Default)]
pub struct DistinctCheck {
    filter: Filter,
    dealt: Vec<i64>,
}

impl DistinctCheck {
    #[inline(always)]
    pub fn all_differ(&mut self, keys: &[i64]) -> bool {
        if keys.len() <= FEW_KEYS {
            return few_differ(keys);
        } else if keys.len() <= 2 * KEYS_PER_PART {
            return self.filter.all_differ(keys);
        }
        let parts = (4 * keys.len() / KEYS_PER_PART).next_power_of_two().min(MAX_PARTS);
        let part_of = |key: i64| {
            ((key as u64).wrapping_mul(FOR_PARTS) >> (64 - parts.ilog2())) as usize % MAX_PARTS
        };
        let mut sizes = [0; MAX_PARTS];
        keys.iter().for_each(|&key| sizes[part_of(key)] += 1);
        let mut next = [0; MAX_PARTS];
        for part in 1..parts {
            next[part] = next[part - 1] + sizes[part - 1];
        }
        self.dealt.resize(keys.len(), 0);
        for &key in keys {
            self.dealt[next[part_of(key)]] = key;
            next[part_of(key)] += 1;
        }
        for (end, size) in next.into_iter().zip(sizes).take(parts) {
            if !self.filter.all_differ(&self.dealt[end - size..end]) {
                return false;
            }
        }
        true
    }
}

/// A small filter is cleared at once, and seldom leaves any to compare.
#[inline(always)]
fn few_differ(keys: &[i64]) -> bool {
    let mut seen = [false; 256];
    keys.iter().enumerate().all(|(index, key)| {
        let place = (*key as u64).wrapping_mul(FOR_FILTER) >> 56;
        !std::mem::replace(&mut seen[place as usize], true) || !keys[..index].contains(key)
    })
}

/// Each key stands for two bits in one word.
#[derive(Clone, Default)]
struct Filter {
    words: Vec<u64>,
    suspects: Vec<i64>,
}

impl Filter {
    #[inline(always)]
    fn all_differ(&mut self, keys: &[i64]) -> bool {
        let size = (keys.len() / KEYS_PER_FILTER_WORD).next_power_of_two().max(16);
        let shift = 64 - size.ilog2();
        let bits_of = |key: i64| {
            let hash = (key as u64).wrapping_mul(FOR_FILTER);
            let hash = (hash ^ hash >> 32).wrapping_mul(FOR_FILTER);
            ((hash >> shift) as usize, 1u64 << (hash >> 20 & 63) | 1 << (hash >> 26 & 63))
        };
        self.words.clear();
        self.words.resize(size, 0);
        let words = &mut self.words[..];
        self.suspects.clear();
        for &key in keys {
            let (index, bits) = bits_of(key);
            if words[index] & bits == bits {
                self.suspects.push(key);
            }
            words[index] |= bits;
        }
        if self.suspects.is_empty() {
            return true;
        }

        // A key that comes twice is a suspect the second time. This finds the first time too.
        words.fill(0);
        for (index, bits) in self.suspects.drain(..).map(bits_of) {
            words[index] |= bits;
        }
        for &key in keys {
            let (index, bits) = bits_of(key);
            if words[index] & bits == bits {
                self.suspects.push(key);
            }
        }
        self.suspects.sort_unstable();
        self.suspects.is_sorted_by(|earlier, later| earlier < later)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::Random;

    #[test]
    fn it_agrees_with_a_hash_set() {
        let mut check = DistinctCheck::default();
        for seed in 0..2000 {
            let random = &mut Random::new(seed, 0);
            let step = random.word() as i64 >> random.below(63) | 1;
            let mut keys: Vec<i64> = (0..random.below(1 << (seed % 14)) as i64)
                .map(|at| at.wrapping_mul(step))
                .collect();
            if !keys.is_empty() && random.coin() {
                let (from, to) = (random.below(keys.len()), random.below(keys.len()));
                keys[to] = keys[from];
            }
            assert_eq!(
                check.all_differ(&keys),
                keys.iter().collect::<HashSet<_>>().len() == keys.len(),
                "seed {seed}"
            );
        }
    }
}
