//! Making pairs of boards, which always differ, as the judge demands.

use super::replay::path_exists;
use super::values::JUDGE_MAX_ORB;
use crate::base::Random;
use crate::builtin::grid::Size;
use crate::builtin::recipe::Solvability::{self, Either, Solvable, Unsolvable};
use crate::builtin::recipe::{CaseMaker, Generates, Shape};

#[derive(Clone, Copy, PartialEq)]
enum PairKind {
    Random,
    FewColours,
    Row,
    Column,
    Impossible,
}

pub const RANDOM: Shape = Shape::new("random", &PairKind::Random, "all orbs different, shuffled");
pub const FEW_COLOURS: Shape =
    Shape::new("few-colours", &PairKind::FewColours, "two to four kinds of orb, shuffled");
pub const ROW: Shape = Shape::new("row", &PairKind::Row, "a single row, with or without a path");
pub const COLUMN: Shape =
    Shape::new("column", &PairKind::Column, "a single column, with or without a path");
pub const IMPOSSIBLE: Shape =
    Shape::new("impossible", &PairKind::Impossible, "a near miss that has no path");

pub const SHAPES: &[Shape] = &[RANDOM, FEW_COLOURS, ROW, COLUMN, IMPOSSIBLE];

impl Generates for PairKind {
    fn fit(&self, size: Size, wanted: Solvability) -> Option<Size> {
        let size = match self {
            Self::Row => Size { rows: 1, ..size },
            Self::Column => Size { cols: 1, ..size },
            _ => size,
        };
        let is_hopeless = *self == Self::Impossible || size.cells() == 1;
        (!is_hopeless || wanted != Solvable).then_some(size)
    }

    fn case_maker(&self, wanted: Solvability) -> Box<dyn CaseMaker> {
        Box::new(PairMaker { kind: *self, wanted })
    }
}

struct PairMaker {
    kind: PairKind,
    wanted: Solvability,
}

impl CaseMaker for PairMaker {
    fn make(&mut self, size: Size, random: &mut Random, body: &mut Vec<u32>) {
        let cells = size.cells();
        let colours =
            if self.kind == PairKind::FewColours { random.between(2, 4) } else { cells as u32 };
        let mut start: Vec<u32> = (0..cells as u32).map(|cell| cell % colours + 1).collect();
        random.shuffle(&mut start);
        let solvable = match self.wanted {
            _ if cells == 1 => false,
            Solvable => true,
            Unsolvable => false,
            Either => self.kind != PairKind::Impossible && (!size.is_line() || random.coin()),
        };

        let mut target = start.clone();
        // The boards have two kinds of orb or more, so each try may differ.
        while cells > 1 && target == start {
            if size.is_line() && solvable {
                let orb = target.remove(random.below(cells));
                target.insert(random.below(cells), orb);
            } else {
                random.shuffle(&mut target);
            }
        }
        if !solvable && (cells == 1 || path_exists(size, &start, &target)) {
            // Where it can, the new orb is of a kind already there, so that only the counts tell.
            let orb = &mut target[random.below(cells)];
            *orb = *orb % colours.clamp(2, JUDGE_MAX_ORB.max(cells as u32)) + 1;
        }
        body.extend(start.into_iter().chain(target));
    }
}
