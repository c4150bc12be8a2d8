//! The library's jobs on a format: validating an input, and running a closure on each case.

mod batch_columns;
mod case;
mod solve;
mod stream;
mod token;
mod validate;

pub use case::{Case, Tokens};
#[cfg(feature = "cli")]
pub use stream::survey_as_a_stream;
pub use token::FromToken;
#[cfg(feature = "cli")]
pub use validate::{plan, validate};
