//! Generating valid inputs from a format.
//!
//! The range solver settles the few numbers of a case that are in no repeat: drawing one narrows the
//! [`ranges`] of the others through the rules. Each repeat is then [built](build) by construction, a
//! column at a time, in [`shapes`] that suit what its names [stand for](roles). Where the builder
//! cannot meet a rule, the passes are [drawn](draw) one by one.
//!
//! What slips through is made again: a value, a pass, a case or the whole input, each a bounded
//! number of times. Unless the way that a case is made [leaves no doubt](exactness), the checker that
//! `validate` uses has the last word on it.
//!
//! A seed's bytes are promised never to change, so neither may the order of the random draws.

mod alphabet;
mod batches;
mod blueprint;
mod build;
mod bytes;
mod cases;
mod counts;
mod draw;
mod exactness;
mod input;
mod linear;
mod measuring;
mod menu;
mod outline;
mod pairing;
mod palette;
mod postponed;
mod ranges;
mod recipes;
mod request;
mod retries;
mod roles;
mod shape_words;
mod shapes;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use menu::ShapeMenu;
pub use outline::{Outline, SizeReached};
pub use recipes::{Recipe, SizeClass};
pub use request::{Amount, Narrowing, Request};
pub use shape_words::{RANDOM_WORD, shapes_by_family};

use super::Format;
use crate::Error;
use crate::engine::Setup;

/// What a generated input holds.
#[derive(Debug)]
pub struct Generated {
    pub cases: u64,
    /// By variable: its greatest value, if it is a size. [`Outline::sizes_in`] names them.
    sizes: Vec<i128>,
}

/// Writes a valid input in strict layout.
///
/// The error is [`Error::Usage`] if the rules cannot be met, or a name has no range.
pub fn generate(
    format: &Format,
    request: &Request,
    output: &mut dyn Write,
    setup: &Setup,
) -> Result<Generated, Error> {
    let model = ranges::network::with_lengths(format.model());
    let request = match request.amount {
        Some(Amount::Bytes(bytes)) => &bytes::request_for(&model, request, bytes, setup.threads)?,
        _ => request,
    };
    retries::persist(&model, request, setup.threads, &mut |draft| {
        retries::deliver(draft, output, setup)
    })
}
