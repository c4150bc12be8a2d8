//! Generating valid inputs from a format.
//!
//! Every name has a range. Drawing one value narrows the ranges of the others through the rules,
//! so most rules hold by construction. What slips through is drawn again: a value, a pass, a case
//! or the whole input, each a bounded number of times. Unless the way that a case is drawn leaves
//! no doubt, the checker that `validate` uses has the last word on it.
//!
//! A seed's bytes are promised never to change, so neither may the order of the random draws.

mod alphabet;
mod blueprint;
mod bulk;
mod bulk_buffers;
mod bytes;
mod cases;
mod columns;
mod digits;
mod draw;
mod input;
mod ranges;
mod request;
mod retries;
mod samples;
mod style;
mod suite;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use request::{Amount, Narrowing, Request};
pub use suite::narrowed_suite;

use super::Format;
use crate::Error;
use crate::engine::Setup;

/// Writes a valid input in strict layout, and gives its number of cases.
///
/// The error is [`Error::Usage`] if the rules cannot be met, or a name has no range.
pub fn generate(
    format: &Format,
    request: &Request,
    output: &mut dyn Write,
    setup: &Setup,
) -> Result<u64, Error> {
    let model = ranges::network::with_lengths(format.model());
    let request = match request.amount {
        Some(Amount::Bytes(bytes)) => &bytes::request_for(&model, request, bytes, setup.threads)?,
        _ => request,
    };
    retries::persist(&model, request, setup.threads, &mut |draft| {
        retries::deliver(draft, output, setup)
    })
}
