//! Simpler games. A game is kept as the squares that are toggled, so every move stays legal.

use std::collections::HashSet;
use std::ops::Range;

use super::Spot;
use crate::builtin::grid::Size;
use crate::builtin::shrink::edits::{Shrinks, Variant, ranks};
use crate::builtin::shrink::form::BoardCase;
use crate::simd::numbers::{MINUS, PLUS};

impl Shrinks for Spot {
    /// The moves.
    fn places(&self, size: Size) -> usize {
        2 * size.rows as usize
    }

    fn disorder(&self, case: &BoardCase) -> u64 {
        coordinates(case).into_iter().map(u64::from).sum()
    }

    /// Each row that goes takes a move of each player with it. A coordinate keeps its distance from
    /// the nearer edge, so that patterns which were turns of each other still are. The other variant
    /// first closes the gaps between those distances.
    fn cut(
        &self,
        case: &BoardCase,
        rows: &Range<usize>,
        _: &Range<usize>,
        variant: Variant,
    ) -> Vec<u32> {
        let old_side = case.size.rows;
        let side = old_side - rows.len() as u32;
        let mut kept = coordinates(case);
        kept.drain(4 * rows.start..4 * rows.end);
        let mut distances: Vec<u32> = kept.iter().map(|&at| (at - 1).min(old_side - at)).collect();
        if variant == Variant::Other {
            distances = ranks(&distances);
        }
        for (coordinate, distance) in kept.iter_mut().zip(distances) {
            let distance = distance.min((side - 1) / 2);
            *coordinate = if 2 * *coordinate > old_side { side - distance } else { 1 + distance };
        }
        game_of(&kept)
    }

    /// Moves these moves to the first square or, in the other variant, to the first row.
    fn tidy(&self, case: &BoardCase, places: Range<usize>, variant: Variant) -> Vec<u32> {
        let mut squares = coordinates(case);
        for index in places {
            squares[2 * index] = 1;
            if variant == Variant::Plain {
                squares[2 * index + 1] = 1;
            }
        }
        game_of(&squares)
    }
}

/// The row and the column of each move.
fn coordinates(case: &BoardCase) -> Vec<u32> {
    case.body.chunks(3).flat_map(|tokens| [tokens[0], tokens[1]]).collect()
}

fn game_of(coordinates: &[u32]) -> Vec<u32> {
    let mut spots = HashSet::new();
    let mut body = Vec::new();
    for square in coordinates.chunks(2) {
        let is_put = spots.insert(square);
        if !is_put {
            spots.remove(square);
        }
        body.extend(square);
        body.push(if is_put { PLUS } else { MINUS });
    }
    body
}
