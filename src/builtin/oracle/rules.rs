//! Each problem's limits and rules, written out again in the plainest way.

use std::collections::HashSet;

use super::tokens::PLUS;
use crate::Problem;

#[derive(Clone, Copy, PartialEq)]
pub enum KnownProblem {
    Puzzle,
    Spot,
    Orbs,
}

impl KnownProblem {
    pub fn of(problem: Problem) -> Self {
        let known = [
            (Problem::PUZZLE, Self::Puzzle),
            (Problem::SPOT, Self::Spot),
            (Problem::ORBS, Self::Orbs),
        ];
        known
            .into_iter()
            .find(|(other, _)| *other == problem)
            .expect("a problem with a reference")
            .1
    }

    pub fn header_len(self) -> usize {
        if self == Self::Spot { 1 } else { 2 }
    }

    /// The index of the first token of a header, whole or not, that is beyond the limits.
    pub fn bad_header(self, header: &[i64], strict: bool) -> Option<usize> {
        let sides = match (self, strict) {
            (Self::Puzzle, true) => 2..=999,
            (Self::Puzzle, false) => 1..=100_000_000,
            (Self::Spot, true) => 2..=50,
            (Self::Spot, false) => 1..=4096,
            (Self::Orbs, true) => 1..=30,
            (Self::Orbs, false) => 1..=50,
        };
        if let Some(index) = header.iter().position(|side| !sides.contains(side)) {
            return Some(index);
        }
        let (Self::Puzzle, &[rows, cols]) = (self, header) else { return None };
        (rows * cols > 100_000_000 || strict && rows % 2 == 0 && cols % 2 == 0).then_some(0)
    }

    /// The tokens that follow a legal header, and how many of them make a line.
    pub fn body_len_and_width(self, header: &[i64]) -> (usize, usize) {
        let rows = header[0] as usize;
        let cols = header[header.len() - 1] as usize;
        match self {
            Self::Puzzle => (rows * cols, cols),
            Self::Spot => (6 * rows, 3),
            Self::Orbs => (2 * rows * cols, cols),
        }
    }

    /// The index of the first token of a body, whole or not, that breaks a rule.
    pub fn bad_body(self, header: &[i64], body: &[i64], strict: bool) -> Option<usize> {
        match self {
            Self::Puzzle => bad_tile(header[0] * header[1], body),
            Self::Spot => bad_move(header[0], body, strict),
            Self::Orbs => bad_orb((header[0] * header[1]) as usize, body, strict),
        }
    }
}

fn bad_tile(cells: i64, body: &[i64]) -> Option<usize> {
    let mut seen = HashSet::new();
    body.iter().position(|&tile| tile >= cells || !seen.insert(tile))
}

fn bad_orb(cells: usize, body: &[i64], strict: bool) -> Option<usize> {
    let values = if strict { 1..=900 } else { 0..=99_999_999 };
    let are_equal = strict && body.len() == 2 * cells && body[..cells] == body[cells..];
    body.iter().position(|orb| !values.contains(orb)).or(are_equal.then_some(cells))
}

fn bad_move(side: i64, body: &[i64], strict: bool) -> Option<usize> {
    let mut spots = HashSet::new();
    let mut seen = Vec::new();
    let mut is_decided = false;
    for (earlier_moves, fields) in body.chunks(3).enumerate() {
        for (field, value) in fields.iter().enumerate() {
            let is_good = if field == 2 { *value < 0 } else { (1..=side).contains(value) };
            if !is_good {
                return Some(3 * earlier_moves + field);
            }
        }
        let &[row, col, sign] = fields else { break };
        let is_legal =
            if sign == PLUS { spots.insert((row, col)) } else { spots.remove(&(row, col)) };
        if !is_legal && (strict || !is_decided) {
            return Some(3 * earlier_moves);
        }
        is_decided |= seen.contains(&spots);
        let mut turned = spots.clone();
        for _ in 0..4 {
            turned = turned.iter().map(|&(row, col)| (col, side + 1 - row)).collect();
            seen.push(turned.clone());
        }
    }
    None
}
