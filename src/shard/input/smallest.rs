//! The small cases that the solver is tried on.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::engine::CaseText;

/// How many cases the learning needs.
pub const SAMPLES: usize = 3;
const COMPARED_BYTES: usize = 64;

/// Ordered by length and then by text, which for numbers is by value: the likeliest to be quick.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct SizeKey {
    len: usize,
    start: Vec<u8>,
    hash: u64,
}

/// The smallest cases seen that differ from each other.
#[derive(Default)]
pub struct Smallest {
    best: Vec<(SizeKey, u64)>,
}

impl Smallest {
    pub fn consider(&mut self, case: &CaseText) {
        let own_number = case.own_number.clone().unwrap_or_default();
        let len = case.text.len() - own_number.len();
        if self.best.get(SAMPLES - 1).is_some_and(|(largest, _)| largest.len < len) {
            return;
        }
        let parts = [&case.text[..own_number.start], &case.text[own_number.end..]];
        let mut hasher = DefaultHasher::new();
        parts.hash(&mut hasher);
        let start = parts.into_iter().flatten().take(COMPARED_BYTES).copied().collect();
        let key = SizeKey { len, start, hash: hasher.finish() };
        if let Err(place) = self.best.binary_search_by(|(other, _)| other.cmp(&key)) {
            self.best.insert(place, (key, case.number));
            self.best.truncate(SAMPLES);
        }
    }

    /// Their numbers, the smallest first. If too few differ, the smallest stands in for the rest.
    pub fn numbers(&self) -> [u64; SAMPLES] {
        std::array::from_fn(|index| self.best.get(index).unwrap_or(&self.best[0]).1)
    }
}
