//! The whole reader against the reference, with tokens and cases straddling every kind of boundary.

use std::io::{Read, Seek, Write};

use super::reference::assert_agreement;
use crate::cpu::Kernel;
use crate::random::Random;
use crate::{Board, Error, Generator, Input, Options, Problem};

/// Gives its text in reads of random lengths.
struct Dribble<'a>(&'a [u8], Random, usize);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let len = buffer.len().min(1 + self.1.below(self.2));
        self.0.read(&mut buffer[..len])
    }
}

/// A file or a stream, with a kernel, a thread count and a block size, all at random.
fn any_way_to_read<'a>(text: &'a [u8], random: &mut Random) -> (Input<'a>, Options) {
    let kernels = Kernel::to_test();
    let mut options = Options::new().threads(1 + random.below(4));
    let scale = |random: &mut Random| text.len() / 300 + (1 << random.below(14));
    options.kernel = Some(kernels[random.below(kernels.len())]);
    options.block_bytes = Some(scale(random) + random.below(7));
    if random.coin() {
        return (Dribble(text, Random::new(random.word(), 0), scale(random)).into(), options);
    }
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text).and_then(|()| file.rewind()).unwrap();
    (Input::file(file), options)
}

fn valid_input(problem: Problem, single_case: bool, random: &mut Random) -> Vec<u8> {
    let is_slow = problem == Problem::ORBS;
    let largest = if is_slow { 4 } else { [3, 6, 12, 50][random.below(4)] };
    let cases = if single_case { 1 } else { 1 + random.below(150 / largest as usize) as u64 };
    let generator = Generator::new(random.word()).cases(cases).size(2..=largest, 2..=largest);
    let mut text = Vec::new();
    problem.generate(&generator, &mut text, &Options::new().threads(1)).unwrap();
    text
}

fn loosened(text: &[u8], random: &mut Random) -> Vec<u8> {
    let comment = format!(" # {} 1 2\n", "é7".repeat(200));
    let padding = " ".repeat(3000);
    let gaps = [
        "\r\n", "\r", "\t", " \n\n", ", ", ";", "\u{a0}", "\u{3000}", "#3 +\r", &comment, &padding,
    ];
    let rarity = 1 << random.below(9);
    let usual = gaps[random.below(9)];
    let mut loose =
        ["", "\u{feff}", "# 1\nSample Input 1\n Приклад\r\n"][random.below(3)].as_bytes().to_vec();
    for &byte in text {
        match byte {
            b' ' | b'\n' if random.below(rarity) == 0 => {
                loose.extend(
                    if random.below(8) == 0 { gaps[random.below(gaps.len())] } else { usual }
                        .as_bytes(),
                );
            }
            b'-' if random.below(rarity) == 0 => loose.extend("\u{2212}".as_bytes()),
            _ => loose.push(byte),
        }
    }
    loose
}

fn damage(text: &mut Vec<u8>, random: &mut Random) {
    let long = "7".repeat(300);
    let words = [
        "0",
        "1",
        "9",
        " ",
        "\n",
        "\r",
        "+",
        "-",
        "#",
        "x",
        ".",
        "\0",
        "\x1a",
        "é",
        "\u{2013}",
        " 0 0\n",
        "4294967299",
        &long,
    ];
    let at = if random.below(4) == 0 {
        text.len().saturating_sub(random.below(8))
    } else {
        random.below(text.len() + 1)
    };
    let end = text.len().min(at + random.below(3));
    let word = words[random.below(words.len())];
    match random.below(8) {
        0 => text.truncate(at),
        1 => text.insert(at, random.below(256) as u8),
        2 => drop(text.drain(at..end)),
        _ => drop(text.splice(at..end, word.bytes())),
    }
}

#[test]
fn damaged_files_give_the_reference_readers_answers_and_fault() {
    for seed in 0..4500 {
        let random = &mut Random::new(seed, 0);
        let problem = [Problem::PUZZLE, Problem::SPOT, Problem::ORBS][seed as usize % 3];
        let strict = random.below(3) == 0;
        let mut text = valid_input(problem, strict && problem == Problem::ORBS, random);
        if !strict && random.coin() {
            text = loosened(&text, random);
        }
        (0..random.below(3)).for_each(|_| damage(&mut text, random));
        let (input, options) = any_way_to_read(&text, random);
        assert_agreement(problem, &text, input, strict, &options);
    }
}

#[test]
fn odd_endings_are_placed_exactly() {
    let random = &mut Random::new(0, 3);
    let longest_title = "a".repeat(200) + "\x1a";
    for text in
        ["é\né\x1a", "#\x1a", "#\x1a\x1a\n1 1 0\x1a", &longest_title, "3 2\n002", "3 2\n1 00 \n"]
            .repeat(20)
    {
        let (input, options) = any_way_to_read(text.as_bytes(), random);
        assert_agreement(Problem::PUZZLE, text.as_bytes(), input, false, &options);
    }
}

#[test]
fn a_repeated_tile_shows_both_places_however_the_case_was_kept() {
    for seed in 0..60 {
        let random = &mut Random::new(seed, 1);
        let first = random.below(2000);
        let second = 2000 + random.below(1000);
        let gap = " ".repeat([1, 1, 40][random.below(3)]);
        let tile = |cell: usize| {
            format!(
                "{:04}{}",
                if cell == second { first } else { cell },
                if cell % 60 == 59 { "\n" } else { &gap }
            )
        };
        let text = "50 60\n".to_owned() + &(0..3000).map(tile).collect::<String>();
        let (input, options) = any_way_to_read(text.as_bytes(), random);
        let error = Problem::PUZZLE.solve(input, Vec::new(), &options).unwrap_err();
        let place = |cell: usize| format!("{}:{}", cell / 60 + 2, cell % 60 * (4 + gap.len()) + 1);
        let expected = format!(
            "{}: case 1: expected each tile once, found tile {first} again (first at {})",
            place(second),
            place(first)
        );
        assert_eq!(error.to_string(), expected);
    }
}

#[test]
fn other_layouts_and_encodings_give_the_same_answers_across_any_boundary() {
    for seed in 0..240 {
        let random = &mut Random::new(seed, 2);
        let side = 3 + 2 * random.below(8) as u32;
        let cases = 1 + random.below(20);
        let mut text = Vec::new();
        Problem::PUZZLE
            .generate(
                &Generator::new(seed).cases(cases as u64).size(side..=side, side..=side),
                &mut text,
                &Options::new(),
            )
            .unwrap();
        let mut expected = Vec::new();
        Problem::PUZZLE.solve(&text[..], &mut expected, &Options::new()).unwrap();

        let (board, header) =
            [(Board::Square, format!("{side}\n")), (Board::Fixed(side, side), String::new())]
                [random.below(2)]
            .clone();
        let text = String::from_utf8(text).unwrap();
        let relaid = |line: &str| match line.split(' ').count() {
            2 if line != "0 0" => header.clone(),
            2 => String::new(),
            _ => format!("{line}\n"),
        };
        let text = text.lines().map(relaid).collect::<String>();
        let counted = random.coin();
        let text = if counted { format!("{cases}\n{text}") } else { text };
        let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect();
        let text = if random.coin() { utf16 } else { text.into_bytes() };
        let (head, tail) = text.split_at(random.below(text.len()));
        let members = [head, tail].map(|part| zstd::encode_all(part, 1).unwrap()).concat();
        let (input, options) =
            any_way_to_read(if random.coin() { &members } else { &text }, random);
        let mut answers = Vec::new();
        let summary = Problem::PUZZLE
            .solve(input, &mut answers, &options.board(board).counted(counted))
            .unwrap();
        assert_eq!((answers, summary.warnings.len()), (expected, 0));
    }
}

#[test]
fn output_too_large_to_hold_keeps_its_order_and_stops_at_a_failed_write() {
    let mut text = Vec::new();
    Problem::PUZZLE
        .generate(&Generator::new(1).cases(12).size(3..=91, 81..=91), &mut text, &Options::new())
        .unwrap();
    let solved = |threads| {
        let mut answers = Vec::new();
        Problem::PUZZLE
            .solve(&text[..], &mut answers, &Options::new().moves(true).threads(threads))
            .unwrap();
        answers
    };
    let answers = solved(1);
    assert!(answers.len() > 3 << 20 && answers == solved(4));
    let mut too_small = vec![0; answers.len() / 2];
    let result = Problem::PUZZLE.solve(
        &text[..],
        &mut too_small[..],
        &Options::new().moves(true).threads(4),
    );
    assert!(matches!(result, Err(Error::Write(_))) && answers.starts_with(&too_small));
}
