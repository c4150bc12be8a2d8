//! Following a layout over tapes, to find which field is which name.

mod flat_pass;
mod flat_walk;
mod labels;
mod pass_starts;
mod plain_walk;
mod route;
mod route_builder;
mod seam;
mod tape_walker;

pub use plain_walk::Visits;
pub use route::{Coverage, Role, Segment};
pub use seam::{BlockWalker, WalkedText};
pub use tape_walker::TapeWalker;
