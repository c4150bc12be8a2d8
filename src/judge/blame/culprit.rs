//! What a search for the failing case comes to.

use std::fmt;

use crate::base::Failure;
use crate::engine::CaseList;
use crate::judge::repeats::Repeats;
use crate::judge::verdict::{Trial, TrialError};

#[derive(Clone, Debug, PartialEq)]
pub enum Blame {
    /// The input has no other.
    OnlyCase,
    /// This case fails as an input of its own.
    Alone(u64),
    /// This case passes alone, and fails after some that come before it.
    AfterEarlier(u64),
    /// This case has the first wrong answer, but its right answer could not be cut out.
    FirstWrong(u64),
    /// The cases fail only together, as this says.
    NoOneCase(String),
    /// The search could not be made or finished, for this reason.
    Unknown(String),
    /// The same input both fails and passes.
    Chance,
}

impl Blame {
    pub fn case(&self) -> Option<u64> {
        match *self {
            Self::OnlyCase => Some(1),
            Self::Alone(case) | Self::AfterEarlier(case) | Self::FirstWrong(case) => Some(case),
            _ => None,
        }
    }

    pub fn fails_alone(&self) -> Option<bool> {
        match self {
            Self::OnlyCase | Self::Alone(_) => Some(true),
            Self::AfterEarlier(_) => Some(false),
            _ => None,
        }
    }
}

impl fmt::Display for Blame {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::OnlyCase => formatter.write_str("the input has only one case"),
            Self::Alone(case) => write!(formatter, "case {case} fails alone"),
            Self::AfterEarlier(case) => write!(
                formatter,
                "case {case} fails only after earlier cases: is something left over from them?"
            ),
            Self::FirstWrong(case) => write!(
                formatter,
                "case {case} has the first wrong answer; trying it alone needs --reference"
            ),
            Self::NoOneCase(reason) => write!(formatter, "no one case is to blame: {reason}"),
            Self::Unknown(reason) => write!(formatter, "no case is named: {reason}"),
            Self::Chance => formatter.write_str("no one case is to blame"),
        }
    }
}

pub struct Culprit {
    pub blame: Blame,
    /// The shortest input that was seen to fail in the same way.
    pub witness: Trial,
    /// The cases of that input, unless it is the whole file.
    pub cases: Option<CaseList>,
    pub repeats: Repeats,
}

impl Culprit {
    pub(super) fn whole(blame: Blame, whole: &Trial) -> Self {
        Self { blame, witness: whole.clone(), cases: None, repeats: Repeats::ONCE }
    }

    pub(super) fn part(blame: Blame, witness: Trial, cases: CaseList) -> Self {
        Self { blame, witness, cases: Some(cases), repeats: Repeats::ONCE }
    }

    pub(super) fn alone(case: u64, witness: Trial) -> Self {
        Self::part(Blame::Alone(case), witness, CaseList::only(case))
    }
}

/// Why a search was cut short.
pub enum GiveUp {
    Because(String),
    Fatal(Failure),
}

impl From<Failure> for GiveUp {
    fn from(failure: Failure) -> Self {
        Self::Fatal(failure)
    }
}

impl From<TrialError> for GiveUp {
    fn from(error: TrialError) -> Self {
        match error {
            TrialError::Fatal(failure) => Self::Fatal(failure),
            other => {
                Self::Because(format!("on a part of the input, {}", Failure::from(other).message))
            }
        }
    }
}
