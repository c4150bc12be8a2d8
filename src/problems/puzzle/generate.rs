//! Making boards.

use super::solver::PuzzleSolver;
use crate::cpu::Kernel;
use crate::framing::grid::{Case, Size};
use crate::problems::Settings;
use crate::problems::recipe::{Order, Recipe, Shape, SuiteFile};
use crate::random::Random;

pub const SHAPES: &[Shape] = &[
    Shape { name: "random", about: "any order of the tiles" },
    Shape { name: "solved", about: "the goal itself" },
    Shape { name: "scrambled", about: "the goal after real slides, so always solvable" },
    Shape { name: "swap", about: "the goal with two tiles exchanged, so never solvable" },
    Shape { name: "reversed", about: "the tiles in falling order, for the most inversions" },
    Shape { name: "cycle", about: "all the tiles in one long cycle" },
];

const SLIDES_PER_CELL: usize = 8;

pub fn can_make(recipe: Recipe, size: Size) -> bool {
    let has_two_tiles = size.cells() >= 3;
    match (recipe.shape, recipe.answer) {
        ("solved" | "scrambled", answer) => answer != Some(false),
        ("swap", answer) => has_two_tiles && answer != Some(true),
        (_, Some(false)) => has_two_tiles,
        ("reversed" | "cycle", Some(true)) => !size.is_line(),
        _ => true,
    }
}

pub fn generate(recipe: Recipe, size: Size, random: &mut Random, board: &mut Vec<u32>) {
    let tiles = size.cells() - 1;
    board.extend((1..=tiles as u32).chain([0]));
    match recipe.shape {
        "solved" => {}
        "scrambled" => scramble(size, random, board),
        "swap" => {
            let first = random.below(tiles);
            board.swap(first, (first + 1 + random.below(tiles - 1)) % tiles);
        }
        "reversed" => board[..tiles].reverse(),
        // Sattolo's shuffle.
        "cycle" => (1..tiles).rev().for_each(|last| board.swap(last, random.below(last))),
        _ if size.is_line() && recipe.answer == Some(true) => {
            board[random.below(tiles + 1)..].rotate_right(1)
        }
        _ => random.shuffle(board),
    }
    let Some(wanted) = recipe.answer else { return };
    let case = Case { number: 1, size, parts: &[board] };
    if PuzzleSolver::new(Settings::default(), Kernel::Portable).is_solvable(&case) != Some(wanted) {
        // Exchanging any two tiles flips the answer.
        let mut last_tiles = board.iter_mut().rev().filter(|tile| **tile != 0);
        if let Some((last, before)) = last_tiles.next().zip(last_tiles.next()) {
            std::mem::swap(last, before);
        }
    }
}

fn scramble(size: Size, random: &mut Random, board: &mut [u32]) {
    let mut row = size.rows - 1;
    let mut col = size.cols - 1;
    for _ in 0..SLIDES_PER_CELL * size.cells() {
        let (down, right) = [(-1, 0), (1, 0), (0, -1), (0, 1)][random.below(4)];
        let next_row = row.wrapping_add_signed(down);
        let next_col = col.wrapping_add_signed(right);
        if next_row < size.rows && next_col < size.cols {
            board
                .swap((row * size.cols + col) as usize, (next_row * size.cols + next_col) as usize);
            row = next_row;
            col = next_col;
        }
    }
}

pub fn suite() -> Vec<SuiteFile> {
    let both = |order: Order| [order.clone().answer(true), order.answer(false)];
    let sizes = |cases, shape, sizes: &[(u32, u32)]| -> Vec<_> {
        sizes
            .iter()
            .flat_map(|&(rows, cols)| both(Order::sized(cases, shape, rows, cols)))
            .collect()
    };
    vec![
        SuiteFile::generated(
            "smallest",
            [(2, 3), (3, 2), (3, 3)].map(|(rows, cols)| Order::sized(300, "random", rows, cols)),
        ),
        SuiteFile::generated("solved", [Order::new(40, "solved", 2..=9)]),
        SuiteFile::generated("one-swap", [Order::new(40, "swap", 2..=9)]),
        SuiteFile::generated("scrambled", [Order::new(100, "scrambled", 2..=12)]),
        SuiteFile::generated("reversed", [Order::new(60, "reversed", 2..=20)]),
        SuiteFile::generated("even-columns", sizes(20, "random", &[(3, 4), (5, 2), (7, 10)])),
        SuiteFile::generated("even-rows", sizes(20, "random", &[(4, 3), (2, 5), (10, 7)])),
        SuiteFile::generated("thin", sizes(3, "random", &[(2, 999), (999, 2), (3, 998), (998, 3)])),
        SuiteFile::generated("many-small", [Order::new(50_000, "random", 2..=6)]),
        SuiteFile::generated("medium", [Order::new(40, "random", 50..=300)]),
        SuiteFile::generated("largest-yes", [Order::sized(1, "random", 999, 999).answer(true)]),
        SuiteFile::generated("largest-no", [Order::sized(1, "random", 999, 999).answer(false)]),
        SuiteFile::generated("largest-even-columns", sizes(1, "random", &[(999, 998)])),
        SuiteFile::generated(
            "largest-reversed",
            [(999, 999), (998, 999)].map(|(rows, cols)| Order::sized(1, "reversed", rows, cols)),
        ),
        SuiteFile::generated("largest-cycle", [Order::sized(1, "cycle", 999, 999)]),
        SuiteFile::generated(
            "large-then-small",
            [Order::sized(1, "swap", 999, 999), Order::new(30, "random", 2..=5)],
        ),
    ]
}
