//! The range that each name can take, worked out from the rules.

pub mod bounds;
pub mod first_ranges;
pub mod implied;
pub mod interval;
pub mod limits;
pub mod network;
mod requested;
pub mod sizes;
pub mod solver;
mod tally;
mod totals;
