//! Everything in a package but its data: the metadata, the statement and the programs.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::package_data::PackageData;
use super::statement::{accepted_solution, plain_statement, tex_statement};
use crate::Problem;
use crate::base::shown;
use crate::dataset::Warn;
use crate::files::folder_of;
use crate::options::Settings;

const BINARY: &str = "gridjudge";
const DEFAULT_OUTPUT_LIMIT_MIB: u64 = 8;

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

/// DOMjudge keeps the run bit only on `build` and `run`, and builds as a user who owns neither these
/// files nor the binary, and so may replace them but not `chmod` them.
const BUILD_SCRIPT: &str = r#"# There is nothing to compile, but an archive may have dropped the permissions.
# Whoever builds may not own the files, so each is replaced by a copy.
set -e
for file in "$here/gridjudge" "$here/run"; do
    if [ ! -x "$file" ]; then
        cp "$file" "$file.$$"
        chmod 755 "$file.$$"
        mv -f "$file.$$" "$file"
    fi
done"#;

#[derive(Clone, Copy, PartialEq)]
pub enum PackageFormat {
    /// The legacy format.
    Kattis,
    /// Format 2025-09.
    Icpc,
}

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Text,
    Script,
}

pub fn warn_of_name(folder: &Path, warn: &Warn) {
    let resolved = folder.canonicalize().unwrap_or_else(|_| folder.into());
    let name = resolved.file_name().unwrap_or_default().as_encoded_bytes();
    let is_accepted = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    if name.is_empty() || !name.iter().all(is_accepted) {
        warn(&format!(
            "judges accept only lower-case letters and digits in a package's name; rename {} before use",
            shown(folder)
        ));
    }
}

pub struct Package<'a> {
    pub problem: Problem,
    pub format: PackageFormat,
    pub settings: &'a Settings,
    pub data: &'a PackageData,
}

impl Package<'_> {
    pub fn write(&self, root: &Path) -> io::Result<()> {
        let problem = self.problem;
        let statement_folder = match self.format {
            PackageFormat::Kattis => "problem_statement",
            PackageFormat::Icpc => "statement",
        };
        let texts = [
            ("problem.yaml".into(), self.metadata()),
            (format!("{statement_folder}/problem.en.tex"), tex_statement(problem, self.settings)),
            // DOMjudge shows no TeX.
            ("problem.txt".into(), plain_statement(problem, self.settings, &self.data.samples)?),
            (
                format!("submissions/accepted/{problem}.cpp"),
                accepted_solution(problem, self.settings),
            ),
        ];
        for (name, text) in texts {
            write_file(&root.join(name), &text, FileKind::Text)?;
        }
        self.write_programs(root)
    }

    fn needs_checker(&self) -> bool {
        self.problem.0.answers_vary(self.settings)
    }

    fn metadata(&self) -> String {
        let mut yaml = String::new();
        if self.format == PackageFormat::Icpc {
            yaml += "problem_format_version: 2025-09\n";
        }
        yaml += &format!("name: {}\n", self.problem.0.texts().title);
        yaml += &format!("uuid: {}\n", uuid::Uuid::new_v4());
        yaml += &format!("source: {}\n{RIGHTS}", self.problem.0.texts().origin);
        if self.format == PackageFormat::Kattis && self.needs_checker() {
            yaml += "validation: custom\n";
        }
        // The judges' tools warn of an answer that takes half of the limit.
        let output_limit = ((2 * self.data.longest_answer_bytes) >> 20) + 1;
        if output_limit > DEFAULT_OUTPUT_LIMIT_MIB {
            yaml += &format!("limits:\n  output: {output_limit}\n");
        }
        yaml
    }

    fn write_programs(&self, root: &Path) -> io::Result<()> {
        let problem = self.problem;
        let validator = format!(r#"exec "$here/{BINARY}" validate {problem} --protocol kattis"#);
        write_program(&root.join("input_validators/validate"), &validator)?;
        let checker = format!(r#"exec "$here/{BINARY}" check {problem} --protocol kattis -- "$@""#);
        match (self.format, self.needs_checker()) {
            (PackageFormat::Kattis, true) => {
                write_program(&root.join("output_validators/check"), &checker)
            }
            (PackageFormat::Kattis, false) => Ok(()),
            (PackageFormat::Icpc, true) => write_program(&root.join("output_validator"), &checker),
            (PackageFormat::Icpc, false) => {
                write_program(&root.join("answer_validators/check"), &self.answer_validator())
            }
        }
    }

    /// Called as `run INPUT <ANSWER`. It must refuse even stray white space, which `check` forgives.
    fn answer_validator(&self) -> String {
        let problem = self.problem;
        let rule = if self.settings.empty_board_seen { " --empty-board-seen" } else { "" };
        format!(
            r#"expected=$(mktemp) || exit 1
trap 'rm -f "$expected"' EXIT
"$here/{BINARY}" solve {problem}{rule} --quiet -- "$1" >"$expected" || exit 1
cmp - "$expected" >&2
case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac"#
        )
    }
}

/// A program folder: a copy of this binary, a script that calls it, and the build script that must exist.
fn write_program(folder: &Path, commands: &str) -> io::Result<()> {
    for (name, commands) in [("build", BUILD_SCRIPT), ("run", commands)] {
        let script = format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{commands}\n");
        write_file(&folder.join(name), &script, FileKind::Script)?;
    }
    fs::copy(std::env::current_exe()?, folder.join(BINARY)).map(drop)
}

fn write_file(path: &Path, text: &str, kind: FileKind) -> io::Result<()> {
    fs::create_dir_all(folder_of(path))?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if kind == FileKind::Script { 0o777 } else { 0o666 },
    );
    #[cfg(not(unix))]
    let _ = kind;
    options.write(true).create_new(true).open(path)?.write_all(text.as_bytes())
}
