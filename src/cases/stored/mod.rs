//! Inputs and outputs of the user's programs, kept while a job needs them.

mod capped;
mod decoded;
mod ranges;
mod room;
mod text;

pub use capped::Capped;
pub use ranges::Comparer;
pub use room::require_room;
pub use text::{Stored, on_stored_text};
