//! The flags that `answers` shares with `gen` and `export`.

use crate::Options;
use crate::cli::args::Common;
use crate::data_set::AnswerEnding;
use crate::failure::Failure;
use crate::jobs::AnyProblem;
use crate::process::Program;

/// For the commands that write answers.
#[derive(clap::Args)]
pub struct ReferenceArg {
    /// The program whose output is the right answer. It runs as you, with no shell and no sandbox
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
}

impl ReferenceArg {
    pub fn program(&self) -> Result<Option<Program>, Failure> {
        self.reference.as_deref().map(Program::parse).transpose()
    }
}

/// For the commands that answer inputs of their own making, which have no other layouts.
#[derive(clap::Args)]
pub struct RuleArg {
    /// spot: in the answers, the empty board counts as seen from the start
    #[arg(long)]
    pub empty_board_seen: bool,
}

impl RuleArg {
    pub fn options(&self, problem: &AnyProblem, common: &Common) -> Result<Options, Failure> {
        let options = common.options().empty_board_seen(self.empty_board_seen);
        problem.require_suitable(&options)?;
        Ok(options)
    }
}

pub fn parse_answer_ending(text: &str) -> Result<AnswerEnding, &'static str> {
    let suffix = format!(".{}", text.strip_prefix('.').unwrap_or(text));
    let found = AnswerEnding::ALL.into_iter().find(|ending| ending.suffix() == suffix);
    found.ok_or("expected `ans` or `out`")
}
