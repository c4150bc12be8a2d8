//! Hydro's `config.yaml`, for numbered pairs that have subtasks, a checker or an interactor.

use std::path::{Path, PathBuf};

use super::OwnParts;
use super::settings::yaml_text;
use super::subtasks::Subtask;
use super::wrappers::OwnProgram;
use crate::base::Failure;
use crate::files::write_file;
use crate::judge::checker::Protocol;

const CONFIG_FILE: &str = "config.yaml";

pub fn refuse_misfits(parts: &OwnParts) -> Result<(), Failure> {
    let Some(interactor) = &parts.interactor else { return Ok(()) };
    if parts.protocol != Protocol::Testlib
        || parts.checker.is_some()
        || !interactor.is_plain_source()
    {
        return Err(Failure::usage(
            "Hydro takes only the source of a testlib interactor, with no arguments and no checker",
        ));
    }
    Ok(())
}

/// Gives the files that it wrote, which are none if Hydro's defaults will do.
pub fn write(
    folder: &Path,
    subtasks: &[Subtask],
    parts: &OwnParts,
) -> std::io::Result<Vec<PathBuf>> {
    let mut lines = Vec::new();
    let program: Option<&OwnProgram> = parts.interactor.as_ref().or(parts.checker.as_ref());
    let mut names = Vec::new();
    if let Some(OwnProgram { bundle, .. }) = program {
        bundle.write(folder)?;
        names.extend(bundle.files.keys().cloned());
        let name = yaml_text(&bundle.main_file.to_string_lossy());
        lines.push(match parts.protocol {
            _ if parts.interactor.is_some() => format!("type: interactive\ninteractor: {name}"),
            Protocol::Kattis => format!("checker_type: kattis\nchecker: {name}"),
            _ => format!("checker_type: testlib\nchecker: {name}"),
        });
    } else if subtasks.is_empty() {
        return Ok(Vec::new());
    }
    lines.extend(parts.rules.time.limit.map(|limit| format!("time: {}ms", limit.as_millis())));
    lines.extend(
        parts.rules.memory_limit.map(|bytes| format!("memory: {}m", bytes.div_ceil(1 << 20))),
    );
    lines.extend((!subtasks.is_empty()).then(|| "subtasks:".into()));
    for (id, Subtask { name, points, tests, .. }) in (1..).zip(subtasks) {
        lines
            .push(format!("  - id: {id} # {name}\n    score: {points}\n    type: min\n    cases:"));
        let numbers = tests.iter().map(|place| place + 1);
        lines.extend(
            numbers
                .map(|number| format!("      - input: {number}.in\n        output: {number}.out")),
        );
    }
    write_file(&folder.join(CONFIG_FILE), lines.join("\n") + "\n")?;
    names.push(CONFIG_FILE.into());
    Ok(names.iter().map(|name| folder.join(name)).collect())
}
