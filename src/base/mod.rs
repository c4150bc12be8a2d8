//! Small pieces that any other module may use: errors, places in a text, and a few helpers.

pub mod bisect;
pub mod cursor;
pub mod diagnostic;
pub mod error;
pub mod failure;
pub mod judgement;
pub mod packed;
pub mod pool;
pub mod random;
pub mod text;
