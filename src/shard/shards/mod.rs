//! Running a file in shards: learning the rule, cutting by measured time, and joining in order.

mod culprit;
mod inspect;
mod join;
mod learn;
mod pace;
mod padding;
mod queue;
mod team;
mod worker;

pub use culprit::find_culprit;
pub use team::{Joined, run_in_shards};
