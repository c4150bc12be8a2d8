//! The whole reader against the reference, with tokens and cases straddling every kind of boundary.

use super::assert_agreement;
use crate::base::Random;
use crate::options::any_reading::any_way_to_read;
use crate::{Board, Error, Generator, Input, Options, Problem};

fn generated(problem: Problem, generator: &Generator) -> Vec<u8> {
    let mut text = Vec::new();
    problem.generate(generator, &mut text, &Options::new().threads(1)).unwrap();
    text
}

/// The answers to a puzzle input that gives no warning.
fn solved<'a>(input: impl Into<Input<'a>>, options: &Options) -> Result<Vec<u8>, Error> {
    let mut answers = Vec::new();
    let summary = Problem::PUZZLE.solve(input, &mut answers, options)?;
    assert!(summary.warnings.is_empty(), "{:?}", summary.warnings);
    Ok(answers)
}

fn valid_input(problem: Problem, strict: bool, random: &mut Random) -> Vec<u8> {
    let is_orbs = problem == Problem::ORBS;
    let largest = if is_orbs { 4 } else { random.pick(&[3, 6, 12, 50]) };
    let cases = if is_orbs && strict { 1 } else { random.between(1, 150 / largest) };
    generated(
        problem,
        &Generator::new(random.word()).cases(cases.into()).size(2..=largest, 2..=largest),
    )
}

fn loosened(text: &[u8], random: &mut Random) -> Vec<u8> {
    let comment = format!(" # {} 1 2\n", "é7".repeat(200));
    let padding = " ".repeat(3000);
    let gaps = [
        "\r\n", "\r", "\t", " \n\n", ", ", ";", "\u{a0}", "\u{3000}", "#3 +\r", &comment, &padding,
    ];
    let rarity = 1 << random.below(9);
    let usual_gap = random.pick(&gaps[..9]);
    let mut loose = Vec::from(random.pick(&["", "\u{feff}", "# 1\nSample Input 1\n Приклад\r\n"]));
    for &byte in text {
        match byte {
            b' ' | b'\n' if random.below(rarity) == 0 => {
                let gap = if random.below(8) == 0 { random.pick(&gaps) } else { usual_gap };
                loose.extend(gap.bytes());
            }
            b'-' if random.below(rarity) == 0 => loose.extend("\u{2212}".bytes()),
            _ => loose.push(byte),
        }
    }
    loose
}

fn damage(text: &mut Vec<u8>, random: &mut Random) {
    let characters = ["0", "1", "9", " ", "\n", "\r", "+", "-", "#", "x", ".", "\0", "\x1a", "é"];
    let words = ["\u{2013}", " 0 0\n", "4294967299", " 000000000000", &"7".repeat(300)];
    let insertion =
        if random.below(4) == 0 { random.pick(&words) } else { random.pick(&characters) };
    let at = if random.below(4) == 0 {
        text.len().saturating_sub(random.below(8))
    } else {
        random.below(text.len() + 1)
    };
    let end = text.len().min(at + random.below(3));
    match random.below(8) {
        0 => text.truncate(at),
        1 => text.insert(at, random.below(256) as u8),
        2 => drop(text.drain(at..end)),
        _ => drop(text.splice(at..end, insertion.bytes())),
    }
}

#[test]
fn damaged_files_give_the_reference_readers_answers_and_fault() {
    for seed in 0..4500 {
        let random = &mut Random::new(seed, 0);
        let problem = [Problem::PUZZLE, Problem::SPOT, Problem::ORBS][seed as usize % 3];
        let strict = random.below(3) == 0;
        let mut text = valid_input(problem, strict, random);
        if !strict && random.coin() {
            text = loosened(&text, random);
        }
        for _ in 0..random.below(3) {
            damage(&mut text, random);
        }
        let (input, options) = any_way_to_read(&text, random);
        assert_agreement(problem, &text, input, strict, &options);
    }
}

#[test]
fn odd_endings_are_placed_exactly() {
    let random = &mut Random::new(0, 3);
    let longest_title = "a".repeat(200) + "\x1a";
    let texts =
        ["é\né\x1a", "#\x1a", "#\x1a\x1a\n1 1 0\x1a", &longest_title, "3 2\n002", "3 2\n1 00 \n"];
    for text in texts.repeat(20) {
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
        let gap = " ".repeat(random.pick(&[1, 1, 40]));
        let mut text = String::from("50 60\n");
        for cell in 0..3000 {
            text += &format!("{:04}", if cell == second { first } else { cell });
            text += if cell % 60 == 59 { "\n" } else { &gap };
        }
        let (input, options) = any_way_to_read(text.as_bytes(), random);
        let error = solved(input, &options).unwrap_err();
        let place = |cell: usize| format!("{}:{}", cell / 60 + 2, cell % 60 * (4 + gap.len()) + 1);
        let expected = format!(
            "{}: case 1: expected each tile once, found tile {first} again (first at {})",
            place(second),
            place(first)
        );
        assert_eq!(error.to_string(), expected);
    }
}

/// A board in one of the ways that `--board` allows.
fn informal_board(tiles: &[u32], cols: usize, random: &mut Random) -> String {
    let blank = random.pick(&["0", "0", "x", "_", "*", "-"]);
    // A board of two cells is left out, since `01 0` can be read in two ways.
    let is_run = (3..=10).contains(&tiles.len()) && cols > 1 && random.coin();
    let digits = if is_run { 1 } else { random.pick(&[1, 1, 2, 12]) };
    let between_tiles = if is_run { "" } else { random.pick(&[" ", ", ", "][", "\n"]) };
    let between_rows = random.pick(&["\n", " # x 12\r\n", "], [", between_tiles]);
    let spell = |&tile: &u32| if tile == 0 { blank.into() } else { format!("{tile:0digits$}") };
    let mut rows = Vec::new();
    for row in tiles.chunks(cols) {
        rows.push(row.iter().map(spell).collect::<Vec<String>>().join(between_tiles));
    }
    rows.join(between_rows) + random.pick(&["\n", "]"])
}

/// The same boards twice: in the judge's layout, and in another with the options that read it.
struct Relaid {
    plain: String,
    other: String,
    board: Board,
    counted: bool,
    numbered: bool,
}

impl Relaid {
    fn new(random: &mut Random) -> Self {
        let rows = random.pick(&[1, 2, 2, 3, 3, 5, 17]);
        let cols = random.pick(&[rows, rows, 1, 2, 4]);
        let board =
            if rows == cols && random.coin() { Board::Square } else { Board::Fixed(rows, cols) };
        let counted = random.coin();
        let numbered = random.coin();
        let cases = random.between(1, 15);
        let mut plain = String::new();
        let mut other = if counted { format!("{cases}\n") } else { String::new() };
        for _ in 0..cases {
            let mut tiles: Vec<u32> = (0..rows * cols).collect();
            random.shuffle(&mut tiles);
            plain += &format!("{rows} {cols} {}\n", format!("{tiles:?}").trim_matches(['[', ']']));
            if numbered {
                other += &format!("{}{} ", random.below(2000), random.pick(&["", ".", ")"]));
            }
            if board == Board::Square {
                other += &format!("{rows}\n");
            }
            other += &informal_board(&tiles, cols as usize, random);
        }
        Self { plain: plain + "0 0", other, board, counted, numbered }
    }

    /// With the slides, so that an answer tells the whole board.
    fn options(&self, options: Options) -> Options {
        options.board(self.board).counted(self.counted).numbered(self.numbered).moves(true)
    }
}

#[test]
fn other_layouts_and_encodings_give_the_same_answers_across_any_boundary() {
    for seed in 0..600 {
        let random = &mut Random::new(seed, 2);
        let relaid = Relaid::new(random);
        let expected = solved(relaid.plain.as_bytes(), &Options::new().threads(1).moves(true));
        let mut bytes = relaid.other.clone().into_bytes();
        if random.below(4) == 0 {
            let with_mark = format!("\u{feff}{}", relaid.other);
            bytes = with_mark.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        if random.below(4) == 0 {
            let (head, tail) = bytes.split_at(random.below(bytes.len()));
            bytes = [head, tail].map(|member| zstd::encode_all(member, 1).unwrap()).concat();
        }
        let (input, options) = any_way_to_read(&bytes, random);
        let answers = solved(input, &relaid.options(options)).expect(&relaid.other);
        assert!(answers == expected.unwrap(), "{}", relaid.other);
    }
}

#[test]
fn damaged_informal_boards_give_the_same_result_across_any_boundary() {
    let result_of = |input: Input, options: &Options| {
        let mut answers = Vec::new();
        let fault = match Problem::PUZZLE.solve(input, &mut answers, options) {
            Ok(_) => None,
            Err(Error::Input(fault)) => Some((fault.line(), fault.column(), fault.case())),
            Err(error) => panic!("{error}"),
        };
        (answers, fault)
    };
    for seed in 0..600 {
        let random = &mut Random::new(seed, 4);
        let relaid = Relaid::new(random);
        let mut text = relaid.other.clone().into_bytes();
        damage(&mut text, random);
        let in_one_block = result_of(text[..].into(), &relaid.options(Options::new().threads(1)));
        let (input, options) = any_way_to_read(&text, random);
        let in_many = result_of(input, &relaid.options(options));
        assert!(
            in_many == in_one_block,
            "{:?} {:?} {}",
            in_many.1,
            in_one_block.1,
            text.escape_ascii()
        );
    }
}

#[test]
fn output_too_large_to_hold_keeps_its_order_and_stops_at_a_failed_write() {
    let text = generated(Problem::PUZZLE, &Generator::new(1).cases(12).size(3..=91, 81..=91));
    let on_one_thread = Options::new().moves(true).threads(1);
    let on_four = Options::new().moves(true).threads(4);
    let answers = solved(&text[..], &on_one_thread).unwrap();
    assert!(answers.len() > 3 << 20 && answers == solved(&text[..], &on_four).unwrap());
    let mut too_small = vec![0; answers.len() / 2];
    let result = Problem::PUZZLE.solve(&text[..], &mut too_small[..], &on_four);
    assert!(matches!(result, Err(Error::Write(_))) && answers.starts_with(&too_small));
}
