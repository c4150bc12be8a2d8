//! From the tests' verdicts to a solution's verdict and score, through a tree of groups.

use std::ops::RangeInclusive;

use super::run::Outcome;
use super::worth::Grade;

#[derive(Clone, Default)]
pub struct TestGroup {
    /// Safe to print. A group with no name gets no column in reports.
    pub name: String,
    pub members: Vec<Member>,
    pub grading: Grading,
}

#[derive(Clone)]
pub enum Member {
    /// Its place on the board.
    Test(usize),
    Group(TestGroup),
}

#[derive(Clone, Default)]
pub struct Grading {
    /// The members after one that is not accepted are neither run nor counted.
    pub stops_at_failure: bool,
    pub verdict: VerdictRule,
    pub accepts_if_any_is_accepted: bool,
    /// Only the last member counts, which leaves the samples out.
    pub ignores_samples: bool,
    pub score: ScoreRule,
    /// Unless all these tests pass, it scores nothing.
    pub required_tests: Vec<usize>,
    /// Any other score is the jury's fault.
    pub range: Option<RangeInclusive<f64>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum VerdictRule {
    #[default]
    FirstFailure,
    WorstFailure,
    AlwaysAccepted,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ScoreRule {
    #[default]
    Sum,
    Average,
    Least,
    Greatest,
    AllOrNothing(f64),
}

/// All that comes of grading one solution.
#[derive(Default)]
pub struct Graded<'a> {
    pub overall: Grade,
    /// Each group that was reached, an inner one before the outer.
    pub groups: Vec<(&'a TestGroup, Grade)>,
    /// The tests that count, in order. One that is in several groups is here as often.
    pub tests: Vec<usize>,
}

impl TestGroup {
    pub fn of_tests(name: &str, tests: impl IntoIterator<Item = usize>, grading: Grading) -> Self {
        Self { name: name.into(), members: tests.into_iter().map(Member::Test).collect(), grading }
    }

    pub fn grade(&self, grade_of_test: &dyn Fn(usize) -> Grade) -> Graded<'_> {
        let mut graded = Graded::default();
        graded.overall = self.grade_into(&mut graded, grade_of_test);
        graded
    }

    fn grade_into<'a>(
        &'a self,
        graded: &mut Graded<'a>,
        of_test: &dyn Fn(usize) -> Grade,
    ) -> Grade {
        let mut grades = Vec::new();
        for member in &self.members {
            let grade = match member {
                Member::Group(group) => group.grade_into(graded, of_test),
                Member::Test(test) => {
                    graded.tests.push(*test);
                    of_test(*test)
                }
            };
            grades.push(grade);
            if grade.outcome != Outcome::Accepted && self.grading.stops_at_failure {
                break;
            }
        }
        let mut grade = self.grading.combine(&grades);
        let has_failed = |test: &usize| of_test(*test).outcome != Outcome::Accepted;
        if self.grading.required_tests.iter().any(has_failed) {
            grade.score = 0.0;
        }
        graded.groups.push((self, grade));
        grade
    }

    /// This group and all inside it, an outer one before the inner.
    pub fn all_groups(&self) -> Vec<&Self> {
        let inner = self.members.iter().flat_map(|member| match member {
            Member::Group(group) => group.all_groups(),
            Member::Test(_) => Vec::new(),
        });
        [self].into_iter().chain(inner).collect()
    }

    /// The tests that are its own members.
    pub fn own_tests(&self) -> impl Iterator<Item = usize> {
        self.members.iter().filter_map(|member| match member {
            Member::Test(test) => Some(*test),
            Member::Group(_) => None,
        })
    }
}

impl Grading {
    fn combine(&self, all: &[Grade]) -> Grade {
        let grades = if self.ignores_samples { &all[all.len().saturating_sub(1)..] } else { all };
        let outcomes = grades.iter().map(|grade| grade.outcome);
        let first_failure = outcomes.clone().find(|&outcome| outcome != Outcome::Accepted);
        let has_accepted = outcomes.clone().any(|outcome| outcome == Outcome::Accepted);
        let outcome = match self.verdict {
            _ if all.iter().any(|grade| grade.outcome == Outcome::JuryFailed) => {
                Outcome::JuryFailed
            }
            _ if self.accepts_if_any_is_accepted && has_accepted => Outcome::Accepted,
            VerdictRule::FirstFailure => first_failure.unwrap_or_default(),
            VerdictRule::WorstFailure => outcomes.max().unwrap_or_default(),
            VerdictRule::AlwaysAccepted => Outcome::Accepted,
        };
        let scores = grades.iter().map(|grade| grade.score);
        let score = match self.score {
            _ if grades.is_empty() => 0.0,
            ScoreRule::Sum => scores.sum(),
            ScoreRule::Average => scores.sum::<f64>() / grades.len() as f64,
            ScoreRule::Least => scores.fold(f64::INFINITY, f64::min),
            ScoreRule::Greatest => scores.fold(f64::NEG_INFINITY, f64::max),
            ScoreRule::AllOrNothing(points) if first_failure.is_none() => points,
            ScoreRule::AllOrNothing(_) => 0.0,
        };
        Grade { outcome, score }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::checker::Marks;
    use crate::scoreboard::Worth;

    const OUTCOMES: [Outcome; 4] =
        [Outcome::Accepted, Outcome::WrongAnswer, Outcome::Crash, Outcome::Accepted];

    /// Test `k` is worth `k + 1` if it passes.
    fn grade(grading: Grading) -> (Outcome, f64, usize) {
        let of_test = |test: usize| {
            let worth = Worth { accepted: test as f64 + 1.0, ..Worth::default() };
            worth.grade(OUTCOMES[test], &Marks::default()).unwrap()
        };
        let group = TestGroup::of_tests("", 0..4, grading);
        let graded = group.grade(&of_test);
        (graded.overall.outcome, graded.overall.score, graded.tests.len())
    }

    #[test]
    fn each_rule_combines_as_its_judge_does() {
        let plain = Grading::default;
        let (wrong, accepted) = (Outcome::WrongAnswer, Outcome::Accepted);
        assert_eq!(grade(plain()), (wrong, 5.0, 4));
        assert_eq!(grade(Grading { stops_at_failure: true, ..plain() }), (wrong, 1.0, 2));
        assert_eq!(
            grade(Grading { verdict: VerdictRule::WorstFailure, ..plain() }).0,
            Outcome::Crash
        );
        assert_eq!(grade(Grading { accepts_if_any_is_accepted: true, ..plain() }).0, accepted);
        assert_eq!(grade(Grading { ignores_samples: true, ..plain() }), (accepted, 4.0, 4));
        assert_eq!(grade(Grading { required_tests: vec![0], ..plain() }).1, 5.0);
        assert_eq!(grade(Grading { required_tests: vec![0, 1], ..plain() }).1, 0.0);
        for (score, expected) in [
            (ScoreRule::Average, 1.25),
            (ScoreRule::Least, 0.0),
            (ScoreRule::Greatest, 4.0),
            (ScoreRule::AllOrNothing(9.0), 0.0),
        ] {
            assert_eq!(grade(Grading { score, ..plain() }).1, expected);
        }
    }
}
