//! Problem packages, as judges take them: reading one, verifying it, and exporting one.

pub mod export;
mod read;
pub mod verify;
