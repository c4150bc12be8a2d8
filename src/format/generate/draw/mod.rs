//! Drawing a value at a time, with the range solver.
//!
//! This settles the few numbers and texts of a case that are in no repeat. Each repeat is
//! [handed over](handover) to the builder. Only one whose rules the builder cannot meet is searched
//! for, pass by pass, with the builder's columns as a [draft](drafts).

mod carried;
mod drafts;
pub mod drawer;
mod handover;
mod letters;
mod members;
mod numbers;
pub mod passes;
mod prefixes;
pub mod reach;
mod sorted_texts;
mod texts;
mod walk;
