//! What `validate` says of each file, and of each group.

use serde::Serialize;

use crate::base::{Failure, counted, shown};
use crate::cases::{AnyProblem, no_test_in};
use crate::cli::exit::Exit;
use crate::cli::report::{Remark, print, warn};
use crate::dataset::{ValidTest, Validated};
use crate::files::DataFile;
use crate::format::Group;
use crate::profile::survey::WrittenNumber;

#[derive(Serialize)]
pub struct ValidationReport<'a> {
    pub problem: &'a str,
    pub valid: bool,
    pub files: Vec<ValidationRow>,
    pub groups: Vec<GroupRow<'a>>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct ValidationRow {
    path: String,
    pub valid: bool,
    pub fixed: bool,
    original: Option<String>,
    cases: Option<u64>,
    groups: Vec<String>,
    error: Option<Remark>,
    warnings: Vec<Remark>,
}

#[derive(Serialize)]
pub struct GroupRow<'a> {
    name: &'a str,
    points: Option<WrittenNumber>,
    /// How many of the files belong to it.
    tests: u64,
}

impl ValidationRow {
    pub fn new(problem: &AnyProblem, file: &DataFile, result: &Result<ValidTest, Failure>) -> Self {
        let validated = result.as_ref().ok().map(|test| &test.validated);
        let warnings = validated.iter().flat_map(|validated| &validated.summary.warnings);
        let has_cases = !matches!(problem, AnyProblem::Tokens);
        Self {
            path: file.path().to_string_lossy().into(),
            valid: result.is_ok(),
            fixed: validated.is_some_and(|validated| validated.was_fixed),
            original: validated
                .and_then(|validated| validated.original.as_ref())
                .map(|path| path.to_string_lossy().into()),
            cases: validated.filter(|_| has_cases).map(|validated| validated.summary.cases),
            groups: result.as_ref().map_or(Vec::new(), |test| test.groups.clone()),
            error: result.as_ref().err().map(Remark::from),
            warnings: warnings.map(Remark::from).collect(),
        }
    }

    pub fn print(
        &self,
        name: &str,
        result: &Result<ValidTest, Failure>,
        has_groups: bool,
    ) -> Result<(), Failure> {
        let Validated { summary, was_fixed, original } = match result {
            Ok(test) => &test.validated,
            Err(failure) => {
                let verdict =
                    if failure.tell() == Exit::WrongData { "invalid" } else { "unreadable" };
                return print(format!("{name}: {verdict}"));
            }
        };
        warn(&summary.warnings, name);
        let mut line = format!("{name}: {}", if *was_fixed { "fixed" } else { "valid" });
        if let Some(cases) = self.cases {
            line += &format!(", {}", counted(cases, "case"));
        }
        if !self.groups.is_empty() {
            line += &format!("; groups: {}", shown(self.groups.join(", ")));
        } else if has_groups {
            line += "; in no group";
        }
        if let Some(path) = original {
            line += &format!("; the original is {}", shown(path));
        }
        print(line)
    }
}

impl<'a> GroupRow<'a> {
    pub fn new(group: &'a Group, files: &[ValidationRow]) -> Self {
        let tests = files.iter().filter(|file| file.groups.contains(&group.name)).count() as u64;
        Self { name: &group.name, points: group.points.map(WrittenNumber::from), tests }
    }

    pub fn summary(&self) -> String {
        let points = self.points.as_ref().map(|WrittenNumber(points)| format!(", worth {points}"));
        format!(
            "group {}{}: {}",
            shown(self.name),
            points.unwrap_or_default(),
            counted(self.tests, "test")
        )
    }

    pub fn warning(&self) -> Option<String> {
        (self.tests == 0).then(|| no_test_in(self.name))
    }
}
