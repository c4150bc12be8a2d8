//! The thin layer over the operating system. Everything here has a fallback for systems other than Unix.

pub mod file;
#[cfg(feature = "cli")]
pub mod process;
#[cfg(feature = "cli")]
pub mod signals;
