use super::referee::Referee;
use super::whole_boards::Source;
use super::*;

fn referees(settings: &Settings) -> Vec<Referee> {
    Kernel::to_test().into_iter().map(|kernel| Referee::new(settings, kernel)).collect()
}

/// The rules as stated, on full grids.
fn simulate(side: u32, moves: &[Move], settings: &Settings) -> (Outcome, Option<Source>) {
    let side = side as usize;
    let mut grid = vec![false; side * side];
    let mut seen = vec![grid.clone()];
    let mut result = (Outcome::DRAW, None);
    for (number, &[row, col, sign]) in (1..).zip(moves) {
        let square = &mut grid[(row as usize - 1) * side + col as usize - 1];
        *square = !*square;
        if *square != (sign == PLUS) && (result.0 == Outcome::DRAW || settings.strict) {
            return (Outcome::Illegal(number), None);
        }
        let mut turned_back = grid.clone();
        for quarter_turns in (0..4).filter(|_| seen.len() == number) {
            let counts = |&earlier: &usize| {
                seen[earlier] == turned_back && (earlier > 0 || settings.empty_board_seen)
            };
            if let (Outcome::DRAW, Some(earlier)) = (result.0, (0..number).find(counts)) {
                result =
                    (Outcome::Over { losing: number }, Some(Source { earlier, quarter_turns }));
            }
            turned_back = (0..side * side)
                .map(|at| turned_back[at % side * side + side - 1 - at / side])
                .collect();
        }
        if result.0 == Outcome::DRAW {
            seen.push(grid.clone());
        }
    }
    result
}

/// Some scattered spots, then moves on a few cells and their images, so that repeats and near misses
/// are common at any point of the game.
fn crowded_game(side: u32, random: &mut Random) -> Vec<Move> {
    let any_cell = |random: &mut Random| (random.between(1, side), random.between(1, side));
    let seeds: Vec<_> = (0..=random.below(6)).map(|_| any_cell(random)).collect();
    let scattered = if random.coin() { 0 } else { random.between(0, 2 * side) };
    let mut spots = std::collections::HashSet::new();
    let next_move = |index| {
        let seed =
            if index < scattered { any_cell(random) } else { seeds[random.below(seeds.len())] };
        let cell = (0..random.below(4)).fold(seed, |cell, _| turned(side, cell));
        let (row, col) = if random.coin() { cell } else { (cell.1, cell.0) };
        let puts = !spots.remove(&(row, col)) && spots.insert((row, col));
        let cheats = random.below(10 * side as usize) == 0;
        [row, col, if puts != cheats { PLUS } else { MINUS }]
    };
    (0..2 * side).map(next_move).collect()
}

#[test]
fn every_method_agrees_with_whole_board_simulation() {
    for (strict, empty_board_seen) in [(false, false), (false, true), (true, false)] {
        let settings = Settings { strict, empty_board_seen, ..Settings::default() };
        let mut referees = referees(&settings);
        let mut hashed = Hashed::new(&settings);
        let random = &mut Random::new(1, 0);
        for game in 0..20_000 {
            let side = random.between(1, if game % 40 == 0 { 70 } else { 12 });
            let moves = crowded_game(side, random);
            let expected = simulate(side, &moves, &settings);
            for referee in &mut referees {
                assert_eq!(referee.play(side, &moves), expected.0, "{side} {moves:?}");
            }
            assert_eq!(hashed.play(side, &moves), expected.0, "{side} {moves:?}");
            if !strict {
                assert_eq!(
                    whole_boards::play(side, &moves, &settings),
                    expected,
                    "{side} {moves:?}"
                );
            }
        }
    }
}

#[test]
fn a_malformed_move_is_illegal_wherever_it_stands() {
    let mut referees = referees(&Settings::default());
    let random = &mut Random::new(3, 0);
    for side in (1..70).flat_map(|side| [side; 30]) {
        let mut moves = generate::generate("random", side, random);
        let index = random.below(moves.len());
        let field = random.below(3);
        let wrong = if field == 2 {
            [0, 1, 254, 255, 0xfe_ffff]
        } else {
            [0, side + 1, moves[index][field] + 4096, PLUS, MINUS]
        };
        moves[index][field] = wrong[random.below(5)];
        for referee in &mut referees {
            assert_eq!(referee.play(side, &moves), Outcome::Illegal(index + 1), "{side} {moves:?}");
        }
    }
}

#[test]
fn every_shape_ends_as_its_name_says() {
    let settings = Settings::default();
    let random = &mut Random::new(2, 0);
    let mut referees = referees(&Settings { strict: true, ..settings });
    for shape in generate::SHAPES.iter().map(|shape| shape.name) {
        for side in
            (generate::smallest_side(shape)..64).flat_map(|side| [side; 5]).chain([64, 4096])
        {
            let moves = generate::generate(shape, side, random);
            let outcome = whole_boards::play(side, &moves, &settings);
            for referee in &mut referees {
                assert_eq!(
                    (moves.len(), referee.play(side, &moves)),
                    (2 * side as usize, outcome.0)
                );
            }
            let fits = match (shape, outcome) {
                ("random", _) | ("draw" | "mirror", (Outcome::DRAW, _)) => true,
                ("empty-board", _) => {
                    let (_, source) = whole_boards::play(
                        side,
                        &moves,
                        &Settings { empty_board_seen: true, ..settings },
                    );
                    source.is_some_and(|source| source.earlier == 0)
                }
                ("last-move", (outcome, _)) => outcome == Outcome::Over { losing: moves.len() },
                (_, (_, Some(source))) => {
                    ["repeat", "rot90", "rot180", "rot270"][source.quarter_turns as usize] == shape
                }
                _ => false,
            };
            assert!(fits, "{shape} {side} {outcome:?}");
        }
    }
}
