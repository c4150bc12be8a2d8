//! Kinds of case, and orders for the generator.

use std::ops::RangeInclusive;

use super::grid::Size;
use crate::base::Random;

/// A kind of case.
#[derive(Clone, Copy)]
pub struct Shape {
    /// What `--shape` calls it.
    pub name: &'static str,
    #[cfg(feature = "cli")]
    pub about: &'static str,
    pub method: &'static dyn Generates,
}

impl Shape {
    pub const fn new(
        name: &'static str,
        method: &'static dyn Generates,
        _about: &'static str,
    ) -> Self {
        Self {
            name,
            #[cfg(feature = "cli")]
            about: _about,
            method,
        }
    }
}

/// How the cases of one shape are made.
pub trait Generates: Sync {
    /// The size to make when `size` is drawn, if any will do.
    fn fit(&self, size: Size, wanted: Solvability) -> Option<Size>;

    fn case_maker(&self, wanted: Solvability) -> Box<dyn CaseMaker>;
}

/// One thread's maker of cases, with its scratch memory.
pub trait CaseMaker {
    /// Fills the empty `body` with a case of a fitted size. What a seed gives must never change.
    fn make(&mut self, size: Size, random: &mut Random, body: &mut Vec<u32>);
}

/// Whether generated cases must have a solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solvability {
    Either,
    Solvable,
    Unsolvable,
}

/// Some cases of one shape.
#[derive(Clone)]
pub struct CaseOrder {
    pub shape: Shape,
    pub wanted: Solvability,
    pub rows: RangeInclusive<u32>,
    pub cols: RangeInclusive<u32>,
    pub cases: u64,
}
