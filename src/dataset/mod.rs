//! Jobs on whole data sets: validating, fixing, answering, and writing suites.

mod answerer;
mod answers;
mod fix;
mod manifest;
mod own_files;
mod spread;
pub mod suite;
mod suite_writer;
mod validate;

pub use answerer::{Answerer, Review, Warn};
pub use answers::{AnswerMode, AnswerStatus, AnswerUpdate, find_data, update};
pub use fix::{require_fixable, validate_or_fix};
pub use manifest::{manifest_lines, sha256_of};
pub use spread::{Workload, spread, try_spread};
pub use suite_writer::SuiteWriter;
pub use validate::{Validated, require_rules, validate, write_case_alone};
