//! Validating files.

use std::path::Path;

use crate::data_set::Opened;
use crate::failure::Failure;
use crate::{Options, Problem};

pub fn validate_file(
    problem: Problem,
    path: Option<&Path>,
    options: &Options,
) -> Result<u64, Failure> {
    let (name, input) = Opened::new(path)?.into_input();
    problem
        .validate(input, options)
        .map(|summary| summary.cases)
        .map_err(|error| Failure::of(error, &name, ""))
}
