use std::io::Write;

use clap_complete::Shell;

use crate::base::Failure;
use crate::cli::exit::Exit;
use crate::cli::report::unless_pipe_closed;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  gridjudge completions bash > ~/.local/share/bash-completion/completions/gridjudge"
)]
pub struct Args {
    /// The shell
    shell: Shell,
}

pub fn run(args: Args, mut command: clap::Command) -> Result<Exit, Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "gridjudge", &mut script);
    unless_pipe_closed(std::io::stdout().write_all(&script)).map(|()| Exit::Done)
}
