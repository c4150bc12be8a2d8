//! `run`, held to one whole run of the same solver.

mod faults;
mod joining;
mod sharding;
mod solver;
mod whole;
