//! Inputs and outputs of the user's programs, kept while a job needs them.

mod ranges;
mod room;
mod text;

pub use ranges::Comparer;
pub use room::require_room;
pub use text::{Stored, StoredWriter};
