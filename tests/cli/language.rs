//! What the format language can say, and what it refuses to guess.

mod elements;
mod groups;
mod misreadings;
mod spellings;
mod whole_repeats;

use crate::support::*;

#[track_caller]
fn validated(format: &str, input: &str) -> Ran {
    Desk::new().pipe_args(&["validate", format], lines(input))
}

/// Each row has a format, a valid input, an invalid one, and part of its fault.
#[track_caller]
fn holds(rows: &[(&str, &str, &str, &str)]) {
    for (format, good, bad, fault) in rows {
        validated(format, good).exits(0);
        validated(format, bad).exits(1).says(fault);
    }
}

#[track_caller]
fn refuses(format: &str, reason: &str) {
    validated(format, "").exits(2).says(reason);
}
