//! Counts of what the boards of an input are like.

use std::collections::BTreeMap;

use crate::builtin::grid::{Size, SizeLimits};

use super::ranking::{Cost, Ranking};

#[derive(Default)]
pub struct BoardTally {
    /// At index `k`, the cases of more than `2^(k-1)` and at most `2^k` cells.
    pub sizes: [u64; 32],
    pub answers: BTreeMap<&'static str, u64>,
    pub costliest: Ranking,
    /// Cases whose size the judge allows and that have its smallest side.
    pub at_min_side: u64,
    /// Those that have its largest side.
    pub at_max_side: u64,
    /// Those that have its largest side both ways.
    pub at_max_board: u64,
    pub beyond_limits: u64,
}

impl BoardTally {
    pub(super) fn add(&mut self, cost: Cost, answer: &'static str, limits: &SizeLimits) {
        let Size { rows, cols } = cost.size;
        self.sizes[cost.size.cells().next_power_of_two().ilog2() as usize] += 1;
        *self.answers.entry(answer).or_default() += 1;
        let is_allowed = limits.allows(cost.size);
        self.beyond_limits += u64::from(!is_allowed);
        self.at_min_side += u64::from(is_allowed && rows.min(cols) == limits.min_side);
        self.at_max_side += u64::from(is_allowed && rows.max(cols) == limits.max_side);
        self.at_max_board += u64::from(is_allowed && rows.min(cols) == limits.max_side);
        self.costliest.offer(cost);
    }

    pub(super) fn merge(&mut self, other: Self) {
        for (total, count) in self.sizes.iter_mut().zip(other.sizes) {
            *total += count;
        }
        for (answer, count) in other.answers {
            *self.answers.entry(answer).or_default() += count;
        }
        self.costliest.merge(&other.costliest);
        self.at_min_side += other.at_min_side;
        self.at_max_side += other.at_max_side;
        self.at_max_board += other.at_max_board;
        self.beyond_limits += other.beyond_limits;
    }
}
