//! Inputs and outputs of the user's programs, kept while a job needs them.

mod ranges;
mod room;
mod text;

pub use ranges::Comparer;
pub use room::{require_room, temporary_failure};
pub use text::{Stored, StoredWriter, TEMPORARY_FILE, cannot_read, cannot_write};
