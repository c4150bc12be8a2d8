//! Small pieces that any other module may use: errors, places in a text, and a few helpers.

#[cfg(feature = "cli")]
pub mod bisect;
pub mod cursor;
pub mod diagnostic;
pub mod error;
#[cfg(feature = "cli")]
pub mod failure;
pub mod judgement;
pub mod packed;
pub mod pool;
pub mod random;
pub mod text;
