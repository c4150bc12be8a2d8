//! A desk with the test solver and an input on it.

use std::fs::File;
use std::process::Command;

use crate::support::*;

pub const FORMAT: &str = "t cases: x";
/// The solver treats a case of this value specially.
pub const SPECIAL: u64 = 777;

pub fn desk_with_solver() -> Desk {
    let desk = Desk::new();
    desk.compile("solver", include_str!("solver.c"));
    desk
}

/// Values in no order, none of them special.
pub fn values(cases: u64) -> Vec<u64> {
    (1..=cases).map(|case| case * 389 % 701 + 1).collect()
}

pub fn values_with_special(cases: u64, special_case: usize) -> Vec<u64> {
    let mut values = values(cases);
    values[special_case - 1] = SPECIAL;
    values
}

pub fn input_of(values: &[u64]) -> String {
    let cases: String = values.iter().map(|value| format!("{value}\n")).collect();
    format!("{}\n{cases}", values.len())
}

/// What the solver prints for the file `in`, with gridjudge out of the way.
pub fn whole_output(desk: &Desk, style: &str) -> String {
    let input = File::open(desk.path("in")).unwrap();
    let output = Command::new(desk.path("solver")).arg(style).stdin(input).output().unwrap();
    Ran::from(output).stdout
}

/// `gridjudge run --independent` on the file `in`, with three processes.
pub fn run_style(desk: &Desk, format: &str, flags: &[&str], style: &str) -> Ran {
    run_whole(desk, format, &[flags, &["--independent"]].concat(), style)
}

/// The same without `--independent`.
pub fn run_whole(desk: &Desk, format: &str, flags: &[&str], style: &str) -> Ran {
    desk.run_args(&[&["run", format, "in", "-j", "3"], flags, &["--", "./solver", style]].concat())
}
