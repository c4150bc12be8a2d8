//! What a rule over a whole repeat remembers of its passes.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::base::{push_number, push_text, take_number, take_text};
use crate::format::cycles::Edge;

#[derive(Clone, Default)]
pub struct SetMembers {
    pub count: u64,
    pub seen: SeenKeys,
    /// For a permutation: its values, less the first.
    pub ranks: SeenRanks,
    /// Ranks from here on go into `seen` instead, so that a large one allocates nothing.
    pub ranks_limit: usize,
    pub greatest: i128,
    /// For `sorted`: the last member, packed.
    pub previous: Vec<u8>,
    pub edges: Vec<Edge>,
}

impl SetMembers {
    pub fn clear(&mut self, ranks_limit: usize) {
        self.count = 0;
        self.seen.clear();
        self.ranks.bits.clear();
        self.ranks.in_order.clear();
        self.ranks_limit = ranks_limit;
        self.greatest = i128::MIN;
        self.edges.clear();
    }
}

/// A set of small numbers. Only its bits are visited at random, so it stays in the cache.
#[derive(Clone, Default)]
pub struct SeenRanks {
    bits: Vec<u64>,
    /// Each with a mark that says where it was met.
    in_order: Vec<(u32, u32)>,
}

impl SeenRanks {
    /// Gives the first mark if the rank was there already.
    #[inline]
    pub fn insert(&mut self, rank: u32, mark: u32) -> Option<u32> {
        let index = rank as usize / 64;
        let bit = 1 << (rank % 64);
        if self.bits.len() <= index {
            self.bits.resize(index + 1, 0);
        }
        if self.bits[index] & bit != 0 {
            return self.in_order.iter().find(|(other, _)| *other == rank).map(|(_, first)| *first);
        }
        self.bits[index] |= bit;
        self.in_order.push((rank, mark));
        None
    }
}

/// A set of packed keys, each with a mark that says where it was met.
#[derive(Clone, Default)]
pub struct SeenKeys {
    /// Offsets into `entries`.
    table: HashTable<u32>,
    entries: Vec<u8>,
    hasher: DefaultHashBuilder,
}

pub enum Insertion {
    New,
    /// With its first mark.
    Repeated(u64),
    Full,
}

impl SeenKeys {
    pub fn insert(&mut self, key: &[u8], mark: u64) -> Insertion {
        let entries = &self.entries;
        let key_at = |offset: &u32| take_text(&mut &entries[*offset as usize..]);
        let hash = self.hasher.hash_one(key);
        if let Some(&offset) = self.table.find(hash, |offset| key_at(offset) == key) {
            let mut entry = &entries[offset as usize..];
            take_text(&mut entry);
            return Insertion::Repeated(take_number(&mut entry) as u64);
        }
        let Ok(offset) = u32::try_from(entries.len()) else { return Insertion::Full };
        self.table.insert_unique(hash, offset, |offset| self.hasher.hash_one(key_at(offset)));
        push_text(&mut self.entries, key);
        push_number(&mut self.entries, mark.into());
        Insertion::New
    }

    fn clear(&mut self) {
        // Clearing costs as much as the table is large, which small cases after a large one must not pay.
        if self.table.capacity() > 64 + 8 * self.table.len() {
            self.table = HashTable::new();
        }
        self.table.clear();
        self.entries.clear();
    }
}
