//! Exporting data for a judge: a whole problem package, or numbered pairs of files.

mod bundle;
mod contents;
mod hydro;
mod own_statement;
mod package_data;
mod pairs;
mod samples;
mod scripts;
mod settings;
mod staging;
mod statement;
mod submissions;
mod subtasks;
mod test_files;
mod wrappers;

use std::path::Path;

pub use contents::PackageFormat;
pub use wrappers::OwnProgram;

use crate::Options;
use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::dataset::suite;
use crate::dataset::{Answerer, SuiteMaker, Warn};
use crate::files::DataSet;
use crate::judge::checker::Protocol;
use crate::judge::compare::TokenComparison;
use crate::judge::validator::{Validator, ValidatorProtocol};
use crate::scoreboard::{FoundSolution, Rules, SolutionKind, points_of};
use own_statement::Statement;
use staging::Staging;
use submissions::Submissions;
use test_files::{TestFile, TestWriter};

#[derive(Clone, Copy, PartialEq)]
pub enum ExportTarget {
    Package(PackageFormat),
    Pairs,
}

pub struct Export<'a> {
    pub problem: &'a AnyProblem,
    pub target: ExportTarget,
    pub output: &'a Path,
    /// The user's own data, in place of the generated suite.
    pub data: Option<&'a Path>,
    pub answerer: Option<&'a Answerer<'a>>,
    pub validator: Option<&'a Validator>,
    pub parts: &'a OwnParts<'a>,
    pub options: &'a Options,
    pub warn: &'a Warn<'a>,
}

/// What the user gives to go into the export, beside the data.
pub struct OwnParts<'a> {
    pub title: &'a str,
    pub author: Option<&'a str>,
    pub statement: Option<&'a Path>,
    pub solutions: Vec<FoundSolution>,
    pub checker: Option<OwnProgram>,
    pub interactor: Option<OwnProgram>,
    pub protocol: Protocol,
    pub validator: Option<(OwnProgram, ValidatorProtocol)>,
    pub comparison: TokenComparison,
    /// The limits.
    pub rules: Rules,
}

impl Export<'_> {
    /// Gives the number of inputs. A failure leaves nothing behind.
    pub fn run(&self) -> Result<usize, Failure> {
        let options = match self.data {
            Some(_) => self.options.clone(),
            None => suite::answering_options(self.problem, self.options),
        };
        let writer = TestWriter {
            problem: self.problem,
            answerer: self.answerer,
            validator: self.validator,
            may_leave_answers_empty: self.parts.interactor.is_some(),
            options: &options,
        };
        match self.target {
            ExportTarget::Package(format) => self.write_package(format, &writer),
            ExportTarget::Pairs => self.write_pairs(&writer),
        }
    }

    fn write_package(&self, format: PackageFormat, writer: &TestWriter) -> Result<usize, Failure> {
        self.require_all_parts(format)?;
        staging::require_new_or_empty(self.output)?;
        contents::warn_of_name(self.output, self.warn);
        let statement = self.statement(format)?;
        let built_in_solution =
            format!("{}.cpp", self.problem.built_in().map_or("", |problem| problem.name()));
        let submissions = Submissions::new(
            &self.parts.solutions,
            format,
            &built_in_solution,
            self.options.thread_count(),
        )?;
        let tests = self.tests()?;

        let staging = Staging::beside(self.output)?;
        let root = &staging.folder();
        let data = &package_data::write(tests, root, writer, self.warn)?;
        let settings = &self.options.settings;
        let package =
            contents::Package { problem: self.problem, format, settings, data, parts: self.parts };
        let written =
            package.write(root, statement.as_ref()).and_then(|()| submissions.write(root));
        written.map_err(|error| staging.cannot_write(&error))?;
        if !self.parts.solutions.is_empty() {
            submissions.verify_and_file(root, self.options, self.warn)?;
        }
        staging.move_into_place()?;
        Ok(data.tests.len())
    }

    fn require_all_parts(&self, format: PackageFormat) -> Result<(), Failure> {
        let has_accepted =
            self.parts.solutions.iter().any(|solution| solution.kind() == SolutionKind::Accepted);
        let has_fractions =
            points_of(self.problem.groups()).iter().any(|points| points.fract() != 0.0);
        let reason = match self.problem {
            AnyProblem::BuiltIn(_) if self.answerer.is_some_and(Answerer::has_reference) => {
                "--reference goes with `--to pairs`: a package's answers are the built-in solver's"
            }
            AnyProblem::BuiltIn(_) => return Ok(()),
            _ if !has_accepted => {
                "a package needs the source of an accepted solution: give --solutions PATH, or use `--to pairs`"
            }
            AnyProblem::Tokens if self.parts.validator.is_none() => {
                "a package needs an input validator: give a format, or --validator CMD"
            }
            _ if has_fractions && format == PackageFormat::Icpc => {
                "format 2025-09 takes only whole points for a group"
            }
            _ => return Ok(()),
        };
        Err(Failure::usage(reason))
    }

    /// `None` if the built-in problem's own is to be used.
    fn statement(&self, format: PackageFormat) -> Result<Option<Statement>, Failure> {
        if let Some(path) = self.parts.statement {
            return Statement::read(path, format, self.parts.title).map(Some);
        } else if self.problem.built_in().is_some() {
            return Ok(None);
        }
        (self.warn)("the statement only shows the format: write the rest, or give --statement");
        Ok(Some(Statement::skeleton(
            self.parts.title,
            self.problem.format().map(|format| format.text()),
        )))
    }

    fn write_pairs(&self, writer: &TestWriter) -> Result<usize, Failure> {
        if writer.answerer.is_none() && self.data.is_none() && !writer.may_leave_answers_empty {
            return Err(Failure::usage(
                "only a built-in problem has a solver: give --reference CMD, or --data with answers",
            ));
        }
        hydro::refuse_misfits(self.parts)?;
        let container = pairs::Container::for_path(self.output)?;
        let tests = self.tests()?;
        pairs::write(&tests, container, self.output, writer, self.parts, self.warn)?;
        let settings = &self.options.settings;
        if let Some(problem) =
            self.problem.built_in().filter(|problem| problem.0.answers_vary(settings))
        {
            (self.warn)(&format!(
                "{problem} has many right answers, so the judge needs a checker: `gridjudge check {problem}`"
            ));
        }
        Ok(tests.len())
    }

    fn tests(&self) -> Result<Vec<TestFile>, Failure> {
        let Some(path) = self.data else {
            let answerer = self.answerer.filter(|answerer| answerer.has_reference());
            let inputs = SuiteMaker {
                answerer,
                validator: self.validator,
                ..SuiteMaker::new(self.problem, self.options, self.warn)
            }
            .make()?;
            return Ok(inputs.into_iter().map(TestFile::generated).collect());
        };
        let set = DataSet::find(&[path.into()])?;
        set.warnings.iter().for_each(|warning| (self.warn)(warning));
        Ok(set.entries.into_iter().map(TestFile::given).collect())
    }
}
