//! Which tests each of a format's groups has, and what it is worth.

use super::test_files::PlacedTest;
use crate::Options;
use crate::base::{Failure, counted};
use crate::cases::{AnyProblem, groups_of, no_test_in};
use crate::dataset::Warn;
use crate::files::DataFile;
use crate::format::Group;
use crate::scoreboard::points_of;

pub struct Subtask {
    pub name: String,
    /// Whether the format has a group of that name.
    is_in_format: bool,
    pub points: f64,
    /// The places of all the tests that meet its rules.
    pub tests: Vec<usize>,
}

impl Subtask {
    /// These have the package's validator hold a test to the group's rules.
    pub fn validator_arguments(&self) -> Vec<&str> {
        if self.is_in_format { vec!["--group", &self.name] } else { Vec::new() }
    }
}

/// A group with no test cannot be scored. Tests that meet no group's rules get one of no points.
pub fn subtasks_of(
    problem: &AnyProblem,
    tests: &[PlacedTest],
    options: &Options,
    warn: &Warn,
) -> Result<Vec<Subtask>, Failure> {
    let groups = problem.groups();
    let subtask = |(group, points): (&Group, f64)| Subtask {
        name: group.name.clone(),
        is_in_format: true,
        points,
        tests: Vec::new(),
    };
    let mut subtasks: Vec<Subtask> = groups.iter().zip(points_of(groups)).map(subtask).collect();
    let mut strays = Vec::new();
    for (place, test) in tests.iter().enumerate().filter(|_| !groups.is_empty()) {
        let names = groups_of(groups, &DataFile::at(&test.input_path), &|_| false, options)?;
        for subtask in subtasks.iter_mut().filter(|subtask| names.contains(&subtask.name)) {
            subtask.tests.push(place);
        }
        strays.extend((names.is_empty() && !test.test.is_sample).then_some(place));
    }
    if let Some(empty) = subtasks.iter().find(|subtask| subtask.tests.is_empty()) {
        return Err(Failure::wrong_data(no_test_in(&empty.name)));
    } else if !strays.is_empty() {
        let mut name = String::from("other");
        while groups.iter().any(|group| group.name.eq_ignore_ascii_case(&name)) {
            name += "s";
        }
        warn(&format!(
            "no group takes {}, so the group `{name}` of 0 points is added",
            counted(strays.len() as u64, "test")
        ));
        subtasks.push(Subtask { name, is_in_format: false, points: 0.0, tests: strays });
    }
    Ok(subtasks)
}
