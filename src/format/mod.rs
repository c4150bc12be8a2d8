//! The language that describes any problem's input.

pub mod check;
pub mod columns;
pub mod components;
mod cycles;
mod fault;
pub mod frame;
#[cfg(feature = "cli")]
pub mod generate;
#[cfg(feature = "cli")]
mod groups;
pub mod line_reading;
pub mod model;
pub mod number;
#[cfg(all(feature = "cli", any(test, feature = "internals")))]
pub mod oracle;
#[cfg(feature = "cli")]
mod page;
mod parsed;
pub mod read;
mod rules;
#[cfg(feature = "cli")]
pub mod shrink;
mod syntax;
mod token_value;

#[cfg(feature = "cli")]
pub use groups::Group;
pub use parsed::Format;
#[cfg(feature = "cli")]
pub use syntax::MAX_FORMAT_BYTES;
