//! One solution's runs under some time limit: its grade, and the demands that it does not meet.

use std::time::Duration;

use super::board::Board;
use super::expectation::{Demand, Expectation, TestSet};
use super::grading::Graded;
use super::run::{Outcome, Run};
use super::worth::{Grade, SCORE_SLACK};
use crate::base::{escape, quote};

pub struct Record<'a> {
    board: &'a Board<'a>,
    /// By test.
    runs: &'a [Option<&'a Run>],
    limit: Duration,
    pub graded: Graded<'a>,
}

/// A demand that is not met, and the test that shows it.
pub struct Shortfall {
    pub reason: String,
    pub test: Option<usize>,
}

impl<'a> Record<'a> {
    /// A test that has not been run counts as accepted, so that all that may yet count is among its tests.
    pub fn new(board: &'a Board, runs: &'a [Option<&'a Run>], limit: Duration) -> Self {
        let mut record = Self { board, runs, limit, graded: Graded::default() };
        record.graded = board.root.grade(&|test| record.grade_of(test));
        record
    }

    fn grade_of(&self, test: usize) -> Grade {
        self.try_to_grade(test).unwrap_or(Grade { outcome: Outcome::JuryFailed, score: 0.0 })
    }

    /// The error says how the checker broke the rules on scores.
    pub fn try_to_grade(&self, test: usize) -> Result<Grade, &'static str> {
        let worth = self.board.tests[test].worth;
        match self.runs[test] {
            Some(run) => worth.grade(run.outcome_under(self.limit), &run.marks),
            None => Ok(Grade { outcome: Outcome::Accepted, score: worth.accepted }),
        }
    }

    /// The first with the solution's own verdict or, if that is accepted, with any failure.
    pub fn first_failing_test(&self) -> Option<usize> {
        let verdict = self.graded.overall.outcome;
        self.find(&TestSet::default(), |outcome| {
            outcome != Outcome::Accepted && (outcome == verdict || verdict == Outcome::Accepted)
        })
    }

    pub fn shortfalls(&self, expectation: &Expectation) -> Vec<Shortfall> {
        let unmet = expectation.demands.iter().filter_map(|demand| self.shortfall(demand));
        let mut shortfalls: Vec<Shortfall> = unmet.chain(self.score_out_of_range()).collect();
        // Whatever is demanded, the jury's failure is the thing to mend.
        let is_allowed = |demand: &Demand| matches!(demand, Demand::Verdict(outcomes) if outcomes.contains(&Outcome::JuryFailed));
        if let Some(test) = self.find(&TestSet::default(), |outcome| outcome == Outcome::JuryFailed)
            && !expectation.demands.iter().any(is_allowed)
        {
            shortfalls = vec![self.because_of(test)];
        }
        shortfalls
    }

    fn shortfall(&self, demand: &Demand) -> Option<Shortfall> {
        let Grade { outcome: verdict, score } = self.graded.overall;
        let rules = &self.board.rules;
        let reason = match demand {
            Demand::Verdict(outcomes) if !outcomes.contains(&verdict) => {
                return Some(
                    match self.first_failing_test().filter(|_| verdict != Outcome::Accepted) {
                        Some(test) => self.because_of(test),
                        None => Shortfall { reason: "it is accepted".into(), test: None },
                    },
                );
            }
            Demand::Permitted(tests, outcomes) => {
                let test = self.find(tests, |outcome| !outcomes.contains(&outcome))?;
                return Some(self.because_of(test));
            }
            Demand::Required(tests, outcomes)
                if self.find(tests, |outcome| outcomes.contains(&outcome)).is_none() =>
            {
                let names: Vec<&str> = outcomes.iter().map(|outcome| outcome.name()).collect();
                format!("no test{} gives {}", tests.qualifier(), names.join(" or "))
            }
            Demand::Score(group, range) => {
                let found =
                    self.graded.groups.iter().find(|(own, _)| Some(&own.name) == group.as_ref());
                let score =
                    group.as_ref().map_or(score, |_| found.map_or(0.0, |(_, grade)| grade.score));
                let place = group.as_ref().map(|group| format!(" on {}", escape(group.as_bytes())));
                let wanted = outside(score, range)?;
                format!(
                    "it scores {}{}, and not {wanted}",
                    shown_score(score),
                    place.unwrap_or_default()
                )
            }
            Demand::SomePoints if rules.is_scored && score <= 0.0 => "it scores nothing".into(),
            Demand::NotTheBestScore if !rules.is_scored => "the problem has no scores".into(),
            Demand::NotTheBestScore if self.has_the_best_score() => "it has the best score".into(),
            Demand::Message(tests, text) if !self.has_message(tests, text) => {
                format!(
                    "the checker says {} of no test{}",
                    quote(text.as_bytes()),
                    tests.qualifier()
                )
            }
            _ => return None,
        };
        Some(Shortfall { reason, test: None })
    }

    pub fn has_the_best_score(&self) -> bool {
        let best = self.board.rules.best_score;
        best.is_some_and(|best| (best - self.graded.overall.score).abs() <= SCORE_SLACK)
    }

    fn score_out_of_range(&self) -> Option<Shortfall> {
        self.graded.groups.iter().find_map(|(group, grade)| {
            let range = outside(grade.score, group.grading.range.as_ref()?)?;
            let name = if group.name.is_empty() { "all tests" } else { &group.name };
            let reason = format!(
                "it scores {} on {name}, where the range is {range}",
                shown_score(grade.score)
            );
            Some(Shortfall { reason, test: None })
        })
    }

    fn has_message(&self, tests: &TestSet, text: &str) -> bool {
        let runs = self.runs.iter().enumerate().filter(|&(test, _)| tests.has(test));
        runs.filter_map(|(_, run)| *run).any(|run| run.marks.judge_message.contains(text))
    }

    fn find(&self, tests: &TestSet, is_wanted: impl Fn(Outcome) -> bool) -> Option<usize> {
        let mut counted = self.graded.tests.iter().copied();
        counted.find(|&test| tests.has(test) && is_wanted(self.grade_of(test).outcome))
    }

    fn because_of(&self, test: usize) -> Shortfall {
        let reason =
            format!("{} on {}", self.grade_of(test).outcome.name(), self.board.tests[test].name);
        Shortfall { reason, test: Some(test) }
    }
}

/// The range in words, if the score is not in it.
fn outside(score: f64, range: &std::ops::RangeInclusive<f64>) -> Option<String> {
    let (least, most) = (*range.start(), *range.end());
    if (least - SCORE_SLACK..=most + SCORE_SLACK).contains(&score) {
        None
    } else if least == most {
        Some(shown_score(least))
    } else {
        Some(format!("{} to {}", shown_score(least), shown_score(most)))
    }
}

/// Without the noise that sums of fractions have.
pub fn rounded(score: f64) -> f64 {
    format!("{score:.6}").parse::<f64>().unwrap_or(score) + 0.0
}

fn shown_score(score: f64) -> String {
    rounded(score).to_string()
}
