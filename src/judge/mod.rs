//! Judging solutions: a jury, one run before it, the case to blame, stress testing, and shrinking.

mod blame;
pub mod checker;
pub mod compare;
mod data_set;
mod excerpts;
mod interaction;
mod jury;
mod prepared;
mod repeats;
mod run_limits;
mod save;
mod shrink;
mod stress;
mod trial;
mod user_generator;
pub mod validator;
mod verdict;

pub use blame::{Blame, Culprit};
pub use data_set::{Finding, TestPlan, test_each};
pub use excerpts::{Evidence, first_lines};
pub use jury::{Jury, reference_runner};
pub use prepared::PreparedTest;
pub use repeats::Repeats;
pub use save::{SaveTarget, SavedAnswer};
pub use shrink::{ShrinkEnd, Shrunk};
pub use stress::{FoundFailure, InputChoice, StressPlan, StressReport, stress};
pub use trial::{Activity, Judge, Solution};
pub use user_generator::UserGenerator;
pub use verdict::{Test, Trial, TrialError, TrialVerdict};
