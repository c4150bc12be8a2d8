//! `test --solutions`.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Serialize;

use super::Args;
use crate::base::{Failure, counted};
use crate::cli::args::Common;
use crate::cli::exit::Exit;
use crate::cli::progress::with_status;
use crate::cli::report::{print_json, print_styled, say_warning, warn};
use crate::cli::standings::{Page, PageTarget, Section, StandingsJson, summary, text_lines};
use crate::files::{DataSet, would_replace};
use crate::judge::Jury;
use crate::scoreboard::{Outcome, Row, TestsOnDisk, enter_all, find_solutions};

#[derive(Serialize)]
struct ManyJson<'a> {
    problem: &'a str,
    passed: bool,
    #[serde(flatten)]
    standings: StandingsJson<'a>,
}

pub fn run(args: &Args, jury: &Jury, data: &DataSet, common: &Common) -> Result<Exit, Failure> {
    let solutions = find_solutions(&args.solutions)?;
    let rules = args.judging.rules()?;
    let is_being_read = |path: &Path| {
        let programs = solutions.iter().map(|solution| solution.path.as_path()).chain(jury.paths());
        data.would_replace(path) || args.problem.is_in_file(path) || would_replace(path, programs)
    };
    let page =
        args.html.as_deref().map(|path| PageTarget::open(path, &is_being_read)).transpose()?;

    let prepare = || TestsOnDisk::new(jury, &data.entries);
    let tests = with_status(common, || "reading the tests".into(), prepare)?;
    tests.tests.iter().for_each(|prepared| warn(&prepared.warnings, &prepared.test.name));
    let build = || enter_all(&solutions, rules.memory_limit, jury.options.thread_count());
    let entrants = with_status(common, || "building the solutions".into(), build);
    let board = tests.board(rules, args.fail_fast);
    let runs = AtomicU64::new(0);
    let status = || counted(runs.load(Ordering::Relaxed), "run");
    let standings = with_status(common, status, || board.judge(&Vec::from_iter(&entrants), &runs))?;

    let exit = standings.rows.iter().map(exit_for).max().unwrap_or(Exit::Done);
    if args.json {
        let (problem, passed) = (jury.problem.name(), exit == Exit::Done);
        print_json(&ManyJson { problem, passed, standings: (&standings).into() })?;
    } else {
        print_styled(&text_lines(&standings).join("\n"))?;
    }
    let warnings = [tests.warnings(), standings.warnings.clone()].concat();
    warnings.iter().for_each(|warning| say_warning(warning));
    let summary = summary(&standings);
    if let Some(target) = page {
        let sections = [Section { heading: "Warnings", remarks: &warnings }];
        let title = &args.problem.title();
        target.write(&Page {
            title,
            summary: &summary,
            sections: &sections,
            standings: Some(&standings),
        })?;
    }
    common.summarise(summary);
    Ok(exit)
}

fn exit_for(row: &Row) -> Exit {
    match row.verdict {
        Outcome::JuryFailed | Outcome::NotRun => Exit::SystemFailed,
        _ if row.is_as_expected() => Exit::Done,
        _ => Exit::WrongData,
    }
}
