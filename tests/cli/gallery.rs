//! The suites must pass a right solution and catch each of a gallery of wrong ones.

use std::collections::{BTreeSet, HashSet};

use gridjudge::{Options, Problem, Verdict};

use crate::support::*;

type Tokens<'a> = std::str::SplitAsciiWhitespace<'a>;

fn number(tokens: &mut Tokens) -> Option<usize> {
    tokens.next()?.parse().ok()
}

fn is_accepted(problem: Problem, input: &str, output: &str) -> bool {
    let judgement = problem.check(input.as_bytes(), output.as_bytes(), None, &Options::new());
    judgement.unwrap().verdict == Verdict::Accepted
}

/// `solve` takes the name of the mistake to make, or an empty one.
fn assert_suite_catches(problem: Problem, mistakes: &[&str], solve: fn(&str, &str) -> String) {
    let desk = Desk::new();
    desk.run(&format!("gen {problem} --suite s --seed 5")).exits(0);
    let names = desk.list("s").into_iter().filter(|name| name.ends_with(".in"));
    let inputs: Vec<String> = names.map(|name| desk.read(&format!("s/{name}"))).collect();
    let passes = |mistake: &str| {
        inputs.iter().all(|input| is_accepted(problem, input, &solve(input, mistake)))
    };
    assert!(passes(""));
    for mistake in mistakes {
        assert!(!passes(mistake), "the suite misses: {mistake}");
    }
}

fn puzzle(input: &str, mistake: &str) -> String {
    let tokens = &mut input.split_ascii_whitespace();
    let mut output = String::new();
    let mut swaps = 0;
    while let (Some(mut rows @ 1..), Some(mut cols)) = (number(tokens), number(tokens)) {
        let mut tiles: Vec<usize> = (0..rows * cols).map(|_| number(tokens).unwrap()).collect();
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap();
        tiles.remove(blank);
        if mistake != "count not reset" {
            swaps = if mistake == "blank counted as a tile" { blank } else { 0 };
        }
        let is_sorted = tiles.is_sorted();
        for cell in
            0..tiles.len().min(if mistake == "array too small" { 500_000 } else { usize::MAX })
        {
            while tiles[cell] != cell + 1 {
                let home = tiles[cell] - 1;
                tiles.swap(cell, home);
                swaps += 1;
            }
        }
        if mistake == "rows taken for columns" {
            std::mem::swap(&mut rows, &mut cols);
        }
        let below = match mistake {
            "blank's row ignored" => 0,
            "blank's row off by one" => rows - blank / cols,
            "blank's column used" => cols - 1 - blank % cols,
            _ => rows - 1 - blank / cols,
        };
        let uses_row = cols % 2 == 0 || mistake == "blank's row always added";
        let solvable = (swaps + if uses_row { below } else { 0 }) % 2 == 0;
        output += if solvable && !(mistake == "solved board refused" && is_sorted) {
            "YES\n"
        } else {
            "NO\n"
        };
    }
    output
}

#[test]
fn the_puzzle_suite_catches_wrong_solutions() {
    let mistakes = [
        "blank's row ignored",
        "blank's row off by one",
        "blank's row always added",
        "blank's column used",
        "blank counted as a tile",
        "rows taken for columns",
        "count not reset",
        "array too small",
        "solved board refused",
    ];
    assert_suite_catches(Problem::PUZZLE, &mistakes, puzzle);
}

fn spot(input: &str, mistake: &str) -> String {
    let tokens = &mut input.split_ascii_whitespace();
    let mut output = String::new();
    let mut seen = HashSet::new();
    while let Some(side @ 1..) = number(tokens) {
        let mut spots = BTreeSet::new();
        let mut losing = None;
        if mistake != "history not reset" {
            seen = HashSet::from_iter((mistake == "empty board counted").then(BTreeSet::new));
        }
        for turn in 1..=2 * side {
            let cell =
                (number(tokens).unwrap_or(1).min(side), number(tokens).unwrap_or(1).min(side));
            if tokens.next() == Some("+") {
                spots.insert(cell);
            } else {
                spots.remove(&cell);
            }
            if seen.contains(&spots)
                && (losing.is_none() || mistake == "last repeat reported")
                && (turn < 2 * side || mistake != "last move skipped")
            {
                losing = Some(turn);
            }
            if losing.is_some() && mistake == "moves unread after a win" {
                break;
            }
            let mut image = spots.clone();
            for left_out in
                ["no unturned repeat", "no quarter turn", "no half turn", "no three-quarter turn"]
            {
                seen.extend((mistake != left_out).then(|| image.clone()));
                seen.extend(
                    (mistake == "mirrors counted")
                        .then(|| image.iter().map(|&(row, col)| (col, row)).collect()),
                );
                image = image.iter().map(|&(row, col)| (col, side + 1 - row)).collect();
            }
        }
        let winner = |turn: usize| (turn + usize::from(mistake == "loser named")) % 2 + 1;
        output += &losing.map_or("Draw\n".into(), |turn| {
            format!("Player {} wins on move {turn}\n", winner(turn))
        });
    }
    output
}

#[test]
fn the_spot_suite_catches_wrong_solutions() {
    let mistakes = [
        "no unturned repeat",
        "no quarter turn",
        "no half turn",
        "no three-quarter turn",
        "mirrors counted",
        "empty board counted",
        "moves unread after a win",
        "last move skipped",
        "last repeat reported",
        "history not reset",
        "loser named",
    ];
    assert_suite_catches(Problem::SPOT, &mistakes, spot);
}

/// Decides by itself whether there is a path, and borrows the path. Where it wrongly expects one, it makes one up.
fn orbs(input: &str, mistake: &str) -> String {
    let numbers: Vec<usize> =
        input.split_ascii_whitespace().map(|token| token.parse().unwrap()).collect();
    let rows = numbers[0];
    let cols = numbers[1];
    let (start, target) = numbers[2..].split_at(rows * cols);
    let summary = |board: &[usize]| {
        let mut orbs = board.to_vec();
        orbs.sort();
        match mistake {
            "kinds compared, not counts" => orbs.dedup(),
            "sums compared" => orbs = vec![orbs.iter().sum()],
            _ => {}
        }
        orbs
    };
    let carries = |from: usize, to: usize| {
        let mut board = start.to_vec();
        let orb = board.remove(from);
        board.insert(to, orb);
        board == target
            && !(mistake == "carried rightwards only" && to < from)
            && !(mistake == "carried leftwards only" && to > from)
    };
    let is_line = (rows == 1 || cols == 1 && mistake != "columns forgotten")
        && mistake != "a line treated as a full board";
    let solvable = match is_line {
        true => {
            mistake != "lines never solved"
                && (0..start.len()).any(|from| (0..start.len()).any(|to| carries(from, to)))
        }
        false => {
            summary(start) == summary(target)
                && !(mistake == "two rows too few" && rows.min(cols) == 2)
        }
    };
    let mut path = Vec::new();
    if solvable {
        Problem::ORBS.solve(input.as_bytes(), &mut path, &Options::new()).unwrap();
    }
    if solvable { String::from_utf8(path).unwrap().replace("-1", "1 1 1 1 2") } else { "-1".into() }
}

#[test]
fn the_orbs_suite_catches_wrong_solutions() {
    let mistakes = [
        "a line treated as a full board",
        "columns forgotten",
        "lines never solved",
        "carried rightwards only",
        "carried leftwards only",
        "kinds compared, not counts",
        "sums compared",
        "two rows too few",
    ];
    assert_suite_catches(Problem::ORBS, &mistakes, orbs);
}
