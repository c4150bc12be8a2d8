//! Older names, until their users have moved.

pub use super::interrupt::survive_file_size_limit;
pub use super::temporary::TemporaryPath as Litter;
