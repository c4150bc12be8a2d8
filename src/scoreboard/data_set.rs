//! A board for a data set, with the format's groups as its subtasks.

use std::fs::File;
use std::path::PathBuf;

use super::board::{Board, BoardTest, Rules};
use super::grading::{Grading, Member, ScoreRule, TestGroup};
use super::run::has_no_answer;
use super::subtasks::points_of;
use super::worth::Worth;
use crate::Diagnostic;
use crate::base::{Failure, escape};
use crate::cases::{Stored, groups_of, no_test_in};
use crate::engine::ordered;
use crate::files::{DataFile, Entry};
use crate::judge::{Jury, PreparedTest};
use crate::os::temporary::TemporaryPath;

/// Tests that have been read and answered once, for all the solutions.
pub struct TestsOnDisk<'a> {
    jury: &'a Jury,
    /// For what is not on disk as a program must get it.
    folder: TemporaryPath,
    pub tests: Vec<TestOnDisk>,
}

pub struct TestOnDisk {
    pub test: BoardTest,
    pub warnings: Vec<Diagnostic>,
    groups: Vec<String>,
}

impl<'a> TestsOnDisk<'a> {
    pub fn new(jury: &'a Jury, entries: &[Entry]) -> Result<Self, Failure> {
        let folder = TemporaryPath::folder().map_err(Failure::of_temporary_file)?;
        let mut this = Self { jury, folder, tests: Vec::new() };
        let prepare = |(number, entry)| this.prepare(number, entry);
        this.tests =
            ordered::try_map(jury.options.thread_count(), entries.iter().enumerate(), prepare)?;
        Ok(this)
    }

    fn prepare(&self, number: usize, entry: &Entry) -> Result<TestOnDisk, Failure> {
        let name = entry.input.name();
        let prepared = PreparedTest::new(self.jury, entry)?;
        if prepared.test.answer.is_none() && !self.jury.can_judge_any_output() {
            return Err(has_no_answer(&name));
        }
        let given_input = Some(&entry.input).filter(|_| prepared.was_clean);
        let input = self.path_of(&prepared.test.input, given_input, format!("{number}.in"))?;
        let keep_answer =
            |answer| self.path_of(answer, prepared.answer_file, format!("{number}.ans"));
        let answer = prepared.test.answer.as_ref().map(keep_answer).transpose()?;
        let all_groups = self.jury.problem.groups();
        let groups = groups_of(all_groups, &DataFile::at(&input), &|_| false, &self.jury.options)?;
        let test = BoardTest {
            name,
            input,
            answer,
            jury: 0,
            arguments: Vec::new(),
            worth: Worth::default(),
        };
        Ok(TestOnDisk { test, warnings: prepared.file.warnings, groups })
    }

    /// The `given` file if that is on disk, or else a copy of `text`.
    fn path_of(
        &self,
        text: &Stored,
        given: Option<&DataFile>,
        name: String,
    ) -> Result<PathBuf, Failure> {
        if let Some(path) = given.and_then(DataFile::on_disk) {
            return Ok(path.into());
        }
        let path = self.folder.path().join(name);
        let written = File::create(&path).and_then(|mut file| text.copy_all(&mut file));
        written.map(|()| path).map_err(Failure::of_temporary_file)
    }

    /// On the groups that have no test.
    pub fn warnings(&self) -> Vec<String> {
        let groups = self.jury.problem.groups().iter();
        groups
            .filter(|group| self.tests_in(&group.name).is_empty())
            .map(|group| no_test_in(&group.name))
            .collect()
    }

    fn tests_in(&self, group: &str) -> Vec<usize> {
        let is_in_it = |test: &usize| self.tests[*test].groups.iter().any(|own| own == group);
        (0..self.tests.len()).filter(is_in_it).collect()
    }

    /// The verdict is that of the first test that fails, and each group is all or nothing.
    pub fn board(&self, rules: Rules, stops_at_failure: bool) -> Board<'a> {
        let groups = self.jury.problem.groups();
        let points = points_of(groups);
        let grading = |points| Grading {
            stops_at_failure,
            score: ScoreRule::AllOrNothing(points),
            ..Grading::default()
        };
        let mut members =
            vec![Member::Group(TestGroup::of_tests("", 0..self.tests.len(), grading(0.0)))];
        for (group, &points) in groups.iter().zip(&points) {
            let name = escape(group.name.as_bytes());
            members.push(Member::Group(TestGroup::of_tests(
                &name,
                self.tests_in(&group.name),
                grading(points),
            )));
        }
        let is_scored = !groups.is_empty();
        Board {
            juries: vec![self.jury],
            tests: self.tests.iter().map(|prepared| prepared.test.clone()).collect(),
            root: TestGroup { members, ..TestGroup::default() },
            rules: Rules { is_scored, best_score: is_scored.then(|| points.iter().sum()), ..rules },
        }
    }
}
