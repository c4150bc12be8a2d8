use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::failure::Failure;

/// Look for the smallest input that a solution fails on
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Common) -> Result<Exit, Failure> {
    Err(Failure::usage("`stress` is not built yet"))
}
