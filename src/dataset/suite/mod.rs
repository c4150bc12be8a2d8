//! A problem's suite of inputs, for `gen --suite` and `export`.

mod answer_kinds;
mod candidates;
mod choosing;
mod hunt;
mod old_answers;
mod user_inputs;
mod writer;

use std::collections::HashSet;

use super::answerer::{Answerer, Warn};
use crate::Options;
use crate::base::{Failure, grouped, quote};
use crate::cases::generate::{Narrowing, merge_sizes};
use crate::cases::{AnyProblem, Stored};
use crate::exec::Program;
use crate::files::DataFile;
use crate::judge::validator::Validator;
use crate::os::file::allow_more_open_files;
use candidates::Candidate;
use choosing::Answer;
pub use hunt::{Catch, Hunt};
pub use writer::{Removed, SuiteWriter};

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_FILES: usize = 60;
/// Each file is held open until all are written.
pub const MAX_FILES: usize = 1000;
/// A group with rules of its own gets at least so many, which is enough to reach its limits.
const LEAST_FILES_PER_GROUP: usize = 6;

pub struct NamedInput {
    /// Without an ending. It may start with a group's folder and a `/`.
    pub name: String,
    pub is_sample: bool,
    pub file: DataFile,
    /// Of `file`.
    hash: String,
    pub answer: Option<DataFile>,
}

#[derive(Clone, Copy)]
pub struct SuiteMaker<'a> {
    pub problem: &'a AnyProblem,
    pub narrowings: &'a [Narrowing],
    pub seed: u64,
    /// Without those of the `generators`.
    pub files: usize,
    /// Whether each of the format's groups gets a folder.
    pub has_folders: bool,
    pub generators: &'a [Program],
    pub validator: Option<&'a Validator>,
    /// With none, there are only inputs.
    pub answerer: Option<&'a Answerer<'a>>,
    pub options: &'a Options,
    pub warn: &'a Warn<'a>,
}

impl<'a> SuiteMaker<'a> {
    /// The default suite, with no answers.
    pub fn new(problem: &'a AnyProblem, options: &'a Options, warn: &'a Warn<'a>) -> Self {
        Self {
            problem,
            narrowings: &[],
            seed: DEFAULT_SEED,
            files: DEFAULT_FILES,
            has_folders: false,
            generators: &[],
            validator: None,
            answerer: None,
            options,
            warn,
        }
    }

    pub fn make(&self) -> Result<Vec<NamedInput>, Failure> {
        allow_more_open_files();
        // These come first, so that a fault in one does not wait for all the rest.
        let users_own = self.user_inputs()?;
        let groups = if self.has_folders { self.problem.groups() } else { &[] };
        let whole =
            groups.iter().rfind(|group| group.own_rules.is_none()).map_or("", |group| &group.name);
        let narrower: Vec<&str> =
            groups.iter().map(|group| &group.name[..]).filter(|&name| name != whole).collect();
        let files_each =
            (self.files / 2 / narrower.len().max(1)).max(LEAST_FILES_PER_GROUP.min(self.files));
        let mut seen: HashSet<String> = users_own.iter().map(|input| input.hash.clone()).collect();
        let mut folders = Vec::new();
        for &name in &narrower {
            let problem = &self.problem.in_group(name)?;
            folders.push((
                name,
                SuiteMaker { problem, files: files_each, ..*self }.fill_folder(name, &mut seen)?,
            ));
        }
        let files = self.files - (files_each * narrower.len()).min(self.files / 2);
        let mut inputs = Self { files, ..*self }.fill_folder(whole, &mut seen)?;
        inputs.extend(self.answered(users_own)?);
        folders.push((whole, inputs));
        if self.answerer.is_some_and(Answerer::has_reference) {
            let all = folders.iter().flat_map(|(_, inputs)| inputs);
            self.warn_of_answers(
                &all.filter_map(|input| input.answer.as_ref()).collect::<Vec<_>>(),
            );
        }
        folders.iter().flat_map(|(folder, inputs)| numbered(folder, inputs)).collect()
    }

    /// Some inputs have no queries, so an empty answer is worth a warning only if all are empty.
    fn warn_of_answers(&self, answers: &[&Answer]) {
        let has_output = answers.iter().any(|answer| answer.text.len() > 0);
        let telling = answers.iter().filter(|answer| answer.text.len() > 0 || !has_output);
        let about_a_run = telling.filter_map(|answer| answer.warning.clone()).next();
        let warning = about_a_run
            .or_else(|| answer_kinds::sameness(answers.iter().map(|answer| &answer.kind)));
        warning.inspect(|warning| (self.warn)(warning));
    }

    /// The inputs of one group, the smallest first. None has a hash that is in `seen`, if it can be helped.
    fn fill_folder(
        &self,
        folder: &str,
        seen: &mut HashSet<String>,
    ) -> Result<Vec<Candidate>, Failure> {
        let mut inputs = self.choose(seen)?;
        if inputs.is_empty() && !folder.is_empty() {
            inputs = self.choose(&HashSet::new())?;
        }
        let mut reached = Vec::new();
        for input in &inputs {
            seen.insert(input.hash.clone());
            merge_sizes(&mut reached, &input.sizes);
        }
        let owner = if folder.is_empty() {
            "the suite".into()
        } else {
            format!("group {}", quote(folder.as_bytes()))
        };
        for size in reached.iter().filter(|size| size.value < size.limit) {
            let [value, limit] = [size.value, size.limit].map(grouped);
            (self.warn)(&format!(
                "in {owner}, {} reaches only {value}; its limit is {limit}",
                quote(size.name.as_bytes())
            ));
        }
        inputs.sort_by_key(|input| input.class);
        Ok(inputs)
    }
}

fn numbered<'i>(
    folder: &'i str,
    inputs: &'i [Candidate],
) -> impl Iterator<Item = Result<NamedInput, Failure>> {
    let digits = inputs.len().to_string().len().max(2);
    let separator = if folder.is_empty() { "" } else { "/" };
    (1..).zip(inputs).map(move |(number, input)| {
        let name = format!("{folder}{separator}{number:0digits$}-{}", input.purpose);
        let answer =
            input.answer.as_ref().map(|answer| data_file(&name, &answer.text)).transpose()?;
        Ok(NamedInput {
            file: data_file(&format!("{name}.in"), &input.text)?,
            hash: input.hash.clone(),
            is_sample: input.is_sample,
            name,
            answer,
        })
    })
}

/// `name` is what messages call it.
fn data_file(name: &str, text: &Stored) -> Result<DataFile, Failure> {
    DataFile::nameless(name, text.to_file()?)
}

/// The options for answering generated inputs: a built-in solver works each out in two ways.
pub fn answering_options(problem: &AnyProblem, options: &Options) -> Options {
    options.clone().verify(problem.built_in().is_some())
}
