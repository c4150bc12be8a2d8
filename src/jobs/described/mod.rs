//! The jobs on a described format.

mod case;
mod extract;
#[cfg(feature = "internals")]
pub mod fuzz;
mod solve;
mod split;
mod survey;
#[cfg(test)]
mod tests;
mod token;
mod validate;

pub use case::{Case, Tokens};
pub use extract::extract;
pub use split::split;
pub use survey::{NameRange, survey};
pub use token::FromToken;
pub use validate::validate;
