//! Cases as values, to draw and to shrink. Each problem says how by implementing [`edits::Shrinks`].

pub mod edits;
pub mod form;
mod shrinker;

pub use form::{BoardCase, BoardForm, CaseDrawer};
pub use shrinker::{BoardShrinker, BoardStep};
