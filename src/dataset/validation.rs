//! All that `validate` holds a file to: the problem, the user's validator, and the file's groups.

use std::path::{Path, PathBuf};

use super::fix::validate_or_fix;
use super::validate::{Validated, validate};
use crate::base::Failure;
use crate::cases::{AnyProblem, Stored, Strictness, TOKENS, groups_of};
use crate::exec::Running;
use crate::files::DataFile;
use crate::judge::validator::{Origin, Validator, rejected};
use crate::{Options, Summary};

pub struct Validation<'a> {
    pub problem: &'a AnyProblem,
    pub strictness: Strictness,
    pub validator: Option<Validator>,
    /// The paths that the files were found under. `None` if their groups are of no interest.
    pub named_paths: Option<&'a [PathBuf]>,
}

pub struct ValidTest {
    pub validated: Validated,
    pub groups: Vec<String>,
}

impl Validation<'_> {
    pub fn require_rules(&self) -> Result<(), Failure> {
        if matches!(self.problem, AnyProblem::Tokens) && self.validator.is_none() {
            return Err(Failure::usage(format!(
                "`{TOKENS}` has no rules to hold an input to: give a format, such as 't cases: n; a[n]', or --validator"
            )));
        }
        Ok(())
    }

    pub fn check(&self, file: &DataFile, options: &Options) -> Result<ValidTest, Failure> {
        if file.is_stream() && self.goes_beyond_the_problem() {
            // Opening keeps a copy, which can be read again.
            file.open()?;
        }
        let validated = match self.problem {
            AnyProblem::Tokens => {
                Validated { summary: Summary::default(), was_fixed: false, original: None }
            }
            problem => validate(problem, file, self.strictness, options)?,
        };
        Ok(ValidTest { validated, groups: self.check_beyond(file, self.strictness, options)? })
    }

    /// A file is rewritten only if its layout is its only fault.
    pub fn check_or_fix(&self, file: &DataFile, options: &Options) -> Result<ValidTest, Failure> {
        let mut groups = Vec::new();
        let further_pass = options.with_own_progress();
        if self.goes_beyond_the_problem()
            && validate(self.problem, file, Strictness::Loose, &further_pass).is_ok()
        {
            groups = self.check_beyond(file, Strictness::Loose, options)?;
        }
        Ok(ValidTest { validated: validate_or_fix(self.problem, file, options)?, groups })
    }

    fn goes_beyond_the_problem(&self) -> bool {
        self.validator.is_some() || self.named_paths.is_some() && !self.problem.groups().is_empty()
    }

    /// For a file that meets the problem's own rules with this strictness. Gives its groups.
    fn check_beyond(
        &self,
        file: &DataFile,
        strictness: Strictness,
        options: &Options,
    ) -> Result<Vec<String>, Failure> {
        if let Some(validator) = &self.validator {
            let stored =
                Stored::of_file(file.open()?.file).map_err(|error| file.read_failure(error))?;
            let running = Running::default();
            let objection = match strictness {
                Strictness::Strict => validator.objection(&stored, Origin::Given, &running)?,
                Strictness::Loose => validator.objection_to_values(
                    self.problem,
                    options,
                    &stored,
                    Origin::Given,
                    &running,
                )?,
            };
            if let Some(reason) = objection {
                return Err(rejected(&file.name(), &reason));
            }
        }
        let Some(named_paths) = self.named_paths else { return Ok(Vec::new()) };
        groups_of(
            self.problem.groups(),
            file,
            &|name| is_in_folder(file.path(), name, named_paths),
            options,
        )
    }
}

/// The folders above one that the user named have nothing to do with the problem, and do not count.
fn is_in_folder(file: &Path, name: &str, named_paths: &[PathBuf]) -> bool {
    let counts = |folder: &&Path| {
        Some(*folder) == file.parent() || named_paths.iter().any(|named| folder.starts_with(named))
    };
    file.ancestors()
        .skip(1)
        .take_while(counts)
        .any(|folder| folder.file_name().is_some_and(|own| own == name))
}
