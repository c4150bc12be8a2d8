//! What goes into a problem package.

use super::Puzzle;
use super::generate::{CYCLE, RANDOM, REVERSED, SCRAMBLED, SOLVED, SWAP};
use crate::builtin::package::{Packages, SuiteFile, Texts};
use crate::builtin::recipe::CaseOrder;
use crate::builtin::recipe::Solvability::{Solvable, Unsolvable};

static TEXTS: Texts = Texts {
    title: "M x N Puzzle",
    origin: "POJ 2893",
    samples: &[include_str!("../../../data/puzzle/sample.in")],
    statement: include_str!("statement.tex"),
    accepted_solution: include_str!("accepted.cpp"),
};

impl Packages for Puzzle {
    fn texts(&self) -> &'static Texts {
        &TEXTS
    }

    fn suite(&self) -> Vec<SuiteFile> {
        vec![
            SuiteFile::generated(
                "smallest",
                [(2, 3), (3, 2), (3, 3)]
                    .map(|(rows, cols)| CaseOrder::sized(300, RANDOM, rows, cols)),
            ),
            SuiteFile::generated("solved", [CaseOrder::new(40, SOLVED, 2..=9)]),
            SuiteFile::generated("one-swap", [CaseOrder::new(40, SWAP, 2..=9)]),
            SuiteFile::generated("scrambled", [CaseOrder::new(100, SCRAMBLED, 2..=12)]),
            SuiteFile::generated("reversed", [CaseOrder::new(60, REVERSED, 2..=20)]),
            SuiteFile::generated("even-columns", both_answers(20, &[(3, 4), (5, 2), (7, 10)])),
            SuiteFile::generated("even-rows", both_answers(20, &[(4, 3), (2, 5), (10, 7)])),
            SuiteFile::generated(
                "thin",
                both_answers(3, &[(2, 999), (999, 2), (3, 998), (998, 3)]),
            ),
            SuiteFile::generated("many-small", [CaseOrder::new(50_000, RANDOM, 2..=6)]),
            SuiteFile::generated("medium", [CaseOrder::new(40, RANDOM, 50..=300)]),
            SuiteFile::generated(
                "largest-yes",
                [CaseOrder::sized(1, RANDOM, 999, 999).wanting(Solvable)],
            ),
            SuiteFile::generated(
                "largest-no",
                [CaseOrder::sized(1, RANDOM, 999, 999).wanting(Unsolvable)],
            ),
            SuiteFile::generated("largest-even-columns", both_answers(1, &[(999, 998)])),
            SuiteFile::generated(
                "largest-reversed",
                [(999, 999), (998, 999)]
                    .map(|(rows, cols)| CaseOrder::sized(1, REVERSED, rows, cols)),
            ),
            SuiteFile::generated("largest-cycle", [CaseOrder::sized(1, CYCLE, 999, 999)]),
            SuiteFile::generated(
                "large-then-small",
                [CaseOrder::sized(1, SWAP, 999, 999), CaseOrder::new(30, RANDOM, 2..=5)],
            ),
        ]
    }
}

/// For each size, so many random solvable boards and then as many unsolvable ones.
fn both_answers(cases: u64, sizes: &[(u32, u32)]) -> Vec<CaseOrder> {
    let mut orders = Vec::new();
    for &(rows, cols) in sizes {
        for wanted in [Solvable, Unsolvable] {
            orders.push(CaseOrder::sized(cases, RANDOM, rows, cols).wanting(wanted));
        }
    }
    orders
}
