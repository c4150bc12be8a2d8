use std::collections::HashSet;

use super::inversions::{self, Counts};
use super::parity::{Parity, Tree};
use super::solver::PuzzleSolver;
use super::*;
use crate::problems::Goal;

fn reachable(size: Size, goal: Vec<u32>) -> HashSet<Vec<u32>> {
    let mut seen = HashSet::from([goal.clone()]);
    let mut queue = std::collections::VecDeque::from([goal]);
    while let Some(board) = queue.pop_front() {
        let blank = board.iter().position(|&tile| tile == 0).unwrap();
        for cell in 0..board.len() {
            let a = size.locate(cell);
            let b = size.locate(blank);
            if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 {
                let mut next = board.clone();
                next.swap(cell, blank);
                if seen.insert(next.clone()) {
                    queue.push_back(next);
                }
            }
        }
    }
    seen
}

fn permutations(len: usize) -> Vec<Vec<u32>> {
    (0..len).fold(vec![vec![]], |shorter, tile| {
        let insertions = |board: Vec<u32>| {
            (0..=tile).map(move |at| [&board[..at], &[tile as u32], &board[at..]].concat())
        };
        shorter.into_iter().flat_map(insertions).collect()
    })
}

fn shuffled(cells: usize, random: &mut Random) -> Vec<u32> {
    let mut tiles: Vec<u32> = (0..cells as u32).collect();
    random.shuffle(&mut tiles);
    tiles
}

#[test]
fn every_board_up_to_eight_cells_agrees_with_breadth_first_search() {
    for size in (1..=8).flat_map(|rows| (1..=8 / rows).map(move |cols| Size { rows, cols })) {
        let boards = permutations(size.cells());
        for goal in [Goal::BlankLast, Goal::BlankFirst, Goal::Spiral] {
            let reachable = reachable(size, goal::board(goal, size));
            for kernel in Kernel::to_test() {
                let mut solver =
                    PuzzleSolver::new(Settings { goal, ..Settings::default() }, kernel);
                for board in &boards {
                    let case = Case { number: 1, size, parts: &[board] };
                    let expected = reachable.contains(board);
                    assert_eq!(
                        solver.is_solvable(&case),
                        Some(expected),
                        "{size} {goal:?} {board:?}"
                    );
                    assert_eq!(inversions::is_solvable(&case, goal), expected);
                }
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
        let mut tree = Tree::new(kernel);
        assert_eq!(
            tree.parity(tiles.len(), &[tiles]),
            expected,
            "{kernel:?}, {} cells",
            tiles.len()
        );
        assert_eq!(
            tree.parity(tiles.len(), &[first, second]),
            expected,
            "{kernel:?}, {} cells",
            tiles.len()
        );
    }
}

#[test]
fn both_trees_agree_with_a_quadratic_count_across_level_boundaries() {
    let random = &mut Random::new(1, 0);
    let boundaries =
        [512, 2048, 4096, 8192, 16_384].into_iter().flat_map(|cells| cells - 1..=cells + 2);
    for cells in (1..=300).flat_map(|cells| [cells; 4]).chain(boundaries) {
        let tiles = shuffled(cells, random);
        let smaller_after = |at: usize| {
            tiles[at..].iter().filter(|&&other| other != 0 && other < tiles[at]).count()
        };
        let inversions = (0..cells).map(smaller_after).sum::<usize>() as u64;
        let counts = Counts::of(cells, tiles.iter().copied());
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
        let Counts { inversions, blank_cell } = Counts::of(cells, tiles.iter().copied());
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
        (0..101).for_each(|_| {
            tiles.swap(1 + random.below(cells / 2), cells - 1 - random.below(cells / 4))
        });
        for kernel in Kernel::to_test() {
            assert_eq!(
                Tree::new(kernel).parity(cells, &[&tiles]),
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
