//! From one test's verdict, and what the checker awards, to its score.

use super::run::Outcome;
use crate::judge::checker::{Award, Marks};

/// Scores are sums of decimals, so two that differ by less than this are the same.
pub const SCORE_SLACK: f64 = 1e-6;

/// What one test scores.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    pub accepted: f64,
    pub rejected: f64,
    pub awards: AwardUse,
}

/// What becomes of the score that a checker gives.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum AwardUse {
    /// Less than the full one is a wrong answer.
    #[default]
    Ignored,
    Forbidden,
    /// It may give one, up to what an accepted test is worth.
    Bounded,
    Unbounded,
    /// It must give points for each test that it accepts.
    Required,
}

/// The verdict and the score of a test or a group.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Grade {
    pub outcome: Outcome,
    pub score: f64,
}

impl Worth {
    /// The error says how the checker broke the rules.
    pub fn grade(self, outcome: Outcome, marks: &Marks) -> Result<Grade, &'static str> {
        let is_ruled_on = matches!(outcome, Outcome::Accepted | Outcome::WrongAnswer);
        let award = marks.award.filter(|_| is_ruled_on && self.awards != AwardUse::Ignored);
        let has_passed = outcome == Outcome::Accepted || award.is_some() && marks.is_partial;
        let score = match (award, self.awards) {
            (None, _) if !has_passed => return Ok(Grade { outcome, score: self.rejected }),
            (Some(_), _) if !has_passed => {
                return Err("the checker scored an output that it rejected");
            }
            (Some(_), AwardUse::Forbidden) => {
                return Err("the checker scored a test that takes no score");
            }
            (None | Some(Award::Share(_)), AwardUse::Required) => {
                return Err("the checker wrote no score.txt, which this test needs");
            }
            (None, _) => self.accepted,
            (Some(Award::Share(share)), _) => share * self.accepted,
            (Some(Award::Points(points)), _) => points,
        };
        if self.awards == AwardUse::Bounded && !(0.0..=self.accepted + SCORE_SLACK).contains(&score)
        {
            return Err("the checker's score is not between 0 and what the test is worth");
        }
        Ok(Grade { outcome: Outcome::Accepted, score })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkers_award_counts_only_where_the_rules_allow_it() {
        let half = Marks { award: Some(Award::Share(0.5)), is_partial: true, ..Marks::default() };
        let many = Marks { award: Some(Award::Points(11.0)), ..Marks::default() };
        let score = |awards, outcome, marks: &Marks| {
            let grade = Worth { accepted: 10.0, rejected: 0.0, awards }.grade(outcome, marks);
            grade.ok().map(|grade| grade.score)
        };
        assert_eq!(score(AwardUse::Ignored, Outcome::WrongAnswer, &half), Some(0.0));
        assert_eq!(score(AwardUse::Bounded, Outcome::WrongAnswer, &half), Some(5.0));
        assert_eq!(score(AwardUse::Bounded, Outcome::TimeLimit, &half), Some(0.0));
        assert_eq!(score(AwardUse::Forbidden, Outcome::WrongAnswer, &half), None);
        assert_eq!(score(AwardUse::Bounded, Outcome::Accepted, &many), None);
        assert_eq!(score(AwardUse::Required, Outcome::Accepted, &many), Some(11.0));
        assert_eq!(score(AwardUse::Required, Outcome::WrongAnswer, &many), None);
        assert_eq!(score(AwardUse::Required, Outcome::Accepted, &Marks::default()), None);
    }
}
