//! What a whole data set holds: the values of each group, the inputs that are alike, and the answers.

use std::collections::HashMap;
use std::sync::atomic::Ordering;

use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

use super::answers::Answers;
use super::survey::{SeenValues, Survey, survey};
use crate::base::{Cause, Failure};
use crate::cases::{AnyProblem, Strictness, groups_of};
use crate::files::{DataFile, Entry};
use crate::format::model::Model;
use crate::{Diagnostic, Format, Options};

/// Looks at one test at a time, on any thread.
pub struct TestSurveyor<'a> {
    pub format: &'a Format,
    /// Whether there are other tests, which this one may be like.
    pub compares_inputs: bool,
}

pub struct SurveyedTest {
    pub warnings: Vec<Diagnostic>,
    cases: u64,
    bytes: u64,
    seen: SeenValues,
    /// For each group that it belongs to, by the group's own rules.
    seen_in_groups: HashMap<String, SeenValues>,
    /// Of its strict layout.
    hash: Option<Vec<u8>>,
    answers: Answers,
}

pub struct DataSetSurvey {
    pub files: u64,
    pub cases: u64,
    pub bytes: u64,
    pub seen: SeenValues,
    /// In the order of the format's groups: how many tests each has, and what those hold.
    pub groups: Vec<(u64, SeenValues)>,
    pub answers: Answers,
    /// The inputs with each hash, in the order of the first.
    by_content: Vec<Vec<String>>,
    places: HashMap<Vec<u8>, usize>,
}

impl TestSurveyor<'_> {
    pub fn survey(&self, entry: &Entry, options: &Options) -> Result<SurveyedTest, Failure> {
        let file = &entry.input;
        if file.is_stream() && (self.compares_inputs || !self.format.groups().is_empty()) {
            // Opening keeps a copy, which can be read again.
            file.open()?;
        }
        // Other files may be counted at the same time, so a test among several counts its own bytes.
        let counting =
            if self.compares_inputs { options.with_own_progress() } else { options.clone() };
        let Survey { summary, seen } = file.read(|input| survey(self.format, input, &counting))?;
        let bytes = counting.progress.bytes.load(Ordering::Relaxed);
        if self.compares_inputs {
            options.progress.bytes.fetch_add(bytes, Ordering::Relaxed);
        }
        let options = &options.with_own_progress();
        let answers = entry.answer.as_ref().map(|answer| Answers::of_file(answer, summary.cases));
        Ok(SurveyedTest {
            seen_in_groups: self.seen_in_groups(file, &seen, options)?,
            hash: self.compares_inputs.then(|| self.hash_of(file, options)).transpose()?,
            answers: answers.transpose()?.unwrap_or_default(),
            cases: summary.cases,
            warnings: summary.warnings,
            bytes,
            seen,
        })
    }

    fn problem(&self) -> AnyProblem {
        AnyProblem::Described(self.format.clone())
    }

    fn hash_of(&self, file: &DataFile, options: &Options) -> Result<Vec<u8>, Failure> {
        let mut hasher = IoWrapper(Sha256::new());
        file.read(|input| self.problem().extract(input, None, &mut hasher, options))?;
        Ok(hasher.0.finalize().to_vec())
    }

    fn seen_in_groups(
        &self,
        file: &DataFile,
        seen: &SeenValues,
        options: &Options,
    ) -> Result<HashMap<String, SeenValues>, Failure> {
        let groups = self.format.groups();
        let mut seen_in_groups = HashMap::new();
        if groups.is_empty() {
            return Ok(seen_in_groups);
        }
        match file.read(|input| self.problem().validate(input, Strictness::Loose, options)) {
            Ok(_) => {}
            Err(failure) if failure.cause == Cause::WrongData => return Ok(seen_in_groups),
            Err(failure) => return Err(failure),
        }
        for name in groups_of(groups, file, &|_| false, options)? {
            let format = &self.format.group(&name)?.format;
            let seen = match has_same_slots(format.model(), self.format.model()) {
                true => seen.clone(),
                false => file.read(|input| survey(format, input, options))?.seen,
            };
            seen_in_groups.insert(name, seen);
        }
        Ok(seen_in_groups)
    }
}

/// A group's rules may speak of a new sum or length, which takes another pass to see.
fn has_same_slots(one: &Model, other: &Model) -> bool {
    let [mine, theirs] =
        [one, other].map(|model| model.slots.iter().map(|slot| (&slot.origin, slot.kind)));
    mine.eq(theirs)
}

impl SurveyedTest {
    pub fn belongs_to(&self, group: &str) -> bool {
        self.seen_in_groups.contains_key(group)
    }
}

impl DataSetSurvey {
    pub fn new(format: &Format) -> Self {
        let groups =
            format.groups().iter().map(|group| (0, SeenValues::nothing(group.format.model())));
        Self {
            files: 0,
            cases: 0,
            bytes: 0,
            seen: SeenValues::nothing(format.model()),
            groups: groups.collect(),
            answers: Answers::default(),
            by_content: Vec::new(),
            places: HashMap::new(),
        }
    }

    pub fn add(&mut self, format: &Format, file: &DataFile, test: SurveyedTest) {
        self.files += 1;
        self.cases += test.cases;
        self.bytes += test.bytes;
        self.seen.merge(&test.seen);
        self.answers.merge(&test.answers);
        for (group, (tests, seen)) in format.groups().iter().zip(&mut self.groups) {
            if let Some(more) = test.seen_in_groups.get(&group.name) {
                *tests += 1;
                seen.merge(more);
            }
        }
        if let Some(hash) = test.hash {
            let place = *self.places.entry(hash).or_insert(self.by_content.len());
            self.by_content.resize_with(self.places.len(), Vec::new);
            self.by_content[place].push(file.path().to_string_lossy().into());
        }
    }

    /// Each list has the inputs that differ only in their white space, encoding or spelling of numbers.
    pub fn alike(&self) -> Vec<Vec<String>> {
        self.by_content.iter().filter(|paths| paths.len() > 1).cloned().collect()
    }
}
