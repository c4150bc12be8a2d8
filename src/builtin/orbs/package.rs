//! What goes into a problem package.

use super::Orbs;
use super::generate::{COLUMN, FEW_COLOURS, IMPOSSIBLE, RANDOM, ROW};
use crate::builtin::package::{Packages, SuiteFile, Texts};
use crate::builtin::recipe::CaseOrder;
use crate::builtin::recipe::Solvability::{Solvable, Unsolvable};

static TEXTS: Texts = Texts {
    title: "Learn from a Game",
    origin: "Codeforces 472E",
    samples: &[
        include_str!("../../../data/orbs/sample-1.in"),
        include_str!("../../../data/orbs/sample-2.in"),
        include_str!("../../../data/orbs/sample-3.in"),
        include_str!("../../../data/orbs/sample-4.in"),
    ],
    statement: include_str!("statement.tex"),
    accepted_solution: include_str!("accepted.cpp"),
};

impl Packages for Orbs {
    fn texts(&self) -> &'static Texts {
        &TEXTS
    }

    fn suite(&self) -> Vec<SuiteFile> {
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
}
