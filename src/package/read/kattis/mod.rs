//! Kattis packages: the legacy format, and 2025-09 with its drafts.

mod expectations;
mod legacy_data;
mod metadata;
mod modern_data;
mod submissions;
mod test_files;
mod yaml;

use std::path::Path;

use super::model::{Package, PackageProgram};
use super::text::{entries, name_in};
use crate::base::Failure;
use crate::exec::build::{BuildSettings, Source};
use crate::judge::checker::Protocol;
use crate::scoreboard::may_be_a_program;
use metadata::{Metadata, Version};

pub fn read(root: &Path) -> Result<Package, Failure> {
    let bare = Package { root: root.into(), ..Package::default() };
    let metadata = Metadata::read(&bare)?;
    let mut package = Package {
        kind: format!("Kattis, format {}", metadata.version_name),
        rules: metadata.rules.clone(),
        protocol: Protocol::Kattis,
        validation_time: metadata.validation_time,
        constants: metadata.constants.clone(),
        obstacle: metadata
            .unsupported_type
            .as_ref()
            .map(|name| format!("{name} problems are not supported")),
        ..bare
    };
    read_validators(&mut package)?;
    read_output_validator(&mut package, &metadata)?;
    // Early drafts of the new format still had the old groups.
    let has_legacy_groups = metadata.version == Version::Legacy
        || metadata.version == Version::Draft && legacy_data::has_settings(root);
    if has_legacy_groups {
        legacy_data::read(&mut package, &metadata)?;
    } else {
        modern_data::read(&mut package)?;
    }
    test_files::read_probes(&mut package)?;
    if !package.tests.iter().any(|test| test.name.starts_with("secret/")) {
        package.findings.faults.push("data/secret has no test".into());
    }
    submissions::read(&mut package, &metadata, has_legacy_groups)?;
    Ok(package)
}

pub fn build_settings() -> BuildSettings {
    BuildSettings {
        cpp_flags: vec!["-std=gnu++2b".into()],
        prefers_pypy: true,
        is_as_on_a_judge: true,
        ..BuildSettings::default()
    }
}

fn program(root: &Path, path: &Path) -> PackageProgram {
    let path = path.strip_prefix(root).unwrap_or(path).into();
    PackageProgram { path, settings: build_settings(), ..PackageProgram::default() }
}

fn programs_in(root: &Path, folder: &str) -> Result<Vec<PackageProgram>, Failure> {
    let paths = entries(root, &root.join(folder))?;
    Ok(paths.iter().filter(|path| may_be_a_program(path)).map(|path| program(root, path)).collect())
}

fn read_validators(package: &mut Package) -> Result<(), Failure> {
    let root = &package.root;
    for folder in ["input_validators", "input_format_validators"] {
        package.input_validators.extend(programs_in(root, folder)?);
    }
    if package.input_validators.is_empty() {
        package.findings.faults.push("there is no input validator".into());
    }
    package.answer_validators = programs_in(root, "answer_validators")?;
    if root.join("static_validator").exists() {
        package
            .findings
            .unchecked
            .push("static_validator: static validators are not supported".into());
    }
    Ok(())
}

fn read_output_validator(package: &mut Package, metadata: &Metadata) -> Result<(), Failure> {
    let root = &package.root;
    let mut found = programs_in(root, "output_validators")?;
    let folder = root.join("output_validator");
    if folder.is_dir() {
        // The folder is the program. In drafts, it held the program's folder.
        match &entries(root, &folder)?[..] {
            [] => {}
            [only] if only.is_dir() && !Source::has_scripts(&folder) => {
                found.push(program(root, only))
            }
            _ => found.push(program(root, &folder)),
        }
    }
    let is_wanted =
        metadata.has_custom_validation.unwrap_or(metadata.is_interactive || !found.is_empty());
    let fault = match (&found[..], is_wanted) {
        ([], false) => return Ok(()),
        ([validator], true) => {
            let place = if metadata.is_interactive {
                &mut package.interactor
            } else {
                &mut package.checker
            };
            *place = Some(validator.clone());
            return Ok(());
        }
        ([_, _, ..], true) => {
            package.obstacle = Some("several output validators are not supported".into());
            return Ok(());
        }
        ([], true) => "problem.yaml asks for an output validator, but there is none".into(),
        ([first, ..], false) => format!(
            "{} would not be used: problem.yaml needs `validation: custom`",
            name_in(root, &first.path)
        ),
    };
    package.findings.faults.push(fault);
    package.obstacle = Some("it is not known how outputs are to be checked".into());
    Ok(())
}
