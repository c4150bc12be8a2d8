//! The thin layer over the operating system: Linux, macOS and Windows.

pub mod child;
pub mod cleanup;
pub mod file;
pub mod interrupt;
pub mod memory;
mod own_usage;
pub mod pending;
pub mod temporary;

pub use own_usage::{own_peak_bytes, thread_cpu_time};
