//! The thin layer over the operating system: Linux, macOS and Windows.

#[cfg(feature = "cli")]
pub mod child;
#[cfg(feature = "cli")]
pub mod cleanup;
pub mod file;
#[cfg(feature = "cli")]
pub mod interrupt;
#[cfg(feature = "cli")]
pub mod memory;
#[cfg(feature = "cli")]
mod own_usage;
#[cfg(feature = "cli")]
pub mod pending;
#[cfg(feature = "cli")]
pub mod temporary;

#[cfg(feature = "cli")]
pub use own_usage::{own_peak_bytes, thread_cpu_time};
