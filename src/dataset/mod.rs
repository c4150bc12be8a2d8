//! Jobs on whole data sets: validating, fixing, answering, and writing suites.

mod answerer;
mod answers;
mod fix;
mod manifest;
mod own_files;
mod sifting;
mod spread;
pub mod suite;
mod validate;
mod validation;

pub use answerer::{Answerer, Review, Warn};
pub use answers::{AnswerMode, AnswerStatus, AnswerUpdate, find_data, update};
pub use fix::require_fixable;
pub use manifest::{manifest_lines, sha256_of};
pub use sifting::{Patience, Sifter};
pub use spread::{Workload, spread, try_spread};
pub use suite::{SuiteMaker, SuiteWriter};
pub use validate::{Validated, write_case_alone};
pub use validation::{ValidTest, Validation};
