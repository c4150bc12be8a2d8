//! The language that describes any problem's input.

pub mod check;
mod components;
mod fault;
pub mod frame;
pub mod generate;
pub mod line_reading;
pub mod model;
pub mod number;
#[cfg(any(test, feature = "internals"))]
pub mod oracle;
mod page;
mod parsed;
pub mod read;
mod rules;
pub mod shrink;
mod syntax;

pub use parsed::Format;
pub use syntax::MAX_FORMAT_BYTES;
