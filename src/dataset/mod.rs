//! Jobs on whole data sets: validating, answering, suites and packages.

pub mod answerer;
pub mod answers;
pub mod fix;
pub mod manifest;
mod own_files;
pub mod spread;
pub mod suite;
pub mod suite_writer;
pub mod validate;
