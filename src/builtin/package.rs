//! What a problem gives to a package: its texts, and a suite of inputs.

use std::ops::RangeInclusive;

use super::recipe::{CaseOrder, Shape, Solvability};

pub trait Packages {
    fn texts(&self) -> &'static Texts;

    /// A judge-ready data set, apart from the samples.
    fn suite(&self) -> Vec<SuiteFile>;
}

pub struct Texts {
    pub title: &'static str,
    /// Where the problem was set.
    pub origin: &'static str,
    /// Inputs from the original statement.
    pub samples: &'static [&'static str],
    /// The statement's body in LaTeX, for problem packages.
    pub statement: &'static str,
    /// A solution in C++, for problem packages.
    pub accepted_solution: &'static str,
}

impl CaseOrder {
    /// Each case draws its rows from `sides`, and then its columns.
    pub fn new(cases: u64, shape: Shape, sides: RangeInclusive<u32>) -> Self {
        Self { shape, wanted: Solvability::Either, rows: sides.clone(), cols: sides, cases }
    }

    pub fn sized(cases: u64, shape: Shape, rows: u32, cols: u32) -> Self {
        Self { cols: cols..=cols, ..Self::new(cases, shape, rows..=rows) }
    }

    pub fn wanting(self, wanted: Solvability) -> Self {
        Self { wanted, ..self }
    }
}

/// One input of a suite: its fixed cases, then its orders' cases.
pub struct SuiteFile {
    pub name: &'static str,
    /// In strict form, without a terminator.
    pub fixed: String,
    pub orders: Vec<CaseOrder>,
}

impl SuiteFile {
    pub fn generated(name: &'static str, orders: impl IntoIterator<Item = CaseOrder>) -> Self {
        Self { name, fixed: String::new(), orders: orders.into_iter().collect() }
    }

    pub fn fixed(name: &'static str, cases: impl Into<String>) -> Self {
        Self { name, fixed: cases.into(), orders: Vec::new() }
    }
}
