//! The language that describes any problem's input.

pub mod check;
mod compile;
mod components;
mod fault;
pub mod frame;
pub mod generate;
pub mod lookahead;
pub mod model;
pub mod number;
#[cfg(any(test, feature = "internals"))]
pub mod oracle;
mod page;
mod parsed;
pub mod read;
pub mod shrink;
mod syntax;

pub use parsed::Format;
pub use syntax::MAX_FORMAT_BYTES;
