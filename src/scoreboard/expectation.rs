//! What a solution is expected to get.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::run::Outcome;

#[derive(Clone, Default)]
pub struct Expectation {
    /// For reports, such as `wrong answer`.
    pub name: String,
    pub demands: Vec<Demand>,
    /// The tests on which it must be well within the time limit.
    pub quick_on: Vec<TestSet>,
    /// Sets of tests, on some test of each of which it must be well over the limit.
    pub slow_on: Vec<TestSet>,
    /// A verdict that it would get with more time will do, with a warning.
    pub may_have_extra_time: bool,
}

#[derive(Clone)]
pub enum Demand {
    /// The solution's own verdict is one of these.
    Verdict(Vec<Outcome>),
    /// Every test has one of these verdicts.
    Permitted(TestSet, Vec<Outcome>),
    /// Some test has one of them.
    Required(TestSet, Vec<Outcome>),
    /// Of a group, or with none of the solution.
    Score(Option<String>, RangeInclusive<f64>),
    SomePoints,
    NotTheBestScore,
    /// The checker says this of some test.
    Message(TestSet, String),
}

/// All tests, by default.
#[derive(Clone, Default)]
pub struct TestSet(Option<(String, BTreeSet<usize>)>);

impl TestSet {
    pub fn named(name: &str, tests: impl IntoIterator<Item = usize>) -> Self {
        Self(Some((name.into(), tests.into_iter().collect())))
    }

    pub fn has(&self, test: usize) -> bool {
        self.0.as_ref().is_none_or(|(_, tests)| tests.contains(&test))
    }

    /// To follow the word `test` in a message.
    pub fn qualifier(&self) -> String {
        self.0.as_ref().map_or(String::new(), |(name, _)| format!(" of {name}"))
    }
}

impl Expectation {
    /// No test may have another verdict than accepted or `permitted`, and one must have a `required` one.
    pub fn of_tests(name: &str, permitted: &[Outcome], required: &[Outcome]) -> Self {
        let mut expectation = Self { name: name.into(), ..Self::default() };
        let permitted = [&[Outcome::Accepted], permitted].concat();
        expectation.demands.push(Demand::Permitted(TestSet::default(), permitted));
        if !required.is_empty() {
            expectation.demands.push(Demand::Required(TestSet::default(), required.into()));
        }
        expectation
    }

    pub fn accepted() -> Self {
        Self::of_tests(Outcome::Accepted.name(), &[], &[]).being_quick()
    }

    pub fn of_verdict(name: &str, outcomes: &[Outcome]) -> Self {
        Self {
            name: name.into(),
            demands: vec![Demand::Verdict(outcomes.into())],
            ..Self::default()
        }
    }

    pub fn being_quick(self) -> Self {
        Self { quick_on: vec![TestSet::default()], ..self }
    }

    pub fn being_slow(self) -> Self {
        Self { slow_on: vec![TestSet::default()], ..self }
    }

    pub fn is_quick_on(&self, test: usize) -> bool {
        self.quick_on.iter().any(|tests| tests.has(test))
    }

    pub fn needs_messages(&self) -> bool {
        self.demands.iter().any(|demand| matches!(demand, Demand::Message(..)))
    }
}
