//! Writing one test: its input, once that is valid, and a right answer.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::base::{Failure, shown};
use crate::cases::{AnyProblem, Stored, Strictness};
use crate::dataset::suite::NamedInput;
use crate::dataset::{Answerer, Review, Workload, try_spread};
use crate::exec::Running;
use crate::files::{DataFile, Entry, folder_of, len_of, name_for_judges};
use crate::judge::validator::{Origin, Validator, rejected};
use crate::source::{decode, decompress};
use crate::{Input, Options};

pub struct TestFile {
    /// Without an ending, and of characters that any judge accepts.
    pub name: String,
    pub is_sample: bool,
    is_generated: bool,
    pub input: DataFile,
    /// One that came with the input, and may be wrong.
    pub answer: Option<DataFile>,
    /// One that the reference has just given.
    fresh_answer: Option<DataFile>,
}

impl TestFile {
    pub fn generated(input: NamedInput) -> Self {
        Self {
            name: input.name.replace('/', "-"),
            is_sample: input.is_sample,
            is_generated: true,
            input: input.file,
            answer: None,
            fresh_answer: input.answer,
        }
    }

    pub fn made_up_sample(input: DataFile) -> Self {
        Self {
            name: "sample".into(),
            is_sample: true,
            is_generated: true,
            input,
            answer: None,
            fresh_answer: None,
        }
    }

    pub fn given(entry: Entry) -> Self {
        let path = entry.input.path();
        Self {
            name: name_for_judges(path),
            is_sample: folder_of(path).ends_with("sample"),
            is_generated: false,
            input: entry.input,
            answer: entry.answer,
            fresh_answer: None,
        }
    }
}

/// A test whose input has been written, and the path for its answer.
pub struct PlacedTest<'a> {
    pub test: &'a TestFile,
    pub input_path: PathBuf,
    pub answer_path: PathBuf,
}

pub struct TestWriter<'a> {
    pub problem: &'a AnyProblem,
    /// With none, the given answers are taken on trust.
    pub answerer: Option<&'a Answerer<'a>>,
    pub validator: Option<&'a Validator>,
    /// An interactor may need no answers, but judges want the files.
    pub may_leave_answers_empty: bool,
    pub options: &'a Options,
}

impl TestWriter<'_> {
    /// Writes the input, unpacked if it is compressed, and validates what was written.
    pub fn write_input(&self, test: &TestFile, path: &Path) -> Result<(), Failure> {
        let input = &test.input;
        if input.is_stream() {
            // It is read again for its answer.
            input.open()?;
        }
        let mut copy = create(path)?;
        input.read_bytes(|bytes| {
            let mut unpacked = decompress(bytes).map_err(|error| input.read_failure(error))?;
            input.copy_from(&mut unpacked.bytes, &mut copy, &shown(path))
        })?;
        if !matches!(self.problem, AnyProblem::Tokens) {
            // The options that change answers do not apply to validation.
            let options = Options::new().threads(self.options.thread_count());
            let validate = |copy| self.problem.validate(copy, Strictness::Strict, &options);
            Input::open(path)
                .and_then(validate)
                .map_err(|error| Failure::of(error, &input.name(), ""))?;
        }
        // The suite has put its own inputs to the validator already.
        let objection =
            if test.is_generated { None } else { self.objection_to(&DataFile::at(path))? };
        objection.map_or(Ok(()), |reason| Err(rejected(&input.name(), &reason)))
    }

    /// What the user's validator has against the input, if anything.
    pub fn objection_to(&self, input: &DataFile) -> Result<Option<String>, Failure> {
        let Some(validator) = self.validator else { return Ok(None) };
        let text =
            Stored::of_file(input.open()?.file).map_err(|error| input.read_failure(error))?;
        Ok(validator.objection(&text, Origin::Given, &Running::default())?)
    }

    /// Gives the length of the longest answer.
    pub fn write_answers(&self, tests: &[PlacedTest]) -> Result<u64, Failure> {
        let sizes: Vec<u64> = tests.iter().map(|placed| len_of(&placed.input_path)).collect();
        let workload = self.answerer.map_or(Workload::Threads, Answerer::workload);
        let write = |index: usize, options: &Options| self.write_answer(&tests[index], options);
        try_spread(&sizes, workload, self.options, write)?;
        Ok(tests.iter().map(|placed| len_of(&placed.answer_path)).max().unwrap_or(0))
    }

    /// Fails if the test came with a wrong answer.
    pub fn require_right_answer(
        &self,
        test: &TestFile,
        options: &Options,
    ) -> Result<Option<Review>, Failure> {
        let Some((answerer, answer)) = self.answerer.zip(test.answer.as_ref()) else {
            return Ok(None);
        };
        let review = answerer.review(&test.input, answer, options)?;
        match &review.fault {
            Some(fault) => {
                Err(Failure::wrong_data(format!("{} is wrong: {}", answer.name(), fault.message)))
            }
            None => Ok(Some(review)),
        }
    }

    fn write_answer(&self, placed: &PlacedTest, options: &Options) -> Result<(), Failure> {
        let test = placed.test;
        let name = shown(&placed.answer_path);
        let mut output = create(&placed.answer_path)?;
        if let Some(answer) = &test.fresh_answer {
            return answer.copy_to(&mut output, &name).map(drop);
        }
        match (self.answerer, &test.answer) {
            (Some(answerer), _) => {
                // Any right answer serves, and a fresh one is sure to be in plain text.
                let review = self.require_right_answer(test, options)?;
                answerer.write(&test.input, review.as_ref(), &mut output, &name, options).map(drop)
            }
            (None, Some(answer)) => answer.read_bytes(|bytes| {
                let mut decoded = decode(bytes).map_err(|error| answer.read_failure(error))?;
                answer.copy_from(&mut decoded.text, &mut output, &name).map(drop)
            }),
            (None, None) if self.may_leave_answers_empty => Ok(()),
            (None, None) => Err(Failure::wrong_data(format!(
                "{} has no answer: give --reference CMD to have one written",
                test.input.name()
            ))),
        }
    }
}

fn create(path: &Path) -> Result<File, Failure> {
    let file = fs::create_dir_all(folder_of(path)).and_then(|()| File::create_new(path));
    file.map_err(|error| Failure::writing(&shown(path), &error))
}
