//! The first page of help, which lists the commands by job.

use std::fmt::Write;

use clap::Command;

pub const AFTER_HELP: &str = "\
Examples:
  gridjudge infer big.in -o big.format
  gridjudge validate 't cases: n; a[n] where 1 <= n <= 2e5' tests/
  gridjudge run big.format big.in -o big.out --independent -- slow.py
  gridjudge stress big.format --reference slow.py -- fast.cpp

`gridjudge help COMMAND` says more about each.
Exit codes: 0 done, 1 the data is wrong, 2 wrong usage, 3 the system failed.
GRIDJUDGE_KERNEL=portable|avx2|avx512 forces a scanner.";

const JOBS: [(&str, &[&str]); 6] = [
    ("Read and check inputs", &["infer", "validate", "extract"]),
    ("Make inputs and expected outputs", &["gen", "run", "answers"]),
    ("Find out a wrong or slow solution", &["test", "stress", "profile", "check"]),
    ("Ship a problem", &["export", "verify"]),
    ("Built-in problems", &["solve", "explain"]),
    ("Your shell", &["completions"]),
];

/// clap has one heading for all commands, so the list is written into its template.
pub fn with_grouped_commands(command: Command) -> Command {
    let (header, literal) = (command.get_styles().get_header(), command.get_styles().get_literal());
    let width = command.get_subcommands().map(|own| own.get_name().len()).max().unwrap_or(0);
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (job, names) in JOBS {
        let _ = writeln!(template, "\n{header}{job}:{header:#}");
        for name in names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.expect("each command says what it does");
            let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
        }
    }
    let _ = write!(template, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_listed_once() {
        let command = crate::cli::Cli::command();
        let mut all: Vec<&str> = command.get_subcommands().map(Command::get_name).collect();
        let mut listed: Vec<&str> = JOBS.iter().flat_map(|(_, names)| *names).copied().collect();
        all.sort_unstable();
        listed.sort_unstable();
        assert_eq!(listed, all);
    }
}
