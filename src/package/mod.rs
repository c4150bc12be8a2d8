//! Problem packages, as judges take them.

pub mod export;
