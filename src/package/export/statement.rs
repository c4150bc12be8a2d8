//! A package's statement and accepted solution, under the rules that were chosen.

use std::fs;
use std::io;
use std::path::PathBuf;

use crate::Problem;
use crate::options::Settings;

/// What `--empty-board-seen` changes in spot's statement, and in its solution.
const EMPTY_BOARD_IN_STATEMENT: (&str, &str) = (
    "the empty board counts only\nafter a turn has made it",
    "the empty board counts as\nmade before the first turn",
);
const EMPTY_BOARD_IN_SOLUTION: (&str, &str) =
    ("std::set<Pattern> seen;", "std::set<Pattern> seen = {Pattern()};");

/// All the TeX that the statements use, as plain text.
const PLAIN_FORMS: [(&str, &str); 7] = [
    ("\\section*{", ""),
    ("\\texttt{", ""),
    ("\\le ", "<= "),
    ("\\times", "x"),
    ("\\ldots", "..."),
    ("}", ""),
    ("$", ""),
];

fn under_rules(text: &str, (old, new): (&str, &str), settings: &Settings) -> String {
    if settings.empty_board_seen { text.replace(old, new) } else { text.into() }
}

pub fn accepted_solution(problem: Problem, settings: &Settings) -> String {
    under_rules(problem.0.texts().accepted_solution, EMPTY_BOARD_IN_SOLUTION, settings)
}

fn body(problem: Problem, settings: &Settings) -> String {
    under_rules(problem.0.texts().statement, EMPTY_BOARD_IN_STATEMENT, settings)
}

fn credit(problem: Problem) -> String {
    format!("The idea comes from {}; this statement is a new one.", problem.0.texts().origin)
}

pub fn tex_statement(problem: Problem, settings: &Settings) -> String {
    let title = problem.0.texts().title;
    format!(
        "\\problemname{{{title}}}\n\n\\emph{{{}}}\n\n{}",
        credit(problem),
        body(problem, settings)
    )
}

/// `samples` has the paths of each input and its answer.
pub fn plain_statement(
    problem: Problem,
    settings: &Settings,
    samples: &[(PathBuf, PathBuf)],
) -> io::Result<String> {
    /// A longer sample is no use to a reader.
    const MAX_SAMPLE_BYTES: u64 = 4096;
    let mut text = body(problem, settings);
    for (tex, plain) in PLAIN_FORMS {
        text = text.replace(tex, plain);
    }
    text = format!("{}\n\n{}\n\n{text}", problem.0.texts().title, credit(problem));
    for (number, (input, answer)) in (1..).zip(samples) {
        if input.metadata()?.len().max(answer.metadata()?.len()) <= MAX_SAMPLE_BYTES {
            text += &format!("\nSample Input {number}\n\n{}", fs::read_to_string(input)?);
            text += &format!("\nSample Output {number}\n\n{}", fs::read_to_string(answer)?);
        }
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tex_is_left_in_a_plain_statement() {
        for problem in Problem::all() {
            let text = plain_statement(problem, &Settings::default(), &[]).unwrap();
            assert!(!text.contains(['\\', '{', '$']), "{text}");
        }
    }

    #[test]
    fn the_other_rule_changes_spots_statement_and_solution() {
        let usual = Settings::default();
        let seen = Settings { empty_board_seen: true, ..usual };
        assert_ne!(tex_statement(Problem::SPOT, &seen), tex_statement(Problem::SPOT, &usual));
        assert_ne!(
            accepted_solution(Problem::SPOT, &seen),
            accepted_solution(Problem::SPOT, &usual)
        );
    }
}
