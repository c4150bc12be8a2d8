//! Everything in a package but its data: the metadata, the statement and the programs.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::Problem;
use crate::data_set::folder_of;
use crate::problems::Settings;

const BINARY: &str = "gridjudge";

/// The formats know no software licence, and problemtools warns about `unknown`.
const RIGHTS: &str = concat!(
    "# These two keys cover only the statement, the programs and the data that gridjudge generated,\n",
    "# which you may use under ",
    env!("CARGO_PKG_LICENSE"),
    ". They do not cover the problem's idea and\n",
    "# original samples, which come from the source above, or inputs given with --data.\n",
    "license: permission\n",
    "rights_owner: The gridjudge developers\n",
);

#[derive(Clone, Copy)]
pub enum Target {
    /// The legacy format, for problemtools
    Kattis,
    /// Format 2025-09, for BAPCtools
    Icpc,
}

pub fn write(problem: Problem, target: Target, root: &Path) -> io::Result<()> {
    let facts = problem.facts();
    let needs_checker = problem.0.answers_vary(&Settings::default());
    let (title, origin, uuid) = (facts.title, facts.origin, uuid::Uuid::new_v4());
    let mut yaml = format!("name: {title}\nuuid: {uuid}\nsource: {origin}\n{RIGHTS}");
    let checker = format!(r#"exec "$here/{BINARY}" check {problem} --protocol kattis -- "$@""#);
    let statement_folder = match target {
        Target::Kattis => {
            if needs_checker {
                yaml += "validation: custom\n";
                write_program(&root.join("output_validators/check"), &checker)?;
            }
            "problem_statement"
        }
        Target::Icpc => {
            yaml.insert_str(0, "problem_format_version: 2025-09\n");
            if needs_checker {
                write_program(&root.join("output_validator"), &checker)?;
            } else {
                write_program(&root.join("answer_validators/check"), &answer_validator(problem))?;
            }
            "statement"
        }
    };
    let validator = format!(r#"exec "$here/{BINARY}" validate {problem} --protocol kattis"#);
    write_program(&root.join("input_validators/validate"), &validator)?;
    let credit = format!("\\emph{{The idea comes from {origin}; this statement is a new one.}}");
    let statement = format!("\\problemname{{{title}}}\n\n{credit}\n\n{}", facts.statement);
    write_file(&root.join(statement_folder).join("problem.en.tex"), &statement, false)?;
    let solution = root.join(format!("submissions/accepted/{problem}.cpp"));
    write_file(&solution, facts.accepted_solution, false)?;
    write_file(&root.join("problem.yaml"), &yaml, false)
}

/// Called as `run INPUT <ANSWER`. It must refuse even stray white space, which `check` forgives.
fn answer_validator(problem: Problem) -> String {
    format!(
        r#"expected=$(mktemp) || exit 1
trap 'rm -f "$expected"' EXIT
"$here/{BINARY}" solve {problem} --quiet -- "$1" >"$expected" || exit 1
cmp - "$expected" >&2
case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac"#
    )
}

/// A program folder: a copy of this binary, a script that calls it, and the build script that must exist.
fn write_program(folder: &Path, commands: &str) -> io::Result<()> {
    let write_script = |name: &str, commands: &str| {
        let script = format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{commands}\n");
        write_file(&folder.join(name), &script, true)
    };
    let build = format!(
        r#"# There is nothing to compile, but an archive may have dropped the permissions.
chmod +x "$here/{BINARY}" "$here/run""#
    );
    write_script("build", &build)?;
    write_script("run", commands)?;
    fs::copy(std::env::current_exe()?, folder.join(BINARY)).map(drop)
}

fn write_file(path: &Path, text: &str, is_executable: bool) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if is_executable { 0o777 } else { 0o666 },
    );
    #[cfg(not(unix))]
    let _ = is_executable;
    options.write(true).create_new(true).open(path)?.write_all(text.as_bytes())
}
