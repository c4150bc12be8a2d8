//! The `submissions` folder.

use std::path::Path;

use super::expectations::SubmissionRules;
use super::metadata::{Metadata, Version};
use super::program;
use crate::base::Failure;
use crate::files::files_under;
use crate::package::read::model::{Package, PackageProgram, Submission};
use crate::package::read::text::{entries, name_in};
use crate::scoreboard::{Demand, Expectation, Outcome, SolutionKind, may_be_a_program};

const LEGACY_KINDS: [SolutionKind; 5] = [
    SolutionKind::Accepted,
    SolutionKind::PartiallyAccepted,
    SolutionKind::WrongAnswer,
    SolutionKind::TimeLimit,
    SolutionKind::RunTimeError,
];

pub fn read(
    package: &mut Package,
    metadata: &Metadata,
    has_legacy_groups: bool,
) -> Result<(), Failure> {
    let root = package.root.clone();
    let rules = if metadata.version == Version::Legacy {
        None
    } else {
        Some(SubmissionRules::read(package)?)
    };
    for folder in
        entries(&root, &root.join("submissions"))?.iter().filter(|path| may_be_a_program(path))
    {
        if !folder.is_dir() {
            let name = name_in(&root, folder);
            package
                .findings
                .unchecked
                .push(format!("{name}: it is in no folder, so no verdict is expected"));
        }
        for path in entries(&root, folder)?.iter().filter(|path| may_be_a_program(path)) {
            let mut program = submitted_program(package, path, metadata);
            let expectation = match &rules {
                Some(rules) if !has_legacy_groups => rules.apply(package, &mut program)?,
                _ => SolutionKind::of_folder(folder)
                    .map(|kind| legacy_expectation(package, folder, kind)),
            };
            match expectation {
                Some(expectation) => package.submissions.push(Submission { program, expectation }),
                None => package.findings.unchecked.push(format!(
                    "{}: nothing says what verdict is expected in that folder",
                    name_in(&root, path)
                )),
            }
        }
    }
    if has_legacy_groups && root.join(SubmissionRules::FILE).is_file() {
        package.findings.unchecked.push(format!(
            "{}: it is read only with format 2025-09's groups",
            SubmissionRules::FILE
        ));
    }
    if !package
        .submissions
        .iter()
        .any(|submission| submission.program.path.starts_with("submissions/accepted"))
    {
        package.findings.faults.push("submissions/accepted has no submission".into());
    }
    Ok(())
}

fn submitted_program(package: &mut Package, path: &Path, metadata: &Metadata) -> PackageProgram {
    let files = files_under(path).unwrap_or_default().into_iter().map(|file| path.join(file));
    let files = files.chain([path.into()]).filter(|file| file.is_file());
    let bytes: u64 =
        files.filter_map(|file| file.metadata().ok()).map(|metadata| metadata.len()).sum();
    if bytes > metadata.code_limit {
        let (name, limit) = (name_in(&package.root, path), metadata.code_limit >> 10);
        package.findings.faults.push(format!("{name} is over the limit of {limit} KiB of code"));
    }
    let mut program = program(&package.root, path);
    program.settings.memory_limit = package.rules.memory_limit;
    program.include_folder = Some(package.root.join("include")).filter(|folder| folder.is_dir());
    program
}

/// Only the submission's own verdict counts, but an accepted one must pass every test.
fn legacy_expectation(package: &mut Package, folder: &Path, kind: SolutionKind) -> Expectation {
    if !LEGACY_KINDS.iter().any(|known| folder.ends_with(known.folder())) {
        let name = name_in(&package.root, folder);
        let warning = format!("{name} is no folder of the legacy format, so judges pass it over");
        if !package.findings.warnings.contains(&warning) {
            package.findings.warnings.push(warning);
        }
    }
    let mut expectation = kind.expectation();
    if kind == SolutionKind::PartiallyAccepted {
        expectation.demands =
            vec![Demand::Verdict(vec![Outcome::Accepted]), Demand::NotTheBestScore];
    }
    Expectation { may_have_extra_time: kind != SolutionKind::Accepted, ..expectation }
}
