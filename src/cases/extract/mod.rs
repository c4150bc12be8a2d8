//! Writing chosen cases as a whole input, or a whole input in strict layout.

pub mod built_in;
pub mod described;
