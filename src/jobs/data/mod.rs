//! Jobs on whole data sets: answers, suites and packages.

pub mod suite;
