use std::collections::HashSet;

use super::goal;
use super::inversions::{self, InversionCounts};
use super::parity::{Parity, ParityTree};
use super::solver::PuzzleSolver;
use crate::base::Random;
use crate::builtin::grid::{GridCase, Size};
use crate::options::{Goal, Settings};
use crate::simd::Kernel;

fn reachable(size: Size, goal: Vec<u32>) -> HashSet<Vec<u32>> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut unexplored = vec![goal];
    while let Some(board) = unexplored.pop() {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        let (blank_row, blank_col) = size.locate(blank);
        for cell in 0..board.len() {
            let (row, col) = size.locate(cell);
            if row.abs_diff(blank_row) + col.abs_diff(blank_col) == 1 {
                let mut next = board.clone();
                next.swap(cell, blank);
                if seen.insert(next.clone()) {
                    unexplored.push(next);
                }
            }
        }
    }
    seen
}

fn permutations(len: usize) -> Vec<Vec<u32>> {
    let Some(highest) = len.checked_sub(1) else { return vec![Vec::new()] };
    let mut boards = Vec::new();
    for shorter in permutations(highest) {
        for at in 0..len {
            let mut board = shorter.clone();
            board.insert(at, highest as u32);
            boards.push(board);
        }
    }
    boards
}

fn shuffled(cells: usize, random: &mut Random) -> Vec<u32> {
    let mut tiles: Vec<u32> = (0..cells as u32).collect();
    random.shuffle(&mut tiles);
    tiles
}

fn assert_every_board_agrees_with_search(size: Size, goal: Goal) {
    let reachable = reachable(size, goal::board(goal, size));
    let settings = Settings { goal, ..Settings::default() };
    let kernels = Kernel::to_test().into_iter();
    let mut solvers: Vec<_> = kernels.map(|kernel| PuzzleSolver::new(settings, kernel)).collect();
    for board in permutations(size.cells()) {
        let case = GridCase { number: 1, size, parts: &[&board] };
        let expected = reachable.contains(&board);
        assert_eq!(inversions::is_solvable(&case, goal), expected);
        for solver in &mut solvers {
            assert_eq!(solver.is_solvable(&case), Some(expected), "{size} {goal:?} {board:?}");
        }
    }
}

#[test]
fn every_board_up_to_eight_cells_agrees_with_a_search_of_all_slides() {
    for rows in 1..=8 {
        for cols in 1..=8 / rows {
            for goal in [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral] {
                assert_every_board_agrees_with_search(Size { rows, cols }, goal);
            }
        }
    }
}

#[test]
fn spirals_run_clockwise_and_end_in_the_blank() {
    assert_eq!(goal::board(Goal::Spiral, Size::square(3)), [1, 2, 3, 8, 0, 4, 7, 6, 5]);
    assert_eq!(
        goal::board(Goal::Spiral, Size { rows: 3, cols: 4 }),
        [1, 2, 3, 4, 10, 11, 0, 5, 9, 8, 7, 6]
    );
    assert_eq!(
        goal::board(Goal::Spiral, Size { rows: 4, cols: 3 }),
        [1, 2, 3, 10, 11, 4, 9, 0, 5, 8, 7, 6]
    );
}

fn assert_trees_agree(tiles: &[u32], expected: Option<Parity>, random: &mut Random) {
    let (first, second) = tiles.split_at(random.below(tiles.len() + 1));
    for kernel in Kernel::to_test() {
        let mut tree = ParityTree::new(kernel);
        let cells = tiles.len();
        assert_eq!(tree.parity(cells, &[tiles]), expected, "{kernel:?}, {cells} cells");
        assert_eq!(tree.parity(cells, &[first, second]), expected, "{kernel:?}, {cells} cells");
    }
}

#[test]
fn both_trees_agree_with_a_quadratic_count_across_level_boundaries() {
    let random = &mut Random::new(1, 0);
    let boundaries =
        [512, 2048, 4096, 8192, 16_384].into_iter().flat_map(|cells| cells - 1..=cells + 2);
    for cells in (1..=300).flat_map(|cells| [cells; 4]).chain(boundaries) {
        let tiles = shuffled(cells, random);
        let mut inversions = 0;
        for (at, &tile) in tiles.iter().enumerate() {
            let smaller_after = tiles[at..].iter().filter(|&&other| other != 0 && other < tile);
            inversions += smaller_after.count() as u64;
        }
        let counts = InversionCounts::of(cells, tiles.iter().copied());
        assert_eq!((counts.inversions, tiles[counts.blank_cell]), (inversions, 0));
        assert_trees_agree(
            &tiles,
            Some(Parity { is_odd: inversions % 2 == 1, blank_cell: counts.blank_cell }),
            random,
        );
    }
}

#[test]
fn the_bit_tree_agrees_with_the_exact_tree_on_deeper_levels() {
    let random = &mut Random::new(2, 0);
    for cells in [15, 18, 19, 20, 21].into_iter().flat_map(|bits| [1 << bits, (1 << bits) + 1]) {
        let tiles = shuffled(cells, random);
        let InversionCounts { inversions, blank_cell } =
            InversionCounts::of(cells, tiles.iter().copied());
        assert_trees_agree(
            &tiles,
            Some(Parity { is_odd: inversions % 2 == 1, blank_cell }),
            random,
        );
    }
}

#[test]
fn the_deepest_trees_count_swaps() {
    let random = &mut Random::new(3, 0);
    for cells in [(1 << 24) + 1, (1 << 26) + 1] {
        let mut tiles: Vec<u32> = (0..cells as u32).collect();
        for _ in 0..101 {
            tiles.swap(1 + random.below(cells / 2), cells - 1 - random.below(cells / 4));
        }
        for kernel in Kernel::to_test() {
            assert_eq!(
                ParityTree::new(kernel).parity(cells, &[&tiles]),
                Some(Parity { is_odd: true, blank_cell: 0 })
            );
        }
    }
}

#[test]
fn a_board_that_is_no_permutation_is_rejected() {
    let random = &mut Random::new(4, 0);
    for cells in (1..200).chain([4096, 4097, 20_000]).flat_map(|cells| [cells; 12]) {
        let mut tiles = shuffled(cells, random);
        let at = random.below(cells);
        let strangers = [
            random.below(cells) as u32,
            cells as u32,
            tiles[at] + 64,
            tiles[at] + 256,
            tiles[at] + (1 << 31),
            0,
        ];
        let stranger = strangers[random.below(strangers.len())];
        if stranger != tiles[at] {
            tiles[at] = stranger;
            // Three of a kind is an odd count too.
            if random.coin() {
                tiles[(at + 1) % cells] = stranger;
            }
            assert_trees_agree(&tiles, None, random);
        }
    }
}
