//! Handing over an input's cases as text, for another program to read.

pub mod built_in;
pub mod described;
