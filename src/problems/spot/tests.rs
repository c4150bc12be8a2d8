use super::*;

/// The rules as stated, on full grids.
fn simulate(side: u32, moves: &[Move], settings: &Settings) -> Outcome {
    let side = side as usize;
    let mut grid = vec![false; side * side];
    let (mut seen, mut outcome) = (vec![grid.clone()], Outcome::Draw);
    for (number, &[row, col, sign]) in (1..).zip(moves) {
        let square = &mut grid[(row as usize - 1) * side + col as usize - 1];
        *square = !*square;
        if *square != (sign == PLUS) && (outcome == Outcome::Draw || settings.strict) {
            return Outcome::Illegal(number);
        }
        let mut turned_back = grid.clone();
        for quarter_turns in 0..4 {
            let counts = |&earlier: &usize| {
                seen[earlier] == turned_back && (earlier > 0 || settings.empty_board_seen)
            };
            if let (Outcome::Draw, Some(earlier)) = (outcome, (0..number).find(counts)) {
                outcome = Outcome::Repeat { losing: number, earlier, quarter_turns };
            }
            turned_back = (0..side * side)
                .map(|at| turned_back[at % side * side + side - 1 - at / side])
                .collect();
        }
        seen.push(grid.clone());
    }
    outcome
}

/// Moves on a few cells and their images, so that repeats and near misses are common.
fn crowded_game(side: u32, random: &mut Random) -> Vec<Move> {
    let seeds: Vec<_> =
        (0..=random.below(3)).map(|_| (random.between(1, side), random.between(1, side))).collect();
    let mut spots = std::collections::HashSet::new();
    let mut next_move = |_| {
        let cell = (0..random.below(4))
            .fold(seeds[random.below(seeds.len())], |cell, _| turned(side, cell));
        let (row, col) = if random.coin() { cell } else { (cell.1, cell.0) };
        let puts = !spots.remove(&(row, col)) && spots.insert((row, col));
        let cheats = random.below(10 * side as usize) == 0;
        [row, col, if puts != cheats { PLUS } else { MINUS }]
    };
    (0..2 * side).map(&mut next_move).collect()
}

#[test]
fn every_method_agrees_with_whole_board_simulation() {
    for (strict, empty_board_seen) in [(false, false), (false, true), (true, false)] {
        let settings = Settings { strict, empty_board_seen, ..Settings::default() };
        let (mut referee, random) = (Referee::new(&settings), &mut Random::new(1, 0));
        for game in 0..12_000 {
            let side = if game % 200 == 0 { random.between(60, 70) } else { random.between(1, 12) };
            let moves = crowded_game(side, random);
            let expected = simulate(side, &moves, &settings);
            assert_eq!(referee.play(side, &moves), expected, "{side} {moves:?}");
            assert_eq!(referee.play_with_strong_keys(side, &moves), expected, "{side} {moves:?}");
            assert_eq!(whole_boards::play(side, &moves, &settings), expected, "{side} {moves:?}");
        }
    }
}

#[test]
fn every_shape_ends_as_its_name_says() {
    let (settings, random) = (Settings::default(), &mut Random::new(2, 0));
    let mut referee = Referee::new(&settings);
    for shape in generate::SHAPES.iter().map(|shape| shape.name) {
        for side in
            (generate::smallest_side(shape)..12).flat_map(|side| [side; 10]).chain([50, 64, 4096])
        {
            let moves = generate::generate(shape, side, random);
            let strict = Settings { strict: true, ..settings };
            let outcome = if side > 64 {
                whole_boards::play(side, &moves, &strict)
            } else {
                simulate(side, &moves, &strict)
            };
            assert_eq!((moves.len(), referee.play(side, &moves)), (2 * side as usize, outcome));
            let fits = match (shape, outcome) {
                (_, Outcome::Illegal(_)) => false,
                ("random", _) | ("draw" | "mirror", Outcome::Draw) => true,
                ("empty-board", _) => {
                    let outcome = whole_boards::play(
                        side,
                        &moves,
                        &Settings { empty_board_seen: true, ..settings },
                    );
                    matches!(outcome, Outcome::Repeat { earlier: 0, .. })
                }
                ("last-move", Outcome::Repeat { losing, .. }) => losing == moves.len(),
                (_, Outcome::Repeat { quarter_turns, .. }) => {
                    ["repeat", "rot90", "rot180", "rot270"][quarter_turns as usize] == shape
                }
                _ => false,
            };
            assert!(fits, "{shape} {side} {outcome:?}");
        }
    }
}
