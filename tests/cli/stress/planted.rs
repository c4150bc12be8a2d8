//! The gallery of planted bugs: each must be found, and shrunk to near the smallest input that fails.

use std::process::Command;

use super::programs::with_gallery;
use crate::support::*;

const GALLERY: &str = include_str!("../../programs/gallery.tsv");

struct Bug {
    name: &'static str,
    /// Of the smallest input that fails.
    tokens: usize,
    problem: &'static str,
    desk: Desk,
}

impl Bug {
    fn named(name: &'static str) -> Self {
        let mut rows = GALLERY.lines().map(|line| line.split('\t').collect::<Vec<_>>());
        let row = rows.find(|row| row[0] == name).unwrap();
        Self { name, tokens: row[1].parse().unwrap(), problem: row[2], desk: with_gallery() }
    }

    fn run(&self, command: &str, flags: &[&str]) -> Ran {
        let reference = format!("./gallery {} right", self.name);
        let mut arguments = [&[command, self.problem], flags].concat();
        if self.problem != self.name {
            arguments.extend(["--reference", &reference]);
        }
        arguments.extend(["--", "./gallery", self.name, "wrong", BINARY, "solve", "orbs", "-j1"]);
        self.desk.run_args(&arguments)
    }

    /// The saved input is valid, fails again, and is small. It is returned.
    fn assert_shrinks(&self, command: &str, flags: &[&str]) -> String {
        let ran = self.run(command, &[flags, &["--save-failure", "small.in"]].concat());
        let stopped_early = ran.exits(1).stdout.contains("shrinking ran out of time");
        let small = self.desk.read("small.in");
        self.desk.run_args(&["validate", self.problem, "small.in"]).exits(0);
        self.run("test", &["small.in"]).exits(1);
        let tokens = small.split_whitespace().count();
        let start: String = small.chars().take(500).collect();
        assert!(
            (self.tokens..=self.tokens * 3 / 2).contains(&tokens),
            "{command} (out of time: {stopped_early}) left\n{start}"
        );
        small
    }
}

/// What `stress` leaves, and what `test --shrink` leaves of a large input.
fn shrunk_inputs(name: &'static str) -> [String; 2] {
    let bug = Bug::named(name);
    let made = Command::new(bug.desk.path("gallery")).args([name, "large"]).output().unwrap();
    bug.desk.put_bytes("large.in", made.stdout);
    bug.desk.run_args(&["validate", bug.problem, "large.in"]).exits(0);
    [
        bug.assert_shrinks("stress", &["--seconds", "120"]),
        bug.assert_shrinks("test", &["large.in", "--shrink"]),
    ]
}

#[test]
fn all_values_negative() {
    assert_eq!(shrunk_inputs("negative"), ["1\n1\n-1\n"; 2]);
}

#[test]
fn a_32_bit_overflow() {
    shrunk_inputs("overflow");
}

#[test]
fn a_crash_from_33_values() {
    shrunk_inputs("crash");
}

#[test]
fn two_equal_neighbours() {
    shrunk_inputs("neighbours");
}

#[test]
fn state_left_from_an_earlier_case() {
    shrunk_inputs("state");
}

#[test]
fn a_cycle_of_five() {
    shrunk_inputs("cycle");
}

#[test]
fn a_vertex_of_degree_four() {
    shrunk_inputs("tree");
}

#[test]
fn a_substring() {
    assert_eq!(shrunk_inputs("substring"), ["1\n3\naab\n"; 2]);
}

#[test]
fn an_update_followed_by_a_query() {
    shrunk_inputs("update");
}

#[test]
fn a_puzzle_solver_that_forgets_the_blanks_row() {
    for input in shrunk_inputs("puzzle") {
        assert!(input.starts_with("3 2\n"), "{input}");
    }
}

#[test]
fn a_spot_referee_that_forgets_the_half_turn() {
    shrunk_inputs("spot");
}

#[test]
#[cfg_attr(windows, ignore = "needs exec")]
fn an_orbs_solver_that_gives_up_on_repeated_orbs() {
    shrunk_inputs("orbs");
}
