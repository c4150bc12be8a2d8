//! The costliest cases, in an order that does not change with the machine's load.
//!
//! Even CPU time varies by half from run to run. So the larger case goes first, unless the smaller
//! one is clearly the slower.

use std::cmp::Reverse;
use std::time::Duration;

use crate::builtin::grid::Size;

const KEPT: usize = 5;
/// A case is clearly slower than another at this many times its time.
const CLEARLY_SLOWER: u32 = 2;

#[derive(Clone, Copy, PartialEq)]
pub struct Cost {
    pub case: u64,
    pub size: Size,
    /// There is none for a case that is too quick to time.
    pub time: Option<Duration>,
}

impl Cost {
    fn by_size(&self) -> impl Ord + use<> {
        (self.size.cells(), Reverse(self.case))
    }

    fn by_time(&self) -> impl Ord + use<> {
        (self.time, self.by_size())
    }
}

#[derive(Default)]
pub struct Ranking {
    largest: Vec<Cost>,
    slowest: Vec<Cost>,
}

impl Ranking {
    pub fn would_take(&self, cost: Cost) -> bool {
        has_place(&self.largest, cost, Cost::by_size)
            || has_place(&self.slowest, cost, Cost::by_time)
    }

    pub fn offer(&mut self, cost: Cost) {
        keep(&mut self.largest, cost, Cost::by_size);
        keep(&mut self.slowest, cost, Cost::by_time);
    }

    pub fn merge(&mut self, other: &Self) {
        for cost in other.candidates() {
            self.offer(cost);
        }
    }

    /// Each once, the largest first.
    fn candidates(&self) -> Vec<Cost> {
        let mut candidates = [&self.largest[..], &self.slowest].concat();
        candidates.sort_by_key(|cost| Reverse(cost.by_size()));
        candidates.dedup();
        candidates
    }

    /// The costliest first.
    pub fn in_order(&self) -> Vec<Cost> {
        let mut candidates = self.candidates();
        let mut ranked = Vec::new();
        while ranked.len() < KEPT && !candidates.is_empty() {
            let longest = candidates.iter().filter_map(|cost| cost.time).max();
            let near_enough = longest.map(|time| time / CLEARLY_SLOWER);
            let next = candidates.iter().position(|cost| cost.time >= near_enough);
            ranked.push(candidates.remove(next.unwrap_or(0)));
        }
        ranked
    }
}

fn has_place<K: Ord>(best: &[Cost], cost: Cost, key: impl Fn(&Cost) -> K) -> bool {
    best.get(KEPT - 1).is_none_or(|last| key(last) < key(&cost))
}

fn keep<K: Ord>(best: &mut Vec<Cost>, cost: Cost, key: impl Fn(&Cost) -> K) {
    if has_place(best, cost, &key) {
        let place = best.partition_point(|other| key(other) > key(&cost));
        best.insert(place, cost);
        best.truncate(KEPT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ranks cases 1, 2 and so on, each given by its side and its microseconds.
    fn order_of(cases: &[(u32, u64)]) -> Vec<u64> {
        let mut ranking = Ranking::default();
        for (case, &(side, micros)) in (1..).zip(cases) {
            let time = Some(Duration::from_micros(micros));
            ranking.offer(Cost { case, size: Size::square(side), time });
        }
        ranking.in_order().iter().map(|cost| cost.case).collect()
    }

    #[test]
    fn noise_does_not_reorder_cases_but_a_clear_difference_does() {
        assert_eq!(order_of(&[(90, 130), (100, 100), (100, 140), (95, 120)]), [2, 3, 4, 1]);
        assert_eq!(order_of(&[(100, 10), (50, 90), (90, 12)]), [2, 1, 3]);
        let quick_large = [(99, 1), (98, 1), (97, 1), (96, 1), (95, 1), (94, 1), (9, 50)];
        assert_eq!(order_of(&quick_large), [7, 1, 2, 3, 4]);
    }
}
