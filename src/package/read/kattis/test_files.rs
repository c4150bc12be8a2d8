//! The files in a folder of `data`.

use std::path::{Path, PathBuf};

use super::modern_data::{self, CaseSettings};
use crate::base::Failure;
use crate::package::read::model::{Package, PackageTest, Probe, ProbeKind};
use crate::package::read::text::{broken, entries, name_in};

/// Each folder of tests for the validators: whether they have outputs, and whether they must pass.
const PROBE_FOLDERS: [(&str, bool, bool); 7] = [
    ("bad", false, false),
    ("invalid_input", false, false),
    ("invalid_inputs", false, false),
    ("invalid_output", true, false),
    ("invalid_outputs", true, false),
    ("valid_output", true, true),
    ("valid_outputs", true, true),
];

pub enum Item {
    /// With only its name and its files filled in.
    Test(Box<PackageTest>),
    Folder(PathBuf),
}

/// `sample` and `secret`, if they exist. Anything else in `data` that looks like tests is reported.
pub fn top_folders(package: &mut Package) -> Result<Vec<PathBuf>, Failure> {
    let root = package.root.clone();
    let mut folders = Vec::new();
    for path in entries(&root, &root.join("data"))? {
        let is_for_probes = PROBE_FOLDERS.iter().any(|(name, ..)| path.ends_with(name));
        if path.is_dir() && (path.ends_with("sample") || path.ends_with("secret")) {
            folders.push(path);
        } else if path.is_dir() && !is_for_probes || has_ending(&path, "in") {
            let name = name_in(&root, &path);
            package
                .findings
                .unchecked
                .push(format!("{name}: only the tests in sample and secret are run"));
        }
    }
    Ok(folders)
}

/// In the order in which they are run. A test that lacks a file is a fault, and is left out.
pub fn items_in(package: &mut Package, folder: &Path) -> Result<Vec<Item>, Failure> {
    let root = package.root.clone();
    let real_path = folder.canonicalize().ok();
    if folder.ancestors().skip(1).any(|above| above.canonicalize().ok() == real_path) {
        return Err(broken(&root, folder, "it is a link to a folder that holds it"));
    }
    let mut paths = entries(&root, folder)?;
    paths.sort();
    let mut items = Vec::new();
    for path in paths {
        let name = name_in(&root, &path);
        let fault = if path.is_dir() && has_ending(&path, "files") {
            package.obstacle =
                Some(format!("files for the submission, as in {name}, are not supported"));
            continue;
        } else if path.is_dir() {
            items.push(Item::Folder(path));
            continue;
        } else if has_ending(&path, "ans") && path.with_extension("in").symlink_metadata().is_err()
        {
            "has no input"
        } else if !has_ending(&path, "in") {
            continue;
        } else if !path.is_file() {
            "leads to no file"
        } else if !path.with_extension("ans").is_file() {
            "has no answer: its .ans file is missing"
        } else {
            items.push(Item::Test(test_at(&root, &path).into()));
            continue;
        };
        package.findings.faults.push(format!("{name} {fault}"));
    }
    Ok(items)
}

/// Such as `secret/small/01`.
pub fn name_in_data(root: &Path, path: &Path) -> String {
    name_in(&root.join("data"), path)
}

fn test_at(root: &Path, input: &Path) -> PackageTest {
    let name = name_in_data(root, &input.with_extension(""));
    let answer = input.with_extension("ans");
    let is_sample = name.starts_with("sample/");
    // What a statement shows in place of the answer.
    let right_output = match ["out", "ans.statement"].map(|ending| input.with_extension(ending)) {
        [output, _] if is_sample && output.is_file() => Some(output),
        [_, shown] if shown.is_file() => None,
        _ => Some(answer.clone()),
    };
    PackageTest {
        name,
        input: input.into(),
        answer,
        right_output,
        answer_must_pass: is_sample,
        ..PackageTest::default()
    }
}

fn has_ending(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own == ending)
}

pub fn read_probes(package: &mut Package) -> Result<(), Failure> {
    let root = package.root.clone();
    for (name, has_output, must_pass) in PROBE_FOLDERS {
        let folder = root.join("data").join(name);
        let (_, settings) =
            modern_data::group_settings(package, &folder, &CaseSettings::default())?;
        for input in entries(&root, &folder)?.iter().filter(|path| has_ending(path, "in")) {
            let test = modern_data::with_settings(package, test_at(&root, input), &settings)?;
            let output = input.with_extension("out");
            if !input.is_file() || has_output && !(output.is_file() && test.answer.is_file()) {
                package.findings.faults.push(format!("data/{} lacks one of its files", test.name));
                continue;
            }
            let kind = if has_output { ProbeKind::Output(output) } else { ProbeKind::Input };
            package.probes.push(Probe { test, kind, must_pass });
        }
    }
    Ok(())
}
