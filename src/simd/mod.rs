//! Vector code: the choice of kernel, and the kernels for built-in problems and for any text.

mod kernel;
pub mod numbers;
pub mod text;
#[cfg(target_arch = "x86_64")]
pub mod vectors;

pub use kernel::Kernel;
#[cfg(target_arch = "x86_64")]
pub use kernel::{Avx2, Avx512};
