//! Codeforces 472E: swapping orbs along a finger's path.
//!
//! The orb under the finger travels with it, so it acts as the blank of a sliding puzzle that also
//! slides diagonally. Diagonal steps break the parity that binds such a puzzle: with both sides at
//! least 2, any arrangement of the same orbs can be reached.

mod explain;
mod generate;
mod replay;
pub mod route;
mod shrink;
mod solver;
mod values;

use super::figure::Explanation;
use super::grid::{BodyShape, CasesEnd, Fault, GridCase, Header, Size, SizeLimits};
use super::recipe::SuiteFile;
use super::rules::{Explains, Facts, Packages, Reads, Rules, Solves};
use super::solver::Solver;
use crate::options::{Flag, Settings};
use crate::simd::kernel::Kernel;

pub struct Orbs;

static FACTS: Facts = Facts {
    name: "orbs",
    alias: "cf472e",
    title: "Learn from a Game",
    origin: "Codeforces 472E",
    header: Header::RowsAndColumns,
    body: BodyShape { tokens_per_cell: 2, tokens_per_row: 0, line_width: None, has_signs: false },
    ending: CasesEnd::EndOfInput,
    judge_limits: SizeLimits { single_case: true, ..SizeLimits::sides(1, 30) },
    limits: SizeLimits::sides(1, 50),
    flags: &[Flag::Counted, Flag::Answer],
    shapes: generate::SHAPES,
    default_sides: (2, 30),
    samples: &[
        include_str!("../../../data/orbs/sample-1.in"),
        include_str!("../../../data/orbs/sample-2.in"),
        include_str!("../../../data/orbs/sample-3.in"),
        include_str!("../../../data/orbs/sample-4.in"),
    ],
    statement: include_str!("statement.tex"),
    accepted_solution: include_str!("accepted.cpp"),
};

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

    fn kind_of_answer(&self, answer: &[u8]) -> &'static str {
        if answer.starts_with(b"-") { "-1" } else { "a path" }
    }
}

impl Explains for Orbs {
    fn explain(&self, case: &GridCase, _: &Settings) -> Explanation {
        explain::explain(case)
    }
}

impl Packages for Orbs {
    fn suite(&self) -> Vec<SuiteFile> {
        generate::suite()
    }
}
