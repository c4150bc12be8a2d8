//! Data as it lies on disk: folders of inputs and answers, and files written whole or not at all.

mod clashes;
mod destination;
mod find;
mod opened;

pub use clashes::refuse_clashes;
pub use destination::{Destination, TEMPORARY_PREFIX, folder_of, would_replace};
pub use find::{Conventions, find_inputs};
pub use opened::Opened;
