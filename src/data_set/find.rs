//! The inputs that some paths lead to, as paths.

use std::path::PathBuf;

use super::entries::DataSet;
use crate::failure::Failure;

pub fn find_inputs(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    Ok(DataSet::find(paths)?.entries.iter().map(|entry| entry.input.path().into()).collect())
}
