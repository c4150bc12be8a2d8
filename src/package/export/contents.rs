//! A package's statement and its validators.

use std::io;
use std::path::Path;

use super::OwnParts;
use super::own_statement::Statement;
use super::package_data::PackageData;
use super::scripts::{restoring_permissions, write_own_program, write_scripts};
use super::statement::{accepted_solution, plain_statement, tex_statement};
use super::wrappers::{write_checker, write_interactor, write_validator};
use crate::Problem;
use crate::base::shown;
use crate::cases::AnyProblem;
use crate::dataset::{Warn, sha256_of};
use crate::files::{DataFile, write_file};
use crate::options::Settings;

const FORMAT_FILE: &str = "problem.format";
const HASHES_FILE: &str = "hashes.txt";

#[derive(Clone, Copy, PartialEq)]
pub enum PackageFormat {
    /// The legacy format.
    Kattis,
    /// Format 2025-09.
    Icpc,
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
    pub problem: &'a AnyProblem,
    pub format: PackageFormat,
    pub settings: &'a Settings,
    pub data: &'a PackageData,
    pub parts: &'a OwnParts<'a>,
}

impl Package<'_> {
    /// With no statement, the problem is a built-in one, which brings its own.
    pub fn write(&self, root: &Path, statement: Option<&Statement>) -> io::Result<()> {
        let folder = root.join(match self.format {
            PackageFormat::Kattis => "problem_statement",
            PackageFormat::Icpc => "statement",
        });
        if let Some(statement) = statement {
            statement.write(&folder)?;
            self.write_settings(root, &statement.title)?;
        } else if let Some(problem) = self.problem.built_in() {
            write_file(&folder.join("problem.en.tex"), tex_statement(problem, self.settings))?;
            // DOMjudge shows no TeX.
            write_file(
                &root.join("problem.txt"),
                plain_statement(problem, self.settings, &self.data.samples)?,
            )?;
            self.write_settings(root, problem.0.texts().title)?;
        }
        if let Some(problem) = self.problem.built_in() {
            let path = root.join(format!("submissions/accepted/{problem}.cpp"));
            write_file(&path, accepted_solution(problem, self.settings))?;
        }
        self.write_input_validators(&root.join("input_validators"))?;
        self.write_output_validator(root)
    }

    pub(super) fn has_output_validator(&self) -> bool {
        self.parts.checker.is_some()
            || self.parts.interactor.is_some()
            || self.checked_problem().is_some()
    }

    /// The built-in problem, if it has many right answers.
    fn checked_problem(&self) -> Option<Problem> {
        self.problem.built_in().filter(|problem| problem.0.answers_vary(self.settings))
    }

    fn write_input_validators(&self, folder: &Path) -> io::Result<()> {
        let own = folder.join("validate");
        match self.problem {
            AnyProblem::BuiltIn(problem) => {
                write_own_program(
                    &own,
                    &format!("exec $gridjudge validate {problem} --protocol kattis"),
                )?;
            }
            AnyProblem::Described(format) => {
                write_file(&own.join(FORMAT_FILE), format!("{}\n", format.text().trim_end()))?;
                write_own_program(
                    &own,
                    &format!(
                        r#"exec $gridjudge validate "$here/{FORMAT_FILE}" --protocol kattis "$@""#
                    ),
                )?;
            }
            AnyProblem::Tokens => {}
        }
        let Some((validator, protocol)) = &self.parts.validator else { return Ok(()) };
        write_validator(
            &folder.join("further"),
            validator,
            *protocol,
            !self.data.subtasks.is_empty(),
        )
    }

    fn write_output_validator(&self, root: &Path) -> io::Result<()> {
        let OwnParts { checker, interactor, protocol, .. } = self.parts;
        let folder = &root.join(match self.format {
            PackageFormat::Kattis => "output_validators/check",
            PackageFormat::Icpc => "output_validator",
        });
        match (interactor, checker, self.checked_problem()) {
            (Some(interactor), _, _) => {
                write_interactor(folder, interactor, checker.as_ref(), *protocol)
            }
            (None, Some(checker), _) => write_checker(folder, checker, *protocol),
            (None, None, Some(problem)) => write_own_program(
                folder,
                &format!(r#"exec $gridjudge check {problem} --protocol kattis -- "$@""#),
            ),
            // BAPCtools wants one of these where there is no output validator.
            _ if self.format == PackageFormat::Icpc => {
                self.write_answer_validator(&root.join("answer_validators/check"))
            }
            _ => Ok(()),
        }
    }

    /// Called as `run INPUT <ANSWER`. It must refuse even stray white space, which `check` forgives.
    fn write_answer_validator(&self, folder: &Path) -> io::Result<()> {
        let Some(problem) = self.problem.built_in() else {
            return self.write_hash_validator(folder);
        };
        let rule = if self.settings.empty_board_seen { " --empty-board-seen" } else { "" };
        let run = format!(
            r#"expected=$(mktemp) || exit 1
trap 'rm -f "$expected"' EXIT
$gridjudge solve {problem}{rule} --quiet -- "$1" >"$expected" || exit 1
cmp - "$expected" >&2
case $? in 0) exit 42 ;; 1) exit 43 ;; *) exit 1 ;; esac"#
        );
        write_own_program(folder, &run)
    }

    /// A format says nothing of answers, so all that can be checked is that they have not changed.
    fn write_hash_validator(&self, folder: &Path) -> io::Result<()> {
        let mut lines = String::new();
        for test in &self.data.tests {
            let answer_hash = sha256_of(&DataFile::at(&test.answer_path))
                .map_err(|failure| io::Error::other(failure.message))?;
            lines += &format!("{} {answer_hash}\n", test.input_hash);
        }
        write_file(&folder.join(HASHES_FILE), lines)?;
        let run = format!(
            r#"# An exported test must keep the answer that it was exported with. Any other test passes.
digest() {{ {{ sha256sum 2>/dev/null || shasum -a 256; }} | cut -c 1-64; }}
input=$(digest <"$1")
[ -n "$input" ] || exit 1
expected=$(grep "^$input " "$here/{HASHES_FILE}") || exit 42
[ "$expected" = "$input $(digest)" ] && exit 42
echo "the answer is not the one that was exported; if that is meant, take its line out of {HASHES_FILE}" >&2
exit 43"#
        );
        write_scripts(folder, &restoring_permissions(""), &run)
    }
}
