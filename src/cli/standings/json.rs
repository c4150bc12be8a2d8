//! The fields that `test --solutions --json` and `verify --json` share.

use serde::Serialize;

use crate::cli::report::joined;
use crate::scoreboard::{Cell, Row, Standings};

#[derive(Default, Serialize)]
pub struct StandingsJson<'a> {
    time_limit: Option<f64>,
    suggested_time_limit: Option<f64>,
    slowest_accepted_seconds: Option<f64>,
    fastest_too_slow_seconds: Option<f64>,
    solutions: Vec<SolutionJson<'a>>,
}

#[derive(Serialize)]
struct SolutionJson<'a> {
    path: String,
    verdict: &'static str,
    expected: &'a str,
    as_expected: bool,
    score: Option<f64>,
    groups: Vec<GroupJson<'a>>,
    first_failure: Option<&'a str>,
    slowest_seconds: Option<f64>,
    peak_memory_bytes: Option<u64>,
    message: Option<String>,
    tests: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct GroupJson<'a> {
    name: &'a str,
    score: Option<f64>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    input: &'a str,
    verdict: &'static str,
    seconds: f64,
    was_cut_off: bool,
    was_repeated: bool,
    peak_memory_bytes: u64,
    message: Option<String>,
}

impl<'a> From<&'a Standings> for StandingsJson<'a> {
    fn from(standings: &'a Standings) -> Self {
        let timing = &standings.timing;
        Self {
            time_limit: Some(timing.limit.as_secs_f64()),
            suggested_time_limit: timing.suggested.map(|limit| limit.as_secs_f64()),
            slowest_accepted_seconds: timing.below.map(|bound| bound.time.as_secs_f64()),
            fastest_too_slow_seconds: timing.above.map(|bound| bound.time.as_secs_f64()),
            solutions: standings.rows.iter().map(|row| solution(standings, row)).collect(),
        }
    }
}

fn solution<'a>(standings: &'a Standings, row: &'a Row) -> SolutionJson<'a> {
    let groups = standings.groups.iter().zip(&row.group_scores);
    let runs = standings.tests.iter().zip(&row.cells);
    SolutionJson {
        path: row.path.to_string_lossy().into(),
        verdict: row.verdict.name(),
        expected: &row.expected,
        as_expected: row.is_as_expected(),
        score: row.score,
        groups: groups.map(|(name, &score)| GroupJson { name, score }).collect(),
        first_failure: row.first_failing_test.map(|test| standings.tests[test].as_str()),
        slowest_seconds: row.slowest.map(|bound| bound.time.as_secs_f64()),
        peak_memory_bytes: row.peak_bytes,
        message: joined(&row.surprises),
        tests: runs.filter_map(|(input, cell)| Some(run(input, cell.as_ref()?))).collect(),
    }
}

fn run<'a>(input: &'a str, cell: &Cell) -> RunJson<'a> {
    RunJson {
        input,
        verdict: cell.outcome.name(),
        seconds: cell.time.as_secs_f64(),
        was_cut_off: cell.was_cut_off,
        was_repeated: cell.was_alone,
        peak_memory_bytes: cell.peak_bytes,
        message: joined(&cell.details),
    }
}
