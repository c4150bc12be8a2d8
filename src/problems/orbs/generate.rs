//! Making pairs of boards, which always differ, as the judge demands.

use super::JUDGE_VALUES;
use super::replay::path_exists;
use crate::framing::grid::Size;
use crate::problems::recipe::{Order, Recipe, Shape, SuiteFile};
use crate::random::Random;

pub const SHAPES: &[Shape] = &[
    Shape { name: "random", about: "all orbs different, shuffled" },
    Shape { name: "few-colours", about: "two to four kinds of orb, shuffled" },
    Shape { name: "row", about: "a single row, with or without a path" },
    Shape { name: "column", about: "a single column, with or without a path" },
    Shape { name: "impossible", about: "a near miss that has no path" },
];

pub fn fit(recipe: Recipe, size: Size) -> Option<Size> {
    let size = match recipe.shape {
        "row" => Size { rows: 1, ..size },
        "column" => Size { cols: 1, ..size },
        _ => size,
    };
    let is_hopeless = recipe.shape == "impossible" || size.cells() == 1;
    (!is_hopeless || recipe.answer != Some(true)).then_some(size)
}

pub fn generate(recipe: Recipe, size: Size, random: &mut Random, body: &mut Vec<u32>) {
    let cells = size.cells();
    let colours = if recipe.shape == "few-colours" { random.between(2, 4) } else { cells as u32 };
    let mut start: Vec<u32> = (0..cells as u32).map(|cell| cell % colours + 1).collect();
    random.shuffle(&mut start);
    let solvable = cells > 1
        && recipe
            .answer
            .unwrap_or_else(|| recipe.shape != "impossible" && (!size.is_line() || random.coin()));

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
        *orb = *orb % colours.clamp(2, JUDGE_VALUES.1.max(cells as u32)) + 1;
    }
    body.extend(start.into_iter().chain(target));
}

pub fn suite() -> Vec<SuiteFile> {
    let one = |name, shape, rows, cols, answer| {
        SuiteFile::generated(name, [Order::sized(1, shape, rows, cols).answer(answer)])
    };
    vec![
        one("one-cell", "random", 1, 1, false),
        one("two-cells", "row", 1, 2, true),
        one("smallest-board", "random", 2, 2, true),
        SuiteFile::fixed("diagonal-swap", "2 2\n1 2\n3 4\n4 2\n3 1\n"),
        SuiteFile::fixed("odd-permutation", "3 3\n1 2 3\n4 5 6\n7 8 9\n2 1 3\n4 5 6\n7 8 9\n"),
        SuiteFile::fixed("same-kinds-other-counts", "2 3\n1 1 2\n2 3 3\n1 2 2\n2 1 3\n"),
        SuiteFile::fixed("same-sum-other-orbs", "2 2\n1 4\n900 900\n2 3\n900 900\n"),
        SuiteFile::fixed("row-carry-right", "1 5\n1 2 3 4 5\n2 3 4 5 1\n"),
        SuiteFile::fixed("row-carry-left", "1 5\n1 2 3 4 5\n1 4 2 3 5\n"),
        SuiteFile::fixed("row-repeated-colours", "1 6\n1 2 1 1 2 2\n1 2 2 1 1 2\n"),
        SuiteFile::fixed("row-ends-swapped", "1 3\n1 2 3\n3 2 1\n"),
        SuiteFile::fixed("column-two-swaps", "4 1\n1\n2\n3\n4\n2\n1\n4\n3\n"),
        one("row-yes", "row", 1, 30, true),
        one("row-no", "row", 1, 30, false),
        one("column-yes", "column", 30, 1, true),
        one("column-no", "column", 30, 1, false),
        one("column-few-colours", "few-colours", 30, 1, true),
        one("two-rows", "random", 2, 30, true),
        one("two-columns", "random", 30, 2, true),
        one("three-by-three", "random", 3, 3, true),
        one("oblong", "few-colours", 7, 19, true),
        one("largest-few-colours", "few-colours", 30, 30, true),
        one("largest-few-colours-no", "few-colours", 30, 30, false),
        one("largest-yes", "random", 30, 30, true),
        one("largest-no", "impossible", 30, 30, false),
    ]
}
