//! Simpler pairs of boards.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Orbs;
use crate::builtin::grid::Size;
use crate::builtin::shrink::edits::{Shrinks, Variant, cut_board, ranks};
use crate::builtin::shrink::form::BoardCase;

impl Shrinks for Orbs {
    fn places(&self, size: Size) -> usize {
        size.cells()
    }

    fn disorder(&self, case: &BoardCase) -> u64 {
        let (start, target) = case.body.split_at(case.size.cells());
        let differing = start.iter().zip(target).filter(|(orb, wanted)| orb != wanted).count();
        let values: u64 = case.body.iter().map(|&orb| u64::from(orb)).sum();
        values + differing as u64
    }

    /// The other variant also gives the target the start's orbs again, so that a path may still exist.
    fn cut(
        &self,
        case: &BoardCase,
        rows: &Range<usize>,
        cols: &Range<usize>,
        variant: Variant,
    ) -> Vec<u32> {
        let (start, target) = case.body.split_at(case.size.cells());
        let start = cut_board(start, case.size, rows, cols);
        let mut target = cut_board(target, case.size, rows, cols);
        if variant == Variant::Other {
            match_orbs(&start, &mut target);
        }
        [start, target].concat()
    }

    /// Makes the orbs that start in these cells 1, on both boards. The other variant leaves those
    /// cells as they start, and numbers the kinds of orb from 1.
    fn tidy(&self, case: &BoardCase, places: Range<usize>, variant: Variant) -> Vec<u32> {
        let mut body = case.body.clone();
        let (start, target) = body.split_at_mut(case.size.cells());
        for cell in places {
            let orb = start[cell];
            let is_astray = |other: &usize| target[*other] == orb && start[*other] != orb;
            let partner = (0..target.len()).find(is_astray).filter(|_| target[cell] != orb);
            match variant {
                Variant::Plain if target[partner.unwrap_or(cell)] == orb => {
                    start[cell] = 1;
                    target[partner.unwrap_or(cell)] = 1;
                }
                Variant::Plain => start[cell] = 1,
                Variant::Other => target.swap(cell, partner.unwrap_or(cell)),
            }
        }
        match variant {
            Variant::Plain => body,
            Variant::Other => ranks(&body).into_iter().map(|rank| rank + 1).collect(),
        }
    }
}

/// Replaces the orbs that `target` has too many of by those that it lacks.
fn match_orbs(start: &[u32], target: &mut [u32]) {
    let mut unmatched: BTreeMap<u32, usize> = BTreeMap::new();
    for &orb in start {
        *unmatched.entry(orb).or_default() += 1;
    }
    let mut surplus = Vec::new();
    for orb in target {
        match unmatched.get_mut(orb) {
            Some(count @ 1..) => *count -= 1,
            _ => surplus.push(orb),
        }
    }
    let lacking = unmatched.into_iter().flat_map(|(orb, count)| std::iter::repeat_n(orb, count));
    for (orb, replacement) in surplus.into_iter().zip(lacking) {
        *orb = replacement;
    }
}
