//! Jobs on whole data sets: answers, suites and packages.

pub mod answers;
pub mod export;
pub mod manifest;
pub mod suite;
pub mod validate;
