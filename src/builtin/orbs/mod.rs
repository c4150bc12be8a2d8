//! Codeforces 472E: swapping orbs along a finger's path.
//!
//! The orb under the finger travels with it, so it acts as the blank of a sliding puzzle that also
//! slides diagonally. Diagonal steps break the parity that binds such a puzzle: with both sides at
//! least 2, any arrangement of the same orbs can be reached.

#[cfg(feature = "cli")]
mod explain;
mod generate;
#[cfg(feature = "cli")]
mod package;
mod replay;
pub mod route;
#[cfg(feature = "cli")]
mod shrink;
mod solver;
mod values;

use super::grid::{BodyShape, CasesEnd, Fault, GridCase, Header, Size, SizeLimits};
use super::rules::{Facts, Reads, Rules, ServesCommands, Solves};
use super::solver::Solver;
use crate::options::{Flag, Settings};
use crate::simd::Kernel;

pub struct Orbs;

static FACTS: Facts = Facts {
    name: "orbs",
    alias: "cf472e",
    header: Header::RowsAndColumns,
    body: BodyShape { tokens_per_cell: 2, tokens_per_row: 0, line_width: None, has_signs: false },
    ending: CasesEnd::EndOfInput,
    judge_limits: SizeLimits { single_case: true, ..SizeLimits::sides(1, 30) },
    limits: SizeLimits::sides(1, 50),
    flags: &[Flag::Counted, Flag::Answer],
    shapes: generate::SHAPES,
    default_sides: (2, 30),
};

impl ServesCommands for Orbs {}

impl Rules for Orbs {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }
}

impl Reads for Orbs {
    fn expected(&self, size: Size, index: usize, settings: &Settings) -> String {
        values::expected(size, index, settings)
    }

    fn first_fault(&self, case: &GridCase, settings: &Settings) -> Option<Fault> {
        values::first_fault(case, settings)
    }
}

impl Solves for Orbs {
    fn solver(&self, settings: &Settings, _: Kernel) -> Box<dyn Solver> {
        Box::new(solver::OrbsSolver::new(*settings))
    }

    fn answers_vary(&self, _: &Settings) -> bool {
        true
    }
}
