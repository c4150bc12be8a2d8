//! The thin layer over the operating system. Everything here has a fallback for systems other than Unix.

pub mod file;
pub mod process;
pub mod signals;
