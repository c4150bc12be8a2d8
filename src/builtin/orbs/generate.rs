//! Making pairs of boards, which always differ, as the judge demands.

use super::replay::path_exists;
use super::values::JUDGE_MAX_ORB;
use crate::base::random::Random;
use crate::builtin::grid::Size;
use crate::builtin::recipe::Solvability::{self, Either, Solvable, Unsolvable};
use crate::builtin::recipe::{CaseMaker, CaseOrder, Generates, Shape, SuiteFile};

#[derive(Clone, Copy, PartialEq)]
enum PairKind {
    Random,
    FewColours,
    Row,
    Column,
    Impossible,
}

const RANDOM: Shape = Shape::new("random", &PairKind::Random, "all orbs different, shuffled");
const FEW_COLOURS: Shape =
    Shape::new("few-colours", &PairKind::FewColours, "two to four kinds of orb, shuffled");
const ROW: Shape = Shape::new("row", &PairKind::Row, "a single row, with or without a path");
const COLUMN: Shape =
    Shape::new("column", &PairKind::Column, "a single column, with or without a path");
const IMPOSSIBLE: Shape =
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

pub fn suite() -> Vec<SuiteFile> {
    let one = |name, shape, rows, cols, wanted| {
        SuiteFile::generated(name, [CaseOrder::sized(1, shape, rows, cols).wanting(wanted)])
    };
    vec![
        one("one-cell", RANDOM, 1, 1, Unsolvable),
        one("two-cells", ROW, 1, 2, Solvable),
        one("smallest-board", RANDOM, 2, 2, Solvable),
        SuiteFile::fixed("diagonal-swap", "2 2\n1 2\n3 4\n4 2\n3 1\n"),
        SuiteFile::fixed("odd-permutation", "3 3\n1 2 3\n4 5 6\n7 8 9\n2 1 3\n4 5 6\n7 8 9\n"),
        SuiteFile::fixed("same-kinds-other-counts", "2 3\n1 1 2\n2 3 3\n1 2 2\n2 1 3\n"),
        SuiteFile::fixed("same-sum-other-orbs", "2 2\n1 4\n900 900\n2 3\n900 900\n"),
        SuiteFile::fixed("row-carry-right", "1 5\n1 2 3 4 5\n2 3 4 5 1\n"),
        SuiteFile::fixed("row-carry-left", "1 5\n1 2 3 4 5\n1 4 2 3 5\n"),
        SuiteFile::fixed("row-repeated-colours", "1 6\n1 2 1 1 2 2\n1 2 2 1 1 2\n"),
        SuiteFile::fixed("row-ends-swapped", "1 3\n1 2 3\n3 2 1\n"),
        SuiteFile::fixed("column-two-swaps", "4 1\n1\n2\n3\n4\n2\n1\n4\n3\n"),
        one("row-yes", ROW, 1, 30, Solvable),
        one("row-no", ROW, 1, 30, Unsolvable),
        one("column-yes", COLUMN, 30, 1, Solvable),
        one("column-no", COLUMN, 30, 1, Unsolvable),
        one("column-few-colours", FEW_COLOURS, 30, 1, Solvable),
        one("two-rows", RANDOM, 2, 30, Solvable),
        one("two-columns", RANDOM, 30, 2, Solvable),
        one("three-by-three", RANDOM, 3, 3, Solvable),
        one("oblong", FEW_COLOURS, 7, 19, Solvable),
        one("largest-few-colours", FEW_COLOURS, 30, 30, Solvable),
        one("largest-few-colours-no", FEW_COLOURS, 30, 30, Unsolvable),
        one("largest-yes", RANDOM, 30, 30, Solvable),
        one("largest-no", IMPOSSIBLE, 30, 30, Unsolvable),
    ]
}
