use std::collections::{HashMap, HashSet, VecDeque};

use super::{Planner, lower_bound};
use crate::base::Random;
use crate::builtin::grid::Size;
use crate::builtin::orbs::replay::path_exists;

type Sides = (usize, usize);

fn apart(cols: usize, a: usize, b: usize) -> usize {
    let rows_apart = (a / cols).abs_diff(b / cols);
    rows_apart.max((a % cols).abs_diff(b % cols))
}

fn neighbours((rows, cols): Sides, cell: usize) -> Vec<usize> {
    let cells = 0..rows * cols;
    cells.filter(|&near| apart(cols, cell, near) == 1).collect()
}

/// Plans a case and replays the answer.
fn steps(planner: &mut Planner, shape: Sides, start: &[u32], target: &[u32]) -> Option<usize> {
    let (rows, cols) = shape;
    let case = || format!("{shape:?} {start:?} {target:?}");
    let path = planner.plan(rows, cols, start, target);
    let size = Size { rows: rows as u32, cols: cols as u32 };
    assert_eq!(path.is_some(), path_exists(size, start, target), "{}", case());
    let path = path?;
    let mut board = start.to_vec();
    for step in path.windows(2) {
        let from = usize::from(step[0]);
        let to = usize::from(step[1]);
        assert_eq!(apart(cols, from, to), 1, "{}", case());
        board.swap(from, to);
    }
    assert_eq!(board, target, "{}", case());
    let bound = lower_bound(rows, cols, start, target);
    let steps = path.len() - 1;
    assert!(1 <= bound && bound <= steps && steps <= 1_000_000, "{}", case());
    Some(steps)
}

/// The fewest steps, at least one, to every board that can be reached.
fn fewest_steps(shape: Sides, start: &[u32]) -> HashMap<Vec<u32>, usize> {
    let cells = 0..start.len();
    let near: Vec<_> = cells.clone().map(|cell| neighbours(shape, cell)).collect();
    let mut queue: VecDeque<_> = cells.map(|cell| (start.to_vec(), cell, 0)).collect();
    let mut seen = HashSet::new();
    let mut fewest = HashMap::new();
    while let Some((board, finger, steps)) = queue.pop_front() {
        for &cell in &near[finger] {
            let mut board = board.clone();
            board.swap(finger, cell);
            if seen.insert((board.clone(), cell)) {
                fewest.entry(board.clone()).or_insert(steps + 1);
                queue.push_back((board, cell, steps + 1));
            }
        }
    }
    fewest
}

fn distinct((rows, cols): Sides) -> Vec<u32> {
    (0..(rows * cols) as u32).map(|orb| 99_999_999 - orb).collect()
}

fn coloured(random: &mut Random, (rows, cols): Sides, colours: usize) -> Vec<u32> {
    (0..rows * cols).map(|_| random.below(colours) as u32).collect()
}

fn shuffled(random: &mut Random, board: &[u32]) -> Vec<u32> {
    let mut board = board.to_vec();
    random.shuffle(&mut board);
    board
}

fn walked(random: &mut Random, shape: Sides, board: &[u32], steps: usize) -> Vec<u32> {
    let mut board = board.to_vec();
    let mut finger = random.below(board.len());
    for _ in 0..steps {
        let near = neighbours(shape, finger);
        let next = near[random.below(near.len())];
        board.swap(finger, next);
        finger = next;
    }
    board
}

#[test]
fn lines_and_tiny_boards_take_the_fewest_steps() {
    let mut planner = Planner::default();
    let mut random = Random::new(1, 0);
    let lines = (1..=8).flat_map(|length| [(1, length), (length, 1)]);
    for shape in lines.chain([(2, 2), (2, 3), (3, 2)]) {
        let mut starts = vec![distinct(shape)];
        starts.extend((0..16).map(|round| coloured(&mut random, shape, 1 + round % 4)));
        for start in starts {
            let fewest = fewest_steps(shape, &start);
            let mut targets: Vec<_> = fewest.keys().cloned().collect();
            targets.push(start.clone());
            targets.extend((0..30).map(|_| shuffled(&mut random, &start)));
            targets.extend((0..10).map(|_| coloured(&mut random, shape, 3)));
            for target in targets {
                let planned = steps(&mut planner, shape, &start, &target);
                assert_eq!(planned, fewest.get(&target).copied(), "{start:?} {target:?}");
            }
        }
    }
}

#[test]
fn small_boards_are_near_the_optimum_and_the_bound_is_below_it() {
    let mut planner = Planner::default();
    let mut random = Random::new(2, 0);
    for (shape, colours) in [((2, 4), 6), ((3, 3), 3), ((3, 3), 5), ((5, 2), 3), ((3, 4), 2)] {
        let start = coloured(&mut random, shape, colours);
        let mut planned = 0;
        let mut optimal = 0;
        for (target, fewest) in fewest_steps(shape, &start) {
            assert!(lower_bound(shape.0, shape.1, &start, &target) <= fewest, "{target:?}");
            planned += steps(&mut planner, shape, &start, &target).unwrap();
            optimal += fewest;
        }
        assert!(4 * planned <= 5 * optimal, "{shape:?}: {planned} for {optimal}");
    }
}

#[test]
fn every_shape_and_colour_count_gets_a_valid_path() {
    let mut planner = Planner::default();
    let mut random = Random::new(3, 0);
    let small = (0..9 * 9).map(|index| (1 + index / 9, 1 + index % 9));
    let long = [(1, 50), (50, 1), (2, 50), (50, 2), (3, 50), (17, 13)];
    for shape in small.skip(1).chain(long) {
        let cells = shape.0 * shape.1;
        for colours in [1, 2, 3, 10, cells, 100_000_000] {
            let start = coloured(&mut random, shape, colours);
            let target = shuffled(&mut random, &start);
            let planned = steps(&mut planner, shape, &start, &target);
            assert!(planned.is_some() || shape.0 == 1 || shape.1 == 1);
            for length in [0, 3, cells] {
                let mut target = walked(&mut random, shape, &start, length);
                assert!(steps(&mut planner, shape, &start, &target).is_some());
                target[random.below(cells)] ^= 1;
                assert_eq!(steps(&mut planner, shape, &start, &target), None);
            }
        }
    }
}

#[test]
fn a_path_does_not_depend_on_earlier_cases() {
    let mut used = Planner::default();
    let mut random = Random::new(4, 0);
    for _ in 0..100 {
        let rows = 2 + random.below(9);
        let cols = 2 + random.below(9);
        let colours = 2 << random.below(10);
        let start = coloured(&mut random, (rows, cols), colours);
        let target = shuffled(&mut random, &start);
        assert_eq!(
            used.plan(rows, cols, &start, &target),
            Planner::default().plan(rows, cols, &start, &target)
        );
    }
}

#[test]
fn a_short_walk_is_found_again() {
    let mut planner = Planner::default();
    let mut random = Random::new(5, 0);
    let shape = (30, 30);
    for colours in [2, 6, 900, 100_000_000] {
        for length in [1, 1, 5, 10, 20, 40] {
            let start = coloured(&mut random, shape, colours);
            let target = walked(&mut random, shape, &start, length);
            let planned = steps(&mut planner, shape, &start, &target).unwrap();
            assert!(planned <= length + length / 4, "{planned} for {length}");
        }
    }
}

#[test]
fn a_few_exchanges_cost_in_proportion_to_their_distances() {
    let mut planner = Planner::default();
    let shape = (30, 30);
    let start = distinct(shape);
    let mut steps_after = |exchanges: &[(usize, usize)]| {
        let mut target = start.clone();
        for &(a, b) in exchanges {
            target.swap(a, b);
        }
        steps(&mut planner, shape, &start, &target).unwrap()
    };
    assert_eq!(steps_after(&[(400, 431)]), 1);
    for (a, b) in [(0, 899), (300, 329), (15, 885), (100, 255)] {
        assert!(steps_after(&[(a, b)]) <= 8 * apart(30, a, b));
    }
    assert!(steps_after(&[(0, 1), (28, 29), (870, 871), (898, 899)]) <= 200);
}

#[test]
fn random_permutations_of_30_by_30_average_under_18_000_steps() {
    let mut planner = Planner::default();
    let mut random = Random::new(6, 0);
    let shape = (30, 30);
    let start = distinct(shape);
    let total: usize = (0..4)
        .map(|_| steps(&mut planner, shape, &start, &shuffled(&mut random, &start)).unwrap())
        .sum();
    assert!(total / 4 < 18_000, "{}", total / 4);
}

#[test]
fn the_largest_board_reversed_stays_far_below_the_step_limit() {
    let start = distinct((50, 50));
    let target: Vec<_> = start.iter().rev().copied().collect();
    let planned = steps(&mut Planner::default(), (50, 50), &start, &target).unwrap();
    assert!(planned < 300_000, "{planned}");
}
