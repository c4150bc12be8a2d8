//! What the format language can say, and what it refuses to guess.

mod misreadings;

use crate::support::*;

#[track_caller]
fn validated(format: &str, input: &str) -> Ran {
    Desk::new().pipe_args(&["validate", format], lines(input))
}

#[track_caller]
fn refuses(format: &str, reason: &str) {
    validated(format, "").exits(2).says(reason);
}
