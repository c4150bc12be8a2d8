//! What any package comes to.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use crate::exec::build::BuildSettings;
use crate::judge::checker::Protocol;
use crate::scoreboard::{Expectation, Rules, TestGroup, Worth};

#[derive(Default)]
pub struct Package {
    pub root: PathBuf,
    /// Such as `Kattis, legacy format`.
    pub kind: String,
    pub tests: Vec<PackageTest>,
    pub groups: TestGroup,
    pub rules: Rules,
    /// That of its validators, its checker and its interactor.
    pub protocol: Protocol,
    pub validation_time: Option<Duration>,
    pub input_validators: Vec<PackageProgram>,
    pub answer_validators: Vec<PackageProgram>,
    /// With neither of these, tokens are compared as Kattis does it.
    pub checker: Option<PackageProgram>,
    pub interactor: Option<PackageProgram>,
    pub submissions: Vec<Submission>,
    pub probes: Vec<Probe>,
    /// What replaces each `{{name}}` in a program.
    pub constants: BTreeMap<String, String>,
    /// Why no submission can be judged, if that is so.
    pub obstacle: Option<String>,
    pub findings: Findings,
}

/// Each is safe to print, and may have several lines.
#[derive(Clone, Default)]
pub struct Findings {
    pub faults: Vec<String>,
    pub unchecked: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub struct PackageTest {
    /// Safe to print.
    pub name: String,
    pub input: PathBuf,
    pub answer: PathBuf,
    /// A right output: the answer, unless the package says that it is none.
    pub right_output: Option<PathBuf>,
    /// Unless it is so, as for a sample, the answer may hold only what the checker needs.
    pub answer_must_pass: bool,
    pub validator_arguments: ValidatorArguments,
    pub checker_flags: Vec<String>,
    pub arguments: Vec<String>,
    pub worth: Worth,
}

#[derive(Clone, Default, Eq, Hash, PartialEq)]
pub struct ValidatorArguments {
    pub for_all: Vec<String>,
    pub by_name: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Default)]
pub struct PackageProgram {
    /// A file or a folder, from the package's root on.
    pub path: PathBuf,
    /// Files that are copied beside it.
    pub companions: Vec<PathBuf>,
    /// Kattis's `include`: a folder for each language, whose files are copied over it.
    pub include_folder: Option<PathBuf>,
    /// Kattis's code for it, if the package names one.
    pub language: Option<String>,
    pub settings: BuildSettings,
}

pub struct Submission {
    pub program: PackageProgram,
    pub expectation: Expectation,
}

/// A test of the validators or of the checker.
pub struct Probe {
    pub test: PackageTest,
    pub kind: ProbeKind,
    pub must_pass: bool,
}

pub enum ProbeKind {
    Input,
    Output(PathBuf),
}

impl Package {
    pub fn with_constants(&self, text: &str) -> String {
        let fill_in = |text: String, (name, value): (&String, &String)| {
            text.replace(&format!("{{{{{name}}}}}"), value)
        };
        self.constants.iter().fold(text.into(), fill_in)
    }
}

impl ValidatorArguments {
    /// A validator goes by its file's name, with or without the ending.
    pub fn of(&self, validator: &PackageProgram) -> &[String] {
        let names = [validator.path.file_name(), validator.path.file_stem()];
        let own = names.into_iter().flatten().find_map(|name| self.by_name.get(name.to_str()?));
        own.unwrap_or(&self.for_all)
    }
}

impl Findings {
    pub fn append(&mut self, other: Self) {
        self.faults.extend(other.faults);
        self.unchecked.extend(other.unchecked);
        self.warnings.extend(other.warnings);
    }
}
