//! The registry. A problem is a folder here and a line in [`REGISTRY`]; every command then works on it.

#[cfg(feature = "cli")]
pub mod figure;
pub mod grid;
pub mod jobs;
#[cfg(any(test, feature = "internals"))]
pub mod oracle;
pub mod orbs;
#[cfg(feature = "cli")]
pub mod package;
pub mod puzzle;
pub mod recipe;
mod rules;
#[cfg(feature = "cli")]
pub mod shrink;
mod solver;
pub mod spot;

use std::fmt;
use std::str::FromStr;

pub use rules::{Facts, Reads, Rules};
pub use solver::Solver;

use crate::Error;

const REGISTRY: &[Problem] = &[Problem::PUZZLE, Problem::SPOT, Problem::ORBS];

/// One of the problems, and the way to every job on it.
///
/// ```
/// use gridjudge::Problem;
///
/// assert_eq!("UVa141".parse::<Problem>()?, Problem::SPOT);
/// # Ok::<(), gridjudge::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Problem(pub(crate) &'static dyn Rules);

impl Problem {
    /// POJ 2893: can an M × N sliding puzzle be solved?
    pub const PUZZLE: Self = Self(&puzzle::Puzzle);
    /// UVa 141: who wins the Spot Game?
    pub const SPOT: Self = Self(&spot::Spot);
    /// Codeforces 472E: which finger path turns one board of orbs into another?
    pub const ORBS: Self = Self(&orbs::Orbs);

    /// Every problem.
    pub fn all() -> impl Iterator<Item = Self> {
        REGISTRY.iter().copied()
    }

    /// The name that the command line uses, such as `puzzle`.
    pub fn name(self) -> &'static str {
        self.facts().name
    }

    pub(crate) fn facts(self) -> &'static Facts {
        self.0.facts()
    }

    fn is_called(self, name: &str) -> bool {
        name.eq_ignore_ascii_case(self.name()) || name.eq_ignore_ascii_case(self.facts().alias)
    }
}

/// Takes a name or a judge's alias, in any letter case.
impl FromStr for Problem {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        if let Some(problem) = Self::all().find(|problem| problem.is_called(name)) {
            return Ok(problem);
        }
        let names: Vec<_> =
            Self::all().map(|problem| format!("{problem} ({})", problem.facts().alias)).collect();
        Err(Error::Usage(format!(
            "unknown problem {name:?}; the problems are {}",
            names.join(", ")
        )))
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Problem {}

impl fmt::Display for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl fmt::Debug for Problem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}
