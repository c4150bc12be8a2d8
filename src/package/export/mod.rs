//! Exporting data for a judge: a whole problem package, or numbered pairs of files.

mod contents;
mod package_data;
mod pairs;
mod staging;
mod statement;
mod test_files;

use std::path::Path;

pub use contents::PackageFormat;

use crate::base::Failure;
use crate::cases::AnyProblem;
use crate::dataset::suite;
use crate::dataset::{Answerer, SuiteMaker, Warn};
use crate::files::DataSet;
use crate::{Options, Problem};
use staging::Staging;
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
    pub options: &'a Options,
    pub warn: &'a Warn<'a>,
}

impl Export<'_> {
    /// Gives the number of inputs. A failure leaves nothing behind.
    pub fn run(&self) -> Result<usize, Failure> {
        let options = match self.data {
            Some(_) => self.options.clone(),
            None => suite::answering_options(self.problem, self.options),
        };
        let writer =
            TestWriter { problem: self.problem, answerer: self.answerer, options: &options };
        match self.target {
            ExportTarget::Package(format) => self.write_package(format, &writer),
            ExportTarget::Pairs => self.write_pairs(&writer),
        }
    }

    fn write_package(&self, format: PackageFormat, writer: &TestWriter) -> Result<usize, Failure> {
        let problem = self.packaged_problem()?;
        staging::require_new_or_empty(self.output)?;
        contents::warn_of_name(self.output, self.warn);
        let tests = self.tests()?;
        let staging = Staging::beside(self.output)?;
        let data = package_data::write(problem, tests, &staging.folder(), writer, self.warn)?;
        let package =
            contents::Package { problem, format, settings: &self.options.settings, data: &data };
        package.write(&staging.folder()).map_err(|error| staging.cannot_write(&error))?;
        staging.move_into_place()?;
        Ok(data.inputs)
    }

    fn packaged_problem(&self) -> Result<Problem, Failure> {
        match (self.problem.built_in(), self.answerer.is_some_and(Answerer::has_reference)) {
            (Some(problem), false) => Ok(problem),
            (Some(_), true) => Err(Failure::usage(
                "--reference goes with `--to pairs`: a package's answers are the built-in solver's",
            )),
            (None, _) => Err(Failure::usage(
                "a package needs a statement and an accepted solution, which only the built-in \
                 problems have: use `--to pairs`",
            )),
        }
    }

    fn write_pairs(&self, writer: &TestWriter) -> Result<usize, Failure> {
        if writer.answerer.is_none() && self.data.is_none() {
            return Err(Failure::usage(
                "only a built-in problem has a solver: give --reference CMD, or --data with answers",
            ));
        }
        let container = pairs::Container::for_path(self.output)?;
        let tests = self.tests()?;
        pairs::write(&tests, container, self.output, writer)?;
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
            let inputs =
                SuiteMaker { answerer, ..SuiteMaker::new(self.problem, self.options, self.warn) }
                    .make()?;
            return Ok(inputs.into_iter().map(TestFile::generated).collect());
        };
        let set = DataSet::find(&[path.into()])?;
        set.warnings.iter().for_each(|warning| (self.warn)(warning));
        Ok(set.entries.into_iter().map(TestFile::given).collect())
    }
}
