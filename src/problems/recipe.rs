//! Orders for the generator.

use std::ops::RangeInclusive;

/// A kind of case.
pub struct Shape {
    pub name: &'static str,
    pub about: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// The name of one of the problem's shapes.
    pub shape: &'static str,
    /// Whether the case must be solvable, if it matters.
    pub answer: Option<bool>,
}

/// Some cases made to one recipe.
#[derive(Clone, Debug)]
pub struct Order {
    pub recipe: Recipe,
    pub rows: RangeInclusive<u32>,
    pub cols: RangeInclusive<u32>,
    pub cases: u64,
}

impl Order {
    pub fn new(cases: u64, shape: &'static str, sides: RangeInclusive<u32>) -> Self {
        Self { recipe: Recipe { shape, answer: None }, rows: sides.clone(), cols: sides, cases }
    }

    pub fn sized(cases: u64, shape: &'static str, rows: u32, cols: u32) -> Self {
        Self { cols: cols..=cols, ..Self::new(cases, shape, rows..=rows) }
    }

    pub fn answer(mut self, answer: bool) -> Self {
        self.recipe.answer = Some(answer);
        self
    }
}

/// One input of a suite: its fixed cases, then its orders' cases.
pub struct SuiteFile {
    pub name: &'static str,
    /// In strict form, without a terminator.
    pub fixed: String,
    pub orders: Vec<Order>,
}

impl SuiteFile {
    pub fn generated(name: &'static str, orders: impl IntoIterator<Item = Order>) -> Self {
        Self { name, fixed: String::new(), orders: orders.into_iter().collect() }
    }

    pub fn fixed(name: &'static str, cases: impl Into<String>) -> Self {
        Self { name, fixed: cases.into(), orders: Vec::new() }
    }
}
