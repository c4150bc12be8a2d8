use std::collections::HashSet;

use super::game::{GameEnd, Move, Square, turned};
use super::generate::GamePlot;
use super::referee::{HashingReferee, Referee};
use super::whole_boards::{self, Repeated};
use crate::base::Random;
use crate::builtin::grid::Size;
use crate::builtin::recipe::{Generates, Solvability};
use crate::options::Settings;
use crate::simd::Kernel;
use crate::simd::numbers::{MINUS, PLUS};

fn referees(settings: &Settings) -> Vec<Referee> {
    Kernel::to_test().into_iter().map(|kernel| Referee::new(settings, kernel)).collect()
}

fn generated(plot: GamePlot, side: u32, random: &mut Random) -> Vec<Move> {
    let mut body = Vec::new();
    plot.case_maker(Solvability::Either).make(Size::square(side), random, &mut body);
    body.as_chunks().0.to_vec()
}

/// The rules as stated, on full grids.
fn simulate(side: u32, moves: &[Move], settings: &Settings) -> (GameEnd, Option<Repeated>) {
    let side = side as usize;
    let mut grid = vec![false; side * side];
    let mut history = vec![grid.clone()];
    let mut result = (GameEnd::DRAW, None);
    for (number, &[row, col, sign]) in (1..).zip(moves) {
        let is_decided = result.1.is_some();
        let square = &mut grid[(row as usize - 1) * side + col as usize - 1];
        *square = !*square;
        if *square != (sign == PLUS) && (!is_decided || settings.strict) {
            return (GameEnd::Illegal(number), None);
        }
        if is_decided {
            continue;
        }
        match find_in_history(side, &grid, &history, settings) {
            Some(repeated) => result = (GameEnd::Over { losing: number }, Some(repeated)),
            None => history.push(grid.clone()),
        }
    }
    result
}

fn find_in_history(
    side: usize,
    grid: &[bool],
    history: &[Vec<bool>],
    settings: &Settings,
) -> Option<Repeated> {
    let first_that_counts = if settings.empty_board_seen { 0 } else { 1 };
    let mut turned_back = grid.to_vec();
    for quarter_turns in 0..4 {
        for (earlier, pattern) in history.iter().enumerate().skip(first_that_counts) {
            if *pattern == turned_back {
                return Some(Repeated { earlier, quarter_turns });
            }
        }
        let source_of = |cell: usize| cell % side * side + side - 1 - cell / side;
        turned_back = (0..side * side).map(|cell| turned_back[source_of(cell)]).collect();
    }
    None
}

fn any_square(side: u32, random: &mut Random) -> Square {
    (random.between(1, side), random.between(1, side))
}

/// Some scattered spots, then moves on a few squares and their images, so that repeats and near
/// misses are common at any point of the game. Now and then a move is illegal.
fn crowded_game(side: u32, random: &mut Random) -> Vec<Move> {
    let favourites: Vec<_> = (0..=random.below(6)).map(|_| any_square(side, random)).collect();
    let scattered = if random.coin() { 0 } else { random.between(0, 2 * side) };
    let mut spots = HashSet::new();
    let mut moves = Vec::new();
    for index in 0..2 * side {
        let unturned = if index < scattered {
            any_square(side, random)
        } else {
            favourites[random.below(favourites.len())]
        };
        let (mut row, mut col) = turned(side, unturned, random.between(0, 3));
        if random.coin() {
            std::mem::swap(&mut row, &mut col);
        }
        let puts = !spots.remove(&(row, col)) && spots.insert((row, col));
        let cheats = random.below(10 * side as usize) == 0;
        moves.push([row, col, if puts != cheats { PLUS } else { MINUS }]);
    }
    moves
}

#[test]
fn every_method_agrees_with_whole_board_simulation() {
    for (strict, empty_board_seen) in [(false, false), (false, true), (true, false)] {
        let settings = Settings { strict, empty_board_seen, ..Settings::default() };
        let mut referees = referees(&settings);
        let mut hashing = HashingReferee::new(&settings);
        let random = &mut Random::new(1, 0);
        for game in 0..20_000 {
            let side = random.between(1, if game % 40 == 0 { 70 } else { 12 });
            let moves = crowded_game(side, random);
            let expected = simulate(side, &moves, &settings);
            for referee in &mut referees {
                assert_eq!(referee.play(side, &moves), expected.0, "{side} {moves:?}");
            }
            assert_eq!(hashing.play(side, &moves), expected.0, "{side} {moves:?}");
            if !strict {
                let plain = whole_boards::play(side, &moves, &settings);
                assert_eq!(plain, expected, "{side} {moves:?}");
            }
        }
    }
}

#[test]
fn a_malformed_move_is_illegal_wherever_it_stands() {
    let mut referees = referees(&Settings::default());
    let random = &mut Random::new(3, 0);
    for side in (1..70).flat_map(|side| [side; 60]) {
        let mut moves = generated(GamePlot::Random, side, random);
        let index = random.below(moves.len());
        let field = random.below(3);
        let right = moves[index][field];
        let wrong = if field == 2 {
            [0, 1, 254, 255, 0xfe_ffff, 4_000_000_000]
        } else {
            [0, side + 1, right + 256, right + (1 << 31), PLUS, MINUS]
        };
        moves[index][field] = wrong[random.below(wrong.len())];
        for referee in &mut referees {
            assert_eq!(referee.play(side, &moves), GameEnd::Illegal(index + 1), "{side} {moves:?}");
        }
    }
}

fn follows(plot: GamePlot, side: u32, moves: &[Move]) -> bool {
    let empty_board_seen = plot == GamePlot::EmptyBoard;
    let settings = Settings { empty_board_seen, ..Settings::default() };
    let (end, repeated) = whole_boards::play(side, moves, &settings);
    let quarter_turns = repeated.map(|repeated| repeated.quarter_turns);
    match plot {
        GamePlot::Random => true,
        GamePlot::Draw | GamePlot::Mirror => end == GameEnd::DRAW,
        GamePlot::Repeat => quarter_turns == Some(0),
        GamePlot::Rotation(planned) => quarter_turns == Some(planned),
        GamePlot::LastMove => end == GameEnd::Over { losing: moves.len() },
        GamePlot::EmptyBoard => repeated.is_some_and(|repeated| repeated.earlier == 0),
    }
}

#[test]
fn every_game_follows_its_plot() {
    use GamePlot::{Draw, EmptyBoard, LastMove, Mirror, Repeat, Rotation};
    let random = &mut Random::new(2, 0);
    let mut referees = referees(&Settings { strict: true, ..Settings::default() });
    let rotations = [1, 2, 3].map(Rotation);
    for plot in
        [GamePlot::Random, Draw, Repeat, LastMove, Mirror, EmptyBoard].into_iter().chain(rotations)
    {
        for side in (1..64).flat_map(|side| [side; 5]).chain([64, 4096]) {
            if plot.fit(Size::square(side), Solvability::Either).is_none() {
                continue;
            }
            let moves = generated(plot, side, random);
            assert_eq!(moves.len(), 2 * side as usize);
            assert!(follows(plot, side, &moves), "{plot:?} {side}");
            let (end, _) = whole_boards::play(side, &moves, &Settings::default());
            for referee in &mut referees {
                assert_eq!(referee.play(side, &moves), end);
            }
        }
    }
}
