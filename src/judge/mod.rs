//! Judging a user's solution: one run, the case to blame, stress testing, and shrinking.

mod blame;
pub mod checker;
pub mod compare;
mod examine;
mod excerpts;
mod repeats;
mod run_limits;
mod save;
mod shrink;
mod stress;
mod trial;
mod verdict;

pub use blame::{Blame, Culprit};
pub use examine::{Diagnosis, Tested, Untested};
pub use excerpts::{Evidence, first_lines};
pub use repeats::Repeats;
pub use run_limits::Judging;
pub use save::{SaveTarget, SavedAnswer};
pub use shrink::{ShrinkEnd, Shrunk};
pub use stress::{FoundFailure, InputChoice, StressPlan, StressReport, stress};
pub use trial::{Activity, Judge};
pub use verdict::{Trial, TrialVerdict};
