//! The table of solutions, and the sentences under it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::BinaryBytes;

use crate::base::{counted, shown};
use crate::cli::table::{Columns, GAP};
use crate::scoreboard::{Bound, Outcome, Row, Standings};

const NOTHING: &str = "-";
const TEXT_COLUMNS: usize = 4;
pub const VERDICT_COLUMN: usize = 1;

/// All that is printed, with styles.
pub fn text_lines(standings: &Standings) -> Vec<String> {
    let table = table(standings);
    let columns = Columns::fitting(&table, TEXT_COLUMNS);
    let mut lines = vec![columns.pad(&table[0]).join(GAP)];
    for (row, cells) in standings.rows.iter().zip(&table[1..]) {
        let mut cells = columns.pad(cells);
        let style = style_of(row);
        cells[VERDICT_COLUMN] = format!("{style}{}{style:#}", cells[VERDICT_COLUMN]);
        lines.push(cells.join(GAP));
    }
    for row in standings.rows.iter().filter(|row| !row.is_as_expected()) {
        let style = style_of(row);
        lines.push(format!("\n{style}{}{style:#}", surprise_heading(row)));
        lines.extend(row.surprises.iter().map(|line| format!("  {line}")));
    }
    lines.push(String::new());
    lines.extend(timing_lines(standings));
    lines
}

fn style_of(row: &Row) -> Style {
    let colour = match row.verdict {
        _ if row.is_as_expected() => AnsiColor::Green,
        Outcome::NotRun => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    colour.on_default().bold()
}

pub fn surprise_heading(row: &Row) -> String {
    let how = if row.verdict == Outcome::NotRun { "was not run" } else { "is not as expected" };
    format!("{} {how}:", shown(&row.path))
}

/// The headings, and then a row of cells for each solution.
pub fn table(standings: &Standings) -> Vec<Vec<String>> {
    let headings = ["solution", "verdict", "expected", "first failure", "slowest", "memory"];
    let mut headings: Vec<String> = headings.map(String::from).into();
    if standings.is_scored {
        headings.push("score".into());
        let last_part = |group: &String| group.strip_prefix("secret/").unwrap_or(group).to_owned();
        headings.extend(standings.groups.iter().map(last_part));
    }
    let or_nothing = |cell: Option<String>| cell.unwrap_or_else(|| NOTHING.into());
    let cells = |(row, name): (&Row, String)| {
        let mark = if row.is_as_expected() || row.verdict == Outcome::NotRun { "" } else { " (!)" };
        let mut cells = vec![
            name,
            format!("{}{mark}", row.verdict.name()),
            row.expected.clone(),
            or_nothing(row.first_failing_test.map(|test| standings.tests[test].clone())),
            or_nothing(row.slowest.map(|bound| seconds(bound.time, bound.was_cut_off))),
            or_nothing(row.peak_bytes.map(|bytes| BinaryBytes(bytes).to_string())),
        ];
        let scores =
            [&row.score].into_iter().chain(&row.group_scores).filter(|_| standings.is_scored);
        cells.extend(scores.map(|score| or_nothing(score.map(|score| score.to_string()))));
        cells
    };
    let rows = standings.rows.iter().zip(short_names(standings)).map(cells);
    [headings].into_iter().chain(rows).collect()
}

/// The solutions' paths, without the folders that all share. The folder that one is in stays.
pub fn short_names(standings: &Standings) -> Vec<String> {
    let paths = || standings.rows.iter().map(|row| &row.path);
    let is_shared = |folder: &&Path| {
        paths().all(|path| {
            path.parent().and_then(Path::parent).is_some_and(|above| above.starts_with(folder))
        })
    };
    let shared =
        paths().next().and_then(|path| path.ancestors().find(is_shared)).unwrap_or(Path::new(""));
    paths().map(|path: &PathBuf| shown(path.strip_prefix(shared).unwrap_or(path))).collect()
}

pub fn seconds(time: Duration, was_cut_off: bool) -> String {
    format!("{}{:.2} s", if was_cut_off { "over " } else { "" }, time.as_secs_f64())
}

/// The limit, and the room on each side of it.
pub fn timing_lines(standings: &Standings) -> Vec<String> {
    let timing = &standings.timing;
    let limit = timing.limit.as_secs_f64();
    let mut lines = vec![match (timing.rules.limit, timing.suggested) {
        (None, Some(_)) => format!("time limit: {limit} s, as suggested"),
        (_, Some(suggested)) => {
            format!("time limit: {limit} s; suggested: {} s", suggested.as_secs_f64())
        }
        (_, None) => {
            format!("time limit: {limit} s; none is suggested, since no accepted solution ended")
        }
    }];
    let names = short_names(standings);
    let run = |bound: Bound| {
        let time = seconds(bound.time, bound.was_cut_off);
        format!("{} takes {time} on {}", names[bound.solution], standings.tests[bound.test])
    };
    if let Some(bound) = timing.below {
        let room = limit / bound.time.as_secs_f64().max(1e-3);
        lines.push(format!("  room below: {room:.1} times; {}", run(bound)));
    }
    if let Some(bound) = timing.above {
        let room = bound.time.as_secs_f64() / limit;
        let over = if bound.was_cut_off { "over " } else { "" };
        let room = if room > 1.0 { format!("{over}{room:.1} times") } else { "none".into() };
        lines.push(format!("  room above: {room}; {}", run(bound)));
    }
    lines
}

pub fn summary(standings: &Standings) -> String {
    let rows = &standings.rows;
    let as_expected = rows.iter().filter(|row| row.is_as_expected()).count();
    let mut text = format!(
        "{as_expected} of {} as expected, on {}",
        counted(rows.len() as u64, "solution"),
        counted(standings.tests.len() as u64, "test")
    );
    let not_run = rows.iter().filter(|row| row.verdict == Outcome::NotRun).count();
    if not_run > 0 {
        text += &format!("; {not_run} not run");
    }
    text
}
