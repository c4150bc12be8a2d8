//! Runs the `console` blocks of the README and the manual. A page's commands share one folder, and
//! each must print the lines shown under it, in order; `...` stands for any text, and
//! figures that depend on timing may differ.

use std::path::Path;

use crate::support::*;

fn matches(pattern: &str, line: &str) -> bool {
    match pattern.split_once("...") {
        None => pattern == line,
        Some((start, rest)) => line.strip_prefix(start).is_some_and(|line| {
            line.char_indices()
                .map(|(at, _)| at)
                .chain([line.len()])
                .any(|at| matches(rest, &line[at..]))
        }),
    }
}

/// Drops the numbers that count seconds, shards and runs.
fn without_timings(line: &str) -> String {
    let words: Vec<&str> = line.trim_end().split(' ').collect();
    let is_unit = |word: &&str| {
        ["s", "shard", "shards", "runs"].contains(&word.trim_end_matches([')', ',', ';']))
    };
    let kept = words.iter().enumerate().map(|(index, word)| match words.get(index + 1) {
        Some(next) if is_unit(next) && !word.contains("...") => {
            word.trim_end_matches(|last: char| last.is_ascii_digit() || last == '.')
        }
        _ if word.starts_with("shard") => "shards",
        _ => word,
    });
    kept.collect::<Vec<_>>().join(" ")
}

fn run_page(path: &Path) -> usize {
    let desk = Desk::new();
    let page = std::fs::read_to_string(path).unwrap();
    let mut commands = 0;
    desk.shell(&format!("cp -R '{0}/data' '{0}/examples' .", env!("CARGO_MANIFEST_DIR"))).exits(0);
    for block in page.split("```").skip(1).step_by(2) {
        // A block whose first line is a comment like `# file: name` is a file that the page has its reader save.
        let (language, body) = block.split_once('\n').unwrap();
        if let Some((_, name)) = body.lines().next().unwrap().split_once(" file: ") {
            desk.put_bytes(name, body);
        }
        for example in format!("\n{body}").split("\n$ ").skip(1).filter(|_| language == "console") {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let command = command.replace("cargo run --release --", "gridjudge");
            if let Some(tool) = ["parallel", "python3"].into_iter().find(|tool| {
                command.contains(tool) && desk.shell(&format!("command -v {tool}")).code != 0
            }) {
                let must_run = std::env::var_os("GRIDJUDGE_TEST_ALL_EXAMPLES").is_some();
                assert!(!must_run, "{} needs {tool}", path.display());
                eprintln!("skipped the rest of {}: it needs {tool}", path.display());
                return commands;
            }
            let ran = desk.shell(&format!("set -o pipefail; exec 2>&1; {command}"));
            assert!(ran.code == 0 || !shown.trim().is_empty(), "{command}: {ran:?}");
            let mut printed = ran.stdout.lines();
            for pattern in shown.lines().filter(|pattern| *pattern != "...") {
                assert!(
                    printed.any(|line| matches(&without_timings(pattern), &without_timings(line))),
                    "{}: `{command}` did not print {pattern:?}:\n{}",
                    path.display(),
                    ran.stdout
                );
            }
            commands += 1;
        }
    }
    commands
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_examples_in_the_docs_are_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    assert!(run_page(&root.join("README.md")) > 0);
    // How many can run depends on the tools that the machine has.
    assert!(pages.map(|page| run_page(&page)).sum::<usize>() > 0);
}
