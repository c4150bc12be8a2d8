//! Stress testing: made-up inputs, the smallest first, until the solution fails or time is up.

mod generated_inputs;
mod inputs;
mod pace;
mod schedule;
mod search;
mod user_inputs;

pub use search::{FoundFailure, InputChoice, StressPlan, StressReport, stress};
