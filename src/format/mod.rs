//! The language that describes any problem's input.

pub mod check;
mod compile;
mod components;
mod fault;
pub mod generate;
pub mod lookahead;
pub mod model;
pub mod number;
mod page;
mod parsed;
pub mod shrink;
mod syntax;
#[cfg(any(test, feature = "internals"))]
pub mod twin;

pub use parsed::Format;
pub use syntax::MAX_FORMAT_BYTES;
