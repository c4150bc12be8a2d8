//! The ways to find the cases in an input.

pub mod grid;
