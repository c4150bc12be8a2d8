use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::failure::Failure;

/// Run your own solver on every core
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &Common) -> Result<Exit, Failure> {
    Err(Failure::usage("`run` is not built yet"))
}
