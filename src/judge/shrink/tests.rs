use super::values::board_shrinker;
use crate::base::Random;
use crate::{Board, Generator, Options, Problem};

fn generated(problem: Problem, seed: u64) -> Vec<u8> {
    let cases = if problem == Problem::ORBS { 1 } else { 2 };
    let generator = Generator::new(seed).cases(cases).size(2..=14, 2..=14);
    let mut input = Vec::new();
    problem.generate(&generator, &mut input, &Options::new().threads(1)).unwrap();
    input
}

#[test]
fn every_candidate_passes_validation_and_shrinking_ends() {
    let options = Options::new().threads(1);
    for problem in Problem::all() {
        for seed in 0..3 {
            let random = &mut Random::new(seed, 0);
            let input = generated(problem, seed);
            let mut shrinker = board_shrinker(problem, &options, &input).unwrap();
            let mut tokens = input.split(u8::is_ascii_whitespace).count();
            let mut candidates = 0;
            while let Some((step, text)) = shrinker.next_step() {
                candidates += 1;
                let left = text.split(u8::is_ascii_whitespace).count();
                assert!(left <= tokens, "{problem}, seed {seed}");
                if random.below(8) == 0 {
                    problem.validate(text.as_slice(), &options).unwrap();
                }
                // Only small steps are taken, so that every kind of edit gets its turn.
                if 10 * left > 7 * tokens && random.below(10) == 0 {
                    shrinker.take_step(step);
                    tokens = left;
                }
            }
            assert!(candidates > 10, "{problem}, seed {seed}");
        }
    }
}

#[test]
fn candidates_keep_the_inputs_own_layout() {
    let square = "4\n2 1 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n0\n";
    for (options, input, smallest) in [
        (Options::new().board(Board::Square), square, "2\n1 2\n3 0\n0\n"),
        (Options::new().board(Board::Fixed(1, 3)), "2 0 1\n", "1 2 0\n"),
        (Options::new().counted(true), "1\n3 3\n8 7 6\n5 4 3\n2 1 0\n", "1\n2 3\n1 2 3\n4 5 0\n"),
    ] {
        let mut shrinker = board_shrinker(Problem::PUZZLE, &options, input.as_bytes()).unwrap();
        let mut last = Vec::new();
        while let Some((step, text)) = shrinker.next_step() {
            shrinker.take_step(step);
            last = text;
        }
        assert_eq!(String::from_utf8(last).unwrap(), smallest);
    }
}
