//! Drawing a value at a time, with the range solver.

mod carried;
pub mod drawer;
mod members;
mod numbers;
pub mod passes;
pub mod plans;
mod prefixes;
mod texts;
mod walk;
