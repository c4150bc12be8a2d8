//! What a checker has to say.

use crate::Diagnostic;

/// What a checker decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every answer is right.
    Accepted,
    /// An answer is wrong.
    WrongAnswer,
    /// The output ends early, goes on too long, or has something else where a number belongs.
    Malformed,
    /// The jury's answer is wrong, whatever the output says.
    JuryError,
}

/// A verdict and its grounds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The verdict.
    pub verdict: Verdict,
    /// The first wrong case, counted from 1, if the fault lies in one.
    pub case: Option<u64>,
    /// One line that is safe to print. The wording may change between releases.
    pub message: String,
    /// Remarks on the input.
    pub warnings: Vec<Diagnostic>,
}
